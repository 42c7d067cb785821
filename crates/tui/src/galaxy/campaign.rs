//! The list of missions.

use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_core::text::counted;
use wardroom_galaxy::Galaxy;
use wardroom_galaxy::campaign::{MISSIONS, Progress};
use wardroom_store::Name;

use super::builder::Builder;
use super::missions::{briefing, progress, stars};
use super::plan::SharedPlan;
use super::{help, player, summary};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, footnote, heading, panel, spaced, wrapped};

pub(crate) struct Campaign {
    player: Name,
    progress: Progress,
    list: List,
}

impl Campaign {
    /// The list, with the player's next mission selected.
    pub(crate) fn new(context: &Context) -> Campaign {
        let progress = progress(context);
        let selected = progress.next().map_or(0, |next| next.number() - 1);
        Campaign { player: player::name(context), progress, list: List { selected } }
    }

    /// The list, the briefing and the enemy.
    fn parts(area: Rect) -> [Rect; 3] {
        let [list, right] =
            Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).areas(centred(area, 100, 21));
        let [words, enemy] = Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(right);
        [list, words.inner(Margin::new(1, 0)), enemy]
    }
}

impl Screen for Campaign {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            let now = Campaign::new(context);
            if now.progress != self.progress || now.player != self.player {
                *self = now;
            }
        }
        let rows = Campaign::parts(context.area)[0].inner(Margin::new(1, 1));
        Ok(match self.list.update(message, MISSIONS.len(), rows) {
            Some(chosen) => Step::open(Builder::new(SharedPlan::of_mission(&MISSIONS[chosen], context))),
            None if message.letter() == Some('p') => player::ask_name(context),
            None => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let [list, words, enemy] = Campaign::parts(area);
        let row = |index: usize| {
            let (mission, number) = (&MISSIONS[index], index + 1);
            let earned = stars(self.progress.best(mission).stars);
            Line::from(vec![format!("{number:>2} {} ", cell(mission.title, 21)).into(), earned.fg(theme::BRASS)])
        };
        self.list.draw(MISSIONS.len(), row, panel("Missions", theme::FAINT, list, buffer), buffer);
        let (earned, most) = self.progress.stars();
        footnote(&format!("{earned} of {most} stars"), list, buffer);

        let mission = &MISSIONS[self.list.selected];
        let (mut lines, best) = (briefing(mission), self.progress.best(mission));
        if best.stars > 0 {
            lines.push(
                Line::from(format!("Your best: {} kept.", counted(best.points, "command point"))).fg(theme::GOOD),
            );
        }
        Text::from(wrapped(lines, words.width)).render(words, buffer);
        let title = format!("The enemy, aimed by {}", mission.opponent().computers[1]);
        summary::draw_enemy(&title, &mission.enemy(), enemy, buffer);
    }

    fn title(&self) -> String {
        format!("{}: the campaign of {}", Galaxy::TITLE, self.player.as_typed())
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "build a fleet for it"), key("P", "player")]
    }

    fn help(&self) -> Vec<Line<'static>> {
        let stars = spaced(&[
            "Each mission has a known enemy, and the same dice every time, so only a better fleet earns more stars. \
             Your computer is admiral. A fleet that began as the designer's hint earns two stars at most.",
        ]);
        [vec![heading("The campaign")], stars, help::page()].concat()
    }
}
