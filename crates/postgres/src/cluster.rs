//! Recognises an existing cluster, or creates one so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::ErrorKind;

use crate::Error;
use crate::account::Account;
use crate::address::SUPERUSER;
use crate::binaries::{Binaries, Major};
use crate::home::Home;
use crate::process::{Job, Process};

/// The version of the existing cluster. `None` only if there is nothing at all to lose by creating one.
pub(crate) fn version(home: &Home) -> Result<Option<Major>, Error> {
    let cluster = home.cluster();
    match fs::read_dir(&cluster).map(Iterator::count) {
        Ok(0) => return Ok(None),
        Ok(_) => {}
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(Error::at(&cluster)(cause)),
    }
    let file = cluster.join("PG_VERSION");
    let version = match fs::read(&file) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).trim().parse().ok(),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(Error::at(&file)(cause)),
    };
    version.map(|major| Some(Major(major))).ok_or(Error::NotADatabase { path: cluster })
}

pub(crate) async fn create(home: &Home, binaries: &Binaries, account: Account) -> Result<(), Error> {
    let staging = home.staging()?;
    let path = staging.path();
    account.take_over(path).map_err(Error::at(path))?;
    let job = Job {
        program: binaries.initdb(),
        // Trust is safe because only this user can reach the socket.
        arguments: &["--username", SUPERUSER, "--auth-local=trust", "--auth-host=reject", "-E", "UTF8", "--locale=C"],
        folder: path,
        open_folder: File::open(path).map_err(Error::at(path))?,
        log: home.open_log()?,
    };
    if !Process::spawn(job, account)?.wait().await?.success() {
        return Err(home.failure("create the database", 0));
    }
    home.promote(staging)
}
