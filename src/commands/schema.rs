//! `wardroom schema`: what programs may rely on in the JSON that they get.

use anyhow::Result;
use wardroom_core::BadInput;

use super::{bot, class, contest, galaxy, grade, inertia, matches, replay, scores, serve, submit, subs};
use crate::output;
use crate::schema::Named;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Which schema, such as `galaxy odds` [default: list them]
    name: Vec<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let all = [
            galaxy::schemas,
            inertia::schemas,
            subs::schemas,
            scores::schemas,
            replay::schemas,
            matches::schemas,
            bot::schemas,
            class::schemas,
            grade::schemas,
            submit::schemas,
            contest::schemas,
            serve::schemas,
        ];
        let all: Vec<Named> = all.into_iter().flat_map(|schemas| schemas()).collect();
        if self.name.is_empty() {
            return output::say(all.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("\n"));
        }
        let wanted = self.name.join(" ");
        let (_, schema) = all.iter().find(|(name, _)| *name == wanted).ok_or_else(|| {
            BadInput::new(format!("there is no schema named \"{wanted}\"")).mend("`wardroom schema` lists them")
        })?;
        output::write(serde_json::to_string_pretty(schema)? + "\n")
    }
}
