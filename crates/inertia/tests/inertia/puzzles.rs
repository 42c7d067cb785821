use std::collections::HashSet;
use std::time::SystemTime;

use wardroom_core::{Playable, Seed, Source};
use wardroom_inertia::{
    Briefing, Bundled, Cell, Daily, Difficulty, Direction, Inertia, Level, Map, PACKS, Par, Progress, Recipe, Tile,
};

use crate::support::{map, trap};

fn rated(pack: &str) -> Vec<Difficulty> {
    let pack = PACKS.iter().find(|other| other.name == pack).unwrap();
    pack.maps.iter().map(|bundled| bundled.map().difficulty().unwrap()).collect()
}

/// The days from Monday 28 December 2026 on.
fn days() -> impl Iterator<Item = Daily> {
    let dates = jiff::civil::date(2026, 12, 28).series(jiff::Span::new().days(1));
    dates.map(|date| date.to_string().parse().unwrap())
}

#[test]
fn three_stars_are_par_with_no_help() {
    let stars = |moves, had_help| Par::proved(10).stars(moves, had_help).to_string();
    assert_eq!([stars(10, false), stars(10, true), stars(14, false), stars(15, false)], ["★★★", "★★☆", "★★☆", "★☆☆"]);
}

#[test]
fn only_a_lone_player_with_a_route_has_a_par() {
    assert_eq!([trap().par(), map(1, &["PGM"]).par(), map(1, &["PGP"]).par()], [Some(Par::proved(4)), None, None]);
}

#[test]
fn difficulty_counts_detours_dead_ends_and_lures() {
    let parts = |rows: &[&str]| {
        let Difficulty { par, detour, dead_ends, lures, rating, .. } = map(1, rows).difficulty().unwrap();
        [par.moves, detour, dead_ends, lures, rating]
    };
    // The nearest gem is in the longer arm, which is where the route should finish.
    assert_eq!(parts(&["GSPGSSSG"]), [8, 2, 0, 0, 14]);
    // Down from the start would kill, past a gem that is safe from the side.
    assert_eq!(parts(&["P.", "G.", "MW"]), [3, 0, 0, 1, 4]);
    // Whoever leaves the row, up or down, can never stop in it again.
    assert_eq!(parts(&["WWW.W", "GSPGW", "WWW.W"]), [4, 0, 2, 0, 8]);
}

#[test]
fn every_bundled_par_is_proved() {
    for bundled in PACKS.iter().flat_map(|pack| pack.maps) {
        assert_eq!(bundled.map().difficulty().map(|found| found.par), bundled.par.map(Par::proved), "{}", bundled.name);
    }
    assert!(Bundled::all().all(|bundled| bundled.par.is_some() == bundled.pack().is_some()));
}

#[test]
fn each_pack_gets_harder_and_has_its_idea_in_every_puzzle() {
    for pack in &PACKS[..8] {
        assert!(rated(pack.name).is_sorted_by(|a, b| a.rating < b.rating), "{}", pack.name);
    }
    let has = |pack: usize, tile: Tile| PACKS[pack].maps.iter().any(|it| it.map().to_string().contains(tile.letter()));
    assert!(!has(0, Tile::Stop) && !has(0, Tile::Mine) && !has(1, Tile::Mine));
    assert!(["walls", "stops", "mines"].into_iter().flat_map(rated).all(|found| found.dead_ends == 0));
    assert!(rated("mines").iter().all(|found| found.lures > 0));
    assert!(rated("dead-ends").iter().all(|found| found.dead_ends > 0));
    assert!(rated("short-cuts").iter().all(|found| found.detour >= 2));
    assert_eq!((rated("walls")[0].par.moves, rated("summit")[7].level), (4, Level::Expert));
}

#[test]
fn a_pack_leads_on_to_the_next() {
    let next = |name| Bundled::named(name).unwrap().next().map(|next| next.name);
    assert_eq!(
        [next("walls-1"), next("walls-8"), next("long-haul"), next("duel")],
        [Some("walls-2"), Some("stops-1"), None, None]
    );
}

#[test]
fn a_random_puzzle_is_of_the_level_asked_for() {
    for (level, is_tatham) in Level::ALL.into_iter().flat_map(|level| [(level, false), (level, true)]) {
        let mut recipe = Recipe::puzzle(level);
        recipe.is_tatham = is_tatham;
        assert_eq!(recipe.generate(Seed(1)).unwrap().difficulty().unwrap().level, level);
    }
    let mut cramped = Recipe::puzzle(Level::Expert);
    cramped.size = "3x3".parse().unwrap();
    assert!(cramped.generate(Seed(1)).unwrap_err().to_string().contains("near 12x9"));
}

