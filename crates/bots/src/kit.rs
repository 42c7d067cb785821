//! The Python kit, carried in the binary.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Run by an interpreter, this prints its [`Runtime`](crate::runtime::Runtime).
pub(crate) const LOCATE: &str = include_str!("../kit/locate.py");

macro_rules! carried {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../kit/", $file)))),*] };
}

const FILES: &[(&str, &str)] = &carried![
    "start.py",
    "wardroom_kit/__init__.py",
    "wardroom_kit/course.py",
    "wardroom_kit/faults.py",
    "wardroom_kit/loading.py",
    "wardroom_kit/mirror.py",
    "wardroom_kit/serving.py",
    "wardroom_kit/wire.py"
];

/// Writes the kit into `folder`, and returns the script that starts it.
pub(crate) fn unpack(folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder.join("wardroom_kit"))?;
    FILES.iter().try_for_each(|(file, text)| fs::write(folder.join(file), text))?;
    Ok(folder.join("start.py"))
}
