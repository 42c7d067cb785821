//! From the finished series to ranks, scores and ratings.

use std::cmp::Reverse;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::FaultKind;

use crate::contest::Contest;
use crate::error::ContestError;
use crate::names::{UniqueNames, without_addresses};
use crate::tally::Tally;
use crate::{rating, scoring};

/// How an entry stands with the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It played as it was handed in.
    Ok,
    /// The random bot or a random fleet played in place of its own.
    Substituted,
    /// It tampered, so it is ranked last and scores 0.
    Disqualified,
}

/// One line of the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    /// Its place, from 1. Entries that tie share one.
    pub rank: usize,
    /// The entrant's name.
    pub name: String,
    /// How it stands with the referee.
    pub status: Status,
    /// What the random one played in place of, and why, like "fleet is missing".
    pub substituted: Vec<String>,
    /// In Galaxy the course's score, and elsewhere two for a win and one for a draw.
    pub score: i64,
    /// In a game with extra credit, whether its score is enough for that.
    pub qualifies: Option<bool>,
    /// The games that it alone won.
    pub wins: u64,
    /// The games that its rival alone won.
    pub losses: u64,
    /// The other games.
    pub draws: u64,
    /// The games in which it had a fault, not counting its trial.
    pub faults: u64,
    /// Its points over all games, in the game's own unit: in Galaxy, surviving command points.
    pub points: i64,
    /// Its Bradley-Terry rating on the Elo scale, on which the field averages 1500.
    pub rating: i64,
    /// The lower end of the rating's 95% interval.
    pub rating_low: i64,
    /// The upper end of the rating's 95% interval.
    pub rating_high: i64,
    /// What the public site calls it.
    pub public_name: String,
    /// Its place among the contest's entries.
    #[serde(skip)]
    pub(crate) place: usize,
}

/// The standings, with every pairing's tallies.
pub(crate) struct Table {
    /// Best first, and in order of name within a rank.
    pub(crate) standings: Vec<Standing>,
    /// By the places of an entry and of its rival.
    pub(crate) tallies: Vec<Vec<Tally>>,
    pub(crate) games: u64,
}

impl Table {
    pub(crate) fn of(contest: &Contest, anonymous: bool) -> Result<Table, ContestError> {
        let (entries, method) = (contest.entries(), contest.field.game_ops.format().scoring);
        let tallies = tallies(contest)?;
        let ratings = rating::rate(entries.len(), |i, j| tallies[i][j].wins as f64 + tallies[i][j].draws as f64 / 2.0);
        let mut public_names = UniqueNames::default();
        let mut ranked = Vec::new();
        for (place, ((entry, enrolled), rating)) in entries.iter().zip(&contest.enrolled).zip(ratings).enumerate() {
            let mut total = Tally::default();
            tallies[place].iter().for_each(|&tally| total += tally);
            let in_trial = enrolled.trial_fault().is_some_and(|fault| fault.kind == FaultKind::Tampering);
            let tampered = (total.tampered || in_trial) && !enrolled.pardoned;
            let score = if tampered { 0 } else { scoring::score(method, &tallies[place]) };
            let substituted = entry.substituted();
            let standing = Standing {
                rank: 0,
                name: entry.name.clone(),
                status: match (tampered, !substituted.is_empty()) {
                    (true, _) => Status::Disqualified,
                    (_, true) => Status::Substituted,
                    _ => Status::Ok,
                },
                substituted,
                score,
                qualifies: scoring::qualifying_score(method).map(|needed| score >= needed),
                wins: total.wins,
                losses: total.losses,
                draws: total.draws,
                faults: total.faults,
                points: total.points,
                rating: rating.value,
                rating_low: rating.low,
                rating_high: rating.high,
                public_name: match anonymous {
                    true => enrolled.alias.clone(),
                    false => public_names.numbered(&without_addresses(&entry.name)),
                },
                place,
            };
            ranked.push((Reverse((!tampered).then(|| scoring::merit(method, &total))), standing));
        }
        ranked.sort_by_key(|(merit, _)| *merit);
        let rank = |merit| 1 + ranked.partition_point(|(other, _)| *other < merit);
        let standings = ranked.iter().map(|(merit, line)| Standing { rank: rank(*merit), ..line.clone() }).collect();
        let games = tallies.iter().flatten().map(Tally::games).sum::<u64>() / 2;
        Ok(Table { standings, tallies, games })
    }
}

fn tallies(contest: &Contest) -> Result<Vec<Vec<Tally>>, ContestError> {
    let entries = contest.entries().len();
    let mut tallies = vec![vec![Tally::default(); entries]; entries];
    for fixture in contest.fixtures() {
        let Some([of_first, of_second]) = contest.results.tallies(&fixture)? else { continue };
        let [first, second] = fixture.entries.map(|id| contest.places[&id]);
        tallies[first][second] += of_first;
        tallies[second][first] += of_second;
    }
    Ok(tallies)
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Status::Ok => "ok",
            Status::Substituted => "substituted",
            Status::Disqualified => "disqualified",
        })
    }
}
