use std::io::{Cursor, Read};

use wardroom_catalog::GameName;
use wardroom_core::{Seed, Source};
use wardroom_grading::Class;

use crate::support::{HEAD, ONE_TEST, assignment, open};

#[test]
fn a_new_class_of_each_game_opens_unedited_and_replaces_nothing() {
    for &game in GameName::ALL {
        let folder = tempfile::tempdir().unwrap();
        Class::create(game, folder.path(), Seed(7)).unwrap();
        let class = Class::open(folder.path()).unwrap();
        let assignment = class.assignment();
        assert_eq!((assignment.max_score(), assignment.late_credit, assignment.scheme.seed), (100.0, 80, Seed(7)));
        assert!(assignment.deadline.is_some() && assignment.scheme.limits.game_ms.is_some());
        assert!(!class.starter().is_empty() && class.roster().unwrap().people.is_empty());
        assert!(Class::create(game, folder.path(), Seed(8)).unwrap_err().to_string().contains("already there"));
    }
}

#[test]
fn a_class_under_other_rules_has_them_and_a_starter_that_keeps_to_them() {
    let (folder, rules) =
        (tempfile::tempdir().unwrap(), Source::File { path: "x.toml".into(), text: "budget = 20".into() });
    Class::create_under(GameName::Galaxy, Some(&rules), folder.path(), Seed(7)).unwrap();
    let class = Class::open(folder.path()).unwrap();
    assert!(matches!(&class.assignment().scheme.rules, Some(Source::File { text, .. }) if text == "budget = 20"));
    assert!(class.field().unwrap().add("ada", &folder.path().join("starter")).unwrap().fleet().is_some());
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let against = |rest: &str| format!("[[test]]\nopponent = 'random'\npoints = 1\n{rest}\n");
    for (text, wanted) in [
        ("[[test]]\nhabit = 'aiming'\npoints = 1".to_owned(), "line 4: there is no habit named \"aiming\""),
        ("[[test]]\nopponent = 'genral'\npoints = 1".to_owned(), "line 4: Galaxy Conflict has no built-in player"),
        ("[[test]]\nopponent = '../x.py'\npoints = 1".to_owned(), "line 4: \"../x.py\" is not inside"),
        ("[[test]]\nroute = ['spiral']\npoints = 1".to_owned(), "line 4: Galaxy Conflict has no routes"),
        ("[[test]]\npoints = 1".to_owned(), "line 3: a test needs exactly one of"),
        ("[[test]]\nhabit = 'wrecks'\npoints = nan".to_owned(), "line 5: a test is worth from 0"),
        (format!("{ONE_TEST}games = 3"), "line 3: this test has keys that only"),
        (format!("{ONE_TEST}pionts = 3"), "line 6: unknown field `pionts`"),
        (format!("{ONE_TEST}{ONE_TEST}"), "line 6: two tests are named"),
        (format!("{ONE_TEST}[limits]\ngame_msec = 5"), "line 7: there is no limit named `game_msec`"),
        (against("zero_at = 5\nfull_at = 5"), "line 3: a test needs both `zero_at` and a higher"),
        (against("games = 0"), "from 1 to 100 games"),
        (against("map = 'duel'"), "line 6: Galaxy Conflict has no use for `map`"),
        (format!("fleet = 'swarm'\n{}", against("own_fleet = true")), "entries have none of their own"),
        (format!("deadline = 2030-03-09\n{ONE_TEST}"), "line 3: a deadline needs a `time_zone`"),
        (format!("deadline = '3/9/2030'\ntime_zone = 'UTC'\n{ONE_TEST}"), "write the year first"),
        (format!("time_zone = 'Eastern'\n{ONE_TEST}"), "line 3: there is no time zone named"),
        (format!("late_credit = 800\n{ONE_TEST}"), "line 3: `late_credit` is a percentage"),
        (String::new(), "needs from 1 to 100 tests"),
    ] {
        let message = open(&format!("{HEAD}{text}"), &[]).1.err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains("assignment.toml") && message.contains(wanted), "{text}\ngave: {message}");
    }
}