/// If this fails, a date's puzzle has changed. Put it back: people have shared and stored their results.
#[test]
fn no_date_ever_changes_its_puzzle_and_none_repeats_for_23_years() {
    let texts: Vec<String> = days().take(8 * 156 * 7).map(|daily| daily.map().to_string()).collect();
    assert_eq!(texts.iter().collect::<HashSet<_>>().len(), texts.len());
    assert_eq!(Seed(0).named(&texts.concat()), Seed(17830743535301392814));
    for far in ["1000-01-01", "2026-12-27", "9999-12-31"] {
        assert!(texts.contains(&far.parse::<Daily>().unwrap().map().to_string()));
    }
}

#[test]
fn the_daily_par_is_proved_and_rises_through_the_week() {
    let days: Vec<Daily> = days().take(8 * 156 * 7).collect();
    // One week in 53 samples every symmetry.
    for week in days.chunks(7).step_by(53) {
        let pars: Vec<Par> = week.iter().map(|daily| daily.map().par().unwrap()).collect();
        assert!(pars.iter().all(|par| par.proved) && pars.is_sorted_by(|a, b| a.moves < b.moves), "{}", week[0]);
    }
}

#[test]
fn a_daily_is_known_by_its_name_and_its_contents_together() {
    let daily: Daily = " 2027-3-1".parse().unwrap();
    assert_eq!((daily.name().as_str(), daily.title().as_str()), ("daily-2027-03-01", "Monday 1 March 2027"));
    assert_eq!(Daily::of(&Map::load(&Source::Named(daily.name())).unwrap()), Some(daily));
    assert_eq!(Daily::of(&trap().named(&daily.name())), None);
    for typed in ["2027-02-29", "1-3-27", "03/01/2027", "today"] {
        assert!(typed.parse::<Daily>().is_err(), "{typed}");
    }
}

#[test]
fn a_streak_counts_only_puzzles_that_were_won_on_their_own_day() {
    let mut progress = Progress::default();
    // Won two days late; in Auckland's morning; in Honolulu's evening; and at noon in London.
    for (day, time) in [("01", "03T12:00"), ("02", "01T19:00"), ("03", "04T08:00"), ("04", "04T12:00")] {
        progress.add_win(&format!("daily-2027-03-{day}"), 99, false, &format!("2027-03-{time}:00Z"));
    }
    let day = |day: u32| format!("2027-03-{day}").parse().unwrap();
    assert_eq!([1, 3, 4, 5, 6].map(|today| progress.streak(day(today))), [0, 2, 3, 3, 0]);
    let line = format!("Wardroom Inertia 2027-03-04 ★☆☆ 99 moves, par {}, 3 days in a row", day(4).par());
    assert_eq!([4, 5].map(|date| progress.share_line(day(date))), [Some(line), None]);
}

#[test]
fn a_daily_is_scored_once_its_date_has_come_somewhere() {
    let map = "2027-03-02".parse::<Daily>().unwrap().map();
    let at = |time: &str| SystemTime::try_from(time.parse::<jiff::Timestamp>().unwrap()).unwrap();
    let is_scored = |time| Inertia::interface().is_scored(&map, at(time));
    let times = ["2027-03-01T09:59:59Z", "2027-03-01T10:00:00Z", "2030-01-01T00:00:00Z"];
    assert_eq!(times.map(is_scored), [false, true, true]);
}

#[test]
fn the_best_win_counts_and_the_next_puzzle_is_the_first_not_won() {
    let mut progress = Progress::default();
    for (name, moves, had_help) in [("walls-1", 9, false), ("walls-1", 4, true), ("walls-2", 5, false)] {
        progress.add_win(name, moves, had_help, "");
    }
    assert_eq!(progress.stars_in(&PACKS[0]), (2 + 3, 24));
    assert_eq!(progress.next_puzzle().unwrap().name, "walls-3");
    assert_eq!(progress.next_among(PACKS[0].maps[..2].iter()).unwrap().name, "walls-1");
}

#[test]
fn a_random_map_leads_on_to_another_of_its_level() {
    let first = Recipe::puzzle(Level::Hard).generate(Seed(1)).unwrap();
    let next = first.another(Seed(2)).unwrap();
    assert_eq!((next != first, next.size(), Briefing::of(&next).level), (true, first.size(), Some(Level::Hard)));
}

#[test]
fn a_click_means_the_direction_that_points_most_nearly_at_it() {
    let towards =
        |row, col, ways| Direction::towards(Cell { row: 2, col: 2 }, Cell { row, col }, &Direction::ALL[..ways]);
    assert_eq!([towards(1, 5, 4), towards(0, 0, 4), towards(2, 2, 8)], [Some(Direction::Right), None, None]);
    assert_eq!([towards(0, 1, 8), towards(5, 3, 8)], [Some(Direction::UpLeft), Some(Direction::Down)]);
}
