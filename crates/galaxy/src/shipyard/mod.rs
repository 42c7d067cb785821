//! The shipyard: a player's fleets, the one that is open, and Undo. The terminal and the browser both send it
//! [`Action`]s and draw its [`Sheet`].
//!
//! This module serves the program's own screens, and may change in any release.

mod action;
mod limits;
mod opponent;
mod rows;
mod saved;
mod sheet;

use wardroom_core::text::clipped;
use wardroom_core::{BadInput, Seed, Source};

pub use self::action::{Action, RowEdit, Start};
pub use self::limits::Limits;
pub use self::opponent::{Opponent, own_film, own_matchup, summary};
use self::rows::Rows;
use self::saved::{Change, SavedFleet};
pub use self::saved::{FleetId, Saved};
pub use self::sheet::{ListedFleet, RowSheet, Sheet};
use crate::{Fleet, Loaded};

/// The most fleets in a player's list.
pub const MAX_FLEETS: usize = 30;

/// Longer names are cut.
pub const MAX_NAME_CHARS: usize = 40;

/// The name of a fleet that the player has not named.
const UNNAMED: &str = "my-fleet";

/// The bundled fleet that a new player has.
const FIRST_FLEET: &str = "balanced";

/// A player's fleets, of which one is open. The open one is always within the limits.
#[derive(Clone, Debug)]
pub struct Shipyard {
    limits: Limits,
    saved: Saved,
    /// Those of the open fleet.
    rows: Rows,
}

/// What an [`Action`] leaves to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Done {
    /// The row to select, if the selection should move.
    pub row: Option<usize>,
    /// What there is to say about a fleet file.
    pub notices: Vec<String>,
}

impl Shipyard {
    /// Opens the `wanted` fleet, or else the one that was open last. A fleet that these limits do not allow stays in
    /// the list, and another is opened.
    pub fn open(saved: Saved, wanted: Option<FleetId>, limits: Limits) -> Shipyard {
        let mut shipyard = Shipyard { limits, saved, rows: Rows::default() };
        shipyard.show(wanted.unwrap_or(shipyard.saved.open));
        shipyard
    }

    /// All that there is to store.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// What may be built here.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The open fleet, unless it has no ships.
    pub fn fleet(&self) -> Result<Fleet, BadInput> {
        let ships = self.rows.ships();
        if ships.is_empty() {
            return Err(BadInput::new("your fleet has no ships").mend("add a ship first"));
        }
        Fleet::new_under(&self.current().name, ships, self.limits.rules())
    }

    /// Does the whole action, or says why not and changes nothing. `seed` is for a random fleet.
    pub fn act(&mut self, action: Action, seed: Seed) -> Result<Done, BadInput> {
        let mut done = Done::default();
        match action {
            Action::AddRow { class } => {
                done.row = Some(self.rows.len());
                self.set_rows(self.rows.with_row(class, &self.limits)?);
            }
            Action::EditRow { row, edit } => self.set_rows(self.rows.edited(row, edit, &self.limits)?),
            Action::Rename { name } => {
                let name = tidy(&name);
                if name != self.current().name {
                    self.put(SavedFleet { name, is_ready_made: false, ..self.current().clone() });
                }
            }
            Action::Start { from } => done = Done { row: Some(0), notices: self.start(from, seed)? },
            Action::Open { fleet } => {
                Rows::read(self.listed(fleet)?, &self.limits)?;
                self.show(fleet);
                done.row = Some(0);
            }
            Action::Delete { fleet } => self.delete(fleet)?,
            Action::Undo => {
                let earlier = self.saved.undo().ok_or_else(|| BadInput::new("there is nothing to undo"))?;
                self.show(earlier);
            }
            Action::Redo => {
                let later = self.saved.redo().ok_or_else(|| BadInput::new("there is nothing to redo"))?;
                self.show(later);
            }
        }
        Ok(done)
    }

    fn current(&self) -> &SavedFleet {
        self.saved.fleet(self.saved.open).expect("the open fleet is in the list")
    }

    fn listed(&self, id: FleetId) -> Result<&SavedFleet, BadInput> {
        self.saved.fleet(id).ok_or_else(|| BadInput::new("that fleet is no longer in your list"))
    }

