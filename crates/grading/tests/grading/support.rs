use std::fs;

use wardroom_contest::ContestError;
use wardroom_grading::{Assignment, Class, Roster};

pub(crate) const HEAD: &str = "game = 'galaxy'\nseed = 1\n";
pub(crate) const ONE_TEST: &str = "[[test]]\nhabit = 'wrecks'\npoints = 50\n";

/// Opens a class with this assignment and these other files.
pub(crate) fn open(assignment: &str, files: &[(&str, &str)]) -> (tempfile::TempDir, Result<Class, ContestError>) {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("assignment.toml", assignment)].iter().chain(files) {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let class = Class::open(folder.path());
    (folder, class)
}

/// Worth 50 points, and due on the evening before New York's clocks go forward.
pub(crate) fn assignment() -> Assignment {
    let terms =
        "title = 'Project 3'\ndeadline = '2030-03-09 23:59'\ntime_zone = 'America/New_York'\nlate_credit = 80\n";
    open(&format!("{HEAD}{terms}{ONE_TEST}"), &[]).1.unwrap().assignment().clone()
}

pub(crate) fn roster(text: &str) -> Roster {
    Roster::parse(text, &assignment()).unwrap()
}
