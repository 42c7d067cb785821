//! What only an entry's author may see. It names rivals as the public site does.

use wardroom_core::text::{counted, printable_lines};

use super::{Line, Sheet};
use crate::highlight::Occasion;
use crate::job::Conduct;
use crate::{ContestError, Standing, Status};

pub(super) fn letter(sheet: &Sheet, line: &Line) -> Result<String, ContestError> {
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
    parts.push(line.entry.findings().collect::<Vec<_>>().join("\n"));
    if let Some(trial) = &sheet.contest.enrolled[*place].trial {
        parts.extend(account("The trial against the random player", trial));
    }
    if let Some((kept, rival)) = sheet.highlight(line, Occasion::FirstFault)? {
        parts.extend(account(&format!("Game {} against {}", kept.game + 1, rival.standing.public_name), &kept.conduct));
    }
    Ok(printable_lines(&parts.join("\n\n")) + "\n")
}

fn account(game: &str, Conduct { fault, printed, slip }: &Conduct) -> Vec<String> {
    let indented = |text: &str| text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
    let mut parts = match fault {
        Some(fault) => vec![format!("{game} had a fault, {fault}"), indented(&fault.detail)],
        None => vec![format!("{game} had no fault."), slip.clone().unwrap_or_default()],
    };
    if !printed.trim().is_empty() {
        parts.extend(["Your program printed:".to_owned(), indented(printed)]);
    }
    parts.retain(|part| !part.is_empty());
    parts
}
