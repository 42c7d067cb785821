//! Whether a folder is on this machine's own disk.
//!
//! SQLite's write-ahead log needs memory that all users of a file share, which a network file system cannot give.

use std::path::Path;

#[cfg(target_os = "linux")]
#[doc(hidden)]
pub fn is_on_a_local_disk(folder: &Path) -> bool {
    /// ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs and overlayfs, as `statfs(2)` numbers them.
    const LOCAL: [u32; 8] =
        [0xef53, 0x5846_5342, 0x9123_683e, 0x2fc1_2fc1, 0xf2f5_2010, 0xca45_1a4e, 0x0102_1994, 0x794c_7630];
    rustix::fs::statfs(folder).is_ok_and(|disk| LOCAL.contains(&(disk.f_type as u32)))
}

#[cfg(target_os = "macos")]
#[doc(hidden)]
pub fn is_on_a_local_disk(folder: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|disk| disk.f_flags & MNT_LOCAL != 0)
}

/// Windows resolves a mapped drive to its share, whose path starts with `\\?\UNC` in place of a drive's letter.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
#[doc(hidden)]
pub fn is_on_a_local_disk(folder: &Path) -> bool {
    use std::path::{Component, Prefix};
    folder.canonicalize().is_ok_and(|path| {
        matches!(path.components().next(), Some(Component::Prefix(start)) if matches!(start.kind(), Prefix::VerbatimDisk(_)))
    })
}
