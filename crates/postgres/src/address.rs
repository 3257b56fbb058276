//! How clients reach the socket in the cluster's folder, even when its path is too long to connect to.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use tempfile::TempDir;
use tokio::net::UnixStream;

use crate::Error;
use crate::home::{Home, OWNER_ONLY};

pub(crate) const SUPERUSER: &str = "sandtable";
/// No TCP port is opened: the number only names the socket.
pub(crate) const PORT: u16 = 5432;
/// The limit on macOS and the BSDs. Linux allows 107.
const MAX_SOCKET_PATH_BYTES: usize = 103;
const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Debug)]
pub(crate) struct Address {
    socket: PathBuf,
    url: String,
    _shortcut: Option<TempDir>,
}

impl Address {
    pub(crate) fn of(home: &Home) -> Result<Self, Error> {
        let cluster = home.cluster();
        if is_connectable(&cluster) {
            return Ok(Self::through(&cluster, None));
        }
        Self::by_shortcut(&cluster, &env::temp_dir())
            .or_else(|_| Self::by_shortcut(&cluster, Path::new("/tmp")))
            .map_err(|cause| Error::SocketPath { cause })
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    pub(crate) async fn answers(&self) -> bool {
        UnixStream::connect(&self.socket).await.is_ok()
    }

    /// Goes by way of a symbolic link in a private folder under `parent`.
    fn by_shortcut(cluster: &Path, parent: &Path) -> io::Result<Self> {
        let private = fs::Permissions::from_mode(OWNER_ONLY);
        let shortcut = tempfile::Builder::new().prefix("sandtable-").permissions(private).tempdir_in(parent)?;
        let link = shortcut.path().join("db");
        if !is_connectable(&link) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        symlink(cluster, &link)?;
        Ok(Self::through(&link, Some(shortcut)))
    }

    /// The URL spells out the port and `sslmode`, which clients would otherwise take from the environment.
    fn through(folder: &Path, shortcut: Option<TempDir>) -> Self {
        let host = percent_encode(folder.as_os_str().as_bytes(), ESCAPED_IN_URL);
        let url = format!("postgres://{SUPERUSER}@localhost:{PORT}/postgres?host={host}&sslmode=disable");
        Self { socket: socket_in(folder), url, _shortcut: shortcut }
    }
}

pub(crate) fn socket_in(folder: &Path) -> PathBuf {
    folder.join(format!(".s.PGSQL.{PORT}"))
}

/// sqlx needs UTF-8, and libpq reads a comma as the start of another host.
fn is_connectable(folder: &Path) -> bool {
    socket_in(folder).to_str().is_some_and(|path| path.len() <= MAX_SOCKET_PATH_BYTES && !path.contains(','))
}
