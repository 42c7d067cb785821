//! The knockout among a round robin's leaders.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::{Runner, SERIES_GAMES, Series};
use wardroom_bots::Sandbox;
use wardroom_core::Stop;

use crate::bracket::{Bracket, Verdict};
use crate::contest::{Contest, until_an_error};
use crate::error::ContestError;
use crate::executor::Executor;
use crate::job::{Fixture, Job, Settings};
use crate::standings::{Status, Table};

/// The fewest games in a tie. It has more where a pairing does, as long as they fit one series.
const MIN_TIE_GAMES: u64 = 7;

/// A tie of the playoff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tie {
    /// Its round, such as "Semi-final".
    pub round: String,
    /// The entrant who went through.
    pub winner: String,
    /// The entrant who went out.
    pub loser: String,
    /// The winner's and the loser's wins when it was decided.
    pub wins: [u64; 2],
    /// The game that decided it, counted from 1.
    pub deciding_game: u64,
}

/// A playoff as it stands. It is empty unless one was asked for and the round robin is over.
#[derive(Default)]
pub(crate) struct Playoff {
    /// Each seed's place among the contest's entries.
    pub(crate) places: Vec<usize>,
    pub(crate) bracket: Bracket,
}

impl Playoff {
    pub(crate) fn of(contest: &Contest, table: &Table) -> Result<Playoff, ContestError> {
        let Some(size) = contest.playoff.filter(|_| table.games == contest.total_games()) else {
            return Ok(Playoff::default());
        };
        let mut leaders: Vec<_> = table.standings.iter().filter(|line| line.status != Status::Disqualified).collect();
        // Lots settle a shared rank, so that the alphabet favours nobody.
        leaders.sort_by_key(|line| (line.rank, contest.seed().named("seeding").named(&line.name).0));
        let places: Vec<_> = leaders.iter().take(size).map(|line| line.place).collect();
        let bracket = Bracket::of(places.len(), |seeds| {
            let fixture = contest.tie(seeds.map(|seed| places[seed]));
            let mut games = contest.results.tie(&fixture)?;
            // The results have the sides in the fixture's order, and the bracket wants them in the seeds'.
            if fixture.entries[0] != contest.enrolled[places[seeds[0]]].id {
                games.iter_mut().flatten().for_each(|tallies| tallies.reverse());
            }
            Ok::<_, ContestError>(games)
        })?;
        Ok(Playoff { places, bracket })
    }

    /// The ties that have been played, round by round.
    pub(crate) fn ties(&self, contest: &Contest) -> Vec<Tie> {
        let mut ties = Vec::new();
        for (round, slots) in self.bracket.rounds.iter().enumerate() {
            for (seeds, verdict) in slots.iter().filter_map(|slot| slot.both().zip(slot.verdict)) {
                let Verdict { winner, wins, deciding_game } = verdict;
                let name = |side: usize| contest.entries()[self.places[seeds[side]]].name.clone();
                ties.push(Tie {
                    round: self.bracket.round_name(round),
                    winner: name(winner),
                    loser: name(1 - winner),
                    wins: [wins[winner], wins[1 - winner]],
                    deciding_game: deciding_game + 1,
                });
            }
        }
        ties
    }

    /// The place of the playoff's winner or, where there is no playoff, of the round robin's if it has only one.
    pub(crate) fn champion(&self, contest: &Contest, table: &Table) -> Option<usize> {
        if !self.bracket.rounds.is_empty() {
            return self.bracket.champion().map(|seed| self.places[seed]);
        }
        let leaders = table.standings.iter().filter(|line| line.rank == 1 && line.status != Status::Disqualified);
        match leaders.collect::<Vec<_>>()[..] {
            [leader] if table.games == contest.total_games() => Some(leader.place),
            _ => None,
        }
    }
}

impl Contest {
    /// Plays what is unplayed of the [playoff](crate::Request::playoff) on this machine, if the round robin is over,
    /// and calls `each` after every tie.
    pub fn play_playoff(
        &self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(),
    ) -> Result<(), ContestError> {
        if self.playoff.is_none() {
            return Ok(());
        }
        // Another seed, or a tie would begin with the very games of the round robin.
        let settings = Settings { seed: self.seed().named("playoff"), ..self.settings.clone() };
        let executor = Executor::new(&settings, self.store(), sandbox, stop).with_listener(&*self.listener);
        let play = |(job, fixture): (Job, Fixture)| {
            let mut games = Vec::new();
            let result = executor.play_with_tallies(&job, &mut |tallies| games.push(tallies))?;
            Ok((fixture, games, result.replays))
        };
        let table = Table::of(self, false)?;
        loop {
            let Playoff { places, bracket } = Playoff::of(self, &table)?;
            let due = bracket.due().map(|seeds| self.tie(seeds.map(|seed| places[seed])));
            let jobs: Vec<_> = due.map(|fixture| (self.job_of(&fixture), fixture)).collect();
            if jobs.is_empty() {
                return Ok(());
            }
            until_an_error(runner, jobs, play, |(fixture, games, replays)| {
                self.results.record_tie(&fixture, &games, &replays).map(|()| each())
            })?;
        }
    }

    /// The most games in a tie: an odd number.
    pub(crate) fn tie_games(&self) -> u64 {
        self.games.clamp(MIN_TIE_GAMES, SERIES_GAMES - 1) | 1
    }

    fn tie(&self, places: [usize; 2]) -> Fixture {
        let series = Series::cut(self.tie_games()).next().expect("a tie has games");
        Fixture { entries: self.pairing(places), series }
    }
}
