//! Finding entrants, and their computers and fleets.

use std::collections::BTreeMap;

use wardroom_contest::{Contest, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
use wardroom_core::Seed;

use crate::support::{COMPUTER, Class, refusal, request, zip};

const CODE: &[u8] = COMPUTER.as_bytes();
const FLEET: &[u8] = b"D TT\n";
const METADATA: &str = "---
submission_11:
  :submitters:
  - :name: Zoë O'Neil
    :sid: '007'
    :email: zoe@example.edu
  :created_at: &1 2026-04-26 17:34:00.861687000 Z
  :results:
    output: |
      passed: all
  :history:
  - :created_at: *1
submission_12:
  :submitters:
  - :name: Ada
    :sid:
    :email: ada@example.edu
  - :name: Bo
    :sid: 42
    :email: bo@example.edu
submission_13:
  :submitters:
  - :name: Absent
";

/// Each entrant's findings, one to a line.
fn findings(class: &Class, entries: &str) -> BTreeMap<String, String> {
    let contest = Contest::open(&class.path("out"), class.gather(entries, "out").unwrap(), request(1)).unwrap();
    let found =
        contest.entries().iter().map(|entry| (entry.name().into(), Vec::from_iter(entry.findings()).join("\n")));
    found.collect()
}

/// The findings for a folder of these files, beside one rival.
fn findings_for(files: &[(&str, &[u8])]) -> String {
    let class = Class::of(&["rival"]);
    files.iter().for_each(|(path, contents)| class.write(&format!("entries/own/{path}"), contents));
    findings(&class, "entries").remove("own").unwrap()
}

#[track_caller]
fn has(text: &str, words: &str) {
    assert!(text.contains(words), "{text:?} lacks {words:?}");
}

#[test]
fn the_two_files_are_found_however_they_are_nested_and_named() {
    for (computer, fleet) in [
        ("computers/student.py", "fleets/student.txt"),
        ("Project 3/final/specs/computers/student.py", "Project 3/final/fleets/student.txt"),
        ("interface/Student.PY", "student.txt.txt"),
        ("my_computer.py", "armada.txt"),
    ] {
        let found = findings_for(&[
            (computer, CODE),
            (fleet, FLEET),
            ("main.py", b"print('the game')"),
            ("computers/random.py", b"def set_targets(a, b): ..."),
            ("fleets/random.txt", b"F R"),
            ("README.txt", b"B RRRR"),
            ("notes.txt", b"what I learned"),
            ("__MACOSX/computers/student.py", b"\0\x05"),
            (".ipynb_checkpoints/student.py", b"def set_targets(): old"),
        ]);
        assert_eq!(found, format!("computer: {computer}\nfleet: {fleet}"));
    }
}

#[test]
fn candidates_that_differ_are_named_and_none_is_chosen() {
    let other = b"def set_targets(a, b): return";
    let found = findings_for(&[
        ("old/student.py", other),
        ("new/student.py", CODE),
        ("a/student.txt", FLEET),
        ("student.txt", FLEET),
    ]);
    has(&found, "is ambiguous: it could be new/student.py or old/student.py");
    has(&found, "fleet: student.txt");
}

#[test]
fn the_courses_own_path_goes_before_a_stray_copy_with_a_notice() {
    for (own, stray) in [
        ("computers/student.py", "old/student.py"),
        ("computers/student.py", "student.py"),
        ("student.py", "backup/student.py"),
        ("p3/computers/student.py", "p3/old/computers/student.py"),
        ("p3/computers/student.py", "old/student.py"),
    ] {
        let found = findings_for(&[(own, b"def set_targets(:"), (stray, CODE)]);
        has(&found, &format!("computer: {own}\n"));
        has(&found, &format!("{stray} was passed over"));
    }
    has(&findings_for(&[("computers/student.py", b"def ("), ("old/student.py", CODE)]), "computer: computers/");
    has(&findings_for(&[("fleets/student.txt", FLEET), ("old/student.txt", b"F R")]), "fleet: fleets/student.txt");
    has(&findings_for(&[("a/computers/student.py", CODE), ("b/computers/student.py", b"")]), "is ambiguous");
}

#[test]
fn an_illegal_fleet_is_substituted_with_its_line_named() {
    has(&findings_for(&[("student.txt", b"D TT\nD Q\n")]), "is not valid: student.txt, line 2");
    has(&findings_for(&[("student.txt", b"\0\x01")]), "binary file");
}

#[test]
fn one_entrants_bad_manifest_or_strange_runtime_does_not_hold_up_the_class() {
    has(&findings_for(&[("a/bot.json", b"{")]), "is not valid: a/bot.json");
    has(&findings_for(&[("bot.json", br#"{"command": ["no-such-runtime"]}"#)]), "cannot run on this machine");
}

#[test]
fn a_zip_inside_an_entry_is_opened_only_when_there_is_no_bot_beside_it() {
    let inner = zip(&[("student.py", b"def set_targets(): zipped"), ("student.txt", FLEET)]);
    assert_eq!(findings_for(&[("hw.zip", &inner)]), "computer: hw.zip/student.py\nfleet: hw.zip/student.txt");
    has(&findings_for(&[("backup.zip", &inner), ("student.py", CODE)]), "computer: student.py");
}

#[test]
fn an_entrant_is_a_folder_a_zip_or_loose_files_and_other_files_are_passed_over() {
    let class = Class::of(&["folder"]);
    class.write("entries/zipped.ZIP", zip(&[("x\\computers\\student.py", CODE), ("x\\fleets\\student.txt", FLEET)]));
    class.write("entries/loose.py", CODE);
    class.write("entries/loose.txt", FLEET);
    class.write("entries/broken.zip", "not a zip");
    class.write("entries/rar.rar", "Rar!");
    for clutter in ["roster.csv", "notes.txt", ".DS_Store", "__MACOSX/._loose.py"] {
        class.write(&format!("entries/{clutter}"), "x");
    }
    let found = findings(&class, "entries");
    assert_eq!(Vec::from_iter(found.keys()), ["broken", "folder", "loose", "rar", "zipped"]);
    assert_eq!(found["zipped"], "computer: x/computers/student.py\nfleet: x/fleets/student.txt");
    assert_eq!(found["loose"], "computer: loose.py\nfleet: loose.txt");
    has(&found["broken"], "cannot be read");
    has(&found["rar"], "not a zip");
    has(&class.gather("entries", "out").unwrap().notices().join("\n"), "roster.csv is not an entry");
}

#[test]
fn entrants_who_share_a_name_all_play() {
    let class = Class::of(&["ada", "bo\u{1b}[2J"]);
    class.write("entries/ada.zip", zip(&[("student.txt", FLEET)]));
    assert_eq!(Vec::from_iter(findings(&class, "entries").into_keys()), ["ada", "ada.zip", "bo\u{fffd}[2J"]);
}

#[test]
fn a_gradescope_export_is_read_alike_zipped_unzipped_or_wrapped() {
    let files: [(&str, &[u8]); 4] = [
        ("assignment_1_export/submission_metadata.yml", METADATA.as_bytes()),
        ("assignment_1_export/submission_11/student.py", CODE),
        ("assignment_1_export/submission_12/work.zip", &zip(&[("student.txt", FLEET)])),
        ("assignment_1_export/submission_14/student.txt", FLEET),
    ];
    let class = Class::new();
    class.write("download/submissions.zip", zip(&files));
    files.iter().for_each(|(path, contents)| class.write(&format!("unzipped/{path}"), contents));
    let found = findings(&class, "download/submissions.zip");
    assert_eq!(Vec::from_iter(found.keys()), ["Absent", "Ada & Bo", "Zoë O'Neil", "submission_14"]);
    has(&found["Ada & Bo"], "fleet: work.zip/student.txt");
    for same in ["download", "unzipped", "unzipped/assignment_1_export"] {
        assert_eq!(findings(&class, same), found, "{same}");
    }
}

#[test]
fn the_gradebook_has_an_exports_addresses_and_the_site_has_none() {
    let class = Class::of(&["submission_11", "submission_12"]);
    class.write("entries/submission_metadata.yml", METADATA);
    class.finish("out", request(1), false);
    has(&class.read("out/standings.csv"), ",zoe@example.edu,007,feedback/zoe-o-neil.txt");
    has(&class.read("out/standings.csv"), ",ada@example.edu & bo@example.edu,42,");
    assert!(class.files("out/public").iter().all(|(_, text)| !text.contains("example.edu")));
    for damaged in ["submission_11: [", ""] {
        class.write("entries/submission_metadata.yml", damaged);
        refusal(class.gather("entries", "out"), "submission_metadata.yml");
    }
}

#[cfg(unix)]
#[test]
fn no_link_and_no_zip_path_leads_out_of_an_entry() {
    let class = Class::of(&["rival", "linker"]);
    class.write("entries/rival/student.py", CODE);
    std::os::unix::fs::symlink("../rival/student.py", class.path("entries/linker/student.py")).unwrap();
    std::os::unix::fs::symlink("rival", class.path("entries/link")).unwrap();
    class.write("entries/slip.zip", zip(&[("../../student.py", CODE), ("a/../../student.txt", FLEET)]));
    let found = findings(&class, "entries");
    for name in ["linker", "link", "slip"] {
        has(&found[name], "computer: substituted");
        has(&found[name], "followed");
    }
    has(&found["slip"], "fleet: substituted");
}

#[test]
fn an_entry_past_a_limit_is_substituted_and_the_others_play() {
    let class = Class::of(&["rival"]);
    class.write("entries/bomb.zip", zip(&[("student.py", CODE), ("zeros", &vec![0; MAX_ENTRY_BYTES as usize])]));
    (0..=MAX_ENTRY_FILES).for_each(|number| class.write(&format!("entries/many/{number}"), ""));
    class.write("entries/deep.zip", zip(&[(&("a/".repeat(5000) + "student.py"), CODE)]));
    let found = findings(&class, "entries");
    has(&found["bomb"], "over the limit of 32 MiB");
    has(&found["many"], "more than 2000 files");
    has(&found["deep"], "too long");
}

#[test]
fn a_damaged_zip_never_stops_the_contest() {
    let whole = zip(&[("a/student.py", CODE), ("a/student.txt", FLEET), ("b/", b"")]);
    let (class, mut rng) = (Class::of(&["rival"]), Seed(1).rng());
    for number in 0..150 {
        let mut damaged = whole.clone();
        (0..3).for_each(|_| damaged[rng.below(whole.len())] = *rng.pick(b"\0\xff/.\\a").unwrap());
        class.write(&format!("entries/{number}.zip"), damaged);
    }
    assert_eq!(findings(&class, "entries").len(), 151);
}

#[test]
fn what_cannot_be_a_field_is_refused() {
    let class = Class::of(&["alone"]);
    class.write("essays/a/essay.pdf", "");
    class.write("essays/b/essay.pdf", "");
    refusal(class.gather("entries", "out"), "needs two entries, but this has 1");
    refusal(class.gather("essays", "out"), "no bot was found in 2 of 2 submissions");
    refusal(class.gather("essays", "out"), "the entry has essay.pdf");
    refusal(class.gather("nowhere", "out"), "no such folder");
    refusal(class.gather("essays/a/essay.pdf", "out"), "neither a folder nor a zip");
}

#[test]
fn results_may_lie_among_the_entries_but_not_in_one() {
    let class = Class::of(&["ada", "bo"]);
    let (first, _) = class.finish("entries/results", request(1), false);
    assert_eq!(class.finish("entries/results", request(1), false), (first.clone(), 0));
    assert_eq!(class.finish("elsewhere", request(1), false).0, first);
    for out in ["entries", "entries/ada", "entries/ada/results"] {
        refusal(class.gather("entries", out), "mixed up");
    }
}
