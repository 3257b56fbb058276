//! Exclusive file locks. The kernel releases them however their holders end, so none is ever stale.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use tokio::time::{Instant, sleep};

/// How often to look again at something that another process is doing.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Held until dropped.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Creates `path` if need be and locks it. `None` if someone else holds it for longer than `max_wait`.
    pub(crate) async fn acquire(path: &Path, max_wait: Duration) -> io::Result<Option<Self>> {
        let file = File::options().create(true).append(true).open(path)?;
        Ok(wait_for(&file, max_wait).await?.then_some(Self { _file: file }))
    }
}

/// Locks an open file or directory. False if someone else holds it for longer than `max_wait`.
pub(crate) async fn wait_for(file: &File, max_wait: Duration) -> io::Result<bool> {
    let began = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(cause)) => return Err(cause),
            Err(TryLockError::WouldBlock) if began.elapsed() >= max_wait => return Ok(false),
            Err(TryLockError::WouldBlock) => sleep(POLL_INTERVAL).await,
        }
    }
}
