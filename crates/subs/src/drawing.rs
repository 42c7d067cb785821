//! A zone as somebody draws it in text. Column letters, row numbers, bars and spaces are only decoration.

use wardroom_core::BadInput;
use wardroom_core::text::counted;

use crate::{MAX_SIDE, Mark, RuleSet};

const HOW: &str = "draw each row with ~ for unknown, . miss, * hit and X sunk, or write lines like \"miss A1 B2\", \
                   \"hit C3\" and \"sunk Destroyer D4\"";
const HOW_FOR_SONAR: &str = "draw each row with ~ for unknown, X for sunk and a number for a miss, or write lines \
                             like \"miss A1=3 B2=2\" and \"sunk C3\"";

/// A cell's mark, and the steps that it reported if it is drawn as a number.
type Drawn = (Mark, Option<usize>);

/// The rows of a drawing, from its lines and their numbers in the file.
pub(crate) fn drawn_rows(set: RuleSet, lines: &[(usize, &str)]) -> Result<Vec<Vec<Drawn>>, BadInput> {
    let has_numbers = set.reports_distances();
    let is_row = |line: &str| {
        let bare: String = words(line).flat_map(str::chars).filter(|c| has_numbers || !c.is_ascii_digit()).collect();
        !is_heading(&bare)
    };
    let lines: Vec<_> = lines.iter().copied().filter(|(_, line)| is_row(line)).collect();
    // A number is a row's label, and not its first cell, if every row starts with its own.
    let are_labelled = (1..).zip(&lines).all(|(row, (_, line))| after_label(line, row).is_some());
    let mut rows: Vec<Vec<Drawn>> = Vec::new();
    for (number, line) in lines {
        let how = if has_numbers { HOW_FOR_SONAR } else { HOW };
        let mistake = |cause: String| BadInput::new(cause).mend(how).on_line(number, line);
        let cells = after_label(line, rows.len() + 1).filter(|_| are_labelled).unwrap_or(line);
        // Where a miss is drawn as a number, the dot of a label such as "1." is no miss.
        let cells = cells.strip_prefix(". ").filter(|_| are_labelled && has_numbers).unwrap_or(cells);
        let row = drawn_row(cells, has_numbers).map_err(|why| mistake(why.cause))?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let (found, wanted) = (counted(row.len(), "cell"), first.len());
            return Err(mistake(format!("this row has {found}, but the first has {wanted}")));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// A distance as it is written.
pub(crate) fn steps(written: &str) -> Result<usize, BadInput> {
    const MOST: usize = 2 * (MAX_SIDE - 1);
    let steps = written.parse().ok().filter(|steps| (1..=MOST).contains(steps));
    steps.ok_or_else(|| BadInput::new(format!("\"{written}\" is not a distance from 1 to {MOST}")))
}

fn drawn_row(line: &str, has_numbers: bool) -> Result<Vec<Drawn>, BadInput> {
    let mut row = Vec::new();
    for word in words(line) {
        // Digits that stand apart are one number. Among marks with no spaces, each is a cell.
        if has_numbers && word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit()) {
            row.push((Mark::Miss, Some(steps(word)?)));
            continue;
        }
        for symbol in word.chars() {
            match symbol {
                '0'..='9' if has_numbers => row.push((Mark::Miss, Some(steps(&symbol.to_string())?))),
                '0'..='9' => {}
                _ => row.push((mark(symbol)?, None)),
            }
        }
    }
    Ok(row)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == '|')
}

/// The rest of a line that starts with this row's number.
fn after_label(line: &str, row: usize) -> Option<&str> {
    line.trim_start().strip_prefix(&row.to_string()).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_heading(bare: &str) -> bool {
    bare.bytes()
        .enumerate()
        .all(|(column, letter)| usize::from(letter.to_ascii_uppercase()) == usize::from(b'A') + column)
}

fn mark(symbol: char) -> Result<Mark, BadInput> {
    let marks = [Mark::Water, Mark::Miss, Mark::Hit, Mark::Sunk, Mark::Clear];
    let mark = marks.into_iter().find(|mark| mark.symbol() == symbol.to_ascii_uppercase());
    mark.ok_or_else(|| BadInput::new(format!("\"{symbol}\" is not a mark")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sonar_row_may_be_labelled_with_a_dot() {
        let rows = |lines: [&str; 2]| drawn_rows(RuleSet::Sonar, &[(1, lines[0]), (2, lines[1])]).unwrap();
        assert_eq!(rows(["1. ~ 3", "2. X ~"]), rows(["~ 3", "X ~"]));
    }
}
