use std::fs;
use std::io::Write;
use std::path::PathBuf;

use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{Fault, Game, GameSeed, Played, Player, Seated, Seed, play};

use crate::interview::Interview;

/// A folder with the bot's own in it, as `entry`, and the terms that the bot runs on.
pub(crate) struct Fixture {
    folder: tempfile::TempDir,
    pub(crate) limits: Limits,
    pub(crate) log: Log,
}

impl Fixture {
    pub(crate) fn new() -> Fixture {
        Fixture { folder: tempfile::tempdir().unwrap(), limits: Limits::default(), log: Log::default() }
    }

    pub(crate) fn with(name: &str, contents: impl AsRef<[u8]>) -> Fixture {
        let fixture = Fixture::new();
        fixture.write(name, contents);
        fixture
    }

    /// A Python bot whose `act` has this body.
    pub(crate) fn acting(body: &str) -> Fixture {
        Fixture::with("entry/bot.py", acting(body))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn player_at<G: Game>(&self, name: &str) -> Box<dyn Player<G>> {
        let sandbox = if Sandbox::check().is_ok() { Sandbox::On } else { Sandbox::Off };
        Bot::find(self.path(name)).unwrap().player(self.limits, sandbox, &self.log)
    }

    pub(crate) fn player<G: Game>(&self) -> Box<dyn Player<G>> {
        self.player_at("entry")
    }

    /// The first thing that the bot says in a game without a fault.
    #[track_caller]
    pub(crate) fn said(&self) -> String {
        said(&mut *self.player(), 0)
    }

    #[track_caller]
    pub(crate) fn fault(&self) -> Fault {
        interview(&mut *self.player(), 0).faults.remove(0).expect("the bot should have had a fault")
    }
}

pub(crate) fn acting(body: &str) -> String {
    let body: Vec<_> = body.lines().map(|line| format!("    {line}\n")).collect();
    format!("import os, random, sys, time\ndef act(view):\n{}", body.concat())
}

pub(crate) fn interview(player: &mut dyn Player<Interview>, game: u64) -> Played<Interview> {
    play((), &mut [Seated { name: "bot", player }], GameSeed::new(Seed(1), &["bot"], game)).unwrap()
}

#[track_caller]
pub(crate) fn said(player: &mut dyn Player<Interview>, game: u64) -> String {
    let mut played = interview(player, game);
    assert_eq!(played.faults, [None]);
    played.state.said.remove(0)
}

/// Whether a test of the sandbox can run. Without one it is skipped with a notice, or fails in CI.
pub(crate) fn has_sandbox() -> bool {
    let Err(why) = Sandbox::check() else { return true };
    assert!(std::env::var_os("WARDROOM_REQUIRE_ALL_TESTS").is_none(), "{why}");
    // Written past the test harness, which hides what a passing test prints.
    let _ = writeln!(std::io::stderr(), "skipped a test: {why}");
    false
}
