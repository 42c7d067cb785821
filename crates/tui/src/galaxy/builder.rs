//! The fleet builder.

use std::path::Path;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_core::text::counted;
use wardroom_galaxy::shipyard::{self, Action, RowEdit, RowSheet};
use wardroom_galaxy::{Class, Galaxy, Module, ModulePart, Parts, ShipSpec};

use super::fleets::Fleets;
use super::formation::SIDE_COLOURS;
use super::plan::SharedPlan;
use super::{battles, help, missions};
use crate::dialogs::ask_where_to_save;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, fit, footnote, gauge, key_table, panel};

/// The columns of a ship's class and its modules together. Rules with more slots leave less for the class.
const DESIGN_WIDTH: usize = 18;

pub(super) struct Builder {
    plan: SharedPlan,
    parts: Parts,
    list: List,
}

impl Builder {
    pub(super) fn new(plan: SharedPlan) -> Builder {
        let parts = plan.get().shipyard.limits().parts();
        Builder { plan, parts, list: List::default() }
    }

    /// The cost and the enemy, the table's frame, its rows, and the parts.
    fn places(&self, area: Rect) -> [Rect; 4] {
        let head = 2 + u16::from(self.plan.get().mission.is_some());
        let parts = 3 + (self.parts.weapons.len() + self.parts.defenses.len()) as u16;
        let heights = [Constraint::Length(head), Constraint::Fill(1), Constraint::Length(parts)];
        let [head, table, parts] = Layout::vertical(heights).areas(centred(area, 80, 44));
        let inside = table.inner(Margin::new(1, 1));
        [head, table, Rect { y: inside.y + 1, height: inside.height - 1, ..inside }, parts]
    }

    /// The first two columns of the table.
    fn design(&self, class: &str, modules: &str) -> [String; 2] {
        let slots = self.parts.classes.iter().map(|part| part.weapon_slots + part.defense_slots).max().unwrap_or(0);
        let width = slots.max(8);
        [format!("{} ", cell(class, (DESIGN_WIDTH - width) as u16)), cell(modules, width as u16)]
    }

    fn row(&self, RowSheet { count, ship, cost, .. }: &RowSheet) -> Line<'static> {
        let ShipSpec { class, modules, max, evasion, point_defense, dps, damage_per_round, .. } = ship;
        let free = "_".repeat(ship.free_weapon_slots + ship.free_defense_slots);
        let [class, modules] = self.design(class.name(), &format!("{modules}{free}"));
        let [hull, armor, shields] = [max.hull, max.armor, max.shields].map(|layer| layer.points());
        let [point_defense, evasion] = [point_defense, evasion].map(ToString::to_string);
        let per_round = damage_per_round.to_string();
        Line::from(vec![
            format!("{count:>5} {class}").into(),
            modules.fg(theme::CYAN).bold(),
            format!(
                "{cost:>5} {hull:>5} {armor:>5} {shields:>7} {point_defense:>5} {evasion:>5} {dps:>4} {per_round:>6}"
            )
            .into(),
        ])
    }

    fn draw_head(&self, area: Rect, buffer: &mut Buffer) {
        let plan = self.plan.get();
        let (cost, budget) = (plan.sheet.cost, plan.sheet.budget);
        let mut points = Line::from(format!(" Command points {cost:>3}/{budget} ").bold());
        points.extend(gauge(f64::from(cost) / f64::from(budget), area.width - 2 - points.width() as u16, theme::BRASS));
        let enemy = format!(" The enemy ({}): {}", plan.opponent.computers[1], shipyard::summary(&plan.enemy));
        let goal = plan.mission.map(|mission| Line::from(format!(" {}", mission.goal())).fg(theme::DIM));
        let enemy = Line::from(fit(&enemy, area.width)).fg(SIDE_COLOURS[1]);
        Text::from_iter([enemy].into_iter().chain(goal).chain([points])).render(area, buffer);
    }

    fn draw_parts(&self, selected: Option<&RowSheet>, area: Rect, buffer: &mut Buffer) {
        let letter = |letter: char| format!(" {letter} ").fg(theme::BRASS).bold();
        let classes = self.parts.classes.iter().flat_map(|part| {
            [letter(part.letter), format!("{} ", part.name).into(), format!("({})  ", part.cost).fg(theme::DIM)]
        });
        let module = |part: &ModulePart| {
            let (name, about) = (cell(part.name, 17), part.about.clone());
            if selected.is_some_and(|row| row.fits.contains(&part.module)) {
                Line::from(vec![letter(part.letter), name.into(), about.fg(theme::DIM)])
            } else {
                Line::from(format!(" {} {name}{about}", part.letter)).fg(theme::FAINT)
            }
        };
        let modules = self.parts.weapons.iter().chain(&self.parts.defenses).map(module);
        let inside =
            panel("Press a letter to add a ship (its cost), or to fill a free slot _", theme::FAINT, area, buffer);
        Text::from_iter([Line::from_iter(classes)].into_iter().chain(modules)).render(inside, buffer);
    }

    /// What a key does to the fleet.
    fn action(&self, message: Message) -> Option<Action> {
        let letter = message.letter();
        let is_typed = |class: &Class| Some(class.letter().to_ascii_lowercase()) == letter;
        let edit = match message {
            Message::Key(KeyCode::Right | KeyCode::Char('+' | '=')) => RowEdit::More,
            Message::Key(KeyCode::Left | KeyCode::Char('-')) => RowEdit::Fewer,
            Message::Key(KeyCode::Delete) => RowEdit::Remove,
            Message::Key(KeyCode::Backspace) => RowEdit::UnfitLast,
            Message::Key(KeyCode::Char('m' | 'M')) => RowEdit::Fill,
            Message::Key(KeyCode::Char('u' | 'U')) | Message::Control('z') => return Some(Action::Undo),
            Message::Control('y') => return Some(Action::Redo),
            _ if let Some(module) = letter.and_then(Module::lettered) => RowEdit::Fit(module),
            _ => return Class::ALL.into_iter().find(is_typed).map(|class| Action::AddRow { class }),
        };
        Some(Action::EditRow { row: self.list.selected, edit })
    }

    fn ask_to_save(&self) -> Update {
        let plan = self.plan.clone();
        plan.get().shipyard.fleet()?;
        let suggestion = plan.get().sheet.file_name.clone();
        ask_where_to_save("Save the fleet as", suggestion, "txt", move |path, context| save(&plan, path, context))
    }
}

