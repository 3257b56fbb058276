//! Runs games: a cache of what is committed, and one step at a time for each game.

mod background;
mod computer;
mod creating;
mod feed;
mod history;
mod nodes;
mod outages;
mod packing;
mod slot;
mod stepping;
mod telling;
#[cfg(test)]
mod tests;
mod timers;
mod uploads;
mod warrant;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sandtable_api::{GameId, Input, ScenarioId, Seq, Time};
use sandtable_rules::{Game, Outcome, Rejection, Scenario, ScenarioError};
use tokio::runtime::Handle;
use tokio::sync::{Notify, broadcast};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub(crate) use self::creating::{Opening, is_claimed};
use self::nodes::Outbox;
use self::outages::Uptime;
pub(crate) use self::slot::{Finger, Head, Slot, Snapshot};
pub(crate) use self::stepping::{Taken, ensure_one_form};
pub(crate) use self::telling::Bookmark;
pub(crate) use self::uploads::is_upload;
pub(crate) use self::warrant::Warrant;
use crate::error::{Error, Result};
use crate::fair_queue::FairQueue;
use crate::limit::Quota;
use crate::monitoring::GAMES_LOADED;
use crate::secrets;
use crate::store::Store;
use crate::workers::{lock, off_thread};

const OWNERS_QUEUED: usize = 256;
const IDLE_LIFETIME: Duration = Duration::from_secs(120);
/// A game that has not stepped for this long gives up its state, even if sockets follow it.
const STATE_LIFETIME_MILLIS: i64 = 10_000;

pub(crate) struct Games {
    store: Store,
    /// Each with the time at which it was last asked for.
    slots: Mutex<HashMap<GameId, (Arc<Slot>, Instant)>>,
    /// By [`frozen_hash`].
    scenarios: Mutex<HashMap<Vec<u8>, Scenario>>,
    /// Rung when a step sets a timer.
    alarm: Notify,
    /// The API key of each game that takes a step, for those who wait on its feed.
    owners_stepped: broadcast::Sender<Uuid>,
    uptime: tokio::sync::Mutex<Uptime>,
    outbox: Outbox,
    pub(crate) quota: Quota,
    thinkers: FairQueue,
    /// For uploads, whose maps may be slow to index.
    readers: FairQueue,
    runtime: Handle,
    tasks: TaskTracker,
    /// [`Game::step`], unless a test wants rules that misbehave.
    play: fn(&Game, &Input, Time) -> Result<Outcome, Rejection>,
}

impl Games {
    pub(crate) fn new(store: Store, quota: Quota, tasks: TaskTracker) -> Self {
        Self {
            store,
            slots: Mutex::default(),
            scenarios: Mutex::default(),
            alarm: Notify::new(),
            owners_stepped: broadcast::Sender::new(OWNERS_QUEUED),
            uptime: Default::default(),
            outbox: Outbox::new(),
            quota,
            thinkers: FairQueue::new(32),
            readers: FairQueue::new(8),
            runtime: Handle::current(),
            tasks,
            play: Game::step,
        }
    }

    pub(crate) async fn slot(&self, id: GameId) -> Result<Arc<Slot>> {
        if let Some((slot, used)) = lock(&self.slots).get_mut(&id) {
            *used = Instant::now();
            return Ok(Arc::clone(slot));
        }
        let row = self.store.game(id).await?.ok_or_else(Error::unknown_game)?;
        let scenario = self.scenario(&row.scenario).await?;
        Ok(self.admit(Slot::new(row, scenario)))
    }

    /// Keeps any slot that the game has already, since its steps queue there.
    fn admit(&self, slot: Slot) -> Arc<Slot> {
        Arc::clone(&lock(&self.slots).entry(slot.row.id).or_insert_with(|| (Arc::new(slot), Instant::now())).0)
    }

    async fn scenario(&self, hash: &[u8]) -> Result<Scenario> {
        if let Some(scenario) = lock(&self.scenarios).get(hash) {
            return Ok(scenario.clone());
        }
        let (id, toml) = self.store.scenario(hash).await?;
        self.read_scenario(hash, id, toml).await
    }

    async fn read_scenario(&self, hash: &[u8], id: ScenarioId, toml: String) -> Result<Scenario> {
        let takes_turns = is_upload(id.as_str());
        let read = move || match Scenario::parse(id, &toml) {
            Err(ScenarioError::NewerFormat(_) | ScenarioError::UnknownRuleset(_)) => Err(Error::newer_format()),
            parsed => parsed.map_err(Error::internal),
        };
        let scenario = if takes_turns { self.readers.run(hash, read).await } else { off_thread(read).await };
        let scenario = scenario.map_err(Error::into_damage)?;
        Ok(lock(&self.scenarios).entry(hash.into()).or_insert(scenario).clone())
    }

    /// The game as it stands. It always asks the database, since another node may be ahead.
    pub(crate) async fn latest(&self, slot: &Slot) -> Result<Arc<Snapshot>> {
        let Some((head, bytes)) = self.store.head(slot.row.id).await? else {
            slot.announce(Head::Deleted);
            return Err(Error::unknown_game());
        };
        slot.note_stored_bytes(bytes);
        slot.announce(Head::At(head));
        self.at(slot, head).await
    }

    /// The game after a step that is known to have been committed.
    pub(crate) async fn at(&self, slot: &Slot, seq: Seq) -> Result<Arc<Snapshot>> {
        if let Some(snapshot) = slot.recall(seq) {
            return Ok(snapshot);
        }
        let _loading = slot.loading.lock().await;
        if let Some(snapshot) = slot.recall(seq) {
            return Ok(snapshot);
        }
        let chain = self.store.step_with_state(slot.row.id, seq).await?;
        let scenario = slot.scenario.clone();
        let snapshot = slot.lane.run(move || packing::unpack_snapshot(&scenario, &chain)).await;
        Ok(slot.remember(snapshot.map_err(Error::into_damage)?))
    }

    pub(crate) async fn delete(&self, slot: &Slot) -> Result<()> {
        self.store.delete_games(&[slot.row.id]).await?;
        self.announce(slot, Head::Deleted);
        lock(&self.slots).remove(&slot.row.id);
        tracing::info!(game = %slot.row.id, "deleted");
        Ok(())
    }

    pub(crate) fn forget_idle(&self) {
        self.forget_unused_for(IDLE_LIFETIME);
        let slots: Vec<_> = lock(&self.slots).values().map(|(slot, _)| Arc::clone(slot)).collect();
        let in_use: HashSet<&Vec<u8>> = slots.iter().map(|slot| &slot.row.scenario).collect();
        lock(&self.scenarios).retain(|hash, _| in_use.contains(hash));
        metrics::gauge!(GAMES_LOADED).set(slots.len() as f64);
        let time = self.store.now().plus_millis(-STATE_LIFETIME_MILLIS);
        slots.iter().for_each(|slot| slot.shed_if_older(time));
    }

    fn forget_unused_for(&self, time: Duration) {
        lock(&self.slots).retain(|_, (slot, used)| Arc::strong_count(slot) > 1 || used.elapsed() < time);
    }
}

/// What a scenario's frozen copy is stored under.
fn frozen_hash(id: &ScenarioId, toml: &str) -> Vec<u8> {
    secrets::derive(b"scenario", &[id.as_str().as_bytes(), toml.as_bytes()]).into()
}
