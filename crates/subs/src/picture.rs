//! Zones, hints, heat maps and the guide as plain text.

use std::fmt;

use wardroom_core::Seat;

use crate::cell::column_letter;
use crate::{Frame, Guide, HeatMap, Hint, Mark};

const SCREEN_COLUMNS: usize = 80;

impl Frame {
    /// Both zones under their titles: side by side with yours on the left, or one above the other if they are too wide.
    pub fn picture(&self) -> String {
        let near = self.you.unwrap_or(Seat(0));
        let [left, right] = [near, near.rival()].map(|seat| {
            let title = match self.you {
                Some(you) if you == seat => "Your zone".to_owned(),
                Some(_) => "Enemy zone".to_owned(),
                None => format!("Player {}", seat.number()),
            };
            let zone = &self.zones[seat.0];
            let mut rows: Vec<Vec<_>> =
                zone.rows.iter().map(|row| row.iter().map(|mark| mark.symbol().to_string()).collect()).collect();
            for distance in &zone.distances {
                rows[distance.cell.row()][distance.cell.column()] = distance.steps.to_string();
            }
            format!("   {title}\n{}", grid(rows, 1))
        });
        let width = left.lines().chain(right.lines()).map(str::len).max().unwrap_or(0) + 4;
        if 2 * width > SCREEN_COLUMNS {
            return format!("{left}\n\n{right}");
        }
        let lines: Vec<_> =
            left.lines().zip(right.lines()).map(|(left, right)| format!("{left:width$}{right}")).collect();
        lines.join("\n")
    }
}

impl Hint {
    /// The zone with these `rows`, showing the chance in percent wherever there is one.
    pub fn picture(&self, rows: &[Vec<Mark>]) -> String {
        let shown = |(&chance, mark): (&f64, &Mark)| match 100.0 * chance {
            _ if *mark != Mark::Water => mark.symbol().to_string(),
            percent if 0.0 < percent && percent < 1.0 => "<1".to_owned(),
            percent => format!("{percent:.0}"),
        };
        let rows = self.chances.iter().zip(rows).map(|(chances, marks)| chances.iter().zip(marks).map(shown).collect());
        grid(rows.collect(), 2)
    }
}

impl HeatMap {
    /// Each cell's share, in percent.
    pub(crate) fn picture(&self) -> String {
        let in_percent = |row: &Vec<f64>| row.iter().map(|share| format!("{:.0}", 100.0 * share)).collect();
        grid(self.shares.iter().map(in_percent).collect(), 1)
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sections.iter().try_for_each(|section| writeln!(f, "{}. {}\n", section.title, section.text))?;
        let [own, enemy] = [self.example.own, self.example.enemy]
            .map(|rows| grid(rows.iter().map(|row| row.chars().map(String::from).collect()).collect(), 1));
        let notes = [""].iter().chain(&self.example.notes);
        let mut lines = own.lines().zip(enemy.lines()).zip(notes);
        lines.try_for_each(|((own, enemy), note)| writeln!(f, "{}", format!("{own}  {enemy}   {note}").trim_end()))
    }
}

/// Cells as wide as the widest, under column letters and beside row numbers.
fn grid(rows: Vec<Vec<String>>, least_width: usize) -> String {
    let width = rows.iter().flatten().map(String::len).fold(least_width, usize::max);
    let letters = (0..rows.first().map_or(0, Vec::len)).map(|column| column_letter(column).to_string()).collect();
    let numbered = rows.into_iter().enumerate().map(|(row, cells)| ((row + 1).to_string(), cells));
    let lines = [(String::new(), letters)].into_iter().chain(numbered).map(|(number, cells)| {
        cells.iter().fold(format!("{number:>2}"), |line, cell| format!("{line} {cell:>width$}"))
    });
    lines.collect::<Vec<_>>().join("\n")
}