/// Writes the fleet file, and names the fleet after it as opening the file would.
fn save(plan: &SharedPlan, path: &Path, context: &mut Context) -> Update {
    wardroom_files::write(path, plan.get().sheet.text.clone())?;
    context.say(format!("Saved as {}", std::path::absolute(path)?.display()));
    plan.act(Action::Rename { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned() }, context)?;
    Ok(Step::Stay)
}

impl Screen for Builder {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let rows = self.plan.get().sheet.rows.len();
        self.list.update(message, rows, self.places(context.area)[2]);
        if let Some(action) = self.action(message) {
            let row = self.plan.act(action, context)?.row.unwrap_or(self.list.selected);
            self.list.selected = row.min(self.plan.get().sheet.rows.len().saturating_sub(1));
            return Ok(Step::Stay);
        }
        match message.letter() {
            None if message == Message::Control('s') => self.ask_to_save(),
            Some('y') => Ok(Step::open(Fleets::new(self.plan.clone()))),
            Some('o') => battles::odds(&self.plan, context),
            Some('v') => battles::watch(&self.plan, context),
            Some('n') => battles::counter(&self.plan, context),
            _ => Ok(Step::Unused),
        }
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([head, table, rows, parts], plan) = (self.places(area), self.plan.get());
        let sheet = &plan.sheet;
        self.draw_head(head, buffer);
        let inside = panel(&sheet.name, theme::CYAN, table, buffer);
        let [class, modules] = self.design("Class", "Modules");
        let heading = format!("  Ships {class}{modules} Cost  Hull Armor Shields    PD Evade  DPS /round");
        heading.fg(theme::DIM).render(inside, buffer);
        self.list.draw(sheet.rows.len(), |row| self.row(&sheet.rows[row]), rows, buffer);
        if sheet.rows.is_empty() {
            let letters: Vec<_> = self.parts.classes.iter().map(|part| part.letter.to_string()).collect();
            Line::from(format!("There are no ships yet. Press {}.", letters.join(" or ")))
                .centered()
                .render(centred(rows, rows.width, 1), buffer);
        }
        let all = sheet.statistics;
        let layers = format!("hull {}, armor {}, shields {}", all.hull, all.armor, all.shields);
        footnote(&format!("{}: {layers}", counted(all.ships, "ship")), table, buffer);
        self.draw_parts(sheet.rows.get(self.list.selected), parts, buffer);
    }

    fn title(&self) -> String {
        match self.plan.get().mission {
            Some(mission) => format!("Mission {}: {}", mission.number(), mission.title),
            None => format!("{}: build your fleet", Galaxy::TITLE),
        }
    }

    fn keys(&self) -> Vec<Key> {
        let is_mission = self.plan.get().mission.is_some();
        vec![
            key("↑↓", "move"),
            key("←→", "fewer, more"),
            key("M", "most"),
            key("Bksp", "unfit"),
            key("Del", "remove"),
            key("U", "undo"),
            key("Ctrl-S", "save"),
            key("V", "to battle"),
            key("O", "odds"),
            key("N", if is_mission { "hint" } else { "find a counter" }),
            key("Y", "your fleets"),
        ]
    }

    fn help(&self) -> Vec<Line<'static>> {
        let keys = key_table(&[
            ("F D C B", "add a row with one Fighter, Destroyer, Cruiser or Battleship"),
            ("R L T", "fit a weapon to every ship of the selected row"),
            ("S A E P", "fit a defense; in full slots, the first module makes way"),
            ("Backspace", "take off the module that was fitted last"),
            ("← →, M", "one ship fewer or more, or as many as the points allow"),
            ("Del", "remove the row"),
            ("U, Ctrl-Z", "undo; Ctrl-Y takes an undo back"),
            ("Y", "the list of your fleets, where you can start another"),
            ("Ctrl-S", "save a fleet file; the fleet is remembered here in any case"),
        ]);
        let columns = "PD is the chance to stop a torpedo. DPS is the course's figure for a ship's weapons, and /round \
                       what they deal in an average round.";
        let briefing = self.plan.get().mission.map(missions::briefing).unwrap_or_default();
        [briefing, help::page(), vec![columns.into(), Line::default()], keys].concat()
    }
}
