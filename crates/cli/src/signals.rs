//! The signals that tell a command to stop.

use anyhow::{Context, Result};
use tokio::signal::unix::{SignalKind, signal};

/// Listens from this call on, so that no signal is missed before the future is first polled.
pub(crate) fn stop_signal() -> Result<impl Future<Output = ()>> {
    let listen_for = |kind| signal(kind).context("cannot listen for signals");
    let (mut interrupt, mut terminate) = (listen_for(SignalKind::interrupt())?, listen_for(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
