//! Where downloads are kept, readable by the account that will run them.

use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::pins::{Pin, VERSION};
use crate::account::Account;

const SYSTEM_CACHE: &str = "/var/cache";
const ANYONE_MAY_RUN: u32 = 0o755;
const ANYONE_MAY_READ: u32 = 0o644;
const OWNER_EXECUTE: u32 = 0o100;
const OTHERS_EXECUTE: u32 = 0o001;
const NAME_HASH_BYTES: usize = 6;

pub(super) fn folder(account: Account) -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = chosen.or_else(|| env::home_dir().filter(|home| home.is_absolute()).map(|home| home.join(".cache")));
    Some(parent(usual, account)?.join("sandtable"))
}

/// PostgreSQL finds its libraries and data files by its real path, so no inherited descriptor can get a borrowed
/// account past a private `/root`. Root then uses the system's cache instead.
pub(super) fn parent(usual: Option<PathBuf>, account: Account) -> Option<PathBuf> {
    match account {
        Account::Own => usual,
        Account::Borrowed { .. } => {
            let real = usual.and_then(|path| path.canonicalize().ok());
            Some(real.filter(|path| is_root_owned_and_reachable(path)).unwrap_or_else(|| SYSTEM_CACHE.into()))
        }
    }
}

fn is_root_owned_and_reachable(path: &Path) -> bool {
    let passable = |folder| fs::metadata(folder).is_ok_and(|it| it.uid() == 0 && it.mode() & OTHERS_EXECUTE != 0);
    path.ancestors().all(passable)
}

pub(super) fn create(cache: &Path) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    fs::set_permissions(cache, Permissions::from_mode(ANYONE_MAY_RUN))
}

/// An installation has its own path written into it, so a cache that has moved needs a new one, as do new pins.
pub(super) fn installation_name(cache: &Path, pins: &[Pin]) -> String {
    let mut hash = Sha256::new_with_prefix(cache.as_os_str().as_bytes());
    pins.iter().for_each(|pin| hash.update(pin.sha256));
    format!("postgresql-{}-{}", VERSION.0, hex::encode(&hash.finalize()[..NAME_HASH_BYTES]))
}

/// Undoes the umask, and flushes before renaming so that a power cut cannot leave a finished name on empty files.
pub(super) fn publish(staging: &Path, prefix: &Path) -> io::Result<()> {
    for entry in WalkDir::new(staging) {
        let entry = entry?;
        if !entry.path_is_symlink() {
            let file = File::open(entry.path())?;
            let runnable = file.metadata()?.mode() & OWNER_EXECUTE != 0;
            file.set_permissions(Permissions::from_mode(if runnable { ANYONE_MAY_RUN } else { ANYONE_MAY_READ }))?;
            file.sync_all()?;
        }
    }
    fs::rename(staging, prefix)
}
