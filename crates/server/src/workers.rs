//! Slow work, kept off the async threads and within a share of the machine.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tracing::Span;

use crate::error::{Error, Result};

/// Runs rules or compression where they hold up no other game. A panic fails only the caller.
pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let span = Span::current();
    tokio::task::spawn_blocking(move || span.in_scope(work)).await.map_err(Error::internal)?
}

/// A queue for one kind of costly work, such as thinking or drawing. It leaves a core for the steps of games.
pub(crate) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(crate) fn new() -> Self {
        let spare_cores = std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self(Arc::new(Semaphore::new(spare_cores.max(1))))
    }

    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        // The work keeps its place even if the client hangs up, since it cannot be stopped.
        let place = Arc::clone(&self.0).acquire_owned().await.map_err(Error::internal)?;
        off_thread(move || {
            let _place = place;
            work()
        })
        .await
    }
}
