//! A grade as Gradescope's `results.json`.

use jiff::Timestamp;
use serde_json::{Value, json};
use wardroom_core::BadInput;
use wardroom_core::text::printable_lines;

use crate::assignment::lateness;
use crate::grade::rounded;
use crate::{Assignment, Grade};

/// The text of `results.json`. With Gradescope's `submission_metadata.json`, late work gets the late credit.
pub fn gradescope_results(assignment: &Assignment, grade: &Grade, metadata: Option<&str>) -> Result<String, BadInput> {
    let mut output = grade.overview();
    let mut score = grade.score;
    if metadata.map(is_late).transpose()? == Some(true) {
        score = rounded(score * f64::from(assignment.late_credit) / 100.0);
        output =
            format!("This is late, so it keeps {}% of its {} points.\n\n{output}", assignment.late_credit, grade.score);
    }
    let tests = grade.tests.iter().map(|test| {
        json!({
            "name": test.name,
            "name_format": "text",
            "score": test.score,
            "max_score": test.max_score,
            "output": printable_lines(&test.output),
            "output_format": "text",
        })
    });
    let mut leaderboard = vec![json!({ "name": "Score", "value": grade.score })];
    leaderboard.extend(grade.tests.iter().map(|test| json!({ "name": test.name, "value": test.score })));
    let results = json!({
        "score": score,
        "output": printable_lines(&output),
        // Gradescope would otherwise render what a bot printed as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Vec<_>>(),
        "leaderboard": leaderboard,
    });
    Ok(format!("{results:#}\n"))
}

/// Goes by Gradescope's own due dates, which are what students see there, and hold the extensions granted there.
fn is_late(metadata: &str) -> Result<bool, BadInput> {
    let unreadable = |why: String| BadInput::new(format!("this is not Gradescope's submission metadata: {why}"));
    let metadata: Value = serde_json::from_str(metadata).map_err(|error| unreadable(error.to_string()))?;
    let time = |value: &Value| value.as_str()?.parse::<Timestamp>().ok();
    let handed_in = time(&metadata["created_at"]).ok_or_else(|| unreadable("it has no `created_at`".to_owned()))?;
    let holders = metadata["users"].as_array().into_iter().flatten().chain([&metadata]);
    let due = holders.filter_map(|holder| time(&holder["assignment"]["due_date"])).max();
    Ok(due.is_some_and(|due| lateness(handed_in, due).is_some()))
}
