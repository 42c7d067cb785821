use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_inertia::{Inertia, Recipe};

use super::lineup::begin;
use crate::InertiaOptions;
use crate::dialogs::Waiting;
use crate::shell::{Context, Key, Message, Screen, Update};
use crate::widgets::{Choice, Field, Form};

const TATHAM: &str = "eight ways";

/// Asks what sort of map to make, and makes it.
pub(super) struct RandomMap {
    options: InertiaOptions,
    form: Form,
}

impl RandomMap {
    pub(super) fn new(options: InertiaOptions) -> RandomMap {
        let kinds = vec![
            Choice::new("four ways", "Slides go up, down, left and right."),
            Choice::new(TATHAM, "A board like Simon Tatham's: one player, diagonal slides too, and no end of lives."),
        ];
        let fields = vec![
            Field::chosen("Kind", kinds, "four ways"),
            Field::typed("Size", "10x8", "Columns, then rows."),
            Field::typed("Players", "1", "People and robots together."),
        ];
        RandomMap { options, form: Form::new(fields) }
    }
}

impl Screen for RandomMap {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let step = self.form.update(message, context.area);
        let [kind, size, players] = &mut self.form.fields[..] else { unreachable!("the form has three fields") };
        players.is_hidden = kind.text() == TATHAM;
        if !message.is_enter() {
            return Ok(step);
        }
        let size = size.text().parse()?;
        let recipe = match players.is_hidden {
            true => Recipe::tatham(size),
            false => {
                Recipe::new(size, players.text().trim().parse().map_err(|_| "type the number of players, like 2")?)
            }
        };
        let (seed, options) = (context.next_seed(), self.options.clone());
        let work = move |_: &_| Ok(recipe.generate(seed)?);
        Ok(Waiting::on("Drawing a map", context, work, move |map, context| begin(map, &options, context)))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        self.form.draw("A new map that can be won", area, buffer);
    }

    fn title(&self) -> String {
        format!("{}: a random map", Inertia::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        Form::keys("make it")
    }
}
