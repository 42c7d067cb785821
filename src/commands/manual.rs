//! `wardroom completions` and `wardroom man`: the command line's own description, for shells and for `man`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::output;

#[derive(clap::Args)]
pub(super) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "wardroom", &mut script);
        output::write(script)
    }
}

#[derive(clap::Args)]
pub(super) struct Man {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self) -> Result<()> {
        let Some(folder) = self.out else {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command()).render(&mut page)?;
            return output::write(page);
        };
        wardroom_files::create_folder(&folder)?;
        clap_mangen::generate_to(Cli::command(), &folder)
            .with_context(|| format!("cannot write in {}", folder.display()))
    }
}
