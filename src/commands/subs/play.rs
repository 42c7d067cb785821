//! `wardroom subs play`.

use std::path::PathBuf;

use anyhow::Result;
use wardroom_core::{BadInput, Size, Stop};
use wardroom_session::Lobby;
use wardroom_store::{Name, Store};
use wardroom_subs::RuleSet;
use wardroom_tui::{SubsOptions, SubsTerms};

use crate::commands::bot::{BotFlags, NamedRobots};
use crate::flags::{self, Seeding};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::plain::Keyboard;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rule set [default: domination]
    #[arg(long, ignore_case = true, value_parser = flags::rule_sets())]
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
        let named = NamedRobots::new(self.bots);
        let robots = named.maker();
        // Flags that no answer could make into a game are refused before any question.
        let given = SubsTerms::given(&options, None);
        robots(&given.opponent).and(given.setup())?;
        if !self.plain && !wardroom_tui::is_available() {
            return Err(BadInput::new("the game's screens need a terminal")
                .mend("add --plain to play line by line")
                .into());
        }
        let seed = self.seeding.seed()?;
        // The screens listen for Ctrl-C themselves.
        let stop = if self.plain { stop_on_ctrl_c()? } else { Stop::default() };
        let last = if self.plain {
            super::plain::play(&Keyboard::new(stop.clone()), &robots, &options, seed, !self.no_boards)
        } else {
            options.robots = Some(robots);
            wardroom_tui::play_subs(Lobby::new(Store::open_default()), seed, options).map_err(Into::into)
        };
        named.show_printed();
        if let Some((path, replay)) = self.record.zip(last?) {
            wardroom_files::write(&path, replay.to_json())?;
        }
        if stop.is_requested() { Err(Interrupted("you have left the game".into()).into()) } else { Ok(()) }
    }
}
