//! How each student is doing, as the instructor's page and the gradebook have it.

use wardroom_grading::{Grade, Handin, Row};

use crate::protocol::Progress;
use crate::snapshot::{Snapshot, Student};

/// A student's line of the gradebook, with the `grade` of their submission that counts. It has none while a submission
/// that could count waits to be marked.
pub(crate) fn row(snapshot: &Snapshot, student: &Student, grade: Option<Grade>) -> Row {
    let is_settled = snapshot.candidates(student).iter().all(|submission| submission.score.is_some());
    let handin = snapshot.counting(student).map(|counting| Handin {
        entry: snapshot.team_of(student).name.clone(),
        time: Some(counting.time),
        marked_late: false,
        grade: grade.filter(|_| is_settled),
        feedback: None,
    });
    Row::new(student.person.clone(), handin)
}

pub(crate) fn progress(snapshot: &Snapshot, student: &Student) -> Progress {
    let (team, counting) = (snapshot.team_of(student), snapshot.counting(student));
    // A mark needs only the score, which spares reading every grade.
    let grade = counting.and_then(|counting| counting.score).map(|score| Grade { score, ..Grade::default() });
    let row = row(snapshot, student, grade);
    Progress {
        key: student.key.clone(),
        name: student.person.name.clone(),
        partners: snapshot.partners(student),
        has_link: student.record.token.is_some(),
        has_started: !team.submissions.is_empty() || snapshot.members(student).any(|member| member.record.has_worked),
        submissions: team.submissions.len(),
        submitted_at: counting.map(|counting| counting.time.to_string()),
        is_late: counting.is_some_and(|counting| snapshot.is_late(student, counting)),
        extension: student.person.extension.map(|until| until.to_string()),
        score: counting.and_then(|_| row.mark(snapshot.assignment())),
        error: student.record.error.clone(),
    }
}
