//! The fleet builder.

use std::path::{Path, PathBuf};

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_core::text::counted;
use wardroom_galaxy::{Class, DraftSheet, Edit, Galaxy, Module, ModulePart, Parts, ShipSpec};

use super::plan::SharedPlan;
use super::squadrons::Squadrons;
use super::trials;
use crate::dialogs::{Confirm, Question};
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{List, cell, centred, footnote, gauge, key_table, panel};

const HEADING: &str = "  Ships Class      Modules  Cost  Hull Armor Shields    PD Evade  DPS /round";

pub(super) struct Builder {
    plan: SharedPlan,
    squadrons: Squadrons,
    parts: Parts,
    list: List,
}

impl Builder {
    pub(super) fn new(plan: SharedPlan) -> Builder {
        let squadrons = Squadrons::of(plan.get().fleet.clone());
        Builder { plan, squadrons, parts: Parts::all(), list: List::default() }
    }

    /// The cost, the table's frame, its rows, and the parts.
    fn places(area: Rect) -> [Rect; 4] {
        let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(10)];
        let [cost, table, parts] = Layout::vertical(heights).areas(centred(area, 80, 44));
        let inside = table.inner(Margin::new(1, 1));
        [cost, table, Rect { y: inside.y + 1, height: inside.height - 1, ..inside }, parts]
    }

    fn row(&self, row: usize, sheet: &DraftSheet) -> Line<'static> {
        let ships = self.squadrons.ships(row);
        let ShipSpec { class, modules, cost, max, evasion, point_defense, dps, damage_per_round, .. } =
            &sheet.ships[ships.start];
        let free = sheet.ships[ships.start].free_weapon_slots + sheet.ships[ships.start].free_defense_slots;
        let [hull, armor, shields] = [max.hull, max.armor, max.shields].map(|layer| layer.points());
        let (cost, per_round) = (ships.len() as u32 * cost, damage_per_round.to_string());
        let [point_defense, evasion] = [point_defense, evasion].map(ToString::to_string);
        Line::from(vec![
            format!("{:>5} {:<10} ", ships.len(), class.name()).into(),
            format!("{:<8}", format!("{modules}{}", "_".repeat(free))).fg(theme::CYAN).bold(),
            format!(
                "{cost:>5} {hull:>5} {armor:>5} {shields:>7} {point_defense:>5} {evasion:>5} {dps:>4} {per_round:>6}"
            )
            .into(),
        ])
    }

    fn draw_parts(&self, selected: Option<&ShipSpec>, area: Rect, buffer: &mut Buffer) {
        let letter = |letter: char| format!(" {letter} ").fg(theme::BRASS).bold();
        let classes = self.parts.classes.iter().flat_map(|part| {
            [letter(part.letter), format!("{} ", part.name).into(), format!("({})  ", part.cost).fg(theme::DIM)]
        });
        let module = |part: &ModulePart| {
            let fits = selected.is_some_and(|ship| ship.design.with(part.module).is_ok());
            let (name, about) = (cell(part.name, 17), part.about.clone());
            match fits {
                true => Line::from(vec![letter(part.letter), name.into(), about.fg(theme::DIM)]),
                false => Line::from(format!(" {} {name}{about}", part.letter)).fg(theme::FAINT),
            }
        };
        let modules = self.parts.weapons.iter().chain(&self.parts.defenses).map(module);
        let inside =
            panel("Press a letter to add a ship (its cost), or to fill a free slot _", theme::FAINT, area, buffer);
        Text::from_iter([Line::from_iter(classes)].into_iter().chain(modules)).render(inside, buffer);
    }

    fn ask_where_to_save(&self) -> Update {
        let (plan, fleet) = (self.plan.clone(), self.squadrons.draft().fleet()?);
        let about = format!("The file goes in {}, unless you type another folder.", std::env::current_dir()?.display());
        Ok(Step::open(Question::new(
            "Save the fleet as",
            &about,
            format!("{}.txt", fleet.name()),
            move |typed, context| {
                if typed.is_empty() {
                    return Err("type a name for the file".into());
                }
                let mut path = PathBuf::from(typed);
                if path.extension().is_none() {
                    path.set_extension("txt");
                }
                if !path.exists() {
                    return save(&plan, &path, context);
                }
                let (plan, question) = (plan.clone(), format!("{} is there already. Replace it?", path.display()));
                Ok(Step::open(Confirm::new(&question, move |context| save(&plan, &path, context))))
            },
        )))
    }
}

