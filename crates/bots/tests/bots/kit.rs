//! Python files as people write and save them.

use wardroom_core::FaultKind;

use crate::support::{Fixture, acting, interview, said};

#[test]
fn a_bot_plays_a_game_that_the_crate_does_not_know() {
    let hooks = "def begin(seat): print('seat', seat)\ndef end(view, outcome): print(view['said'], outcome['winners'])";
    let fixture = Fixture::with("entry/bot.py", acting("return str(len(view['said']))") + hooks);
    assert_eq!(fixture.said(), "0");
    assert_eq!(fixture.log.printed(), "seat 0\n['0', '1'] [0]\n");
}

#[test]
fn one_process_serves_a_series_even_if_its_first_thread_ends() {
    let fixture = Fixture::acting("return str(os.getpid())");
    let mut player = fixture.player();
    let first = std::thread::scope(|scope| scope.spawn(|| said(&mut *player, 0)).join().unwrap());
    assert_eq!(said(&mut *player, 1), first);
}

#[test]
fn chance_and_hashes_repeat_with_the_seed() {
    let fixture = Fixture::acting("return repr((random.random(), hash('ship')))");
    let mut player = fixture.player();
    let (first, second) = (said(&mut *player, 0), said(&mut *player, 1));
    assert_ne!(first, second);
    assert_eq!(said(&mut *fixture.player(), 1), second);
}

#[test]
fn generators_without_a_seed_follow_the_games_and_one_with_a_seed_keeps_it() {
    let source = "import random\nearly, own = random.Random(), random.Random(7)\n\
                  def act(view):\n    random.seed()\n    \
                  dice = early, random.Random(), random.SystemRandom(), random, own\n    \
                  return ' '.join(str(it.random()) for it in dice)";
    let fixture = Fixture::with("entry/bot.py", source);
    let drawn = |game| said(&mut *fixture.player(), game).split(' ').map(str::to_owned).collect::<Vec<_>>();
    let (first, second) = (drawn(0), drawn(1));
    assert_eq!(first, drawn(0));
    assert_eq!(first.iter().zip(&second).map(|(a, b)| a == b).collect::<Vec<_>>(), [false, false, false, false, true]);
}

#[test]
fn a_debugger_is_skipped_with_one_warning() {
    for pause in ["breakpoint()", "import pdb; pdb.set_trace()"] {
        let fixture = Fixture::acting(&format!("{pause}\nimport doctest\nreturn 'on'"));
        assert_eq!((fixture.said(), fixture.log.printed()), ("on".into(), String::new()));
        let [warning] = &fixture.log.warnings()[..] else { panic!("{:?}", fixture.log.warnings()) };
        assert!(warning.starts_with(&format!("bot.py, line 3, `{pause}`: this was skipped")), "{warning}");
    }
}

#[test]
fn printing_and_reading_leave_the_protocol_alone() {
    let fixture = Fixture::acting(
        r#"print('{"action": "printed"}'); os.write(1, b'\xff raw\n'); print('\ud800', file=sys.stderr)
return repr((input('Go on?'), sys.stdin.read()))"#,
    );
    assert_eq!(fixture.said(), "('', '')");
    assert!(fixture.log.printed().starts_with("{\"action\": \"printed\"}\n\u{fffd} raw\n\\ud800\nGo on?\n"));
}

#[test]
fn a_flood_of_output_is_cut_and_is_no_fault() {
    let mut fixture = Fixture::acting("print('first', 'x' * 3_000_000, 'last')\nreturn 'done'");
    fixture.limits.output_kib = 1;
    assert_eq!(fixture.said(), "done");
    let printed = fixture.log.printed();
    assert!(printed.starts_with("first") && printed.ends_with("last\n") && printed.len() < 1100, "{printed}");
}

#[test]
fn any_usual_encoding_gives_the_same_bot() {
    let source = "def act(view):\r\n    return 'é' + word\r\nfrom helper import word";
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    type Saved<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Saved; 4] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| latin(&format!("# coding: latin-1\n{text}")),
        &latin,
    ];
    for saved in forms {
        let fixture = Fixture::with("entry/bot.py", saved(source));
        fixture.write("entry/helper.py", saved("word = 'ü'"));
        assert_eq!(fixture.said(), "éü");
    }
}

#[test]
fn a_bot_finds_its_modules_and_files_and_skips_its_main_block() {
    let source = "from queue import a\nfrom .queue import b\nfrom lib.more import c\n\
                  def act(view): return a + b + c + open('words.txt').read()\n\
                  if __name__ == '__main__': raise SystemExit";
    let fixture = Fixture::with("entry/computers/student.py", source);
    fixture.write("entry/computers/queue.py", "a, b = 'ab'");
    fixture.write("entry/lib/more.py", "c = 'c'");
    fixture.write("entry/words.txt", "d");
    assert_eq!(fixture.said(), "abcd");
}

#[test]
fn a_lone_file_that_needs_its_neighbours_is_told_to_name_the_folder() {
    let fixture = Fixture::with("bot.py", "import helper");
    fixture.write("helper.py", "");
    let fault = interview(&mut *fixture.player_at("bot.py"), 0).faults.remove(0).unwrap();
    assert!(fault.detail.contains("name their folder"), "{fault:?}");
}

#[test]
fn a_file_without_the_function_is_told_which() {
    let fault = Fixture::with("entry/bot.py", "def play(view): pass").fault();
    assert_eq!(fault.kind, FaultKind::Crash);
    assert!(fault.message.contains("act(view)"), "{fault}");
}
