//! `wardroom subs rate`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Series;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Failure, Seed, Size, Stop};
use wardroom_subs::{Cell, Handicap, Layout, Practice, RuleSet, Rules, Subs, practise};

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
    #[arg(long, default_value = "classic", ignore_case = true, value_parser = super::rule_sets())]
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
        let range = Range { player, rules, layouts, seed: self.seeding.seed()?, stop: interrupt::stop_on_ctrl_c()? };

        let (bar, mut tally) = (progress::counting(games, "games"), Tally::default());
        let ended = runner.run(
            Series::cut(games),
            |series| range.play(&series),
            |played| {
                let played = played.map_or_else(|failure| ControlFlow::Break(Some(failure)), ControlFlow::Continue)?;
                bar.inc(played.len() as u64);
                played.into_iter().for_each(|practice| tally.add(practice, range.layouts.is_some()));
                if range.stop.is_requested() { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
            },
        );
        drop(bar);
        range.player.show_printed();
        if let ControlFlow::Break(Some(failure)) = ended {
            return Err(failure);
        }
        let played = tally.games();
        if played > 0 {
            self.format.report(&tally.rating(&range))?;
        }
        if played < games { Err(Interrupted(format!("{played} of {games} games were played")).into()) } else { Ok(()) }
    }
}

fn read_layouts(rules: Rules, path: &Path) -> Result<Vec<Layout>, BadInput> {
    let text = wardroom_files::read_text(path, MAX_LAYOUTS_BYTES)?;
    Layout::parse_lines(rules, &text).map_err(|mistake| mistake.in_file(path.to_string_lossy()))
}

/// A player, and what it fires at.
struct Range {
    player: Choice<Subs>,
    rules: Rules,
    layouts: Option<Vec<Layout>>,
    seed: Seed,
    stop: Stop,
}

impl Range {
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
        series.games().take_while(|_| !self.stop.is_requested()).map(game).collect()
    }
}

#[derive(Default)]
struct Tally {
    /// How many games took each number of shots.
    lengths: BTreeMap<usize, u64>,
    uncleared: u64,
    shots: Option<Vec<Vec<Cell>>>,
}

impl Tally {
    fn add(&mut self, practice: Practice, keep_shots: bool) {
        *self.lengths.entry(practice.shots.len()).or_default() += 1;
        self.uncleared += u64::from(!practice.cleared);
        if keep_shots {
            self.shots.get_or_insert_default().push(practice.shots);
        }
    }

    fn games(&self) -> u64 {
        self.lengths.values().sum()
    }

    fn mean_of(&self, figure: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.lengths.iter().map(|(&shots, &games)| figure(shots as f64) * games as f64).sum();
        total / self.games() as f64
    }

    /// The shots in the game of this rank, counted from 1 for the quickest.
    fn ranked(&self, rank: u64) -> usize {
        let mut passed = 0;
        let reaches = |(_, games): &(&usize, &u64)| {
            passed += **games;
            passed >= rank
        };
        self.lengths.iter().find(reaches).map_or(0, |(&shots, _)| shots)
    }

    fn rating(self, range: &Range) -> Rating {
        let (games, mean_shots) = (self.games(), self.mean_of(|shots| shots));
        let variance = self.mean_of(|shots| (shots - mean_shots) * (shots - mean_shots));
        Rating {
            player: range.player.name().to_owned(),
            rules: range.rules.set(),
            size: range.rules.size(),
            seed: range.seed,
            games,
            mean_shots,
            standard_error: (games > 1).then(|| (variance / (games - 1) as f64).sqrt()),
            fewest_shots: self.ranked(1),
            median_shots: self.ranked(games.div_ceil(2)),
            most_shots: self.ranked(games),
            uncleared: self.uncleared,
            shots: self.shots,
        }
    }
}

/// How many shots a player needs to sink a fleet that does not fire back.
#[derive(Serialize, JsonSchema)]
pub(super) struct Rating {
    player: String,
    rules: RuleSet,
    size: Size,
    seed: Seed,
    games: u64,
    mean_shots: f64,
    /// The standard error of the mean; null after a single game.
    standard_error: Option<f64>,
    fewest_shots: usize,
    median_shots: usize,
    most_shots: usize,
    /// The games that reached the turn limit with a ship afloat. They count with the shots fired until then.
    uncleared: u64,
    /// With `--layouts`: for each layout, the cells fired at, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    shots: Option<Vec<Vec<Cell>>>,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rating { player, rules, size, mean_shots, fewest_shots, median_shots, most_shots, .. } = self;
        writeln!(f, "{player} on {rules} {size}, {}", counted(self.games, "game"))?;
        write!(f, "Mean shots: {mean_shots:.2}")?;
        if let Some(error) = self.standard_error {
            write!(f, " ± {error:.2} (one standard error)")?;
        }
        write!(f, "\nFewest {fewest_shots}, median {median_shots}, most {most_shots}")?;
        if self.uncleared > 0 {
            write!(f, "\n{} reached the turn limit with a ship afloat", counted(self.uncleared, "game"))?;
        }
        Ok(())
    }
}