    /// Opens this fleet if it can be, or else the newest that can, or else a first one.
    fn show(&mut self, wanted: FleetId) {
        let mut choices = self.saved.fleet(wanted).into_iter().chain(self.saved.fleets.iter().rev());
        let legal = choices.find_map(|fleet| Some((fleet.id, Rows::read(fleet, &self.limits).ok()?)));
        (self.saved.open, self.rows) = legal.unwrap_or_else(|| self.add_first_fleet());
    }

    fn add_first_fleet(&mut self) -> (FleetId, Rows) {
        let first = self.limits.load(&Source::Named(FIRST_FLEET.to_owned()));
        let rows = first.map(|loaded| Rows::of(loaded.value.ships())).unwrap_or_default();
        let id = self.saved.unused_id();
        let name = self.saved.unused_name(UNNAMED, id);
        self.saved
            .set(id, Some(SavedFleet { id, name, rows: rows.written(), is_ready_made: true, is_designed: false }));
        (id, rows)
    }

    fn set_rows(&mut self, rows: Rows) {
        if rows != self.rows {
            // Nothing of the designer's is left in a fleet that has been emptied.
            let is_designed = self.current().is_designed && rows.len() > 0;
            self.put(SavedFleet { rows: rows.written(), is_ready_made: false, is_designed, ..self.current().clone() });
        }
    }

    /// Stores a fleet and opens it, as one step for Undo.
    fn put(&mut self, fleet: SavedFleet) {
        let (id, open_before) = (fleet.id, self.saved.open);
        let was = self.saved.set(id, Some(fleet));
        self.show(id);
        self.saved.note(Change { fleet: id, was, open_before, open_after: id });
    }

    fn delete(&mut self, id: FleetId) -> Result<(), BadInput> {
        let (was, open_before) = (Some(self.listed(id)?.clone()), self.saved.open);
        // The change is noted first, so that a new first fleet cannot take the number of this one.
        self.saved.note(Change { fleet: id, was, open_before, open_after: open_before });
        self.saved.set(id, None);
        self.show(open_before);
        if let Some(change) = self.saved.changes.last_mut() {
            change.open_after = self.saved.open;
        }
        Ok(())
    }

    /// Adds a fleet to the list. It takes the place of the open one only if that holds none of the player's work.
    fn start(&mut self, from: Start, seed: Seed) -> Result<Vec<String>, BadInput> {
        let current = self.current();
        let id = if current.is_ready_made && from != Start::Copy { current.id } else { self.saved.unused_id() };
        let written = |fleet: &Fleet| (fleet.name().to_owned(), Rows::of(fleet.ships()).written());
        let mut notices = Vec::new();
        let (name, rows) = match &from {
            Start::Empty => (UNNAMED.to_owned(), Vec::new()),
            Start::Copy => (current.name.clone(), current.rows.clone()),
            Start::Random => written(&self.limits.checked(Fleet::random_under(seed, self.limits.rules()))?),
            Start::Designed(list) => written(&self.limits.checked(list.fleet(self.limits.rules())?)?),
            Start::Source(source) => {
                let Loaded { value, notices: said } = self.limits.load(source)?;
                notices = said;
                written(&value)
            }
        };
        // A file keeps its name, so that saving it again writes the same file.
        let is_file = matches!(from, Start::Source(Source::File { .. }));
        let name = if is_file { tidy(&name) } else { self.saved.unused_name(&tidy(&name), id) };
        let fleet = SavedFleet {
            id,
            name,
            rows,
            is_ready_made: matches!(from, Start::Empty | Start::Random | Start::Source(Source::Named(_))),
            is_designed: matches!(from, Start::Designed(_)) || (from == Start::Copy && current.is_designed),
        };
        if let Some(same) = self.saved.fleets.iter().find(|it| it.name == fleet.name && it.rows == fleet.rows) {
            self.show(same.id);
        } else if id != current.id && self.saved.fleets.len() >= MAX_FLEETS {
            return Err(BadInput::new(format!("you have {MAX_FLEETS} fleets, which is the most that the list holds"))
                .mend("delete one of your fleets first"));
        } else {
            self.put(fleet);
        }
        Ok(notices)
    }
}

/// A name as it was typed, without the ending that its file gets anyway.
fn tidy(typed: &str) -> String {
    let mut name = typed.trim();
    while let Some((stem, _)) = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("txt")) {
        name = stem.trim_end();
    }
    if name.is_empty() { UNNAMED.to_owned() } else { clipped(name, MAX_NAME_CHARS) }
}
