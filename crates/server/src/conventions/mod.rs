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

pub(crate) use self::changing::{Authority, Deed};
pub(crate) use self::overview::Overview;
pub(crate) use self::view_patch::view_patch;
use crate::error::{Code, Error, Result};
use crate::games::{Games, is_upload};
use crate::secrets::{self, Mint};
use crate::store::{ConventionRow, Credential, Store};
use crate::workers::lock;

const IDLE_LIFETIME: Duration = Duration::from_secs(600);

pub(crate) struct Conventions {
    store: Store,
    games: Arc<Games>,
    /// Each with the time at which it was last asked for.
    halls: Mutex<HashMap<ConventionId, (Arc<Hall>, Instant)>>,
    tasks: TaskTracker,
}

/// What one node holds of one convention.
pub(crate) struct Hall {
    pub(crate) row: ConventionRow,
    /// Held for the whole of a change, and its steps at the tables, so that a resume never overtakes a pause.
    turn: tokio::sync::Mutex<()>,
    /// With the time at which reading it began. Held while it is brought up to date, so that a crowd does that once.
    overview: tokio::sync::Mutex<Option<(Arc<Overview>, tokio::time::Instant)>>,
}

impl Conventions {
    pub(crate) fn new(store: Store, games: Arc<Games>, tasks: TaskTracker) -> Self {
        Self { store, games, halls: Mutex::default(), tasks }
    }

    pub(crate) async fn hall(&self, id: ConventionId) -> Result<Arc<Hall>> {
        if let Some((hall, used)) = lock(&self.halls).get_mut(&id) {
            *used = Instant::now();
            return Ok(Arc::clone(hall));
        }
        let row = self.store.convention(id).await?.ok_or_else(Error::unknown_convention)?;
        let hall = Hall { row, turn: Default::default(), overview: Default::default() };
        Ok(Arc::clone(&lock(&self.halls).entry(id).or_insert((Arc::new(hall), Instant::now())).0))
    }

    /// The player whose invite it is.
    pub(crate) async fn invited(&self, hall: &Hall, invite: &str) -> Result<PlayerId> {
        match self.store.credential(&secrets::hash(invite)).await? {
            Some(Credential::PlayerInvite(id, player)) if id == hall.row.id => Ok(player),
            _ => Err(Error::new(
                Code::BadInvite,
                "This is no invite to this convention, or it has been replaced. Ask the organiser for a new one.",
            )),
        }
    }

    /// The token that an invite gives. One that 0.1.0 issued was made with no salt.
    pub(crate) async fn player_token(&self, hall: &Hall, invite: &str) -> Result<String> {
        let unsalted = Mint::player_token(invite, &[]);
        let is_unsalted = self.store.credential(&secrets::hash(&unsalted)).await?.is_some();
        Ok(if is_unsalted { unsalted } else { Mint::player_token(invite, &hall.row.token_salt) })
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

    pub(crate) async fn delete(&self, hall: &Hall) -> Result<()> {
        self.store.delete_convention(hall.row.id).await?;
        lock(&self.halls).remove(&hall.row.id);
        tracing::info!(convention = %hall.row.id, "deleted");
        Ok(())
    }

    pub(crate) fn forget_idle(&self) {
        lock(&self.halls).retain(|_, (hall, used)| Arc::strong_count(hall) > 1 || used.elapsed() < IDLE_LIFETIME);
    }
}
