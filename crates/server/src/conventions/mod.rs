//! Runs conventions: an overview of each that is in use, and one change to it at a time.

mod changing;
mod creating;
mod overview;
mod view_patch;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sandtable_api::{ConventionId, PlayerId, ScenarioId};
use sandtable_rules::Scenario;
use tokio_util::task::TaskTracker;

pub(crate) use self::changing::{ChangeContext, Effect};
pub(crate) use self::overview::Overview;
pub(crate) use self::view_patch::view_patch;
use crate::error::{Code, Error, Result};
use crate::games::{Games, is_upload};
use crate::secrets::{self, SecretDeriver};
use crate::store::{ConventionRow, Credential, Store};
use crate::workers::lock;

const IDLE_LIFETIME: Duration = Duration::from_secs(600);

pub(crate) struct Conventions {
    store: Store,
    games: Arc<Games>,
    /// The loaded conventions, each with the time of its last use.
    cache: Mutex<HashMap<ConventionId, (Arc<LoadedConvention>, Instant)>>,
    tasks: TaskTracker,
}

/// A convention in one node's memory.
pub(crate) struct LoadedConvention {
    pub(crate) row: ConventionRow,
    /// Held for the whole of a change, and its steps at the tables, so that a resume never overtakes a pause.
    change_lock: tokio::sync::Mutex<()>,
    /// The cached overview, and when its read began. Locked during a refresh, so that concurrent readers share one.
    overview: tokio::sync::Mutex<Option<(Arc<Overview>, tokio::time::Instant)>>,
}

impl Conventions {
    pub(crate) fn new(store: Store, games: Arc<Games>, tasks: TaskTracker) -> Self {
        Self { store, games, cache: Mutex::default(), tasks }
    }

    pub(crate) async fn load(&self, id: ConventionId) -> Result<Arc<LoadedConvention>> {
        if let Some((loaded, used)) = lock(&self.cache).get_mut(&id) {
            *used = Instant::now();
            return Ok(Arc::clone(loaded));
        }
        let row = self.store.convention(id).await?.ok_or_else(Error::unknown_convention)?;
        let loaded = LoadedConvention { row, change_lock: Default::default(), overview: Default::default() };
        Ok(Arc::clone(&lock(&self.cache).entry(id).or_insert((Arc::new(loaded), Instant::now())).0))
    }

    /// The player whose invite it is.
    pub(crate) async fn invited(&self, loaded: &LoadedConvention, invite: &str) -> Result<PlayerId> {
        match self.store.credential(&secrets::hash(invite)).await? {
            Some(Credential::PlayerInvite(id, player)) if id == loaded.row.id => Ok(player),
            _ => Err(Error::new(
                Code::BadInvite,
                "This is no invite to this convention, or it has been replaced. Ask the organiser for a new one.",
            )),
        }
    }

    /// The token that an invite gives. One that 0.1.0 issued was made with no salt.
    pub(crate) async fn player_token(&self, loaded: &LoadedConvention, invite: &str) -> Result<String> {
        let unsalted = SecretDeriver::player_token(invite, &[]);
        let is_unsalted = self.store.credential(&secrets::hash(&unsalted)).await?.is_some();
        Ok(if is_unsalted { unsalted } else { SecretDeriver::player_token(invite, &loaded.row.token_salt) })
    }

    /// The scenario that a round names. The convention's own copy comes first, since an upload may have been deleted.
    pub(crate) async fn scenario(&self, convention: ConventionId, id: &ScenarioId) -> Result<Scenario> {
        if is_upload(id.as_str())
            && let Some(toml) = self.store.copied_scenario(convention, id).await?
        {
            return self.games.uploaded_scenario(id, toml).await;
        }
        self.games.chosen_scenario(id).await
    }

    pub(crate) async fn delete(&self, loaded: &LoadedConvention) -> Result<()> {
        self.store.delete_convention(loaded.row.id).await?;
        lock(&self.cache).remove(&loaded.row.id);
        tracing::info!(convention = %loaded.row.id, "deleted");
        Ok(())
    }

    pub(crate) fn evict_idle(&self) {
        lock(&self.cache).retain(|_, (loaded, used)| Arc::strong_count(loaded) > 1 || used.elapsed() < IDLE_LIFETIME);
    }
}
