//! A contest's standings, as the command shows them.

use std::path::Path;

use wardroom_contest::{FEEDBACK, FRONT_PAGE, GRADEBOOK, PROJECTOR_PAGE, Report};
use wardroom_core::text::clipped;

use crate::output;

/// The widest that names are shown, so that one long name does not wrap every line.
const NAME_COLUMN: usize = 30;

#[derive(serde::Serialize)]
pub(super) struct Shown<'a> {
    #[serde(flatten)]
    pub(super) report: &'a Report,
    #[serde(skip)]
    pub(super) out: &'a Path,
}

impl std::fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let headings =
            [">Rank", "Name", ">Score", ">Won", ">Lost", ">Drawn", ">Points", ">Faults", ">Rating", "95%", "Status"];
        let rows = self.report.standings.iter().map(|line| {
            let interval = format!("{} to {}", line.rating_low, line.rating_high);
            let score = format!("{}{}", if line.qualifies == Some(true) { "*" } else { "" }, line.score);
            let cells: [&dyn ToString; 11] = [
                &line.rank,
                &clipped(&line.name, NAME_COLUMN),
                &score,
                &line.wins,
                &line.losses,
                &line.draws,
                &line.points,
                &line.faults,
                &line.rating,
                &interval,
                &line.status,
            ];
            cells.map(ToString::to_string)
        });
        writeln!(f, "{}\n", output::columns(headings, rows))?;
        let Report { standings, playoff, champion, .. } = self.report;
        if standings.iter().any(|line| line.qualifies.is_some()) {
            let qualified = standings.iter().filter(|line| line.qualifies == Some(true)).count();
            writeln!(f, "A * marks a score that earns the extra credit: {qualified} of {}.\n", standings.len())?;
        }
        for tie in playoff {
            writeln!(f, "{}: {} beat {}, {}-{}", tie.round, tie.winner, tie.loser, tie.wins[0], tie.wins[1])?;
        }
        if let Some(champion) = champion.as_ref().filter(|_| !playoff.is_empty()) {
            writeln!(f, "Champion: {champion}\n")?;
        }
        let places = [
            ("Gradebook:", GRADEBOOK),
            ("Public site:", FRONT_PAGE),
            ("For a projector:", PROJECTOR_PAGE),
            ("Private feedback:", FEEDBACK),
        ];
        for (what, name) in places {
            writeln!(f, "{what:18}{}", self.out.join(name).display())?;
        }
        Ok(())
    }
}
