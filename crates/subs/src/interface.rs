//! Submarine Domination as people play it: hints, and what they type or point at.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use wardroom_core::{Advice, BadInput, Budget, Input, Interface};

use crate::{
    Action, Cell, Direction, Frame, Phase, Placement, Prompt, Reply, Setup, Subs, View, heat_map, hint, preview,
};

pub(crate) struct SubsInterface;

impl Interface<Subs> for SubsInterface {
    fn hint(&self, view: &View, _: &dyn Budget) -> Result<Advice, BadInput> {
        if view.phase != Phase::Battle {
            return Err(BadInput::new("a hint is for the battle"));
        }
        let hint = hint(view);
        let chance = |cell: Cell| hint.chances[cell.row()][cell.column()];
        // A hint that finds every cell alike tells nothing.
        let helps = hint.best.is_some_and(|best| view.targets.iter().any(|&cell| chance(cell) < chance(best)));
        Ok(Advice::new(hint.text.clone(), helps, hint))
    }

    fn performance(&self, frame: &Frame) -> Option<String> {
        let you = frame.you?;
        // A zone has the accuracy of the side that fires at it.
        let (yours, theirs) = (frame.zones[you.rival().0].accuracy, frame.zones[you.0].accuracy);
        Some(format!("Accuracy: {yours}. The enemy's: {}%.", theirs.percent))
    }

    fn learnt(&self, setup: &Setup, habits: &Value) -> Option<Advice> {
        let map = heat_map(habits, setup.rules())?;
        let text = format!("Where you hide, in percent of your games:\n{}\n{}", map.picture(), map.text);
        Some(Advice::new(text, false, map))
    }

    fn input(&self) -> Option<Box<dyn Input<Subs>>> {
        Some(Box::new(Prompt::default()))
    }
}

/// What a page of Submarine Domination asks at a table, besides what every game's does.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "type")]
#[non_exhaustive]
pub enum SubsRequest {
    /// A typed line. Answers `{"reply": Reply, "question": "…"}`, having played any action.
    Line {
        /// What was typed.
        line: String,
        /// Whether a resignation is only reported, for the page to ask about first.
        #[serde(default)]
        confirm_resign: bool,
    },
    /// A picked cell, to place at or to fire at. Answers as `line` does.
    Pick {
        /// The cell.
        cell: Cell,
        /// Which way a long ship lies.
        direction: Direction,
    },
    /// Answers with the `Preview` of the next ship at this place.
    Preview {
        /// The ship's first cell.
        cell: Cell,
        /// Which way it lies.
        direction: Direction,
    },
}

impl Input<Subs> for Prompt {
    fn question(&self, view: &View) -> String {
        Prompt::question(self, view)
    }

    fn read(&mut self, view: &View, request: Value) -> Result<(Vec<Action>, Value), BadInput> {
        let unreadable = |why| BadInput::new(format!("this request cannot be read: {why}"));
        let reply = match serde_json::from_value(request).map_err(unreadable)? {
            SubsRequest::Line { line, confirm_resign } => match Prompt::read(self, view, &line) {
                reply @ Reply::Act(Action::Resign) if confirm_resign => {
                    return Ok((Vec::new(), json!({ "reply": reply })));
                }
                reply => reply,
            },
            SubsRequest::Pick { cell, direction } => self.pick(view, cell, direction),
            SubsRequest::Preview { cell, direction } => {
                return Ok((Vec::new(), json!(preview(view, Placement { cell, direction }))));
            }
        };
        Ok((reply.actions(), json!({ "reply": reply })))
    }
}
