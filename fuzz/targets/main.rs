//! Feeds libFuzzer's inputs to the target that `WARDROOM_FUZZ` names. `scripts/fuzz` runs it.
//!
//! A target panics on a finding. Built without the fuzzer, this tries the files that it is given, for a debugger.

#![cfg_attr(fuzzing, no_main)]

mod bot;
mod browser;
mod replay;
mod typed;

use std::sync::LazyLock;

use wardroom_core::text::find_named;

type Target = fn(&str);

const TARGETS: &[(&str, Target)] = &[
    ("fleet", typed::fleet),
    ("map", typed::map),
    ("cells", typed::cells),
    ("position", typed::position),
    ("replay", replay::replay),
    ("bot", bot::replies),
    ("browser", browser::messages),
];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("WARDROOM_FUZZ").unwrap_or_default();
    find_named(TARGETS, |target| target.0, &name)
        .unwrap_or_else(|names| panic!("set WARDROOM_FUZZ to one of: {names}"))
        .1
});

fn feed(bytes: &[u8]) {
    TARGET(&String::from_utf8_lossy(bytes));
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| feed(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|file| std::fs::read(file).map(|bytes| feed(&bytes)))
}

#[test]
fn every_target_takes_its_seeds() {
    for (name, target) in TARGETS {
        for seed in std::fs::read_dir(format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            target(&std::fs::read_to_string(seed.unwrap().path()).unwrap());
        }
    }
}
