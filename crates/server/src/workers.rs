//! Slow work, kept off the async threads and within a share of the machine, and work that must be finished.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sandtable_api::GameId;
use tokio::runtime::{Builder, Runtime};
use tokio_util::task::TaskTracker;
use tracing::{Instrument, Span};

use crate::error::{Error, Result};
use crate::fair_queue::FairQueue;
use crate::monitoring::QUEUE_LENGTH;

/// Work that takes this long is stuck, most likely on a connection that has gone silent.
const WORK_TIMEOUT: Duration = Duration::from_secs(20);

static WAITING: AtomicUsize = AtomicUsize::new(0);

/// Runs work to its end, even if the client that asked for it hangs up.
pub(crate) async fn detached<T: Send + 'static>(
    tasks: &TaskTracker,
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    tasks.spawn(with_work_timeout(work).in_current_span()).await.map_err(Error::internal)?
}

/// Abandons stuck work, so that it cannot hold a game's step lock for ever. An abandoned commit is whole or absent.
pub(crate) async fn with_work_timeout<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(WORK_TIMEOUT, work).await.map_err(Error::timed_out)?
}

/// The maps behind these locks are whole between statements, so a panic elsewhere leaves them fit for use.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs rules or compression where they hold up no other game. A panic fails only the caller.
pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let span = Span::current();
    tokio::task::spawn_blocking(move || span.in_scope(work)).await.map_err(Error::internal)?
}

/// The threads that do the short work of steps. A few take it in order of arrival, since a thread for each would share
/// the cores among them all and make every step late.
#[derive(Clone, Copy)]
pub(crate) enum StepPool {
    BuiltIn,
    /// A step of a player's own scenario may be far slower, and must not hold up the other games.
    Uploaded(GameId),
}

impl StepPool {
    /// As [`off_thread`].
    pub(crate) async fn run<T: Send + 'static>(self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        static BUILT_IN: LazyLock<Runtime> = LazyLock::new(step_runtime);
        static UPLOADED: LazyLock<FairQueue> = LazyLock::new(|| FairQueue::new(32));
        let waiting = Waiting::begin();
        let working = move || {
            drop(waiting);
            work()
        };
        match self {
            Self::BuiltIn => BUILT_IN.spawn(async { working() }.in_current_span()).await.map_err(Error::internal)?,
            Self::Uploaded(game) => Box::pin(UPLOADED.run(game, working)).await,
        }
    }

    /// Two even on one core, so that a slow step leaves room for others.
    pub(crate) fn width() -> usize {
        cores().max(2)
    }
}

/// Counts a step for as long as it waits for a thread.
struct Waiting;

impl Waiting {
    fn begin() -> Self {
        metrics::gauge!(QUEUE_LENGTH, "queue" => "steps").increment(1);
        WAITING.fetch_add(1, Relaxed);
        Self
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        metrics::gauge!(QUEUE_LENGTH, "queue" => "steps").decrement(1);
        WAITING.fetch_sub(1, Relaxed);
    }
}

fn step_runtime() -> Runtime {
    started(Builder::new_multi_thread().worker_threads(StepPool::width()).thread_name("steps"))
}

/// Whether work is waiting for the threads of a [`StepPool`].
pub(crate) fn has_backlog() -> bool {
    WAITING.load(Relaxed) > 0
}

/// Low-priority threads for the sockets of a large audience, so that spectators do not delay players.
pub(crate) static SPECTATOR_RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_multi_thread();
    // Elsewhere this would lower the whole process. A thread that cannot be lowered still works.
    #[cfg(target_os = "linux")]
    builder.on_thread_start(|| _ = rustix::process::nice(10));
    started(builder.worker_threads(spare_cores()).thread_name("spectators").enable_time())
});

fn started(builder: &mut Builder) -> Runtime {
    builder.build().expect("a runtime with no I/O needs nothing that can be refused")
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn spare_cores() -> usize {
    (cores() - 1).max(1)
}
