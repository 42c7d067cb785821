//! An entry's marks and feedback.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::Fault;

/// An entry's marks, before any lateness. It displays as the feedback for its author.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Grade {
    /// The sum of the tests' scores.
    pub score: f64,
    /// The sum of what the tests are worth.
    pub max_score: f64,
    /// Each test, in the assignment's order.
    pub tests: Vec<TestGrade>,
    /// What was found in the entry, and any warnings about it.
    pub notes: Vec<String>,
    /// The bot's first fault, if it had one.
    pub fault: Option<Fault>,
    /// What the bot printed in its trial game.
    pub printed: String,
}

/// An entry's marks for one test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TestGrade {
    /// The test's name.
    pub name: String,
    /// What the entry earned, to two decimals.
    pub score: f64,
    /// What the test is worth.
    pub max_score: f64,
    /// How that came about and what to improve, as plain text.
    pub output: String,
}

/// A hash of what a bot chose in each of some fixed positions, which are the same for the whole class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Choices(pub Vec<u32>);

/// Two decimals, which is what gradebooks keep.
pub(crate) fn rounded(points: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (points * 100.0).round() / 100.0 + 0.0
}

impl Grade {
    /// What concerns the entry as a whole: the notes, the first fault and what the bot printed.
    pub(crate) fn overview(&self) -> String {
        let mut parts = vec![self.notes.join("\n")];
        if let Some(fault) = &self.fault {
            parts.push(format!("First fault ({}): {}\n{}", fault.kind, fault.message, indented(&fault.detail)));
        }
        if !self.printed.trim().is_empty() {
            parts.push(format!("In its trial game it printed:\n{}", indented(&self.printed)));
        }
        parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.overview())?;
        for test in &self.tests {
            writeln!(f, "{}: {} of {}\n{}\n", test.name, test.score, test.max_score, indented(&test.output))?;
        }
        write!(f, "Total: {} of {}", self.score, self.max_score)
    }
}

fn indented(text: &str) -> String {
    text.trim_end().lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}
