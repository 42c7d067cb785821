use wardroom_core::{Fault, Playable};

use crate::{MatchGame, Record};

/// The sum of a match's games. Its size does not grow with their number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The games played.
    pub games: u64,
    /// Those that the referee stopped.
    pub adjudicated: u64,
    /// Each contender's results, in the match's order.
    pub standings: Vec<Standing>,
    /// The first contender's heaviest losses, heaviest first.
    pub worst_losses: Vec<Loss>,
    losses_kept: usize,
}

/// One contender's results.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Games that it won alone.
    pub wins: u64,
    /// Its points over all games.
    pub points: i64,
    /// Games in which it had a fault.
    pub faults: u64,
    /// The first of those, with the game's number.
    pub first_fault: Option<(u64, Fault)>,
}

/// A game that the first contender lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The game's number.
    pub game: u64,
    /// The winner's points less the loser's.
    pub margin: i64,
    /// The replay, as JSON.
    pub replay: String,
}

impl Tally {
    /// No games yet. It will keep the replays of the first contender's `losses_kept` worst losses.
    pub fn new(contenders: usize, losses_kept: usize) -> Tally {
        let standings = vec![Standing::default(); contenders];
        Tally { games: 0, adjudicated: 0, standings, worst_losses: Vec::new(), losses_kept }
    }

    /// Adds a game.
    pub fn add<G: Playable>(&mut self, game: &MatchGame<G>) {
        let outcome = &game.played.outcome;
        self.games += 1;
        self.adjudicated += u64::from(outcome.adjudicated);
        for (standing, &seat) in self.standings.iter_mut().zip(&game.seats) {
            standing.wins += u64::from(outcome.sole_winner() == Some(seat));
            standing.points += outcome.points[seat.0];
            if let Some(fault) = &game.played.faults[seat.0] {
                standing.faults += 1;
                standing.first_fault.get_or_insert_with(|| (game.number, fault.clone()));
            }
        }
        if let (Some(winner), Some(first)) = (outcome.winners.first(), game.seats.first())
            && !outcome.winners.contains(first)
        {
            let margin = outcome.points[winner.0] - outcome.points[first.0];
            self.offer_loss(margin, || Loss { game: game.number, margin, replay: game.played.replay.to_json() });
        }
    }

    /// Adds the games that followed these.
    pub fn merge(&mut self, later: Tally) {
        self.games += later.games;
        self.adjudicated += later.adjudicated;
        for (standing, later) in self.standings.iter_mut().zip(later.standings) {
            standing.wins += later.wins;
            standing.points += later.points;
            standing.faults += later.faults;
            standing.first_fault = standing.first_fault.take().or(later.first_fault);
        }
        for loss in later.worst_losses {
            self.offer_loss(loss.margin, || loss);
        }
    }

    /// The games that nobody won alone.
    pub fn draws(&self) -> u64 {
        self.games - self.standings.iter().map(|standing| standing.wins).sum::<u64>()
    }

    /// The first contender's record against the second, if there are just two.
    pub fn duel(&self) -> Option<Record> {
        let [first, second] = &self.standings[..] else { return None };
        Some(Record { wins: first.wins, draws: self.draws(), losses: second.wins })
    }

    fn offer_loss(&mut self, margin: i64, loss: impl FnOnce() -> Loss) {
        let place = self.worst_losses.partition_point(|kept| kept.margin >= margin);
        if place < self.losses_kept {
            self.worst_losses.insert(place, loss());
            self.worst_losses.truncate(self.losses_kept);
        }
    }
}
