//! Runs games: a cache of what is committed, and one step at a time for each game.

mod authorization;
mod background;
mod computer;
mod creating;
mod feed;
mod frames;
mod history;
mod loaded_game;
mod nodes;
mod outages;
mod packing;
mod stepping;
#[cfg(test)]
mod tests;
mod timers;
mod uploads;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sandtable_api::{GameId, Input, ScenarioId, Seq, Time};
use sandtable_rules::{Catalogue, Game, Outcome, Rejection, Scenario, ScenarioError};
use tokio::runtime::Handle;
use tokio::sync::{Notify, broadcast};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub(crate) use self::authorization::Authorization;
pub(crate) use self::creating::{PreparedGame, is_claimed};
pub(crate) use self::frames::FrameCursor;
pub(crate) use self::loaded_game::{Head, LoadedGame, PointerEvent, Snapshot};
use self::nodes::Outbox;
use self::outages::Uptime;
pub(crate) use self::stepping::{CommittedStep, ensure_one_form};
pub(crate) use self::uploads::is_upload;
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
    pub(crate) catalogue: Catalogue,
    store: Store,
    /// The loaded games, each with the time of its last use.
    cache: Mutex<HashMap<GameId, (Arc<LoadedGame>, Instant)>>,
    /// By [`frozen_hash`].
    scenarios: Mutex<HashMap<Vec<u8>, Scenario>>,
    /// Notified when a step sets a timer.
    timer_set: Notify,
    /// The API key of each game that takes a step, for those who wait on its feed.
    owners_stepped: broadcast::Sender<Uuid>,
    uptime: tokio::sync::Mutex<Uptime>,
    outbox: Outbox,
    pub(crate) quota: Quota,
    computer_queue: FairQueue,
    /// For uploads, whose maps may be slow to index.
    parse_queue: FairQueue,
    runtime: Handle,
    tasks: TaskTracker,
    /// [`Game::step`], unless a test wants rules that misbehave.
    play: fn(&Game, &Input, Time) -> Result<Outcome, Rejection>,
}

impl Games {
    pub(crate) fn new(catalogue: Catalogue, store: Store, quota: Quota, tasks: TaskTracker) -> Self {
        Self {
            catalogue,
            store,
            cache: Mutex::default(),
            scenarios: Mutex::default(),
            timer_set: Notify::new(),
            owners_stepped: broadcast::Sender::new(OWNERS_QUEUED),
            uptime: Default::default(),
            outbox: Outbox::new(),
            quota,
            computer_queue: FairQueue::new(32),
            parse_queue: FairQueue::new(8),
            runtime: Handle::current(),
            tasks,
            play: Game::step,
        }
    }

    pub(crate) async fn load(&self, id: GameId) -> Result<Arc<LoadedGame>> {
        if let Some((loaded, used)) = lock(&self.cache).get_mut(&id) {
            *used = Instant::now();
            return Ok(Arc::clone(loaded));
        }
        let row = self.store.game(id).await?.ok_or_else(Error::unknown_game)?;
        let scenario = self.scenario(&row.scenario).await?;
        Ok(self.admit(LoadedGame::new(row, scenario)))
    }

    /// Adds a game to the cache. An existing entry wins, because the game's steps queue on its lock.
    fn admit(&self, loaded: LoadedGame) -> Arc<LoadedGame> {
        Arc::clone(&lock(&self.cache).entry(loaded.row.id).or_insert_with(|| (Arc::new(loaded), Instant::now())).0)
    }

    async fn scenario(&self, hash: &[u8]) -> Result<Scenario> {
        if let Some(scenario) = lock(&self.scenarios).get(hash) {
            return Ok(scenario.clone());
        }
        let (id, toml) = self.store.scenario(hash).await?;
        self.read_scenario(hash, id, toml).await
    }

    async fn read_scenario(&self, hash: &[u8], id: ScenarioId, toml: String) -> Result<Scenario> {
        let (catalogue, takes_turns) = (self.catalogue, is_upload(id.as_str()));
        let read = move || match catalogue.load(id, &toml) {
            Err(ScenarioError::NewerFormat(_) | ScenarioError::UnknownRuleset { .. }) => Err(Error::newer_format()),
            parsed => parsed.map_err(Error::internal),
        };
        let scenario = if takes_turns { self.parse_queue.run(hash, read).await } else { off_thread(read).await };
        let scenario = scenario.map_err(Error::into_damage)?;
        Ok(lock(&self.scenarios).entry(hash.into()).or_insert(scenario).clone())
    }

    /// The game as it stands. It always asks the database, since another node may be ahead.
    pub(crate) async fn latest(&self, loaded: &LoadedGame) -> Result<Arc<Snapshot>> {
        let Some((head, bytes)) = self.store.head(loaded.row.id).await? else {
            loaded.announce(Head::Deleted);
            return Err(Error::unknown_game());
        };
        loaded.note_stored_bytes(bytes);
        loaded.announce(Head::At(head));
        self.at(loaded, head).await
    }

    /// The game after a step that is known to have been committed.
    pub(crate) async fn at(&self, loaded: &LoadedGame, seq: Seq) -> Result<Arc<Snapshot>> {
        if let Some(snapshot) = loaded.cached_step(seq) {
            return Ok(snapshot);
        }
        let _loading = loaded.loading.lock().await;
        if let Some(snapshot) = loaded.cached_step(seq) {
            return Ok(snapshot);
        }
        let chain = self.store.step_with_state(loaded.row.id, seq).await?;
        let scenario = loaded.scenario.clone();
        let snapshot = loaded.pool.run(move || packing::unpack_snapshot(&scenario, &chain)).await;
        Ok(loaded.cache_step(snapshot.map_err(Error::into_damage)?))
    }

    pub(crate) async fn delete(&self, loaded: &LoadedGame) -> Result<()> {
        self.store.delete_games(&[loaded.row.id]).await?;
        self.announce(loaded, Head::Deleted);
        lock(&self.cache).remove(&loaded.row.id);
        tracing::info!(game = %loaded.row.id, "deleted");
        Ok(())
    }

    pub(crate) fn evict_idle(&self) {
        self.evict_unused_for(IDLE_LIFETIME);
        let cached: Vec<_> = lock(&self.cache).values().map(|(loaded, _)| Arc::clone(loaded)).collect();
        let in_use: HashSet<&Vec<u8>> = cached.iter().map(|loaded| &loaded.row.scenario).collect();
        lock(&self.scenarios).retain(|hash, _| in_use.contains(hash));
        metrics::gauge!(GAMES_LOADED).set(cached.len() as f64);
        let time = self.store.now().plus_millis(-STATE_LIFETIME_MILLIS);
        cached.iter().for_each(|loaded| loaded.evict_if_older(time));
    }

    fn evict_unused_for(&self, time: Duration) {
        lock(&self.cache).retain(|_, (loaded, used)| Arc::strong_count(loaded) > 1 || used.elapsed() < time);
    }
}

/// What a scenario's frozen copy is stored under.
fn frozen_hash(id: &ScenarioId, toml: &str) -> Vec<u8> {
    secrets::derive(b"scenario", &[id.as_str().as_bytes(), toml.as_bytes()]).into()
}