/// Writes the fleet file, and names the fleet after it as opening the file would.
fn save(plan: &SharedPlan, path: &Path, context: &mut Context) -> Update {
    let mut fleet = plan.get().fleet.clone();
    wardroom_files::write(path, fleet.sheet().text)?;
    fleet.edit(Edit::Rename { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned() })?;
    context.say(format!("Saved as {}", std::path::absolute(path)?.display()));
    plan.change(context, |plan| plan.fleet = fleet);
    Ok(Step::Stay)
}

impl Screen for Builder {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if *self.squadrons.draft() != self.plan.get().fleet {
            self.squadrons = Squadrons::of(self.plan.get().fleet.clone());
        }
        self.list.update(message, self.squadrons.rows(), Builder::places(context.area)[2]);
        let (row, letter) = (self.list.selected, message.letter());
        match message {
            Message::Key(KeyCode::Right | KeyCode::Char('+' | '=')) => self.squadrons.grow(row)?,
            Message::Key(KeyCode::Left | KeyCode::Char('-')) => self.squadrons.shrink(row, 1)?,
            Message::Key(KeyCode::Delete) => self.squadrons.shrink(row, usize::MAX)?,
            Message::Key(KeyCode::Backspace) => self.squadrons.strip(row)?,
            Message::Control('s') => return self.ask_where_to_save(),
            _ if let Some(module) = letter.and_then(Module::lettered) => self.squadrons.fit(row, module)?,
            _ if let Some(class) =
                Class::ALL.into_iter().find(|class| Some(class.letter().to_ascii_lowercase()) == letter) =>
            {
                self.squadrons.add(class)?;
                self.list.selected = usize::MAX;
            }
            _ if letter == Some('m') => self.squadrons.fill(row)?,
            _ if letter == Some('o') => return trials::odds(&self.plan, context),
            _ if letter == Some('v') => return trials::watch(&self.plan, context),
            _ if letter == Some('n') => return trials::counter(&self.plan, context),
            _ => return Ok(Step::Unused),
        }
        self.list.selected = self.list.selected.min(self.squadrons.rows().saturating_sub(1));
        self.plan.change(context, |plan| plan.fleet = self.squadrons.draft().clone());
        Ok(Step::Stay)
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let ([cost, table, rows, parts], sheet) = (Builder::places(area), self.squadrons.draft().sheet());
        let mut points = Line::from(format!(" Command points {:>3}/{} ", sheet.cost, sheet.max_cost).bold());
        points.extend(gauge(f64::from(sheet.cost) / f64::from(sheet.max_cost), cost.width - 25, theme::BRASS));
        points.render(cost, buffer);

        let inside = panel(self.squadrons.draft().name(), theme::CYAN, table, buffer);
        HEADING.fg(theme::DIM).render(inside, buffer);
        self.list.draw(self.squadrons.rows(), |row| self.row(row, &sheet), rows, buffer);
        if sheet.ships.is_empty() {
            Line::from("There are no ships yet. Press F, D, C or B.")
                .centered()
                .render(centred(rows, rows.width, 1), buffer);
        }
        let all = sheet.statistics;
        let layers = format!("hull {}, armor {}, shields {}", all.hull, all.armor, all.shields);
        footnote(&format!("{}: {layers}", counted(all.ships, "ship")), table, buffer);
        self.draw_parts(sheet.ships.get(self.squadrons.ships(self.list.selected).start), parts, buffer);
    }

    fn title(&self) -> String {
        format!("{}: build your fleet", Galaxy::TITLE)
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            key("↑↓", "move"),
            key("←→", "fewer, more"),
            key("M", "most"),
            key("Bksp", "unfit"),
            key("Del", "remove"),
            key("Ctrl-S", "save"),
            key("O", "odds"),
            key("V", "watch"),
            key("N", "find a counter"),
        ]
    }

    fn help(&self) -> Vec<Line<'static>> {
        let keys = key_table(&[
            ("F D C B", "add a row with one Fighter, Destroyer, Cruiser or Battleship"),
            ("R L T", "fit a weapon to every ship of the selected row"),
            ("S A E P", "fit a defense"),
            ("Backspace", "take off the module that was fitted last"),
            ("← →, M", "one ship fewer or more, or as many as the points allow"),
            ("Del", "remove the row"),
            ("Ctrl-S", "save a fleet file; the fleet is remembered here in any case"),
        ]);
        let columns = "PD is the chance to stop a torpedo. DPS is the course's figure for a ship's weapons, and /round \
                       what they deal in an average round.";
        [super::help(), vec![columns.into(), Line::default()], keys].concat()
    }
}
