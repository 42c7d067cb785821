//! `wardroom scores`: the scoreboard, and forgetting a player.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_catalog::GameName;
use wardroom_core::Variant;
use wardroom_core::text::counted;
use wardroom_store::{Best, Name, Score, ScoreFilter, Store};

use crate::flags::Format;
use crate::output::columns;
use crate::schema;

/// How many results the text shows. The JSON has them all.
const LATEST_SHOWN: usize = 15;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only this game's: inertia or subs
    game: Option<GameName>,
    /// Only this player's
    #[arg(long)]
    name: Option<Name>,
    /// Remove this player's scores, habits, saved games and replays
    #[arg(long, value_name = "NAME", conflicts_with_all = ["game", "name"])]
    forget: Option<Name>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let store = Store::open_default()?;
        if let Some(name) = self.forget {
            return self.format.report(&Forgotten { records: store.forget(&name)?, name: name.as_typed().to_owned() });
        }
        let filter =
            ScoreFilter { game: self.game.map(GameName::as_str), name: self.name.as_ref(), ..ScoreFilter::default() };
        self.format.report(&Scoreboard { games: store.scores(filter)?, bests: store.bests(filter)? })
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    vec![schema::of::<Scoreboard>("scores"), schema::of::<Forgotten>("scores forget")]
}

#[derive(Serialize, JsonSchema)]
struct Scoreboard {
    /// Every result, newest first.
    games: Vec<Score>,
    /// Each player's bests.
    bests: Vec<Best>,
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games.is_empty() {
            return write!(f, "No finished games yet. Run `wardroom` to play one.");
        }
        let played_on = |game: &str, variant: &str, size| format!("{game} {}", Variant::new(variant, size));
        let marked = |name: &str, assisted| format!("{name}{}", if assisted { " *" } else { "" });
        let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".into());
        let bests = self.bests.iter().map(|best| {
            [
                played_on(&best.game, &best.variant, best.size),
                best.opponent.clone(),
                marked(&best.name, best.assisted),
                format!("{}/{}", best.wins, best.played),
                or_dash(best.fewest_turns.map(|turns| turns.to_string())),
                or_dash(best.most_points.map(|points| points.to_string())),
            ]
        });
        let latest = self.games.iter().take(LATEST_SHOWN).map(|score| {
            [
                played_on(&score.game, &score.variant, score.size),
                score.opponent.clone(),
                marked(&score.name, score.assisted),
                if score.won { "won" } else { "lost" }.into(),
                score.turns.to_string(),
                or_dash(score.replay.map(|id| id.to_string())),
            ]
        });
        writeln!(
            f,
            "Bests\n{}",
            columns(["Game", "Opponent", "Player", ">Won", ">Fewest turns", ">Best score"], bests)
        )?;
        write!(
            f,
            "\nLatest games\n{}",
            columns(["Game", "Opponent", "Player", "Result", ">Turns", ">Replay"], latest)
        )?;
        if self.bests.iter().any(|best| best.assisted) {
            write!(f, "\n\n* with a hint or a robot's help")?;
        }
        Ok(())
    }
}

#[derive(Serialize, JsonSchema)]
struct Forgotten {
    /// Who was forgotten.
    name: String,
    /// How many scores, habits, games and settings were removed.
    records: usize,
}

impl fmt::Display for Forgotten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = wardroom_core::text::printable(&self.name);
        match self.records {
            0 => write!(f, "Nothing is stored about {name}. `wardroom scores` shows how names are spelt."),
            records => write!(f, "Forgot {name}: removed {}.", counted(records, "record")),
        }
    }
}
