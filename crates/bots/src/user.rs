//! Running a bot as a user of its own, which is the protection that root can give where there is no Landlock.
//!
//! Such a user has no account and owns nothing but its scratch folder. It gets a copy of its entry, in a folder that no
//! other bot's user can enter.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io};

use wardroom_core::HostTrouble;

use crate::program::{Executable, Program};

/// Far above the accounts that systems make, and within the 65,536 that a container may be limited to.
const IDS: std::ops::Range<u32> = 50_000..60_000;

/// A number that serves as a user's and a group's.
#[derive(Clone, Copy)]
pub(crate) struct User(pub(crate) u32);

impl User {
    /// One that no other bot of this process has at the moment.
    pub(crate) fn next() -> User {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let number = std::process::id().wrapping_mul(997).wrapping_add(STARTED.fetch_add(1, Ordering::Relaxed));
        User(IDS.start + number % IDS.len() as u32)
    }

    /// Lets this user, and no other, read all of `private` and write `scratch`.
    #[cfg(target_os = "linux")]
    pub(crate) fn admit(self, private: &Path, scratch: &Path) -> Result<(), HostTrouble> {
        use std::os::unix::fs::{PermissionsExt, chown};

        fn share(path: &Path, group: u32) -> io::Result<()> {
            // The scratch folder's links lead to files that are seen to where they lie.
            if path.is_symlink() {
                return Ok(());
            }
            chown(path, None, Some(group))?;
            fs::set_permissions(path, fs::Permissions::from_mode(0o750))?;
            if path.is_dir() { fs::read_dir(path)?.try_for_each(|file| share(&file?.path(), group)) } else { Ok(()) }
        }
        let admitted = share(private, self.0).and_then(|()| chown(scratch, Some(self.0), None));
        admitted.map_err(|why| HostTrouble(format!("only root can run a bot as a user of its own: {why}")))
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn admit(self, _private: &Path, _scratch: &Path) -> Result<(), HostTrouble> {
        Err(HostTrouble("only Linux can run a bot as a user of its own".to_owned()))
    }
}

/// Copies a program's entry into `folder`, and returns the program that runs from the copy.
pub(crate) fn copy_into(program: &Program, folder: &Path) -> io::Result<Program> {
    let root = if program.entry.is_dir() { &program.entry } else { &program.folder };
    // Joining nothing would leave a slash at the end.
    let moved = |path: &Path| match path.strip_prefix(root) {
        Ok(inside) => folder.join(inside).components().collect(),
        Err(_) => path.to_owned(),
    };
    fs::create_dir(folder)?;
    copy(&program.entry, &moved(&program.entry))?;
    Ok(Program {
        name: program.name.clone(),
        entry: moved(&program.entry),
        folder: moved(&program.folder),
        executable: match &program.executable {
            Executable::Own(file) => Executable::Own(moved(file)),
            installed => installed.clone(),
        },
        arguments: program.arguments.iter().map(|argument| moved(argument)).collect(),
    })
}

/// Links are left out, since root would follow them anywhere.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let kind = from.symlink_metadata()?.file_type();
    if kind.is_file() {
        fs::copy(from, to)?;
    } else if kind.is_dir() {
        fs::create_dir_all(to)?;
        for file in fs::read_dir(from)? {
            let name = file?.file_name();
            copy(&from.join(&name), &to.join(name))?;
        }
    }
    Ok(())
}
