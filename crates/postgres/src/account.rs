//! The user that PostgreSQL runs as. It refuses to be root, so root borrows an unprivileged account.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::Path;
use std::{env, io};

use nix::unistd::{Uid, User};
use tokio::process::Command;
use walkdir::WalkDir;

use crate::Error;
use crate::home::OWNER_ONLY;

/// In order of preference.
const BORROWED_USERS: [&str; 2] = ["postgres", "nobody"];
/// Nothing else is passed on: `PGPORT` and its kin would change the server, and the rest may be secret.
const INHERITED_VARIABLES: [&str; 2] = ["PATH", "LD_LIBRARY_PATH"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Account {
    Own,
    Borrowed { uid: u32, gid: u32 },
}

impl Account {
    /// Root prefers whoever owns the cluster already, so that one run under `sudo` does not take it from them.
    pub(crate) fn for_cluster(cluster: &Path) -> Result<Self, Error> {
        if !Uid::effective().is_root() {
            return Ok(Self::Own);
        }
        if !cfg!(target_os = "linux") {
            return Err(Error::Root { reason: "Sandtable can switch to another user only on Linux" });
        }
        let owner = fs::metadata(cluster).ok().and_then(|found| User::from_uid(found.uid().into()).ok()?);
        let fallbacks = BORROWED_USERS.iter().filter_map(|name| User::from_name(name).ok()?);
        let user = owner.into_iter().chain(fallbacks).find(|user| !user.uid.is_root());
        let user = user.ok_or(Error::Root { reason: "this system has no user named postgres or nobody" })?;
        Ok(Self::Borrowed { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    /// A command that runs as this account, in a process group of its own, where a terminal's Ctrl-C does not reach.
    pub(crate) fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.process_group(0).current_dir("/").env_clear().env("LC_ALL", "C").env("TZ", "UTC");
        command.envs(INHERITED_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        if let Self::Borrowed { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// Makes `folder` this account's alone, as PostgreSQL demands. A copied or restored cluster often is not.
    pub(crate) fn take_over(self, folder: &Path) -> io::Result<()> {
        if let Self::Borrowed { uid, gid } = self
            && fs::metadata(folder)?.uid() != uid
        {
            // The folder itself goes last, so that an interrupted pass is repeated.
            for entry in WalkDir::new(folder.canonicalize()?).contents_first(true) {
                lchown(entry?.path(), Some(uid), Some(gid))?;
            }
        }
        fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))
    }
}
