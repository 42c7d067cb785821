//! The manual: its `sh` blocks work as typed, and its links lead somewhere.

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
