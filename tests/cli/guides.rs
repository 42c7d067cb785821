//! The manual: its `sh` blocks work as typed, its tutorial gives the output that it shows, and its links lead somewhere.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{PROGRAM, TestFolder, installed};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "docs/rules", "docs/figures", "examples/pig"];
    let files = folders.iter().flat_map(|folder| Path::new(ROOT).join(folder).read_dir().unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

#[test]
fn each_pages_commands_run_in_order_from_an_empty_folder() {
    let needs = [("python3", "install Python 3.9 or later"), ("node", "install Node.js")];
    if !needs.iter().all(|(program, how_to_get_it)| installed(program, how_to_get_it)) {
        return;
    }
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut blocks_run = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks: Vec<_> = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        let folder = TestFolder::new();
        let done = folder.launch("bash").env("PATH", &path).args(["-exc", &blocks.concat()]).output().unwrap();
        assert!(done.status.success(), "{}:\n{}", page.display(), String::from_utf8_lossy(&done.stderr));
        blocks_run += blocks.len();
    }
    assert!(blocks_run >= 15, "only {blocks_run} blocks were found");
}

/// The tutorial's commands are in `console` blocks, so the test above leaves them to this one.
#[test]
fn the_tutorial_leads_from_the_starter_to_beating_lieutenant() {
    const COMPUTER: &str = "mine/computers/student.py";
    const FLEET: &str = "mine/fleets/student.txt";
    if !installed("python3", "install Python 3.9 or later") {
        return;
    }
    let page = fs::read_to_string(Path::new(ROOT).join("docs/tutorial.md")).unwrap();
    let parts: Vec<_> = page.split("```").collect();
    let folder = TestFolder::new();
    let mut last_output = String::new();
    for pair in parts.chunks_exact(2) {
        let instruction = pair[0].trim_end().rsplit("\n\n").next().unwrap();
        match pair[1].split_once('\n').unwrap() {
            ("console", session) => last_output = run_session(&folder, session),
            ("python", code) => folder.write(COMPUTER, paste_code(&folder.read(COMPUTER), instruction, code)),
            ("text", ships) => folder.write(FLEET, paste_ships(&folder.read(FLEET), instruction, ships)),
            (language, _) => panic!("the tutorial has a `{language}` block, which this test cannot follow"),
        }
    }
    assert!(last_output.contains("Highest rank beaten: lieutenant."), "{last_output}");
    assert!(last_output.ends_with("mine would be accepted.\n"), "{last_output}");
}

/// Runs each `$` line, and checks the output that is shown below it, where `…` stands for any lines.
/// Returns what the last command printed.
fn run_session(folder: &TestFolder, session: &str) -> String {
    let mut printed = String::new();
    for step in session.strip_prefix("$ ").unwrap().split("\n$ ") {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        printed = folder.text(command.strip_prefix("wardroom ").unwrap());
        let mut rest = printed.as_str();
        for passage in shown.split('…').map(str::trim) {
            let Some((_, after)) = rest.split_once(passage) else {
                panic!("the tutorial says that `{command}` prints:\n{passage}\n\nbut it printed:\n{printed}");
            };
            rest = after;
        }
    }
    printed
}

/// The computer's file after a student has put `code` where the instruction says.
fn paste_code(file: &str, instruction: &str, code: &str) -> String {
    if let Some(comment) = quoted_after(instruction, "Replace everything above the comment") {
        return format!("{code}\n\n{}", &file[file.find(comment).unwrap()..]);
    }
    let name = quoted_after(instruction, "Replace the function").expect("the tutorial says where its code goes");
    let start = file.find(&format!("def {name}(")).unwrap();
    // Two blank lines end a function.
    let (_, below) = file[start..].split_once("\n\n\n").unwrap();
    format!("{}{code}\n\n{below}", &file[..start])
}

/// The fleet's file after a student has put `ships` in place of each line that the instruction names.
fn paste_ships(file: &str, instruction: &str, ships: &str) -> String {
    let class = quoted_after(instruction, "lines that start with").expect("the tutorial says where its ships go");
    file.split_inclusive('\n').map(|line| if line.starts_with(class) { ships } else { line }).collect()
}

/// What stands in the first pair of backticks after these words.
fn quoted_after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(words)?;
    rest.split('`').nth(1)
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
