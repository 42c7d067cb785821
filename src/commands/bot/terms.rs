//! The flags that say what players meet on.

use std::path::PathBuf;

use wardroom_core::{BadInput, Playable, Source};

use crate::output;

#[derive(clap::Args, Clone)]
#[group(multiple = false)]
pub(crate) struct Terms {
    /// For galaxy, the fleet that both sides fly: a file or a bundled name
    #[arg(long, value_name = "FLEET")]
    fleet: Option<PathBuf>,
    /// For inertia, the map: a file or a bundled name
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,
    /// For subs, the rules, like salvo or classic:12x12 [default: classic]
    #[arg(long, value_name = "R")]
    rules: Option<String>,
}

impl Terms {
    /// What was given, checked by the game, whose notices about it are printed.
    pub(crate) fn of<G: Playable>(&self) -> Result<Option<Source>, BadInput> {
        let (flag, source) = match (&self.fleet, &self.map, &self.rules) {
            (Some(fleet), ..) => ("fleet", wardroom_files::source(fleet)),
            (_, Some(map), _) => ("map", wardroom_files::source(map)),
            (.., Some(rules)) => ("rules", Ok(Source::Named(rules.clone()))),
            (None, None, None) => return Ok(None),
        };
        if flag != G::TERMS {
            return Err(BadInput::new(format!("{} has no --{flag}", G::TITLE)).mend(format!("use --{}", G::TERMS)));
        }
        inspected::<G>(source?).map(Some)
    }
}

pub(super) fn inspected<G: Playable>(source: Source) -> Result<Source, BadInput> {
    G::inspect(&source)?.iter().for_each(|notice| output::notice(format_args!("notice: {notice}")));
    Ok(source)
}
