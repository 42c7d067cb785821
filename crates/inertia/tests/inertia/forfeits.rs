//! The ruling for matches: whoever forfeits has lost, and the last who has not forfeited has won.

use wardroom_core::{Failure, Fault, FaultKind, Film, GameSeed, Played, Player, Replay, Seat, Seated, Seed, play};
use wardroom_inertia::{Action, Inertia, Map, View};

use crate::support::{map, refereed};

/// Plays these words in turn, and crashes when they run out.
struct Scripted(std::str::SplitWhitespace<'static>);

impl Player<Inertia> for Scripted {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        Ok(())
    }

    fn act(&mut self, _: &View) -> Result<Action, Failure> {
        let word = self.0.next().ok_or(Fault::new(FaultKind::Crash, "no more moves"))?;
        Ok(serde_json::from_value(word.into()).unwrap())
    }
}

fn mined(players: usize) -> Map {
    map(1, &[&"P.G.".repeat(players), &"M...".repeat(players)])
}

fn scripted(scripts: &[&'static str]) -> Played<Inertia> {
    let mut players: Vec<_> = scripts.iter().map(|script| Scripted(script.split_whitespace())).collect();
    let mut seats: Vec<_> = players.iter_mut().map(|player| Seated { name: "bot", player }).collect();
    play(mined(scripts.len()), &mut seats, GameSeed::new(Seed(1), &["bot"], 0)).unwrap()
}

#[test]
fn the_last_who_has_not_forfeited_wins_even_from_the_grave() {
    for (scripts, winners) in [
        (&["", "pass D"][..], &[Seat(1)][..]),
        (&["resign", "pass D"], &[Seat(1)]),
        (&["pass", "D"], &[Seat(1)]),
        (&["pass pass", ""], &[Seat(0)]),
        (&["", "pass D", "pass pass"], &[Seat(1)]),
        (&["", "pass D", "pass D"], &[]),
    ] {
        assert_eq!(scripted(scripts).outcome.winners, winners, "{scripts:?}");
    }
}

#[test]
fn a_walkover_plays_back_and_only_it_needs_the_newer_format() {
    let json = scripted(&["pass", "D"]).replay.to_json();
    assert!(json.starts_with(r#"{"wardroom_replay":2,"#), "{json}");
    let film = Film::<Inertia>::of(Replay::from_json(&json).unwrap(), u64::MAX).unwrap();
    assert!(film.frames.last().unwrap().caption.ends_with("wins by forfeit."));
    assert!(scripted(&["D", "D"]).replay.to_json().starts_with(r#"{"wardroom_replay":1,"#));
}

#[test]
fn live_games_and_old_replays_go_on_after_a_resignation() {
    assert_eq!(refereed(&mined(2), "1resign").outcome(), None);
    let json = refereed(&mined(2), "1resign 2D").replay().to_json();
    let film = Film::<Inertia>::of(Replay::from_json(&json).unwrap(), u64::MAX).unwrap();
    assert_eq!(film.outcome.unwrap().winners, []);
}
