//! The fleets and computers that the commands are given.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Fault, Source};
use wardroom_galaxy::{Computer, Galaxy, Loaded, Matchup, Mix, Odds, Rules};

use crate::commands::bot::{BotFlags, Choice};
use crate::flags::Seeding;
use crate::output;

pub(super) const SIDES: [&str; 2] = ["left", "right"];

/// Reads a FLEET argument with `load`, and passes on any notices about it.
pub(super) fn read<T>(
    argument: &Path,
    rules: &Rules,
    load: fn(&Source, &Rules) -> Result<Loaded<T>, BadInput>,
) -> Result<T> {
    let loaded = wardroom_files::load(argument, |source| load(source, rules))?;
    loaded.notices.iter().for_each(output::notice);
    Ok(loaded.value)
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Sides {
    /// The left fleet: a file, or a name that `wardroom galaxy fleet` lists
    left: PathBuf,
    /// The right fleet
    right: PathBuf,
    /// What aims for the left fleet: a rank from random to admiral, or a bot's path
    #[arg(long, value_name = "COMPUTER", default_value = "random")]
    left_computer: PathBuf,
    /// What aims for the right fleet
    #[arg(long, value_name = "COMPUTER", default_value = "random")]
    right_computer: PathBuf,
    #[command(flatten)]
    seeding: Seeding,
}

impl Sides {
    pub(super) fn arrange(&self, rules: &Rules, bots: &BotFlags) -> Result<(Matchup, Computers)> {
        let mixes = [read(&self.left, rules, Mix::load_under)?, read(&self.right, rules, Mix::load_under)?];
        let computers = Computers::find(&self.left_computer, &self.right_computer, bots)?;
        Ok((Matchup::new(mixes, computers.make()?, self.seeding.seed()?), computers))
    }
}

pub(super) fn computer(choice: Choice<Galaxy>) -> Result<Computer, BadInput> {
    match choice {
        Choice::BuiltIn(player) => Computer::built_in(player.name),
        Choice::Bot(_) => {
            let name = choice.name().to_owned();
            Ok(Computer::outside(&name, move || choice.make()))
        }
    }
}

/// The left and the right computer.
pub(super) struct Computers([Choice<Galaxy>; 2]);

impl Computers {
    pub(super) fn find(left: &Path, right: &Path, flags: &BotFlags) -> Result<Computers> {
        Ok(Computers([Choice::find(left, flags)?, Choice::find(right, flags)?]))
    }

    pub(super) fn make(&self) -> Result<[Computer; 2]> {
        let [left, right] = self.0.clone().map(computer);
        Ok([left?, right?])
    }

    pub(super) fn names(&self) -> [String; 2] {
        self.0.each_ref().map(|choice| choice.name().to_owned())
    }

    /// Shows what any bots printed in these battles, and the first fault of each.
    pub(super) fn show_faults(&self, odds: &Odds) {
        for side in 0..2 {
            self.show_faults_of(side, odds.first_faults[side].as_ref(), odds.faults[side]);
        }
    }

    pub(super) fn show_faults_of(&self, side: usize, first_fault: Option<&Fault>, faults: u64) {
        self.0[side].show_printed();
        if let Some(fault) = first_fault {
            let (name, side, battles) = (self.0[side].name(), SIDES[side], counted(faults, "battle"));
            output::notice(format_args!(
                "{name} ({side}) had a fault in {battles}, and random aimed from there on. The first: {fault}\n{}",
                fault.detail
            ));
        }
    }
}
