//! A fleet as rows of identical ships, so that a hundred Fighters are one thing to edit.

use std::iter::repeat_n;

use wardroom_core::BadInput;
use wardroom_core::text::counted;

use super::saved::SavedFleet;
use super::{Limits, RowEdit};
use crate::fleet::cost_of;
use crate::{Class, MAX_SHIPS, Module, Rules, Ship};

/// Rows stay apart even when an edit makes them alike, since the next edit may be meant for only one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Rows(Vec<Row>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) ship: Ship,
    pub(super) count: usize,
}

impl Rows {
    pub(super) fn of(ships: &[Ship]) -> Rows {
        Rows(ships.chunk_by(Ship::eq).map(|alike| Row { ship: alike[0], count: alike.len() }).collect())
    }

    /// The rows of a stored fleet, if it is within these limits.
    pub(super) fn read(fleet: &SavedFleet, limits: &Limits) -> Result<Rows, BadInput> {
        if fleet.rows.iter().map(|&(count, _)| usize::from(count)).sum::<usize>() > MAX_SHIPS {
            return Err(BadInput::new(format!("the fleet has more than {MAX_SHIPS} ships")));
        }
        let mut rows = Rows::default();
        for (count, design) in fleet.rows.iter().filter(|(count, _)| *count > 0) {
            rows.0.push(Row { ship: Ship::parse_under(design, limits.rules())?, count: usize::from(*count) });
        }
        limits.check(&rows.ships()).map(|()| rows)
    }

    pub(super) fn written(&self) -> Vec<(u8, String)> {
        self.0.iter().map(|row| (row.count as u8, row.ship.to_string())).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn all(&self) -> &[Row] {
        &self.0
    }

    pub(super) fn ships(&self) -> Vec<Ship> {
        self.0.iter().flat_map(|row| repeat_n(row.ship, row.count)).collect()
    }

    pub(super) fn with_row(&self, class: Class, limits: &Limits) -> Result<Rows, BadInput> {
        let ship = Ship::bare(class);
        self.check_room_for(ship, limits)?;
        Ok(Rows([&self.0[..], &[Row { ship, count: 1 }]].concat()))
    }

    pub(super) fn edited(&self, place: usize, edit: RowEdit, limits: &Limits) -> Result<Rows, BadInput> {
        let no_row = || BadInput::new("there is no such ship").mend("add a ship first");
        let no_module = || BadInput::new("there is no module there to remove");
        let Row { ship, count } = *self.0.get(place).ok_or_else(no_row)?;
        let row = match edit {
            RowEdit::More => self.check_room_for(ship, limits).map(|()| Row { ship, count: count + 1 })?,
            RowEdit::Fill => return self.filled(place, limits),
            RowEdit::Fewer => Row { ship, count: count - 1 },
            RowEdit::Remove => Row { ship, count: 0 },
            RowEdit::Fit(module) => Row { ship: fitted(ship, module, limits.rules())?, count },
            RowEdit::Unfit(place) => Row { ship: ship.without(place).ok_or_else(no_module)?, count },
            RowEdit::UnfitLast => {
                let last = ship.modules().count().saturating_sub(1);
                Row { ship: ship.without(last).ok_or_else(no_module)?, count }
            }
        };
        let mut rows = self.clone();
        rows.0[place] = row;
        rows.0.retain(|row| row.count > 0);
        limits.check(&rows.ships()).map(|()| rows)
    }

    fn filled(&self, place: usize, limits: &Limits) -> Result<Rows, BadInput> {
        let mut rows = self.edited(place, RowEdit::More, limits)?;
        while let Ok(fuller) = rows.edited(place, RowEdit::More, limits) {
            rows = fuller;
        }
        Ok(rows)
    }

    pub(super) fn check_room_for(&self, ship: Ship, limits: &Limits) -> Result<(), BadInput> {
        let mut ships = self.ships();
        let (cost, budget) = (ship.cost(limits.rules()), limits.budget());
        let left = budget - cost_of(&ships, limits.rules());
        if cost > left {
            limits.check(&[ship])?;
            let (class, cost) = (ship.class().name(), counted(cost, "command point"));
            return Err(BadInput::new(format!("a {class} costs {cost}, and the fleet has {left} of {budget} left"))
                .mend("remove a ship first, or start from an empty fleet"));
        }
        ships.push(ship);
        limits.check(&ships)
    }
}

/// The ship with this module. If the slots for its kind are full, the first module in them makes way.
pub(super) fn fitted(ship: Ship, module: Module, rules: &Rules) -> Result<Ship, BadInput> {
    let is_weapon = module.weapon().is_some();
    let free = if is_weapon { ship.free_weapon_slots(rules) } else { ship.free_defense_slots(rules) };
    let first = ship.modules().position(|fitted| fitted.weapon().is_some() == is_weapon);
    let with_room = first.filter(|_| free == 0).and_then(|first| ship.without(first));
    with_room.unwrap_or(ship).with_under(module, rules)
}
