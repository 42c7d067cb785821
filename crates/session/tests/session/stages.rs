//! A table's life: every request in every stage, for two friends and a robot.

use Request::*;
use Stage::*;

use super::*;

const RACE: &str = "3\n4\n\nPSSG\nP..G\nP..S";
const SECOND: Seat = Seat(1);
const THIRD: Seat = Seat(2);
const STAGES: [Stage; 6] = [Waiting, Playing, Paused, Left, Over, RematchOffered];

fn visitor(name: &str) -> Person {
    Person::visiting(name.parse().unwrap(), name.to_lowercase())
}

fn stage(session: &Session<Inertia>) -> Stage {
    session.look(|state| state.stage())
}

fn play_again(session: &Session<Inertia>, visitor: &str) -> Result<Rematch<Seating>, SessionError> {
    session.play_again(visitor, Seed(2), Some("next".into()), |_, seating| Ok(seating))
}

/// Ada's table, brought to this stage by her friend Bo. The robot is too slow ever to move.
fn table_at(home: &Home, wanted: Stage) -> Session<Inertia> {
    let places = vec![Place::person(visitor("Ada")), Place::open(), Place::robot("greedy")];
    let mut seating = Seating::new(places, Seed(1), Duration::from_secs(3600));
    (seating.link, seating.host, seating.invitation) = (Some("link".into()), "ada".into(), "come".into());
    let session = home.lobby().open(Map::parse(RACE).unwrap(), seating, built_in_robots(), |_, _| {}).unwrap();
    if wanted != Waiting {
        session.join(visitor("Bo"), "come").unwrap();
    }
    match wanted {
        Paused => session.set_presence("bo", Presence::Disconnected),
        Left => assert!(!session.leave("bo").unwrap()),
        Over | RematchOffered => play(&session, "R R R D"),
        _ => {}
    }
    if wanted == RematchOffered {
        play_again(&session, "bo").unwrap();
    }
    assert_eq!(stage(&session), wanted);
    session
}

fn restarted(home: &Home) -> Session<Inertia> {
    home.lobby().resume(&home.store().linked_game("link").unwrap().unwrap(), built_in_robots(), |_, _| {}).unwrap()
}

/// Whether Ada's request, or a newcomer's to join, is carried out.
fn ask(session: &Session<Inertia>, request: Request) -> bool {
    match request {
        Move => session.act(FIRST, "R".parse().unwrap()).is_ok(),
        Resign => session.act(FIRST, "resign".parse().unwrap()).is_ok(),
        Join => session.join(visitor("Cy"), "come").is_ok(),
        Robot => session.hand_over(FIRST, "random").is_ok(),
        Hint => session.hint(FIRST).is_ok(),
        Review => session.review(FIRST, false).is_ok(),
        PlayOn => session.play_on("ada").is_ok(),
        Leave => session.leave("ada").is_ok(),
        PlayAgain => play_again(session, "ada").is_ok(),
        Decline => session.decline("ada").is_ok(),
        _ => unreachable!("{request:?} is not tested"),
    }
}

#[test]
fn every_request_in_every_stage_is_refused_or_leads_where_it_should() {
    let (no, to) = (None, Some);
    #[rustfmt::skip]
    let outcomes = [
        //           Waiting      Playing      Paused       Left         Over                RematchOffered
        (Move,      [no,          to(Playing), no,          no,          no,                 no]),
        (Resign,    [no,          to(Playing), to(Paused),  to(Left),    no,                 no]),
        (Join,      [to(Playing), no,          no,          no,          no,                 no]),
        (Robot,     [to(Waiting), to(Playing), to(Paused),  to(Left),    no,                 no]),
        (Hint,      [no,          to(Playing), to(Paused),  no,          no,                 no]),
        (Review,    [no,          no,          no,          no,          to(Over),           to(RematchOffered)]),
        (PlayOn,    [no,          to(Playing), to(Playing), to(Playing), no,                 no]),
        (Leave,     [to(Waiting), to(Left),    to(Left),    to(Left),    to(Over),           to(Over)]),
        (PlayAgain, [to(Waiting), no,          no,          to(Left),    to(RematchOffered), to(Over)]),
        (Decline,   [no,          no,          no,          no,          to(Over),           to(Over)]),
    ];
    let home = Home::new();
    for (request, row) in outcomes {
        for (from, expected) in STAGES.into_iter().zip(row) {
            let session = table_at(&home, from);
            let snapshot = || session.look(|state| (state.seating.clone(), state.live.steps()));
            let (before, is_done) = (snapshot(), ask(&session, request));
            assert_eq!(is_done.then(|| stage(&session)), expected, "{request:?} when {from:?}");
            assert!(is_done || snapshot() == before, "{request:?} when {from:?} was refused, but changed something");
        }
    }
}

