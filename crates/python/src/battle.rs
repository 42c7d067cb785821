//! `galaxy battle`, with computers that are Python objects of this process.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::json;
use wardroom::embedding::{self, ComputerChoice};
use wardroom_core::{Failure, Fault, FaultKind, HostTrouble, Player, Seat, Seed};
use wardroom_galaxy::{Computer, Galaxy, Orders, View};

use crate::{bad_input, json, seed_or_drawn};

/// The exception that ended the battle, on its way past the referee.
type Raised = Arc<Mutex<Option<PyErr>>>;

/// Fights one battle. A computer is a name, a path, or one of `wardroom.galaxy`'s own objects.
#[pyfunction]
pub(crate) fn battle<'py>(
    py: Python<'py>,
    fleets: [PathBuf; 2],
    computers: [Bound<'py, PyAny>; 2],
    rules: Option<PathBuf>,
    seed: Option<u64>,
    record: Option<PathBuf>,
) -> PyResult<Bound<'py, PyAny>> {
    let (seed, raised) = (seed_or_drawn(py, seed)?, Raised::default());
    let [left, right] = computers.map(|computer| computer_choice(computer, &raised));
    let report = embedding::battle(fleets, [left?, right?], rules.as_deref(), seed, record.as_deref());
    let raised = raised.lock().unwrap_or_else(PoisonError::into_inner).take();
    match raised {
        Some(exception) => Err(exception),
        None => json::parse(py, &report.map_err(bad_input)?),
    }
}

fn computer_choice(computer: Bound<'_, PyAny>, raised: &Raised) -> PyResult<ComputerChoice> {
    if !computer.hasattr("act")? {
        return Ok(ComputerChoice::Typed(computer.extract()?));
    }
    let name: String = computer.getattr("name")?.extract()?;
    let player = InProcess { computer: Arc::new(computer.unbind()), raised: Arc::clone(raised) };
    Ok(ComputerChoice::Made(Computer::outside(&name, move || Box::new(player.clone()))))
}

#[derive(Clone)]
struct InProcess {
    computer: Arc<Py<PyAny>>,
    raised: Raised,
}

impl InProcess {
    /// An exception voids the battle. Both sides are asked in a round, so after one the other is not called.
    fn call<T>(&self, work: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, HostTrouble> {
        let raised = || self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        let voided = || HostTrouble("a computer raised an exception".into());
        if raised().is_some() {
            return Err(voided());
        }
        Python::attach(|py| work(self.computer.bind(py))).map_err(|exception| {
            *raised() = Some(exception);
            voided()
        })
    }
}

impl Player<Galaxy> for InProcess {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        Ok(self.call(|computer| computer.call_method1("begin", (embedding::bot_seed(seed),)).map(drop))?)
    }

    fn act(&mut self, view: &View) -> Result<Orders, Failure> {
        let answer = self.call(|computer| {
            let View { round, ready, mine, enemy, my_statistics, enemy_statistics, .. } = view;
            // The fleets as built are most of a view, and are needed once.
            let view = match round {
                0 => json::to_python(computer.py(), view),
                _ => {
                    let rest = json!({"round": round, "ready": ready, "mine": mine, "enemy": enemy,
                        "my_statistics": my_statistics, "enemy_statistics": enemy_statistics});
                    json::to_python(computer.py(), &rest)
                }
            };
            let answer = computer.call_method1("act", (view?,))?;
            match answer.extract::<String>() {
                Ok(orders) => serde_json::from_str(&orders).map(Ok).map_err(bad_input),
                Err(_) => answer.extract::<(String, String)>().map(Err),
            }
        })?;
        answer.map_err(|(message, detail)| Fault::new(FaultKind::Tampering, message).with_detail(detail).into())
    }
}