#[test]
fn a_route_needs_a_map_that_one_player_can_clear() {
    let route = |map: &str| format!("game = 'inertia'\nseed = 1\n[[test]]\nroute = ['{map}']\npoints = 1");
    assert!(open(&route("duel"), &[]).1.is_err_and(|why| why.to_string().contains("is for 2 players")));
    let hopeless = [("walled.game", "1\n4\n3\nP.MG")];
    assert!(open(&route("walled.game"), &hopeless).1.is_err_and(|why| why.to_string().contains("has no route")));
}

#[test]
fn the_deadlines_own_minute_is_on_time_and_a_day_of_extension_follows_the_clock() {
    let assignment = assignment();
    let late = |time: &str, extension: Option<&str>| {
        assignment.is_late(time.parse().unwrap(), extension.map(|typed| assignment.extension(typed).unwrap()))
    };
    assert!(!late("2030-03-09T23:59:59-05:00", None) && late("2030-03-10T00:00:00-05:00", None));
    for one_day in [
        "1",
        "1 day",
        "+1d",
        "23 hours",
        "2030-03-10",
        "2030-03-10 23:59",
        "10 March 2030",
        "2030/03/10 23:59",
        "2030-03-10 11:59 pm",
    ] {
        assert!(!late("2030-03-10T23:59:59-04:00", Some(one_day)), "{one_day}");
        assert!(late("2030-03-11T00:00:00-04:00", Some(one_day)), "{one_day}");
    }
    for unclear in ["3/10/2030", "47552", "-1", "soon", "23:59", "2029-03-10"] {
        assert!(assignment.extension(unclear).is_err(), "{unclear}");
    }
}

#[test]
fn the_fingerprint_changes_with_the_marks_and_not_with_the_deadline() {
    let fingerprint = |text: String| open(&text, &[]).1.unwrap().assignment().fingerprint();
    let plain = fingerprint(format!("{HEAD}{ONE_TEST}"));
    assert_eq!(plain, assignment().fingerprint());
    assert_ne!(plain, fingerprint(format!("{HEAD}{}", ONE_TEST.replace("50", "51"))));
    assert_ne!(plain, fingerprint(format!("{}{ONE_TEST}", HEAD.replace('1', "2"))));
}

#[test]
fn the_handout_is_a_class_with_nothing_private() {
    let tests = "[[test]] # SECRET\nopponent = 'cadet'\nfleet = 'fleets/open.txt'\npoints = 1\n\
                 [[test]]\nopponent = 'random'\nfleet = 'fleets/SECRET.txt'\npoints = 2\nprivate = true\n\
                 [[test]]\nopponent = 'SECRET.py'\npoints = 4\n";
    let files = [
        ("rules.toml", "budget = 50"),
        ("fleets/open.txt", "F R"),
        ("fleets/SECRET.txt", "F L"),
        ("SECRET.py", "def set_targets(a, b): 'SECRET'"),
        ("roster.csv", "SECRET"),
        ("starter/student.py", "def set_targets(a, b): pass"),
    ];
    let terms = "rules = 'rules.toml'\ndeadline = 2030-03-09T23:59:00\ntime_zone = 'UTC'\n";
    let (_folder, class) = open(&format!("{HEAD}{terms}{tests}"), &files);
    let mut zip = zip::ZipArchive::new(Cursor::new(class.unwrap().handout().unwrap())).unwrap();
    let mut handed_out = Vec::new();
    for place in 0..zip.len() {
        let (mut file, mut text) = (zip.by_index(place).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        assert!(!text.contains("SECRET"), "{text}");
        handed_out.push((file.enclosed_name().unwrap().to_string_lossy().into_owned(), text));
    }
    let files: Vec<_> = handed_out.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let paths: Vec<_> = files.iter().map(|(path, _)| *path).collect();
    assert_eq!(paths, ["assignment.toml", "fleets/open.txt", "rules.toml", "starter/student.py"]);
    let students = open("", &files).1.unwrap();
    assert_eq!((students.assignment().max_score(), students.assignment().deadline.is_some()), (1.0, true));
}
