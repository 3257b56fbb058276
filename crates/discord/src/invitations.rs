//! Lets the command that starts a game learn what became of its invitation, which `channel_sync` posts.

use std::collections::HashMap;
use std::time::Duration;

use sandtable_chat::PostError;
use tokio::sync::{Mutex, oneshot};
use tokio::time::timeout;

use crate::error::Result;

/// Well within the 15 minutes for which an interaction can be answered.
const MAX_WAIT: Duration = Duration::from_mins(5);

pub(crate) enum InvitationStatus {
    Posted,
    /// The game has been deleted.
    Refused(PostError),
    /// It will be tried again.
    Delayed,
}

/// By each game's idempotency key, since the invitation may be posted before the game's id is known here.
#[derive(Default)]
pub(crate) struct Invitations(Mutex<HashMap<String, oneshot::Sender<InvitationStatus>>>);

impl Invitations {
    /// Runs `create`, and waits for the first attempt at its game's invitation.
    pub(crate) async fn after(&self, key: &str, create: impl Future<Output = Result<()>>) -> Result<InvitationStatus> {
        let (sender, receiver) = oneshot::channel();
        self.0.lock().await.insert(key.into(), sender);
        let outcome = async {
            create.await?;
            Ok(timeout(MAX_WAIT, receiver).await.ok().and_then(Result::ok).unwrap_or(InvitationStatus::Delayed))
        };
        let outcome = outcome.await;
        self.0.lock().await.remove(key);
        outcome
    }

    pub(crate) async fn report(&self, key: &str, invitation: InvitationStatus) {
        if let Some(sender) = self.0.lock().await.remove(key) {
            // It fails only if the command has stopped waiting.
            let _ = sender.send(invitation);
        }
    }
}
