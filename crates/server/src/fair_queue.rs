//! Shares the cores fairly between games, for work whose cost their players choose: thinking, drawing, big scenarios.
//!
//! Each owner runs one job at a time, so owners take turns however much each asks for. One whose recent jobs were
//! costly waits for a slow permit. Any other starts with a quick permit, and releases that after a time slice.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};
use tokio::sync::Semaphore;
use tracing::Instrument;

use crate::error::{Error, Result};
use crate::workers::{StepPool, lock, off_thread, spare_cores};

/// Processor time. No job of a built-in scenario takes this long.
const COSTLY: Duration = Duration::from_millis(300);
const TIME_SLICE: Duration = Duration::from_millis(25);
/// How long an idle owner's cost is remembered.
const COST_LIFETIME: Duration = Duration::from_secs(300);

/// Held while the owner's job waits and runs. It guards what the owner's recent jobs have cost.
type OwnerLock = Arc<tokio::sync::Mutex<Duration>>;

pub(crate) struct FairQueue {
    quick: Arc<Semaphore>,
    /// For jobs that have outrun their time slice.
    overrunning: Arc<Semaphore>,
    /// For costly owners. There is one permit fewer than cores, which leaves a core for games' steps.
    slow: Arc<Semaphore>,
    /// By the hash of the owner, each with the time of its last job.
    owners: Mutex<HashMap<u64, (OwnerLock, Instant)>>,
}

impl FairQueue {
    /// A job cannot be stopped, so `max_overrunning` bounds the threads and memory that long ones can take.
    pub(crate) fn new(max_overrunning: usize) -> Self {
        let [quick, overrunning, slow] =
            [StepPool::width(), max_overrunning, spare_cores()].map(|permits| Arc::new(Semaphore::new(permits)));
        Self { quick, overrunning, slow, owners: Mutex::default() }
    }

    /// A job that has started keeps its permit even if the client disconnects.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        owner: impl Hash,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut cost = self.lock_of(owner).lock_owned().await;
        let is_slow = *cost >= COSTLY;
        let tier = if is_slow { &self.slow } else { &self.quick };
        let permit = Arc::clone(tier).acquire_owned().await.map_err(Error::internal)?;
        let job = off_thread(move || {
            let began = thread_time();
            let outcome = work();
            // The cost halves with each cheap job, so one cheap job between costly ones does not reset it.
            *cost = thread_time().saturating_sub(began).max(*cost / 2);
            outcome
        });
        let overrunning = Arc::clone(&self.overrunning);
        let supervised = async move {
            let overrun = async {
                tokio::time::sleep(TIME_SLICE).await;
                overrunning.acquire().await
            };
            let mut job = std::pin::pin!(job);
            tokio::select! {
                outcome = &mut job => outcome,
                _overrun_permit = overrun, if !is_slow => {
                    drop(permit);
                    job.await
                }
            }
        };
        tokio::spawn(supervised.in_current_span()).await.map_err(Error::internal)?
    }

    fn lock_of(&self, owner: impl Hash) -> OwnerLock {
        let mut owners = lock(&self.owners);
        if owners.len() == owners.capacity() {
            owners.retain(|_, (owner_lock, used)| Arc::strong_count(owner_lock) > 1 || used.elapsed() < COST_LIFETIME);
        }
        let key = owners.hasher().hash_one(owner);
        let (owner_lock, used) = owners.entry(key).or_insert_with(|| (OwnerLock::default(), Instant::now()));
        *used = Instant::now();
        Arc::clone(owner_lock)
    }
}

/// This thread's CPU time, which unlike wall time does not grow when the machine is busy.
fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use tokio::sync::RwLock;
    use tokio::task::JoinSet;

    use super::*;

    /// Jobs that last until the test lets them go.
    struct Hogs {
        queue: Arc<FairQueue>,
        gate: Arc<RwLock<()>>,
        started: Arc<Semaphore>,
        jobs: JoinSet<Result<()>>,
    }

    impl Hogs {
        fn new(max_overrunning: usize) -> Self {
            let (queue, started) = (Arc::new(FairQueue::new(max_overrunning)), Arc::new(Semaphore::new(0)));
            Self { queue, gate: Arc::default(), started, jobs: JoinSet::new() }
        }

        /// Queues a job for each owner, waits for `running` of them to start, and then runs an ordinary game's.
        async fn hold_up_no_other(mut self, owners: impl Iterator<Item = usize>, running: usize) {
            let shut = Arc::clone(&self.gate).write_owned().await;
            for owner in owners {
                let (queue, gate, started) = (self.queue.clone(), self.gate.clone(), self.started.clone());
                let hog = move || {
                    started.add_permits(1);
                    drop(gate.blocking_read());
                    Ok(())
                };
                self.jobs.spawn(async move { queue.run(owner, hog).await });
            }
            let others = async {
                self.started.acquire_many(running as u32).await.unwrap().forget();
                self.queue.run("an ordinary game", || Ok(())).await.unwrap();
            };
            tokio::time::timeout(Duration::from_secs(60), others).await.unwrap();
            assert_eq!(self.started.available_permits(), 0, "more jobs started than there are permits for");
            drop(shut);
            assert!(self.jobs.join_all().await.iter().all(Result::is_ok));
        }
    }

    #[tokio::test]
    async fn one_owner_with_many_jobs_takes_one_place() {
        Hogs::new(0).hold_up_no_other([7; 10].into_iter(), 1).await;
    }

    #[tokio::test]
    async fn twenty_new_owners_with_endless_jobs_release_their_quick_permits() {
        Hogs::new(20).hold_up_no_other(0..20, 20).await;
    }

    #[tokio::test]
    async fn owners_whose_jobs_were_costly_wait_for_each_other_and_leave_a_core() {
        let (hogs, owners) = (Hogs::new(0), 0..spare_cores() + 2);
        for owner in owners.clone() {
            let spin = || {
                let began = thread_time();
                while thread_time() - began < COSTLY {}
                Ok(())
            };
            hogs.queue.run(owner, spin).await.unwrap();
        }
        hogs.hold_up_no_other(owners, spare_cores()).await;
    }
}
