//! `wardroom subs play`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use wardroom_core::{BadInput, Size};
use wardroom_lounge::{Lounge, Robots};
use wardroom_store::{Name, Store};
use wardroom_subs::{RuleSet, Subs};
use wardroom_tui::SubsOptions;

use super::plain::Plain;
use crate::commands::bot::{BotFlags, Choice};
use crate::flags::{Seeding, draw_seed};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rule set [default: domination]
    #[arg(long, ignore_case = true, value_parser = super::rule_sets())]
    rules: Option<RuleSet>,
    /// The size of each zone, up to 26x26 [default: the usual one for the rules]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// easy, normal, hard, sweep, random or a bot's path; or original, original-slow or original-fast, which see your
    /// board [default: hard]
    #[arg(long)]
    opponent: Option<String>,
    /// Your name, for the scoreboard. With --opponent too, a new game starts at once
    #[arg(long)]
    name: Option<Name>,
    /// Play line by line, for screen readers and scripts
    #[arg(long)]
    plain: bool,
    /// With --plain, draw the zones only when `board` is typed
    #[arg(long, requires = "plain")]
    no_boards: bool,
    /// Write the last game's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        self.record.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let mut options = SubsOptions::default();
        (options.name, options.opponent, options.rules, options.size) =
            (self.name, self.opponent, self.rules, self.size);
        let robots = robots(self.bots);
        super::choices::check(&options, &robots)?;
        if !self.plain && !wardroom_tui::is_available() {
            return Err(BadInput::new("the game's screens need a terminal")
                .mend("add --plain to play line by line")
                .into());
        }
        let lounge = Lounge::new(Store::open_default());
        let last = if self.plain {
            Plain { lounge, robots, boards: !self.no_boards }.play(self.seeding.seed()?, &options)?
        } else {
            options.robots = Some(robots);
            wardroom_tui::play_subs(lounge, self.seeding.given().map_or_else(draw_seed, Ok)?, options)?
        };
        if let Some((path, replay)) = self.record.zip(last) {
            wardroom_files::write(&path, replay.to_json())?;
        }
        Ok(())
    }
}

fn robots(flags: BotFlags) -> Robots<Subs> {
    Arc::new(move |name| match Choice::<Subs>::find(name, &flags) {
        Ok(choice) => Ok(choice.make()),
        Err(error) => Err(error.downcast().unwrap_or_else(|other| BadInput::new(format!("{other:#}")))),
    })
}
