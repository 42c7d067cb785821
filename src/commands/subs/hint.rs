//! `wardroom subs hint`.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Size;
use wardroom_files::MAX_TYPED_FILE_BYTES;
use wardroom_subs::{Hint, Mark, Position, RuleSet};

use crate::flags::{self, Format};
use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "A position is the enemy's zone, drawn row by row with ~ for unknown, . for a miss, * for a hit \
                        and X for a sunk ship; or lines like `miss A1 B2`, `hit C3` and `sunk Destroyer D4`; or both. \
                        Under sonar a miss is drawn as its number, or listed like `miss A1=3`."
)]
pub(super) struct Args {
    /// The position, or - for standard input [default: standard input, unless a flag gives shots]
    file: Option<PathBuf>,
    /// Cells where shots missed, like A1,B2; under sonar with their distances, like A1=3,B2=2
    #[arg(long, value_name = "CELLS")]
    miss: Vec<String>,
    /// Cells where shots hit
    #[arg(long, value_name = "CELLS")]
    hit: Vec<String>,
    /// A sunk ship and the cell that sank it, like Destroyer:D4; repeat it for each
    #[arg(long, value_name = "SHIP:CELL")]
    sunk: Vec<String>,
    /// The rule set
    #[arg(long, default_value = "classic", ignore_case = true, value_parser = flags::rule_sets())]
    rules: RuleSet,
    /// The size of the zone [default: as drawn, or the usual one for the rules]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let lists = [(Mark::Miss, &self.miss), (Mark::Hit, &self.hit), (Mark::Sunk, &self.sunk)];
        let file = self.file.as_deref().filter(|&path| path != Path::new("-"));
        let text = match file {
            Some(path) => wardroom_files::read_text(path, MAX_TYPED_FILE_BYTES)?,
            None if self.file.is_some() || lists.iter().all(|(_, list)| list.is_empty()) => standard_input()?,
            None => String::new(),
        };
        let mut position = Position::parse(self.rules, self.size, &text).map_err(|mistake| match file {
            Some(path) => mistake.in_file(path.to_string_lossy()),
            None => mistake,
        })?;
        for (mark, list) in lists {
            list.iter().try_for_each(|cells| position.add(mark, cells))?;
        }
        let hint = position.hint()?;
        let picture = hint.picture(&position.rows());
        self.format.report(&Advice { rules: self.rules, size: position.rules().size(), hint, picture })
    }
}

fn standard_input() -> Result<String> {
    if io::stdin().is_terminal() {
        output::notice("Type lines like `miss A1 B2`, `hit C3` or `sunk Destroyer D4`, and then Ctrl-D.");
    }
    Ok(wardroom_files::read_standard_input(MAX_TYPED_FILE_BYTES)?)
}

/// Where the ships are likely to be.
#[derive(Serialize, JsonSchema)]
pub(super) struct Advice {
    rules: RuleSet,
    size: Size,
    #[serde(flatten)]
    hint: Hint,
    #[serde(skip)]
    picture: String,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = if self.hint.exact { "exact" } else { "estimated" };
        write!(f, "The chance of a ship, in percent ({how}):\n\n{}\n\n{}", self.picture, self.hint.text)
    }
}
