//! What one game may store, and what all callers with no API key may store between them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use sandtable_api::{Input, You};
use uuid::Uuid;

use super::{Limit, Limits};
use crate::error::{Code, Error, Result};
use crate::store::Store;

const MEGABYTE: u64 = 1_000_000;
/// Before a refusal, the total is measured again if it is older than this, since something may have been deleted.
const RECENT: Duration = Duration::from_secs(1);

/// What storage is wanted for. The last quarter of a limit is kept for play, so that no flood of chat stops a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    /// Anything new, and what a player can repeat without end.
    Extra,
    /// What a host or an organiser can repeat without end. It may use the last of its own game's room, but not of
    /// the room that is shared.
    Hosting,
    Play,
    /// It happens once, so it is never refused.
    Ending,
}

impl Purpose {
    pub(crate) fn of(input: &Input) -> Self {
        match input {
            Input::Chat { from: You::Player { .. }, .. }
            | Input::SideChat { .. }
            | Input::Orders { ready: false, .. }
            | Input::Undo { .. } => Self::Extra,
            Input::Orders { .. }
            | Input::TimeUp
            | Input::Timeout { .. }
            | Input::Outage { .. }
            | Input::Advance { .. }
            | Input::Join { .. }
            | Input::Resume => Self::Play,
            Input::Concede { .. } | Input::CallTime | Input::Rule { ends: true, .. } => Self::Ending,
            _ => Self::Hosting,
        }
    }

    fn is_allowed(self, bytes: u64, megabytes: u32) -> bool {
        let limit = u64::from(megabytes) * MEGABYTE;
        match self {
            Self::Extra => bytes < limit / 4 * 3,
            Self::Hosting | Self::Play => bytes < limit,
            Self::Ending => true,
        }
    }

    fn refusal(self, limit: Limit, who: &str, megabytes: u32, remedy: &str) -> Error {
        let used = match self {
            Self::Extra => "three quarters of that is used. The rest is kept for orders that move play on",
            _ => "it is all used",
        };
        let detail = format!("{who} may store {megabytes} MB, and {used}. Ask whoever runs the server {remedy}.");
        limit.refuse(Error::new(Code::StorageFull, detail))
    }
}

pub(crate) struct Quota {
    store: Store,
    limits: Limits,
    /// As last measured, with what this node has stored since.
    keyless_bytes: AtomicU64,
    measured_at: tokio::sync::Mutex<Option<Instant>>,
    /// Whether a keyless caller has needed the total since the last [`Self::refresh`].
    was_needed: AtomicBool,
    /// False once a refresh has been skipped, so that the next keyless caller measures the total first.
    is_current: AtomicBool,
}

impl Quota {
    pub(crate) fn new(store: Store, limits: Limits) -> Self {
        let (keyless_bytes, measured_at, was_needed, is_current) = Default::default();
        Self { store, limits, keyless_bytes, measured_at, was_needed, is_current }
    }

    /// Takes in what other nodes have stored, and what has been deleted. Measuring scans every keyless game, so it is
    /// skipped while no keyless caller is storing anything.
    pub(crate) async fn refresh(&self) -> Result<()> {
        if self.was_needed.swap(false, Relaxed) {
            return self.measure().await;
        }
        self.is_current.store(false, Relaxed);
        Ok(())
    }

    async fn measure(&self) -> Result<()> {
        let mut measured_at = self.measured_at.lock().await;
        if measured_at.is_none_or(|time| time.elapsed() >= RECENT) {
            self.keyless_bytes.store(self.store.keyless_bytes().await?, Relaxed);
            *measured_at = Some(Instant::now());
        }
        self.is_current.store(true, Relaxed);
        Ok(())
    }

    /// Counts bytes that have just been stored for an API key, or for none.
    pub(crate) fn count(&self, owner: Option<Uuid>, bytes: u64) {
        if owner.is_none() {
            self.keyless_bytes.fetch_add(bytes, Relaxed);
        }
    }

    pub(crate) fn ensure_room_in_game(&self, bytes: u64, purpose: Purpose) -> Result<()> {
        let megabytes = self.limits.game_megabytes;
        let refusal = || purpose.refusal(Limit::GameStorage, "A game", megabytes, "for a higher --max-game-mb");
        purpose.is_allowed(bytes, megabytes).then_some(()).ok_or_else(refusal)
    }

    pub(crate) async fn has_keyless_room(&self, purpose: Purpose) -> Result<bool> {
        let fits = || purpose.is_allowed(self.keyless_bytes.load(Relaxed), self.limits.keyless_megabytes);
        self.was_needed.store(true, Relaxed);
        if !self.is_current.load(Relaxed) || !fits() {
            Box::pin(self.measure()).await?;
        }
        Ok(fits())
    }

    /// An API key has no limit on its total.
    pub(crate) async fn ensure_room(&self, owner: Option<Uuid>, purpose: Purpose) -> Result<()> {
        let purpose = if purpose == Purpose::Hosting { Purpose::Extra } else { purpose };
        if owner.is_some() || self.has_keyless_room(purpose).await? {
            return Ok(());
        }
        let remedy = "for an API key, to delete old games, or for a higher --max-keyless-mb";
        Err(purpose.refusal(
            Limit::KeylessStorage,
            "All callers with no API key",
            self.limits.keyless_megabytes,
            remedy,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Database;

    #[tokio::test]
    async fn the_keyless_total_is_measured_only_for_keyless_callers() {
        let database = Database::start().await;
        let quota = Quota::new(database.store.clone(), Limits { keyless_megabytes: 1, ..Limits::DEFAULT });
        let fill = "insert into uploads (id, summary, toml) values ('upload-0', '', repeat('#', 1000000))";
        database.execute(fill).await;

        quota.ensure_room(Some(Uuid::new_v4()), Purpose::Play).await.unwrap();
        quota.refresh().await.unwrap();
        assert!(quota.measured_at.lock().await.is_none());
        assert_eq!(quota.ensure_room(None, Purpose::Play).await.unwrap_err().code, Code::StorageFull);
        database.stop().await;
    }
}
