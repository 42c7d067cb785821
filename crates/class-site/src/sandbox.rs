//! Makes sure, before the site starts, that students' code cannot read the class's folder.

use std::path::Path;

use wardroom_bots::Sandbox;
use wardroom_core::{BadInput, Stop};
use wardroom_grading::{ASSIGNMENT_FILE, Class, Files};

use crate::error::Result;

const READ: &str = "the assignment was read";
const REFUSED: &str = "the assignment was not read";

/// A bot may read the system's programs and its Python's libraries. The class could lie among either, so this asks a real
/// bot to try.
pub(crate) fn check(class: &Class, stop: &Stop) -> Result<()> {
    Sandbox::check().map_err(|why| {
        BadInput::new(format!("the site runs students' code only in the sandbox, but {why}"))
            .mend("serve it from a machine with Linux 5.13 or later")
    })?;
    let probe = Files::from([("bot.py".to_owned(), probe(&class.folder().join(ASSIGNMENT_FILE)).into_bytes())]);
    let mut field = class.field()?;
    let entry = field.add_zip("probe", wardroom_grading::zip(&probe))?.clone();
    wardroom_grading::check_runtime(&entry).map_err(crate::SiteError::host)?;
    let tester = field.tester(class.assignment().scheme.limits, Sandbox::On, stop);
    tester.check_host()?;
    let conduct = tester.trial(&entry)?;
    if conduct.printed.contains(REFUSED) {
        return Ok(());
    }
    let mistake = match conduct.fault.filter(|_| !conduct.printed.contains(READ)) {
        Some(fault) => BadInput::new(format!("a bot that tests the sandbox did not run: {fault}")),
        None => {
            BadInput::new("students' code could read this folder, because it lies among Python's or the system's files")
                .mend("move the class's folder, or the virtual environment that it is in")
        }
    };
    Err(mistake.in_file(class.folder().to_string_lossy()).into())
}

fn probe(file: &Path) -> String {
    let bytes = file.as_os_str().as_encoded_bytes();
    format!("try:\n    open(bytes({bytes:?})).close()\n    print({READ:?})\nexcept OSError:\n    print({REFUSED:?})\n")
}
