//! Work that no request asks for: timers and computer seats. Failures are logged where they arise.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use sandtable_api::{GameId, Time};

use super::Games;
use crate::error::{Code, Result};
use crate::limit::Purpose;
use crate::workers::with_work_timeout;

/// Timers that another node set are noticed within this time.
const MAX_SLEEP: Duration = Duration::from_secs(1);
/// Keeps a node from spinning on a due game that another has locked.
const MIN_SLEEP: Duration = Duration::from_millis(5);
/// How long a node has to step a game that it has claimed, before any other may.
const WAKE_LEASE: Duration = Duration::from_secs(5);
const CLAIMED_AT_ONCE: u16 = 64;

impl Games {
    pub(crate) async fn wake_due_games(self: Arc<Self>) {
        loop {
            let sleep = with_work_timeout(self.wake_those_due()).await.ok().flatten().unwrap_or(MAX_SLEEP);
            tokio::select! {
                () = tokio::time::sleep(sleep.clamp(MIN_SLEEP, MAX_SLEEP)) => {}
                () = self.timer_set.notified() => {}
            }
        }
    }

    /// Returns how long it is until the next is due.
    async fn wake_those_due(self: &Arc<Self>) -> Result<Option<Duration>> {
        let wait = self.store.next_due().await?;
        if wait == Some(Duration::ZERO) {
            for (game, now) in self.store.claim_due(CLAIMED_AT_ONCE, WAKE_LEASE).await? {
                self.tasks.spawn(Arc::clone(self).wake(game, now));
            }
        }
        Ok(wait)
    }

    async fn wake(self: Arc<Self>, game: GameId, now: Time) {
        if let Err(error) = self.do_what_is_due(game, now).await
            && error.code.status() != StatusCode::CONFLICT
            && error.code != Code::UnknownGame
        {
            tracing::warn!(%game, code = error.code.name(), "a timer failed, and will be tried again");
        }
    }

    /// A step taken since the claim may have left nothing due, or may cause a conflict. In both cases that step has
    /// set the game's next `wake_at`.
    async fn do_what_is_due(self: &Arc<Self>, game: GameId, claimed_at: Time) -> Result<()> {
        let loaded = self.load(game).await?;
        let _guard = loaded.wake_lock.lock().await;
        let woken = self.refund_downtime(&loaded).await?;
        // Checked first, or the computer would keep working out orders that cannot be stored.
        self.ensure_room(&loaded, &woken, Purpose::Play).await?;
        let played = self.play_computer_seats(&loaded, Arc::clone(&woken), claimed_at).await;
        let timed = self.fire_timer(&loaded, claimed_at.max(self.store.now())).await;
        played.and(timed)?;
        self.store.wake_again(game, woken.game.seq(), woken.wake_at()).await
    }
}
