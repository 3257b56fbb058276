//! The exact packages to install. `docs/embedded-database.md` says how to renew them.

use rattler_conda_types::Subdir;

use crate::binaries::Major;

/// Clusters made by the download can be opened only by this version.
pub(super) const VERSION: Major = Major(18);

/// Each line of a list is a package's path in the channel, its size and its SHA-256.
pub(super) const LISTS: [(Subdir, &str); 1] = [(Subdir::Linux64, include_str!("../../pins/linux-64.txt"))];

#[derive(Clone, Debug)]
pub(super) struct Pin {
    pub(super) path: String,
    pub(super) size: u64,
    pub(super) sha256: [u8; 32],
}

pub(super) fn for_this_platform() -> Option<Vec<Pin>> {
    LISTS.iter().find(|(platform, _)| Some(*platform) == Subdir::current()).and_then(|(_, list)| parse(list))
}

pub(super) fn parse(list: &str) -> Option<Vec<Pin>> {
    let pin = |line: &str| {
        let [path, size, sha256] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Pin { path: path.to_owned(), size: size.parse().ok()?, sha256: hex::FromHex::from_hex(sha256).ok()? })
    };
    list.lines().map(pin).collect()
}
