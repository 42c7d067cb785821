//! The full screens, through a pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{PROGRAM, TestFolder};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const ENTER: &str = "\r";
const CTRL_C: &str = "\x03";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn spawn(
    folder: &TestFolder,
    arguments: &str,
    no_color: &str,
) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pty = native_pty_system().openpty(size(80, 24)).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(arguments.split_whitespace());
    command.cwd(folder.path(""));
    command.env("WARDROOM_HOME", folder.path("home"));
    command.env("NO_COLOR", no_color);
    let child = pty.slave.spawn_command(command).unwrap();
    (pty.master, child)
}

/// The program in an 80x24 terminal.
struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn open(folder: &TestFolder, arguments: &str) -> Terminal {
        Terminal::attach(spawn(folder, arguments, ""))
    }

    fn attach((pty, child): (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>)) -> Terminal {
        let (sender, output) = mpsc::channel();
        let mut reader = pty.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                drop(sender.send(bytes[..length].to_vec()));
            }
        });
        let parser = vt100::Parser::new(24_u16.try_into().unwrap(), 80_u16.try_into().unwrap(), 0);
        Terminal { keyboard: pty.take_writer().unwrap(), pty, child, output, parser }
    }

    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in some output, and returns false once there will be no more.
    #[track_caller]
    fn listen(&mut self, began: Instant) -> bool {
        let heard = self.output.recv_timeout(PATIENCE.saturating_sub(began.elapsed()));
        assert!(heard != Err(RecvTimeoutError::Timeout), "waited in vain at\n{}", self.text());
        heard.map(|bytes| self.parser.process(&bytes)).is_ok()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Terminal {
        let began = Instant::now();
        while !self.text().contains(text) {
            assert!(self.listen(began), "it ended without showing {text:?}:\n{}", self.text());
        }
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(size(cols, rows)).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Terminal {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Whether the terminal is as a shell needs it: by lines, on its own screen, with a cursor and without the mouse.
    fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        let is_by_lines = format!("{:?}", self.pty.get_termios().unwrap().local_flags).contains("ICANON");
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        is_by_lines && !screen.alternate_screen() && !screen.hide_cursor() && !has_mouse
    }

    /// Waits for the end, checks that the terminal is restored, and returns whether the program succeeded.
    #[track_caller]
    fn ends(&mut self) -> bool {
        let began = Instant::now();
        while self.listen(began) {}
        assert!(self.is_restored());
        self.child.wait().unwrap().success()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            drop(self.child.kill());
        }
    }
}

#[test]
fn a_newcomer_plays_submarine_domination_from_the_menu_to_the_scoreboard() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::open(&folder, "");
    terminal.shows("three games of strategy").press(ENTER).shows("N new game").press("n").shows("Your name");
    terminal.press("Zoë\t\t\t5x1\r").shows("position submarine 1 of 5").press("*").shows("Enter when ready");
    terminal.press(ENTER).shows("Awaiting your target");
    terminal.press("a1\r").shows("Turn 2").press("b\r1\r").shows("Turn 3").press("1c\r").shows("Turn 4");
    terminal.press(&[RIGHT, RIGHT, ENTER].concat()).shows("Turn 5").press("e1\r").shows("V I C T O R Y").shows("Zoë");
    assert!(terminal.press("x").ends());
    let game = &folder.json("scores")["games"][0];
    assert_eq!((&game["name"], &game["won"], &game["turns"]), (&"Zoë".into(), &true.into(), &5.into()));
}

#[test]
fn a_game_is_offered_again_after_kill_9() {
    let folder = TestFolder::new();
    let mut first = Terminal::open(&folder, "subs play --name Ada --opponent sweep --rules classic");
    first.shows("position your Carrier").press("*\re5\r").shows("Turn 2").signal("KILL").child.wait().unwrap();
    let mut second = Terminal::open(&folder, "");
    second.shows("Ada v sweep").press(ENTER).shows("Games in progress").press(ENTER).shows("Our torpedo at E5");
    second.press("e5\r").shows("already fired at E5").press("f6\r").shows("Turn 3");
}

#[test]
fn the_mouse_places_a_submarine() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::open(&folder, "subs play --name Ada --opponent easy");
    terminal
        .shows("submarine 1 of 5")
        .press("\x1b[<0;11;7M\x1b[<0;11;7m")
        .shows("submarine 2 of 5")
        .shows("Enter to lift B2");
}

#[test]
fn a_game_of_inertia_is_played_recorded_and_replayed() {
    let folder = TestFolder::new();
    folder.write("corner.game", "2\n3\n1\nP.G\nG..\n");
    let mut terminal = Terminal::open(&folder, "inertia play corner.game --record game.json");
    terminal.shows("Gems left 2").press(&[RIGHT, DOWN, LEFT].concat()).shows("You win").shows("Best");
    assert!(terminal.press(CTRL_C).ends());
    let mut replay = Terminal::open(&folder, "replay game.json");
    assert!(replay.shows("(replay)").shows("the end").shows("You win").press("q").ends());
}

#[test]
fn a_robot_finishes_a_game_that_it_is_handed() {
    let folder = TestFolder::new();
    folder.write("pair.game", "2\n3\n1\nPGS\nP..\n");
    let mut terminal = Terminal::open(&folder, "inertia play pair.game --robots human,human --interval-ms 1");
    terminal.shows("WASD").press("1").shows("Commander wins");
}

#[test]
fn the_verdict_follows_a_battle_that_was_watched() {
    let folder = TestFolder::new();
    folder.write("pair.txt", "D RL\nD RL\n");
    let mut terminal = Terminal::open(&folder, "galaxy battle pair.txt pair.txt --watch --seed 1");
    terminal.shows("Shields").resize(80, 120).press(END).shows("the end");
    assert!(terminal.press("q").ends());
    assert!(terminal.text().contains("pair (left) wins after 81 rounds"), "{}", terminal.text());
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for signal in ["TERM", "INT", "HUP"] {
        let folder = TestFolder::new();
        let mut terminal = Terminal::open(&folder, "");
        assert!(!terminal.shows("Esc quit").is_restored());
        assert!(terminal.signal(signal).ends());
    }
}

#[test]
fn options_that_make_no_game_are_refused_with_the_terminal_untouched() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::open(&folder, "subs play --name Ada --opponent original --rules classic");
    assert!(!terminal.shows("only the domination rules").ends());
}

#[test]
fn closing_the_terminal_ends_the_program() {
    let folder = TestFolder::new();
    let (pty, mut child) = spawn(&folder, "", "");
    pty.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pty);
    let (mut killer, (sender, ended)) = (child.clone_killer(), mpsc::channel());
    std::thread::spawn(move || sender.send(child.wait().unwrap()));
    assert!(ended.recv_timeout(PATIENCE).inspect_err(|_| drop(killer.kill())).unwrap().success());
}

#[test]
fn a_small_terminal_says_so_and_recovers() {
    let folder = TestFolder::new();
    Terminal::open(&folder, "").shows("Inertia").resize(50, 10).shows("too small").resize(100, 30).shows("Inertia");
}

#[test]
fn no_color_leaves_the_selection_in_reverse_and_nothing_in_colour() {
    let folder = TestFolder::new();
    let mut terminal = Terminal::attach(spawn(&folder, "", "1"));
    let screen = terminal.shows("Esc quit").parser.screen();
    let cells: Vec<_> = (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col))).collect();
    assert!(cells.iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(cells.iter().find(|cell| cell.contents() == "▸").unwrap().inverse());
}
