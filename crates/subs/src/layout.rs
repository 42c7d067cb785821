use std::fmt;

use wardroom_core::text::counted;
use wardroom_core::text::written_lines;
use wardroom_core::{BadInput, Rng};

use crate::cell::column_letter;
use crate::free_space::FreeSpace;
use crate::{Cell, Class, Placement, Rules};

/// Where a whole fleet lies.
///
/// It is written as one line: the cells in reading order, with `.` for water and `A`, `B`, … for the ships.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    rules: Rules,
    placements: Vec<Placement>,
}

impl Layout {
    /// A layout drawn at random. All are equally likely, unless the grid is so small that hardly any draw is legal.
    pub fn random(rules: Rules, rng: &mut Rng) -> Layout {
        let placements =
            FreeSpace::new(rules).draw(rules.fleet(), rng).expect("rules are only made for a fleet that fits");
        Layout { rules, placements }
    }

    /// Reads one layout, in either case and with any spaces.
    pub fn parse(rules: Rules, line: &str) -> Result<Layout, BadInput> {
        let symbols = || line.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
        let last = column_letter(rules.fleet().len() - 1);
        if let Some(odd) = symbols().find(|&c| c != '.' && !('A'..=last).contains(&c)) {
            return Err(BadInput::new(format!("\"{odd}\" is neither water nor a ship of the {} fleet", rules.set()))
                .mend(format!("write . for water and A to {last} for the ships")));
        }
        if symbols().count() != rules.area() {
            let (found, size) = (counted(symbols().count(), "cell"), rules.size());
            return Err(BadInput::new(format!("the layout has {found}, but a {size} grid has {}", rules.area()))
                .mend("write each whole layout on one line, and check the rules and the size"));
        }
        let mut layout = Layout::empty(rules);
        for (number, class) in rules.fleet().iter().enumerate() {
            let letter = column_letter(number);
            let cells: Vec<_> = rules.cells().zip(symbols()).filter(|&(_, c)| c == letter).map(|(at, _)| at).collect();
            let placement = Placement::over(&cells).filter(|_| cells.len() == class.length).ok_or_else(|| {
                let length = counted(class.length, "cell");
                BadInput::new(format!("ship {letter}, the {}, is not {length} in a row or a column", class.name))
            })?;
            layout.place(placement).map_err(BadInput::new)?;
        }
        Ok(layout)
    }

    /// Reads a layouts file: one layout a line. Blank lines, and comments that start with `#`, are skipped.
    pub fn parse_lines(rules: Rules, text: &str) -> Result<Vec<Layout>, BadInput> {
        let layouts: Vec<_> = written_lines(text)
            .map(|(number, line)| Layout::parse(rules, line).map_err(|mistake| mistake.on_line(number, line)))
            .collect::<Result<_, _>>()?;
        if layouts.is_empty() {
            return Err(BadInput::new("there are no layouts here").mend("write one layout on each line"));
        }
        Ok(layouts)
    }

    /// Where each ship lies, in the fleet's order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    // Within the crate, a layout may also be one that is still being placed.
    pub(crate) fn empty(rules: Rules) -> Layout {
        Layout { rules, placements: Vec::new() }
    }

    /// The first ships of the fleet at these placements, or why they cannot lie so.
    pub(crate) fn of(rules: Rules, placements: &[Placement]) -> Result<Layout, String> {
        let mut layout = Layout::empty(rules);
        placements.iter().try_for_each(|&placement| layout.place(placement))?;
        Ok(layout)
    }

    /// The same with one ship moved, or with the next ship added, or why it cannot lie there.
    pub(crate) fn with(&self, ship: usize, placement: Placement) -> Result<Layout, String> {
        let others = self.ships().enumerate().filter(|&(other, _)| other != ship);
        let placed = others.flat_map(|(_, (class, at))| at.cells(class.length).map(move |cell| (class.name, cell)));
        check_placement(self.rules, placed, self.rules.fleet()[ship], placement)?;
        let mut layout = self.clone();
        match layout.placements.get_mut(ship) {
            Some(lies) => *lies = placement,
            None => layout.placements.push(placement),
        }
        Ok(layout)
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn ships(&self) -> impl Iterator<Item = (Class, Placement)> + Clone {
        self.rules.fleet().iter().copied().zip(self.placements.iter().copied())
    }

    pub(crate) fn to_place(&self) -> &'static [Class] {
        &self.rules.fleet()[self.placements.len()..]
    }

    /// Adds the next ship, or says why it cannot lie there.
    pub(crate) fn place(&mut self, placement: Placement) -> Result<(), String> {
        self.to_place().first().ok_or("the whole fleet is already placed")?;
        *self = self.with(self.placements.len(), placement)?;
        Ok(())
    }

    pub(crate) fn truncate(&mut self, ships: usize) {
        self.placements.truncate(ships);
    }

    pub(crate) fn free_space(&self) -> FreeSpace {
        let mut space = FreeSpace::new(self.rules);
        for (class, placement) in self.ships() {
            space.take(placement, class.length);
        }
        space
    }
}

/// Says why `ship` cannot lie at `placement`, given the name and cell of every piece of the ships already `placed`.
pub(crate) fn check_placement(
    rules: Rules,
    placed: impl Iterator<Item = (&'static str, Cell)> + Clone,
    ship: Class,
    placement: Placement,
) -> Result<(), String> {
    let cells = placement.cells(ship.length);
    if !rules.contains(placement.cell) {
        return Err(rules.off_the_grid(placement.cell));
    }
    if !cells.clone().all(|cell| rules.contains(cell)) {
        let Class { name, length } = ship;
        return Err(format!("the {name} is {length} cells long, and would run off the grid from {}", placement.cell));
    }
    if let Some((name, cell)) = placed.clone().find(|&(_, taken)| cells.clone().any(|cell| cell == taken)) {
        return Err(format!("{cell} is already occupied by a {name}"));
    }
    let mut kept_apart = placed.filter(|_| !rules.set().ships_may_touch());
    match kept_apart.find(|&(_, taken)| cells.clone().any(|cell| cell.touches(taken))) {
        Some((name, cell)) => Err(format!("the {} would touch the {name} at {cell}, and ships may not", ship.name)),
        None => Ok(()),
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = vec!['.'; self.rules.area()];
        for (number, (class, placement)) in self.ships().enumerate() {
            placement.cells(class.length).for_each(|cell| symbols[self.rules.index(cell)] = column_letter(number));
        }
        f.write_str(&String::from_iter(symbols))
    }
}
