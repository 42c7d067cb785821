//! Galaxy's own menu: the campaign, the two sides of a battle, and what can be done with them.

use ratatui::prelude::*;
use wardroom_core::{Game, Playable};
use wardroom_galaxy::{Galaxy, Rules};
use wardroom_store::Name;

use super::builder::Builder;
use super::campaign::Campaign;
use super::enemies::Enemies;
use super::fleets::Fleets;
use super::plan::SharedPlan;
use super::{battles, help, missions, player, summary};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, fit};

#[derive(Clone, Copy)]
enum Entry {
    Campaign,
    Watch,
    Odds,
    Build,
    Fleets,
    Enemy,
    Counter,
    /// The computer of this side.
    Computer(usize),
}

const ENTRIES: [(Entry, &str, &str); 9] = [
    (Entry::Campaign, "The campaign", ""),
    (Entry::Watch, "Watch a battle", "a new one each time"),
    (Entry::Odds, "Work out the odds", "and learn why you win or lose"),
    (Entry::Build, "Build your fleet", "change its ships, and save it as a file"),
    (Entry::Fleets, "Choose your fleet", "one of yours, a ready-made one, or a file"),
    (Entry::Enemy, "Choose the enemy", "a ready-made fleet, or a file"),
    (Entry::Counter, "Find a counter", "have a fleet designed to beat this enemy"),
    (Entry::Computer(0), "Your computer", ""),
    (Entry::Computer(1), "Enemy computer", ""),
];

pub(crate) struct GalaxyMenu {
    rules: Rules,
    player: Name,
    plan: SharedPlan,
    next_mission: String,
    list: List,
}

impl GalaxyMenu {
    pub(crate) fn new(context: &mut Context) -> GalaxyMenu {
        GalaxyMenu::under(Rules::default(), context)
    }

    pub(crate) fn under(rules: Rules, context: &mut Context) -> GalaxyMenu {
        let plan = SharedPlan::recall(rules.clone(), context);
        // Whoever brings a rules file has not come for the campaign, which keeps the standard rules.
        let list = List { selected: usize::from(!rules.is_standard()) };
        GalaxyMenu { rules, player: player::name(context), plan, next_mission: missions::next_mission(context), list }
    }

    /// The two fleets, the list, and a line about the selected computer.
    fn parts(area: Rect) -> [Rect; 4] {
        let heights = [Constraint::Fill(1), Constraint::Length(ENTRIES.len() as u16), Constraint::Length(2)];
        let [fleets, list, about] = Layout::vertical(heights).areas(centred(area, 110, 30));
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(fleets);
        [left, right, centred(list, 68, list.height), about]
    }

    /// Moves one side's computer so many steps up the ladder.
    fn change_computer(&self, side: usize, steps: isize, context: &mut Context) -> Update {
        let (mut opponent, all) = (self.plan.get().opponent.clone(), Galaxy::PLAYERS);
        let place = all.iter().position(|player| player.name == opponent.computers[side]).unwrap_or(0);
        let next = (place as isize + steps).rem_euclid(all.len() as isize);
        opponent.computers[side] = all[next as usize].name.to_owned();
        self.plan.set_opponent(opponent, context)?;
        Ok(Step::Stay)
    }
}

impl Screen for GalaxyMenu {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message == Message::Refresh {
            self.next_mission = missions::next_mission(context);
            if player::name(context) != self.player {
                *self = GalaxyMenu { list: self.list, ..GalaxyMenu::under(self.rules.clone(), context) };
            }
        }
        let is_chosen = self.list.update(message, ENTRIES.len(), GalaxyMenu::parts(context.area)[2]).is_some();
        let plan = self.plan.clone();
        match ENTRIES[self.list.selected].0 {
            _ if message.letter() == Some('p') => Ok(player::ask_name(context)),
            Entry::Computer(side) if let Some((steps, 0)) = message.arrow() => {
                self.change_computer(side, steps, context)
            }
            _ if !is_chosen => Ok(Step::Unused),
            Entry::Computer(side) => self.change_computer(side, 1, context),
            Entry::Campaign => Ok(Step::open(Campaign::new(context))),
            Entry::Watch => battles::watch(&plan, context),
            Entry::Odds => battles::odds(&plan, context),
            Entry::Counter => battles::counter(&plan, context),
            Entry::Build => Ok(Step::open(Builder::new(plan))),
            Entry::Fleets => Ok(Step::open(Fleets::new(plan).after_empty(|plan| Step::replace(Builder::new(plan))))),
            Entry::Enemy => Ok(Step::open(Enemies::new(plan))),
        }
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([left, right, list, about], plan) = (GalaxyMenu::parts(area), self.plan.get());
        summary::draw_own(&format!("Your fleet: {}", plan.sheet.name), &plan.sheet, left, buffer);
        summary::draw_enemy(&format!("The enemy: {}", plan.enemy.name()), &plan.enemy, right, buffer);
        let row = |index: usize| {
            let detail = match ENTRIES[index] {
                (Entry::Computer(side), ..) => format!("◂ {} ▸", fit(&plan.opponent.computers[side], 20)).into(),
                (Entry::Campaign, ..) => self.next_mission.clone().fg(theme::DIM),
                (.., about) => about.fg(theme::DIM),
            };
            Line::from(vec![cell(ENTRIES[index].1, 21).bold(), detail])
        };
        self.list.draw(ENTRIES.len(), row, list, buffer);
        if let Entry::Computer(side) = ENTRIES[self.list.selected].0
            && let Ok(computer) = Galaxy::built_in(&plan.opponent.computers[side])
        {
            summary::draw_words(computer.about, about, buffer);
            buffer.set_style(about, theme::CYAN);
        }
    }

    fn title(&self) -> String {
        let rules = if self.rules.is_standard() { "" } else { " under a rules file" };
        format!("{}{rules}: {}", Galaxy::TITLE, self.player.as_typed())
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("↑↓", "move"), key("Enter", "choose"), key("P", "player")]
    }

    fn help(&self) -> Vec<Line<'static>> {
        help::page()
    }
}
