//! What a match found.

use std::fmt;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::{Elo, Sprt, Tally, Verdict};
use wardroom_core::text::counted;
use wardroom_core::{Fault, Game, Interval, Seed};

use crate::output::columns;

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// Which game was played.
    game: &'static str,
    #[serde(skip)]
    title: &'static str,
    /// The seed that repeats the match.
    seed: Seed,
    /// How many games were played.
    games: u64,
    /// Each player's sole wins, in the order given.
    wins: Vec<u64>,
    /// The games that nobody won alone.
    draws: u64,
    /// The games that the referee stopped.
    adjudicated: u64,
    /// More about each player, in the order given.
    players: Vec<PlayerReport>,
    /// How much stronger the first of two players is.
    elo: Option<Elo>,
    /// The sequential test, if one was asked for.
    sprt: Option<Test>,
    /// The first player's heaviest losses, heaviest first.
    worst_losses: Vec<LossReport>,
}

#[derive(Serialize, JsonSchema)]
struct PlayerReport {
    name: String,
    /// Its sole wins as a share of the games.
    win_chance: Interval,
    /// Its points in an average game.
    mean_points: f64,
    /// The games in which it had a fault.
    faults: u64,
    first_fault: Option<FirstFault>,
}

#[derive(Serialize, JsonSchema)]
struct FirstFault {
    /// The game's number, from 1.
    game: u64,
    #[serde(flatten)]
    fault: Fault,
}

#[derive(Serialize, JsonSchema)]
struct Test {
    /// The gain that was tested for, in Elo.
    margin: f64,
    /// The log-likelihood ratio.
    evidence: f64,
    /// The test stops when the evidence passes this, or its negative.
    bound: f64,
    verdict: Verdict,
}

#[derive(Serialize, JsonSchema)]
struct LossReport {
    /// The game's number, from 1.
    game: u64,
    /// The winner's points less the loser's.
    margin: i64,
    /// Where its replay was written.
    replay: Option<String>,
}

impl Report {
    pub(super) fn new<G: Game>(
        seed: Seed,
        names: Vec<String>,
        tally: &Tally,
        sprt: Option<f64>,
        replay_path: impl Fn(u64) -> Option<PathBuf>,
    ) -> Report {
        let players = names.into_iter().zip(&tally.standings).map(|(name, standing)| PlayerReport {
            name,
            win_chance: Interval::of(standing.wins, tally.games),
            mean_points: standing.points as f64 / tally.games.max(1) as f64,
            faults: standing.faults,
            first_fault: standing.first_fault.clone().map(|(game, fault)| FirstFault { game: game + 1, fault }),
        });
        let worst_losses = tally.worst_losses.iter().map(|loss| LossReport {
            game: loss.game + 1,
            margin: loss.margin,
            replay: replay_path(loss.game).map(|path| path.display().to_string()),
        });
        let test = |(margin, record)| {
            let sprt = Sprt::new(margin);
            Test { margin, evidence: sprt.evidence(record), bound: Sprt::bound(), verdict: sprt.verdict(record) }
        };
        Report {
            game: G::NAME,
            title: G::TITLE,
            seed,
            games: tally.games,
            wins: tally.standings.iter().map(|standing| standing.wins).collect(),
            draws: tally.draws(),
            adjudicated: tally.adjudicated,
            players: players.collect(),
            elo: tally.duel().map(|record| record.elo()),
            sprt: sprt.zip(tally.duel()).map(test),
            worst_losses: worst_losses.collect(),
        }
    }

    fn write_comparison(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(elo), [first, second]) = (self.elo, &self.players[..]) else { return Ok(()) };
        let (first, second) = (&first.name, &second.name);
        write!(f, "\n\n{first} against {second}: {elo}. ")?;
        let Some(Test { margin, verdict, .. }) = self.sprt else {
            return match elo {
                Elo { low, .. } if low > 0.0 => write!(f, "{first} is stronger."),
                Elo { high, .. } if high < 0.0 => write!(f, "{first} is weaker."),
                _ => write!(f, "Too close to call: --sprt plays until it knows."),
            };
        };
        match verdict {
            Verdict::Stronger => write!(f, "The sequential test finds that {first} is stronger."),
            Verdict::NotStronger => write!(f, "The sequential test finds that {first} is not {margin} Elo stronger."),
            Verdict::Undecided => write!(f, "The sequential test has not decided: allow it more --games."),
        }
    }

    fn write_losses(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(worst), Some(loser)) = (self.worst_losses.first(), self.players.first()) else { return Ok(()) };
        write!(f, "\n\nThe worst losses of {}:", loser.name)?;
        for LossReport { game, margin, replay } in &self.worst_losses {
            write!(f, "\n  game {game}, by {}", counted(margin, "point"))?;
            replay.iter().try_for_each(|path| write!(f, ": {path}"))?;
        }
        match worst.replay {
            Some(_) => write!(f, "\nWatch one with `wardroom replay FILE`."),
            None => write!(f, "\nFor their replays, add: --seed {} --keep losses --worst 3", self.seed),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { title, draws, adjudicated, .. } = self;
        writeln!(
            f,
            "{title}: {}, {draws} with no sole winner, {adjudicated} adjudicated\n",
            counted(self.games, "game")
        )?;
        let rows = self.players.iter().zip(&self.wins).map(|(player, wins)| {
            let PlayerReport { name, win_chance, mean_points, faults, .. } = player;
            [name.clone(), wins.to_string(), win_chance.to_string(), format!("{mean_points:.1}"), faults.to_string()]
        });
        f.write_str(&columns(["Player", ">Wins", ">Share (95% interval)", ">Mean points", ">Faults"], rows))?;
        self.write_comparison(f)?;
        self.write_losses(f)?;
        for player in &self.players {
            if let Some(FirstFault { game, fault }) = &player.first_fault {
                write!(
                    f,
                    "\n\nThe first fault of {}, in game {game}: {fault}\n{}",
                    player.name,
                    fault.detail.trim_end()
                )?;
            }
        }
        Ok(())
    }
}
