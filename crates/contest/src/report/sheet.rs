//! A contest as its reports see it.

use wardroom_core::Scoring;

use crate::contest::Contest;
use crate::entry::Entry;
use crate::error::ContestError;
use crate::folder::FEEDBACK;
use crate::highlight::Occasion;
use crate::names::UniqueNames;
use crate::playoff::Playoff;
use crate::results::StoredHighlight;
use crate::scoring;
use crate::standings::{Standing, Status, Table};
use crate::tally::Tally;

pub(super) struct Sheet<'a> {
    pub(super) contest: &'a Contest,
    pub(super) table: &'a Table,
    pub(super) playoff: &'a Playoff,
    /// In the entries' order.
    pub(super) lines: Vec<Line<'a>>,
}

pub(super) struct Line<'a> {
    pub(super) entry: &'a Entry,
    pub(super) standing: &'a Standing,
    /// The stem of its public page, which comes from its public name.
    pub(super) page: String,
    /// Its feedback file, within the contest's folder.
    pub(super) feedback: String,
    pub(super) highlights: Vec<(Occasion, StoredHighlight)>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(contest: &'a Contest, table: &'a Table, playoff: &'a Playoff) -> Result<Sheet<'a>, ContestError> {
        let mut standings: Vec<_> = table.standings.iter().collect();
        standings.sort_by_key(|standing| standing.place);
        let (mut pages, mut files, mut lines) = (UniqueNames::default(), UniqueNames::default(), Vec::new());
        for standing in standings {
            let mut highlights = Vec::new();
            for occasion in Occasion::ALL {
                let kept = contest.results.highlight(contest.enrolled[standing.place].id, occasion, contest.games)?;
                highlights.extend(kept.map(|kept| (occasion, kept)));
            }
            lines.push(Line {
                entry: &contest.entries()[standing.place],
                standing,
                page: pages.slug(&standing.public_name),
                feedback: format!("{FEEDBACK}/{}.txt", files.slug(&standing.name)),
                highlights,
            });
        }
        Ok(Sheet { contest, table, playoff, lines })
    }

    /// Best first. A shared rank is not in the order of the real names, which would show through on an anonymous site.
    pub(super) fn ranked(&self) -> Vec<&Line<'a>> {
        let mut ranked: Vec<_> = self.lines.iter().collect();
        ranked.sort_by_key(|line| (line.standing.rank, &line.standing.public_name));
        ranked
    }

    pub(super) fn scoring(&self) -> Scoring {
        self.contest.field.game_ops.format().scoring
    }

    pub(super) fn tally(&self, line: &Line, rival: &Line) -> &Tally {
        &self.table.tallies[line.standing.place][rival.standing.place]
    }

    pub(super) fn rival_in(&self, highlight: &StoredHighlight) -> &Line<'a> {
        &self.lines[self.contest.places[&highlight.rival]]
    }

    /// The entry with this seed in the playoff, counted from 0.
    pub(super) fn seeded(&self, seed: usize) -> &Line<'a> {
        &self.lines[self.playoff.places[seed]]
    }

    /// The rival and the points of each game that is part of an entry's score, where only its best are.
    pub(super) fn scored_games(&self, line: &Line) -> Vec<(&Line<'a>, i64)> {
        if line.standing.status == Status::Disqualified {
            return Vec::new();
        }
        let order = |rival: usize| (self.lines[rival].standing.rank, &self.lines[rival].page);
        let games = scoring::best_games(self.scoring(), &self.table.tallies[line.standing.place], order);
        games.into_iter().map(|game| (&self.lines[game.rival], game.points)).collect()
    }
}
