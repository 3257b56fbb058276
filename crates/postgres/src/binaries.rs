//! Chooses the PostgreSQL installation to run.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Error;
use crate::account::Account;

/// A major version, such as 15. A cluster works only with the one that created it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Major(pub(crate) u32);

const MIN_VERSION: Major = Major(14);

/// Where packages keep versions side by side: a parent, and how the names of its folders begin.
const VERSIONED_FOLDERS: [(&str, &str); 6] = [
    ("/usr/lib/postgresql", ""),                      // Debian and Ubuntu
    ("/usr", "pgsql-"),                               // Red Hat and Fedora, from the PostgreSQL project
    ("/usr/libexec", "postgresql"),                   // Alpine
    ("/opt/homebrew/opt", "postgresql"),              // Homebrew on Apple silicon
    ("/usr/local/opt", "postgresql"),                 // Homebrew on Intel
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"), // Homebrew on Linux
];
/// Red Hat's own package, and a build from source.
const UNVERSIONED_FOLDERS: [&str; 2] = ["/usr/bin", "/usr/local/pgsql/bin"];

#[derive(Debug)]
pub(crate) struct Binaries {
    folder: PathBuf,
}

impl Binaries {
    /// `wanted` is the version of the cluster, if there is one yet.
    pub(crate) async fn choose(wanted: Option<Major>, ignore_system: bool, account: Account) -> Result<Self, Error> {
        if !ignore_system && let Some(found) = Self::first_in(system_folders(), wanted, account).await {
            return Ok(found);
        }
        let system = if ignore_system {
            "--ignore-system-postgres rules out the system's"
        } else {
            "none was found on this system"
        };
        Self::downloaded(wanted, account).await.map_err(|problem| Error::NoBinaries {
            wanted: match wanted {
                Some(Major(version)) => format!("{version} (the version that made this data directory)"),
                None => format!("{} or later", MIN_VERSION.0),
            },
            reason: format!("{system}, and {problem}"),
        })
    }

    pub(crate) fn postgres(&self) -> PathBuf {
        self.folder.join("postgres")
    }

    pub(crate) fn initdb(&self) -> PathBuf {
        self.folder.join("initdb")
    }

    pub(crate) async fn first_in(folders: Vec<PathBuf>, wanted: Option<Major>, account: Account) -> Option<Self> {
        for candidate in folders.iter().filter_map(|folder| Self::in_folder(folder)) {
            let Some(version) = candidate.version(account).await else { continue };
            if version >= MIN_VERSION && wanted.is_none_or(|wanted| wanted == version) {
                return Some(candidate);
            }
        }
        None
    }

    #[cfg(feature = "download")]
    async fn downloaded(wanted: Option<Major>, account: Account) -> Result<Self, String> {
        let folder = crate::download::binaries(wanted, account).await.map_err(|problem| problem.to_string())?;
        let downloaded = Self { folder };
        match downloaded.version(account).await {
            Some(_) => Ok(downloaded),
            None => Err(format!("the one downloaded to {:?} does not run here", downloaded.folder)),
        }
    }

    #[cfg(not(feature = "download"))]
    async fn downloaded(_wanted: Option<Major>, _account: Account) -> Result<Self, String> {
        Err("this build cannot download one".to_owned())
    }

    /// Follows a link to `postgres`, since `initdb` is beside the real file.
    fn in_folder(folder: &Path) -> Option<Self> {
        let found = Self { folder: folder.join("postgres").canonicalize().ok()?.parent()?.to_owned() };
        found.initdb().is_file().then_some(found)
    }

    /// Asks as `account`, which also rules out an installation that it cannot reach or run.
    async fn version(&self, account: Account) -> Option<Major> {
        let output = account.command(self.postgres()).arg("--version").output().await.ok()?;
        output.status.success().then(|| first_number(&String::from_utf8_lossy(&output.stdout)))?
    }
}

/// `PATH` first, then the usual places, newest first.
fn system_folders() -> Vec<PathBuf> {
    let mut versioned = Vec::new();
    for (parent, prefix) in VERSIONED_FOLDERS {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if let Some(suffix) = entry.file_name().to_string_lossy().strip_prefix(prefix) {
                versioned.push((Reverse(first_number(suffix)), entry.path().join("bin")));
            }
        }
    }
    versioned.sort();
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter(|folder| folder.is_absolute())
        .chain(versioned.into_iter().map(|(_, folder)| folder))
        .chain(UNVERSIONED_FOLDERS.map(PathBuf::from))
        .collect()
}

fn first_number(text: &str) -> Option<Major> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok().map(Major)
}