#[test]
fn a_watcher_can_ask_nothing_in_any_stage() {
    let home = Home::new();
    for session in STAGES.map(|stage| table_at(&home, stage)) {
        assert!(session.leave("cy").is_err() && session.play_on("cy").is_err() && session.decline("cy").is_err());
        assert!(play_again(&session, "cy").is_err() && session.join(visitor("Cy"), "guess").is_err());
        assert!(!session.look(|state| Seat::all(3).any(|seat| state.controls("cy", seat))));
    }
}

#[test]
fn a_restart_keeps_the_stage() {
    let home = Home::new();
    // A pause is about who is connected, and a server starts with nobody.
    for stored in STAGES.into_iter().filter(|&stage| stage != Paused) {
        drop(table_at(&home, stored));
        assert_eq!(stage(&restarted(&home)), stored);
    }
}

#[test]
fn a_rematch_needs_both_and_is_one_table_even_across_restarts() {
    let home = Home::new();
    drop(table_at(&home, RematchOffered));
    assert!(matches!(play_again(&restarted(&home), "bo"), Ok(Rematch::Offered)), "asking twice is not both asking");
    assert!(
        matches!(play_again(&restarted(&home), "ada"), Ok(Rematch::Opened(next)) if next.names() == ["Ada", "Bo", "greedy"])
    );
    assert!(matches!(play_again(&restarted(&home), "bo"), Ok(Rematch::At(link)) if link == "next"));
    assert_eq!(home.scores().len(), 2);
}

#[test]
fn a_friend_who_leaves_is_off_the_list_gets_no_loss_and_is_not_seated_again() {
    let home = Home::new();
    let session = table_at(&home, Left);
    let listed = |visitor| home.store().games_of_visitor(visitor, 9).unwrap().len();
    assert_eq!([listed("ada"), listed("bo")], [1, 0]);
    session.play_on("ada").unwrap();
    play(&session, "R R R D");
    assert_eq!(home.scores().into_iter().map(|score| score.name).collect::<Vec<_>>(), ["Ada"]);
    assert!(matches!(play_again(&session, "ada"), Ok(Rematch::Opened(next)) if next.places[1].open));
}

#[test]
fn the_last_to_leave_takes_an_unfinished_game_with_them() {
    let home = Home::new();
    assert!(table_at(&home, Left).leave("ada").unwrap());
    assert!(home.store().linked_game("link").unwrap().is_none());
}

#[test]
fn a_forgotten_friend_is_somebody_whether_or_not_the_table_was_open() {
    let home = Home::new();
    for is_open in [true, false] {
        let session = table_at(&home, Playing);
        if is_open {
            session.forget("ada");
        } else {
            home.store().forget_visitor("ada").unwrap();
        }
        let stored = format!("{:?}", home.store().linked_game("link").unwrap());
        assert!(!stored.to_lowercase().contains("ada"), "{stored}");
        let session = restarted(&home);
        assert_eq!((stage(&session), &session.replay().players[0][..]), (Left, "somebody"));
    }
}

#[test]
fn a_third_seats_robot_is_nobodys_while_a_friend_is_expected_or_there() {
    let home = Home::new();
    let controls = |stage, seat| table_at(&home, stage).look(|state| state.controls("ada", seat));
    assert_eq!([Waiting, Playing, Left].map(|stage| controls(stage, THIRD)), [false, false, true]);
    assert_eq!([Waiting, Playing, Left].map(|stage| controls(stage, SECOND)), [true, false, false]);
}

#[test]
fn a_race_counts_down_at_its_start_and_after_a_pause_and_looking_away_pauses_it_only_if_all_do() {
    let home = Home::new();
    let session = table_at(&home, Playing);
    let counts_down = || session.look(|state| state.live.countdown().is_some());
    play(&session, "R");
    assert!(!counts_down(), "a move cuts the countdown short");
    session.set_presence("ada", Presence::Away);
    assert_eq!(stage(&session), Playing);
    session.set_presence("bo", Presence::Away);
    assert!(stage(&session) == Paused && !session.look(|state| state.live.awaits_a_robot()));
    session.set_presence("bo", Presence::Here);
    assert!(stage(&session) == Playing && counts_down());
}

#[test]
fn a_result_names_its_winner() {
    let session = table_at(&Home::new(), Over);
    let notice = session.look(|state| state.live.referee().frame(wardroom_core::Audience::Spectator).notice);
    assert!(notice.unwrap().starts_with("Ada wins"));
}
