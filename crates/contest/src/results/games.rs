//! The games that have been played: their tallies, their replays, and those that stand out.

use rusqlite::{Connection, OptionalExtension, params};

use super::database::{Json, Result, Results};
use crate::conduct::Conduct;
use crate::highlight::Occasion;
use crate::job::{EntryId, Fixture, SeriesResult};
use crate::replays::{PackedReplays, Stage};
use crate::tally::Tally;

/// Runners-up are kept too, to step in when a rival changes its entry.
const KEPT_FOR_AN_OCCASION: u32 = 3;

/// The games that count for an entry's occasion, best first.
const CANDIDATES: &str = "FROM highlights WHERE entry = ?1 AND occasion = ?2 AND game < ?3 AND rival IN playing
                          ORDER BY merit DESC, rival";

/// A highlight as the results keep it.
pub(crate) struct StoredHighlight {
    pub(crate) rival: EntryId,
    pub(crate) game: u64,
    pub(crate) conduct: Conduct,
}

impl Results {
    /// The tallies of a series, if it has been played.
    pub(crate) fn tallies(&self, fixture: &Fixture) -> Result<Option<[Tally; 2]>> {
        let sql = "SELECT tallies FROM series WHERE first = ? AND second = ? AND start = ? AND games = ?";
        self.with(|db| {
            db.prepare_cached(sql)?.query_row(key(fixture), |row| Ok(row.get::<_, Json<_>>(0)?.0)).optional()
        })
    }

    /// Adds a series to a contest of `games` games a pairing, unless it is there. Returns whether it was new.
    pub(crate) fn record(&self, fixture: &Fixture, result: &SeriesResult, games: u64) -> Result<bool> {
        self.at_once(|db| {
            let [first, second, start, length] = key(fixture);
            let mut insert = db.prepare_cached("INSERT OR IGNORE INTO series VALUES (?, ?, ?, ?, ?)")?;
            let is_new = insert.execute(params![first, second, start, length, Json(&result.tallies)])? > 0;
            if is_new {
                keep_highlights(db, fixture, result, games)?;
                keep_replays(db, fixture, Stage::RoundRobin, &result.replays)?;
            }
            Ok(is_new)
        })
    }

    /// The tallies of each game of a tie, if it has been played.
    pub(crate) fn tie(&self, fixture: &Fixture) -> Result<Option<Vec<[Tally; 2]>>> {
        let [first, second, _, games] = key(fixture);
        let sql = "SELECT tallies FROM ties WHERE first = ? AND second = ? AND games = ?";
        self.with(|db| db.query_row(sql, [first, second, games], |row| Ok(row.get::<_, Json<_>>(0)?.0)).optional())
    }

    pub(crate) fn record_tie(&self, fixture: &Fixture, tallies: &[[Tally; 2]], replays: &PackedReplays) -> Result<()> {
        let [first, second, _, games] = key(fixture);
        self.at_once(|db| {
            db.execute(
                "INSERT OR REPLACE INTO ties VALUES (?, ?, ?, ?)",
                params![first, second, games, Json(tallies)],
            )?;
            keep_replays(db, fixture, Stage::Playoff, replays)
        })
    }

    /// The entry's game for this occasion, among the first `games` against each rival that is playing.
    pub(crate) fn highlight(&self, entry: EntryId, occasion: Occasion, games: u64) -> Result<Option<StoredHighlight>> {
        let sql = format!("SELECT rival, game, conduct {CANDIDATES} LIMIT 1");
        let kept = |row: &rusqlite::Row| {
            let (rival, game, Json(conduct)): (_, u32, _) = row.try_into()?;
            Ok(StoredHighlight { rival: EntryId(rival), game: game.into(), conduct })
        };
        self.with(|db| db.query_row(&sql, params![entry.0, occasion as u8, games as i64], kept).optional())
    }

    /// The text of a game's replay, if that game has been kept.
    pub(crate) fn replay(&self, entries: [EntryId; 2], stage: Stage, game: u64) -> Result<Option<String>> {
        let sql = "SELECT packed, start FROM replays WHERE low = ? AND high = ? AND stage = ?
                   AND ? BETWEEN start AND start + games - 1 ORDER BY rowid DESC LIMIT 1";
        let [low, high] = by_id(entries);
        let found: Option<(Vec<u8>, u32)> = self.with(|db| {
            let key = params![low, high, stage as u8, game as i64];
            db.prepare_cached(sql)?.query_row(key, |row| row.try_into()).optional()
        })?;
        let unpacked = found.map(|(packed, start)| PackedReplays(packed).get(game - u64::from(start))).transpose();
        unpacked.map_err(|error| self.unusable(format!("a replay in it is damaged ({error})")))
    }

    /// How many games two entries have played in a stage, kept or not.
    pub(crate) fn games_between(&self, entries: [EntryId; 2], stage: Stage) -> Result<u64> {
        let source = match stage {
            Stage::RoundRobin => "max(start + games) FROM series",
            Stage::Playoff => "max(games) FROM ties",
        };
        let sql = format!("SELECT {source} WHERE first IN (?1, ?2) AND second IN (?1, ?2)");
        let games: Option<u32> = self.with(|db| db.query_row(&sql, by_id(entries), |row| row.get(0)))?;
        Ok(games.unwrap_or(0).into())
    }
}

fn keep_replays(db: &Connection, fixture: &Fixture, stage: Stage, replays: &PackedReplays) -> rusqlite::Result<()> {
    let ([low, high], [_, _, start, games]) = (by_id(fixture.entries), key(fixture));
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO replays VALUES (?, ?, ?, ?, ?, ?)")?;
    insert.execute(params![low, high, stage as u8, start, games, replays.0]).map(drop)
}

fn keep_highlights(db: &Connection, fixture: &Fixture, result: &SeriesResult, games: u64) -> rusqlite::Result<()> {
    for pick in &result.highlights {
        let (entry, rival) = (fixture.entries[pick.side].0, fixture.entries[1 - pick.side].0);
        let mut candidates = db.prepare_cached(&format!("SELECT rowid, merit {CANDIDATES} LIMIT 1 OFFSET ?4"))?;
        let last_kept: Option<(i64, i64)> = candidates
            .query_row(params![entry, pick.occasion as u8, games as i64, KEPT_FOR_AN_OCCASION - 1], |row| {
                row.try_into()
            })
            .optional()?;
        match last_kept {
            Some((_, merit)) if merit >= pick.merit => continue,
            Some((row, _)) => drop(db.execute("DELETE FROM highlights WHERE rowid = ?", [row])?),
            None => {}
        }
        let row = params![entry, pick.occasion as u8, rival, pick.game as i64, pick.merit, Json(&pick.conduct)];
        db.prepare_cached("INSERT OR REPLACE INTO highlights VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
    }
    Ok(())
}

fn key(Fixture { entries: [first, second], series }: &Fixture) -> [i64; 4] {
    [first.0.into(), second.0.into(), series.games().start as i64, series.length() as i64]
}

fn by_id([first, second]: [EntryId; 2]) -> [u32; 2] {
    [first.0.min(second.0), first.0.max(second.0)]
}
