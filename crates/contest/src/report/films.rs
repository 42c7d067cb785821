//! The games that can be watched on the site: each entry's highlights and scored games, the games among the leaders,
//! and those that decided the playoff. The results have every other.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibEncoder;
use wardroom_arena::Runner;

use super::sheet::{Line, Sheet};
use super::writer::Writer;
use crate::bracket::Verdict;
use crate::contest::until_an_error;
use crate::error::ContestError;
use crate::folder::SITE;
use crate::replays::Stage;

/// The first game between any two of this many leaders is published.
const LEADERS: usize = 8;
/// The games behind the scores are added, from the top of the standings, until the site has this many.
const ENOUGH_FILMS: usize = 300;
/// Quicker than the usual level, since every run writes the films anew.
const COMPRESSION: Compression = Compression::new(3);

/// One game of the contest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Showing {
    /// Those of its entries, in the order of their pages.
    places: [usize; 2],
    stage: Stage,
    game: u64,
}

/// The names of the scripts that have been written.
pub(super) struct Films(BTreeMap<Showing, String>);

impl Showing {
    /// A game of the round robin.
    pub(super) fn of(line: &Line, rival: &Line, game: u64) -> Showing {
        let lines = if line.page < rival.page { [line, rival] } else { [rival, line] };
        Showing { places: lines.map(|line| line.standing.place), stage: Stage::RoundRobin, game }
    }

    pub(super) fn decider(sheet: &Sheet, [first, second]: [usize; 2], verdict: Verdict) -> Showing {
        Showing {
            stage: Stage::Playoff,
            ..Showing::of(sheet.seeded(first), sheet.seeded(second), verdict.deciding_game)
        }
    }
}

impl Films {
    /// A game that was not kept, or is too long for a page, is left out and holds up nothing else.
    pub(super) fn write(sheet: &Sheet, runner: &Runner, writer: &mut Writer) -> Result<Films, ContestError> {
        let script_of = |showing: Showing| {
            let lines = showing.places.map(|place| &sheet.lines[place]);
            let (names, shown) = (lines.map(|it| it.entry.name()), lines.map(|it| it.standing.public_name.as_str()));
            Ok((showing, sheet.contest.film(names, showing.stage, showing.game, shown)?.map(|film| script(&film))))
        };
        let mut written = BTreeMap::new();
        until_an_error(runner, chosen(sheet), script_of, |(showing, script)| {
            let Some(script) = script else { return Ok(()) };
            let [first, second] = showing.places.map(|place| &sheet.lines[place].page);
            let stage = if showing.stage == Stage::Playoff { "playoff-" } else { "" };
            let name = written.entry(showing).or_insert(format!("{first}_{second}_{stage}{}", showing.game + 1));
            writer.write(&format!("{SITE}/replays/{name}.js"), script)
        })?;
        Ok(Films(written))
    }

    pub(super) fn name(&self, showing: Showing) -> Option<&str> {
        self.0.get(&showing).map(String::as_str)
    }
}

fn chosen(sheet: &Sheet) -> BTreeSet<Showing> {
    let mut chosen = BTreeSet::new();
    for line in &sheet.lines {
        chosen.extend(line.highlights.iter().map(|(_, kept)| Showing::of(line, sheet.rival_in(kept), kept.game)));
    }
    let ranked = sheet.ranked();
    for (at, line) in ranked.iter().enumerate().take(LEADERS) {
        chosen.extend(ranked[..at].iter().map(|rival| Showing::of(line, rival, 0)));
    }
    let ties = sheet.playoff.bracket.rounds.iter().flatten().filter_map(|slot| slot.both().zip(slot.verdict));
    chosen.extend(ties.map(|(seeds, verdict)| Showing::decider(sheet, seeds, verdict)));
    for line in ranked {
        if chosen.len() < ENOUGH_FILMS {
            chosen.extend(sheet.scored_games(line).into_iter().map(|(rival, _)| Showing::of(line, rival, 0)));
        }
    }
    chosen
}

/// A script that hands a film to the viewer. Frames repeat each other, so they are compressed, and a page that is
/// opened from disk has no server to do that.
fn script(film: &str) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(film.as_bytes(), COMPRESSION).read_to_end(&mut packed).expect("memory can be read");
    format!(
        "new Response(new Response(Uint8Array.from(atob(\"{}\"), (byte) => byte.charCodeAt(0)))\n  \
         .body.pipeThrough(new DecompressionStream(\"deflate\"))).json()\n  \
         .then((detail) => document.dispatchEvent(new CustomEvent(\"wardroom-film\", {{ detail }})));\n",
        BASE64_STANDARD.encode(packed)
    )
}
