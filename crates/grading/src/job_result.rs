use serde::{Deserialize, Serialize};
use wardroom_contest::Conduct;
use wardroom_core::Fault;

use crate::Choices;

/// What came of a [`Job`](crate::Job), or of an entry's trial.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct JobResult {
    /// The share of the test's points that was earned.
    pub(crate) credit: f64,
    pub(crate) output: String,
    pub(crate) fault: Option<Fault>,
    pub(crate) warnings: Vec<String>,
    pub(crate) choices: Choices,
    /// The replay of the game that the output tells of.
    pub(crate) replay: Option<String>,
}

impl JobResult {
    /// A trial earns nothing. Its `output` is what the bot printed.
    pub(crate) fn of_trial(trial: Conduct) -> JobResult {
        let warnings = trial.warnings.into_iter().chain(trial.likely_mistake).collect();
        JobResult { output: trial.printed, fault: trial.fault, warnings, ..JobResult::default() }
    }
}
