//! Matches, on the example game.

use wardroom_arena::{Contender, Match, MatchError, MatchGame, Series, Tally};
use wardroom_core::{Failure, Fault, FaultKind, Playable, Player, Seat, Seed, Source, Stop};
use wardroom_pig::{Action, Pig, Position};

fn between(names: &[&str]) -> Result<Match<'static, Pig>, wardroom_core::BadInput> {
    let contenders = names.iter().map(|&name| Contender::new(name, Pig::PLAYERS[0].make)).collect();
    Match::new(contenders, Some(Source::Named("20".into())), Seed(1))
}

fn games(count: u64) -> Vec<MatchGame<Pig>> {
    let (arranged, mut games) = (between(&["a", "b"]).unwrap(), Vec::new());
    Series::cut(count)
        .for_each(|series| arranged.play_series(&series, &Stop::default(), |game| games.push(game)).unwrap());
    games
}

#[test]
fn seats_move_round_from_game_to_game() {
    let seated: Vec<_> =
        games(3).into_iter().map(|game| (game.seats[0], game.played.replay.players.join(""))).collect();
    assert_eq!(seated, [(Seat(0), "ab".into()), (Seat(1), "ba".into()), (Seat(0), "ab".into())]);
}

#[test]
fn a_longer_match_begins_with_the_same_games() {
    let replays = |count| games(count).iter().map(|game| game.played.replay.to_json()).collect::<Vec<_>>();
    assert_eq!(replays(150)[..120], replays(120));
}

#[test]
fn a_tally_is_the_same_in_parts_and_keeps_the_worst_losses() {
    let games = games(50);
    let tally = |games: &[MatchGame<Pig>]| {
        let mut tally = Tally::new(2, 3);
        games.iter().for_each(|game| tally.add(game));
        tally
    };
    let mut merged = tally(&games[..20]);
    merged.merge(tally(&games[20..]));
    assert_eq!(merged, tally(&games));

    let points = |game: &MatchGame<Pig>, who: usize| game.played.outcome.points[game.seats[who].0];
    let mut margins: Vec<_> = games.iter().map(|game| points(game, 1) - points(game, 0)).collect();
    margins.sort_by(|a, b| b.cmp(a));
    assert_eq!(merged.worst_losses.iter().map(|loss| loss.margin).collect::<Vec<_>>(), margins[..3]);
    assert_eq!(merged.standings[1].wins as usize, margins.iter().filter(|&&margin| margin > 0).count());
}

#[test]
fn the_wrong_number_of_players_is_refused_before_play() {
    assert!(between(&["a", "b", "c"]).err().unwrap().cause.contains("for 2 players, not 3"));
}

#[test]
fn a_stop_ends_a_series_between_games() {
    let (stop, mut played) = (Stop::default(), 0);
    let ending = between(&["a", "b"]).unwrap().play_series(&Series::cut(100).next().unwrap(), &stop, |_| {
        played += 1;
        stop.request();
    });
    assert!(matches!((ending, played), (Err(MatchError::Stopped), 1)));
}

#[test]
fn a_stop_ends_a_game_in_play_and_blames_nobody() {
    /// Is interrupted in mid-move, as a bot in the terminal's process group is.
    struct Interrupted(Stop);
    impl Player<Pig> for Interrupted {
        fn watch(&mut self, stop: &Stop) {
            self.0 = stop.clone();
        }

        fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
            Ok(())
        }

        fn act(&mut self, _: &Position) -> Result<Action, Failure> {
            self.0.request();
            Err(Fault::new(FaultKind::Crash, "KeyboardInterrupt").into())
        }
    }
    let contenders = ["a", "b"].map(|name| Contender::new(name, || Box::new(Interrupted(Stop::default()))));
    let arranged = Match::<Pig>::new(contenders.into(), None, Seed(1)).unwrap();
    let ending = arranged.play_series(&Series::cut(1).next().unwrap(), &Stop::default(), |_| panic!("a result"));
    assert!(matches!(ending, Err(MatchError::Stopped)));
}
