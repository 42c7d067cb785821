//! How to play.

use ratatui::prelude::*;
use wardroom_core::Game;
use wardroom_subs::{Guide, Mark, RuleSet, Rules, Subs, guide};

use super::chart::mark_style;
use crate::theme;
use crate::widgets::{heading, key_table, spaced};

pub(super) fn page(rules: RuleSet) -> Vec<Line<'static>> {
    let Guide { sections, example, .. } = guide(rules);
    let legend = Subs::scene(&Rules::from(rules).into()).legend;
    let marks = |row: &'static str| {
        // The only symbols that the legend lacks are the digits of misses.
        let mark = |symbol| legend.iter().find(|entry| entry.symbol == symbol).map_or(Mark::Miss, |entry| entry.mark);
        row.chars().map(move |symbol| Span::styled(format!(" {symbol}"), mark_style(mark(symbol))))
    };
    let mut board = vec![
        Line::from("   Your zone     Enemy zone").bold(),
        Line::from("   A B C D E F   A B C D E F").fg(theme::DIM),
    ];
    for (row, note) in example.notes.into_iter().enumerate() {
        let mut line = Line::from(format!("{} ", row + 1).fg(theme::DIM));
        line.extend(marks(example.own[row]).chain([" │".fg(theme::FAINT)]).chain(marks(example.enemy[row])));
        line.push_span(format!("   {note}").fg(theme::CYAN));
        board.push(line);
    }
    board.push(Line::default());

    let mut parts: Vec<_> =
        sections.iter().map(|section| [vec![heading(section.title)], spaced(&[section.text])].concat()).collect();
    parts.insert(1, board);
    parts.push(key_table(&[
        ("Arrows, mouse", "pick a cell; Enter or a click places a ship, or fires"),
        ("Enter on a ship", "lift it, as a click does; Enter or a click puts it down"),
        ("Enter on water", "once every ship is placed, confirm the fleet"),
        ("Space", "turn the ship, as a right click does"),
        ("*  !  Ctrl-Z", "short for random, hint and undo"),
        ("Tab", "show the other zone, when they do not fit side by side"),
        ("Esc", "leave; the battle is kept, to be continued"),
    ]));
    parts.concat()
}
