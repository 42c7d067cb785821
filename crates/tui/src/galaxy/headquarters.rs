//! Galaxy's own menu: the two sides, and what can be done with them.

use ratatui::prelude::*;
use wardroom_core::{Game, Playable};
use wardroom_galaxy::Galaxy;

use super::builder::Builder;
use super::chooser::{Chooser, Role};
use super::plan::SharedPlan;
use super::{summary, trials};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, fit};

#[derive(Clone, Copy)]
enum Entry {
    Watch,
    Odds,
    Choose(Role),
    Build,
    Counter,
    Computer(Role),
}

const ENTRIES: [(Entry, &str, &str); 8] = [
    (Entry::Watch, "Watch a battle", "a new one each time"),
    (Entry::Odds, "Work out the odds", "and learn why you win or lose"),
    (Entry::Build, "Build your fleet", "change its ships, and save it as a file"),
    (Entry::Choose(Role::Player), "Choose your fleet", "a ready-made one, a file, or an empty one"),
    (Entry::Choose(Role::Enemy), "Choose the enemy", "a ready-made fleet, or a file"),
    (Entry::Counter, "Find a counter", "have a fleet designed to beat this enemy"),
    (Entry::Computer(Role::Player), "Your computer", ""),
    (Entry::Computer(Role::Enemy), "Enemy computer", ""),
];

pub(crate) struct Headquarters {
    plan: SharedPlan,
    list: List,
}

impl Headquarters {
    pub(crate) fn new(context: &Context) -> Headquarters {
        Headquarters { plan: SharedPlan::recall(context), list: List::default() }
    }

    /// The two fleets, the list, and a line about the selected computer.
    fn parts(area: Rect) -> [Rect; 4] {
        let heights = [Constraint::Fill(1), Constraint::Length(ENTRIES.len() as u16), Constraint::Length(1)];
        let [fleets, list, about] = Layout::vertical(heights).spacing(1).areas(centred(area, 110, 30));
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(fleets);
        [left, right, centred(list, 68, list.height), about]
    }

    fn next_computer(&self, role: Role, context: &mut Context) {
        self.plan.change(context, |plan| {
            let (computer, all) = (&mut plan.computers[role as usize], Galaxy::PLAYERS);
            let next = all.iter().position(|player| player.name == computer).map_or(0, |at| (at + 1) % all.len());
            *computer = all[next].name.to_owned();
        });
    }
}

impl Screen for Headquarters {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let is_chosen = self.list.update(message, ENTRIES.len(), Headquarters::parts(context.area)[2]).is_some();
        Ok(match ENTRIES[self.list.selected].0 {
            Entry::Computer(role) if is_chosen || matches!(message.arrow(), Some((_, 0))) => {
                self.next_computer(role, context);
                Step::Stay
            }
            Entry::Watch if is_chosen => trials::watch(&self.plan, context)?,
            Entry::Odds if is_chosen => trials::odds(&self.plan, context)?,
            Entry::Counter if is_chosen => trials::counter(&self.plan, context)?,
            Entry::Build if is_chosen => Step::open(Builder::new(self.plan.clone())),
            Entry::Choose(role) if is_chosen => Step::open(Chooser::new(self.plan.clone(), role)),
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([left, right, list, about], plan) = (Headquarters::parts(area), self.plan.get());
        summary::draw_fleet(&format!("Your fleet: {}", plan.fleet.name()), &plan.fleet, 0, left, buffer);
        if let Ok(enemy) = plan.enemy() {
            summary::draw_mix(&format!("The enemy: {}", enemy.name()), &enemy, 1, right, buffer);
        }
        let row = |index: usize| {
            let detail = match ENTRIES[index] {
                (Entry::Computer(role), ..) => format!("◂ {} ▸", fit(&plan.computers[role as usize], 20)).into(),
                (.., about) => about.fg(theme::DIM),
            };
            Line::from(vec![cell(ENTRIES[index].1, 21).bold(), detail])
        };
        self.list.draw(ENTRIES.len(), row, list, buffer);
        if let Entry::Computer(role) = ENTRIES[self.list.selected].0
            && let Ok(computer) = Galaxy::built_in(&plan.computers[role as usize])
        {
            Line::from(fit(computer.about, about.width)).fg(theme::CYAN).centered().render(about, buffer);
        }
    }

    fn title(&self) -> String {
        Galaxy::TITLE.into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "choose")]
    }

    fn help(&self) -> Vec<Line<'static>> {
        super::help()
    }
}
