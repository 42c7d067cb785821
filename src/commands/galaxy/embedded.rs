//! `wardroom galaxy battle`, called by a program that may bring computers of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wardroom_core::Seed;
use wardroom_galaxy::{Computer, Matchup, Mix, Rules};

use super::battle::Report;
use super::sides;
use crate::commands::bot::{BotFlags, Choice};

/// What aims for a fleet.
pub enum ComputerChoice {
    /// What `--left-computer` would take.
    Typed(PathBuf),
    /// The caller's own.
    Made(Computer),
}

/// Fights the battle that the command would, and returns what `--json` would print.
pub fn battle(
    fleets: [PathBuf; 2],
    computers: [ComputerChoice; 2],
    rules: Option<&Path>,
    seed: Seed,
    record: Option<&Path>,
) -> Result<String> {
    record.map(wardroom_files::ensure_writable).transpose()?;
    let rules = rules.map(|path| wardroom_files::load(path, Rules::load)).transpose()?.unwrap_or_default();
    let [left, right] = fleets.map(|fleet| sides::read(&fleet, &rules, Mix::load_under));
    let mut choices = Vec::new();
    let [left_computer, right_computer] = computers.map(|computer| match computer {
        ComputerChoice::Typed(typed) => {
            let choice = Choice::find(typed, &BotFlags::default())?;
            choices.push(choice.clone());
            sides::computer(choice)
        }
        ComputerChoice::Made(computer) => Ok(computer),
    });
    let played = Matchup::new([left?, right?], [left_computer?, right_computer?], seed).record(0)?;
    choices.iter().for_each(Choice::show_printed);
    if let Some(path) = record {
        wardroom_files::write(path, played.replay.to_json())?;
    }
    Ok(serde_json::to_string(&Report::new(seed, &played, false))?)
}
