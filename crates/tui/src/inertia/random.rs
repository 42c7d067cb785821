use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_inertia::{Inertia, Level, Recipe};

use super::lineup::begin;
use crate::dialogs::Waiting;
use crate::options::InertiaOptions;
use crate::shell::{Context, Key, Message, Problem, Screen, Update};
use crate::widgets::{Choice, Field, Form};

const TATHAM: &str = "eight ways";
const BY_SIZE: &str = "by size and players";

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
        let mut levels =
            Level::ALL.map(|level| Choice::new(level, "A puzzle for one, on a board that suits it.")).to_vec();
        levels.push(Choice::new(BY_SIZE, "A map of any size, for any number of players."));
        let fields = vec![
            Field::chosen("Difficulty", levels, Level::Medium.name()),
            Field::chosen("Kind", kinds, "four ways"),
            Field::typed("Size", "10x8", "Columns, then rows."),
            Field::typed("Players", "1", "People and robots together."),
        ];
        let mut asking = RandomMap { options, form: Form::new(fields) };
        asking.hide_what_is_settled();
        asking
    }

    fn hide_what_is_settled(&mut self) {
        let [level, kind, size, players] = &mut self.form.fields[..] else { unreachable!("the form has four fields") };
        size.is_hidden = level.text() != BY_SIZE;
        players.is_hidden = size.is_hidden || kind.text() == TATHAM;
    }

    fn recipe(&self) -> Result<Recipe, Problem> {
        let [level, kind, size, players] = &self.form.fields[..] else { unreachable!("the form has four fields") };
        let count = if players.is_hidden { Ok(1) } else { players.text().trim().parse() };
        let mut recipe = match level.text() {
            BY_SIZE => Recipe::new(size.text().parse()?, count.map_err(|_| "type the number of players, like 2")?),
            level => Recipe::puzzle(level.parse()?),
        };
        recipe.is_tatham = kind.text() == TATHAM;
        Ok(recipe)
    }
}

impl Screen for RandomMap {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let step = self.form.update(message, context.area);
        self.hide_what_is_settled();
        if !message.is_enter() {
            return Ok(step);
        }
        let (recipe, seed, options) = (self.recipe()?, context.next_seed(), self.options.clone());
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
