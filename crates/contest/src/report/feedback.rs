//! What only an entry's author may see. It names rivals as the public site does.

use wardroom_core::text::{counted, printable_lines};

use super::sheet::{Line, Sheet};
use crate::conduct::Conduct;
use crate::highlight::Occasion;
use crate::standings::{Standing, Status};

pub(super) fn text(sheet: &Sheet, line: &Line) -> String {
    let Standing { name, rank, status, score, wins, losses, draws, faults, rating, public_name, place, .. } =
        line.standing;
    let mut parts = vec![
        format!("{} contest: feedback for {name}", sheet.contest.settings.game.title()),
        format!(
            "Rank {rank} of {}, with a score of {score} and a rating of {rating}. Status: {status}.\n\
             Won {wins}, lost {losses} and drew {draws}, with {}.\n\
             On the site you are {public_name}, and your replays are in entries/{}.html.",
            sheet.lines.len(),
            counted(faults, "fault"),
            line.page
        ),
    ];
    if *status == Status::Disqualified {
        parts.push("Your entry changed a number that is the referee's to keep, so it is ranked last.".into());
    }
    if line.standing.qualifies == Some(true) {
        parts.push("Your score qualifies for the extra credit.".into());
    }
    parts.push(line.entry.findings().collect::<Vec<_>>().join("\n"));
    if let Some(trial) = &sheet.contest.enrolled[*place].trial {
        parts.extend(account("The trial against the random player", trial));
    }
    for (_, kept) in line.highlights.iter().filter(|(occasion, _)| *occasion == Occasion::FirstFault) {
        let rival = &sheet.rival_in(kept).standing.public_name;
        parts.extend(account(&format!("Game {} against {rival}", kept.game + 1), &kept.conduct));
    }
    printable_lines(&parts.join("\n\n")) + "\n"
}

fn account(game: &str, Conduct { fault, printed, likely_mistake, warnings }: &Conduct) -> Vec<String> {
    let indented = |text: &str| text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
    let mut parts = match fault {
        Some(fault) => vec![format!("{game} had a fault, {fault}"), indented(&fault.detail)],
        None => vec![format!("{game} had no fault."), likely_mistake.clone().unwrap_or_default()],
    };
    parts.extend(warnings.iter().map(|warning| format!("Warning: {warning}")));
    if !printed.trim().is_empty() {
        parts.extend(["Your program printed:".to_owned(), indented(printed)]);
    }
    parts.retain(|part| !part.is_empty());
    parts
}
