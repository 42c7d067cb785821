//! `wardroom subs rate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use wardroom_arena::Series;
use wardroom_core::{BadInput, Failure, Seed, Size, Stop};
use wardroom_subs::{Handicap, Layout, Practice, RuleSet, Rules, Subs, practise};

use super::rating::Tally;
use crate::commands::bot::{BotFlags, Choice};
use crate::flags::{self, Format, Seeding, Threading};
use crate::interrupt::{self, Interrupted};
use crate::progress;

/// The largest layouts file: over 300,000 classic layouts.
const MAX_LAYOUTS_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in player's name (easy, normal, hard, sweep, random), or a bot's path
    player: PathBuf,
    /// The rule set
    #[arg(long, default_value = "classic", ignore_case = true, value_parser = flags::rule_sets())]
    rules: RuleSet,
    /// The size of the zone [default: the usual one for the rules]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many layouts to draw. One seed gives every player the same ones
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = flags::count)]
    games: u64,
    /// Fire at the layouts in this file: one a line, in reading order, with . for water and A, B, ... for the ships
    #[arg(long, value_name = "FILE", conflicts_with = "games")]
    layouts: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let rules = Rules::new(self.rules, self.size.unwrap_or(self.rules.usual_size()))?;
        let player = Choice::<Subs>::find(&self.player, &self.bots)?;
        if matches!(player, Choice::BuiltIn(built_in) if Handicap::of(built_in.name).is_some()) {
            let cause = format!("{} is helped by the referee, so it has no rating of its own", player.name());
            return Err(BadInput::new(cause).mend("rate normal, which is how it fires unaided").into());
        }
        let layouts = self.layouts.as_deref().map(|path| read_layouts(rules, path)).transpose()?;
        let games = layouts.as_ref().map_or(self.games, |layouts| layouts.len() as u64);
        let runner = self.threading.runner()?;
        let rater = Rater { player, rules, layouts, seed: self.seeding.seed()?, stop: interrupt::stop_on_ctrl_c()? };

        let (bar, mut tally) = (progress::counting(games, "games"), Tally::default());
        let count = |played: Vec<Practice>| {
            bar.inc(played.len() as u64);
            played.into_iter().for_each(|practice| tally.add(practice, rater.layouts.is_some()));
        };
        let ended = runner.run_series(games, &rater.stop, |series| rater.play(&series), count);
        drop(bar);
        rater.player.show_printed();
        ended?;
        let played = tally.games();
        if played > 0 {
            self.format.report(&tally.rating(rater.player.name(), rules, rater.seed))?;
        }
        if played < games { Err(Interrupted(format!("{played} of {games} games were played")).into()) } else { Ok(()) }
    }
}

fn read_layouts(rules: Rules, path: &Path) -> Result<Vec<Layout>, BadInput> {
    let text = wardroom_files::read_text(path, MAX_LAYOUTS_BYTES)?;
    Layout::parse_lines(rules, &text).map_err(|mistake| mistake.in_file(path.to_string_lossy()))
}

/// A player, and what it fires at.
struct Rater {
    player: Choice<Subs>,
    rules: Rules,
    layouts: Option<Vec<Layout>>,
    seed: Seed,
    stop: Stop,
}

impl Rater {
    fn play(&self, series: &Series) -> Result<Vec<Practice>> {
        let mut player = self.player.make();
        let game = |number: u64| {
            let seed = self.seed.numbered(number);
            let layout = match &self.layouts {
                Some(layouts) => &layouts[number as usize],
                None => &Layout::random(self.rules, &mut seed.named("layout").rng()),
            };
            practise(player.as_mut(), layout, seed).map_err(|failure| {
                let detail = if let Failure::Fault(fault) = &failure { fault.detail.as_str() } else { "" };
                let name = self.player.name();
                anyhow!("{name} cannot be rated. In game {}, {failure}\n{detail}", number + 1)
            })
        };
        // A game that ends after a stop may have been cut short by it.
        series.games().map(game).take_while(|_| !self.stop.is_requested()).collect()
    }
}
