//! Lets the command that starts a game learn what became of its invitation, which the game's herald posts.

use std::collections::HashMap;
use std::time::Duration;

use sandtable_chat::Refusal;
use tokio::sync::{Mutex, oneshot};
use tokio::time::timeout;

use crate::error::Fault;

/// Well within the 15 minutes for which an interaction can be answered.
const MAX_WAIT: Duration = Duration::from_mins(5);

pub(crate) enum Invitation {
    Posted,
    /// The game has been deleted.
    Refused(Refusal),
    /// It will be tried again.
    Delayed,
}

/// By the idempotency key with which each game is created, since the herald may post before its id is known here.
#[derive(Default)]
pub(crate) struct Invitations(Mutex<HashMap<String, oneshot::Sender<Invitation>>>);

impl Invitations {
    /// Runs `create`, and waits for the first attempt at its game's invitation.
    pub(crate) async fn after(
        &self,
        key: &str,
        create: impl Future<Output = Result<(), Fault>>,
    ) -> Result<Invitation, Fault> {
        let (sender, receiver) = oneshot::channel();
        self.0.lock().await.insert(key.into(), sender);
        let outcome = async {
            create.await?;
            Ok(timeout(MAX_WAIT, receiver).await.ok().and_then(Result::ok).unwrap_or(Invitation::Delayed))
        };
        let outcome = outcome.await;
        self.0.lock().await.remove(key);
        outcome
    }

    pub(crate) async fn report(&self, key: &str, invitation: Invitation) {
        if let Some(sender) = self.0.lock().await.remove(key) {
            // It fails only if the command has stopped waiting.
            let _ = sender.send(invitation);
        }
    }
}
