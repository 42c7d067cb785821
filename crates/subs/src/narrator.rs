//! The war room's words. A player is addressed as Commander; anybody else is told about both players.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;
use wardroom_core::text::counted;

use crate::state::Ending;
use crate::{Answer, Class, Phase, Shot, State};

/// A sentence or two from the war room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The words. They fit 78 columns, except after a turn of many hits, or with a long name.
    pub text: String,
    /// How much they matter.
    pub tone: Tone,
}

/// Whether a report is to be stressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// Nothing much happened.
    Calm,
    /// Good news for you; for an onlooker, anybody's success.
    Good,
    /// Bad news for you.
    Bad,
}

pub(crate) struct Narrator<'a> {
    pub(crate) state: &'a State,
    pub(crate) you: Option<Seat>,
}

impl Narrator<'_> {
    pub(crate) fn next_ship(&self, seat: Seat) -> Option<Class> {
        self.state.zone(seat).layout.to_place().first().copied()
    }

    fn seats(&self) -> [Seat; 2] {
        let first = self.you.unwrap_or(Seat(0));
        [first, first.rival()]
    }

    /// The tone for something that went well for `seat`.
    fn success_of(&self, seat: Seat) -> Tone {
        if self.you == Some(seat.rival()) { Tone::Bad } else { Tone::Good }
    }

    pub(crate) fn reports(&self) -> Vec<Report> {
        self.seats().into_iter().filter_map(|seat| self.report(seat)).collect()
    }

    fn report(&self, seat: Seat) -> Option<Report> {
        let shots = self.state.zone(seat.rival()).latest_shots();
        let (attacker, owner) = match self.you {
            Some(you) if you == seat => ("Our".to_owned(), "Enemy"),
            Some(_) => ("Enemy".to_owned(), "Our"),
            None => (format!("{}'s", self.state.name(seat)), "A"),
        };
        let mut text = match shots {
            [] => return None,
            [Shot { cell, distance: Some(steps), .. }] => {
                format!("{attacker} torpedo at {cell} misses: a submarine lies {} away.", counted(*steps, "step"))
            }
            [shot] => format!("{attacker} torpedo at {}{}", shot.cell, fate(shot)),
            _ => format!("{attacker} volley of {}: {}", shots.len(), tally(shots)),
        };
        text.extend(shots.iter().filter_map(|shot| shot.sank).map(|ship| format!(" {owner} {} sunk!", ship.name)));
        Some(Report { text, tone: if shots.iter().any(Shot::struck) { self.success_of(seat) } else { Tone::Calm } })
    }

    pub(crate) fn status(&self) -> Report {
        match self.state.ending() {
            Some(ending) => Report {
                text: self.verdict(ending),
                tone: ending.winner().map_or(Tone::Calm, |winner| self.success_of(winner)),
            },
            None if self.state.phase() == Phase::Placing => Report { text: self.placing_orders(), tone: Tone::Calm },
            None => Report { text: self.firing_orders(), tone: Tone::Calm },
        }
    }

    fn placing_orders(&self) -> String {
        let Some(you) = self.you else { return "The fleets are taking up their positions.".to_owned() };
        let Some(Class { name, length }) = self.next_ship(you) else {
            return "Fleet in position, Commander. The enemy is still deploying.".to_owned();
        };
        let (number, of) = (self.state.zone(you).layout.placements().len() + 1, self.state.rules().fleet().len());
        if self.state.rules().set().has_long_ships() {
            format!("Commander, position your {name} ({}): ship {number} of {of}.", counted(length, "cell"))
        } else {
            format!("Commander, position submarine {number} of {of}.")
        }
    }

    fn firing_orders(&self) -> String {
        let firing = self.state.to_act().seats()[0];
        let latest = self.state.zone(firing.rival()).latest_shots();
        match self.you {
            None => format!("{} is taking aim.", self.state.name(firing)),
            Some(you) if you != firing => "The enemy is taking aim. Stand by, Commander.".to_owned(),
            _ if self.state.rules().set().fires_salvos() => {
                format!("Call your salvo, Commander: {} to go.", counted(self.state.shots_left(firing), "shot"))
            }
            _ if latest.iter().any(|shot| shot.turn == self.state.turn()) => "Fire again, Commander!".to_owned(),
            _ => "Awaiting your target, Commander.".to_owned(),
        }
    }

    fn verdict(&self, ending: Ending) -> String {
        let turns = counted(self.state.turn(), "turn");
        match (ending, self.you) {
            (Ending::Drawn, _) => format!("Both fleets withdraw after {turns}. It is a draw."),
            (Ending::SunkBy(seat), None) => format!("{} wins in {turns}.", self.state.name(seat)),
            (Ending::SunkBy(seat), Some(you)) if seat == you => {
                format!("Victory, Commander! The enemy fleet is sunk in {turns}.")
            }
            (Ending::SunkBy(_), Some(_)) => format!("Defeat, Commander. Our fleet is lost after {turns}."),
            (Ending::ResignedBy(seat), None) => {
                format!("{} surrenders. {} wins.", self.state.name(seat), self.state.name(seat.rival()))
            }
            (Ending::ResignedBy(seat), Some(you)) if seat == you => {
                "Defeat, Commander. We have surrendered.".to_owned()
            }
            (Ending::ResignedBy(_), Some(_)) => "Victory, Commander! The enemy has surrendered.".to_owned(),
        }
    }

    pub(crate) fn caption(&self, reports: &[Report], status: &Report) -> String {
        let mut sentences: Vec<_> = reports.iter().map(|report| report.text.clone()).collect();
        if self.state.phase() == Phase::Battle {
            let [near, far] = self.seats().map(|seat| self.state.zone(seat).afloat().count());
            let (turn, near) = (self.state.turn(), counted(near, self.state.rules().set().noun()));
            sentences.push(match self.you {
                Some(_) => format!("Turn {turn}: we have {near} left, the enemy {far}."),
                None => {
                    let [first, second] = self.seats().map(|seat| self.state.name(seat));
                    format!("Turn {turn}: {first} has {near} left, {second} has {far}.")
                }
            });
        }
        sentences.push(status.text.clone());
        sentences.join(" ")
    }
}

fn fate(shot: &Shot) -> &'static str {
    const MISSES: [&str; 3] =
        [" misses: only open water.", " misses and runs on into the dark.", " misses: no contact."];
    match shot.answer {
        Answer::Miss => MISSES[shot.turn as usize % MISSES.len()],
        Answer::Hit => ": a hit! She is still afloat.",
        Answer::Sunk => ": a direct hit!",
        Answer::Wasted => " is wasted on charted waters.",
    }
}

fn tally(shots: &[Shot]) -> String {
    let hits: Vec<_> = shots.iter().filter(|shot| shot.struck()).map(|shot| shot.cell.to_string()).collect();
    match &hits[..] {
        [] => "all miss.".to_owned(),
        [hit] => format!("a hit at {hit}!"),
        _ => format!("hits at {}!", hits.join(", ")),
    }
}
