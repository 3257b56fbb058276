//! Notifications between nodes: new heads and pointer events. They can be lost, so heads are polled as well.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use sandtable_api::GameId;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tokio::time::sleep;
use uuid::Uuid;

use super::{Games, Head, LoadedGame, PointerEvent};
use crate::error::{Error, Result};
use crate::workers::{lock, with_work_timeout};

/// A busy node sends its notifications in batches, this far apart.
const BATCH_INTERVAL: Duration = Duration::from_millis(20);
const HEAD_POLL_INTERVAL: Duration = Duration::from_secs(1);
const RELISTEN_PAUSE: Duration = Duration::from_millis(250);
/// This many of the longest item fit in one `NOTIFY` payload.
const ITEMS_IN_A_MESSAGE: usize = 20;
/// Notifications beyond this are dropped while the database is not accepting them.
const MAX_ITEMS_QUEUED: usize = 10_000;

#[derive(Serialize, Deserialize)]
enum Notification {
    Head(GameId, Head),
    #[serde(rename = "Finger")]
    Pointer(GameId, PointerEvent),
}

/// The notifications that this node has yet to send.
pub(super) struct Outbox {
    /// Begins each message, so that the node can ignore its own.
    node_id: String,
    items: Mutex<Vec<Notification>>,
    filled: Notify,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self { node_id: Uuid::new_v4().to_string(), items: Mutex::default(), filled: Notify::new() }
    }

    fn push(&self, item: Notification) {
        let mut items = lock(&self.items);
        if items.len() < MAX_ITEMS_QUEUED {
            items.push(item);
            self.filled.notify_one();
        }
    }

    fn take_messages(&self) -> Result<Vec<String>> {
        let items = std::mem::take(&mut *lock(&self.items));
        let message = |items| serde_json::to_string(items).map(|json| format!("{} {json}", self.node_id));
        items.chunks(ITEMS_IN_A_MESSAGE).map(message).collect::<Result<_, _>>().map_err(Error::internal)
    }
}

impl Games {
    /// Tells the game's sockets on every node.
    pub(super) fn announce(&self, loaded: &LoadedGame, head: Head) {
        loaded.announce(head);
        self.outbox.push(Notification::Head(loaded.row.id, head));
    }

    /// Sends a pointer event to the game's sockets on every node.
    pub(crate) fn point(&self, loaded: &LoadedGame, pointer: PointerEvent) {
        // It fails only when no socket follows the game.
        let _ = loaded.pointers.send(Arc::new(pointer.clone()));
        self.outbox.push(Notification::Pointer(loaded.row.id, pointer));
    }

    /// Failures are logged where they arise, and polling makes up for them.
    pub(crate) async fn follow_other_nodes(self: Arc<Self>) {
        let sending = async {
            loop {
                self.outbox.filled.notified().await;
                let _ = with_work_timeout(self.send_notifications()).await;
                sleep(BATCH_INTERVAL).await;
            }
        };
        let listening = async {
            loop {
                let _ = self.listen().await;
                sleep(RELISTEN_PAUSE).await;
            }
        };
        let polling = async {
            loop {
                sleep(HEAD_POLL_INTERVAL).await;
                let _ = with_work_timeout(self.poll_heads()).await;
            }
        };
        tokio::join!(sending, listening, polling);
    }

    async fn send_notifications(&self) -> Result<()> {
        let messages = self.outbox.take_messages()?;
        if messages.is_empty() { Ok(()) } else { self.store.notify(&messages).await }
    }

    async fn listen(&self) -> Result<()> {
        let mut listener = self.store.listen().await?;
        with_work_timeout(self.poll_heads()).await?;
        loop {
            let message = listener.next().await?;
            let others = message.split_once(' ').filter(|(node_id, _)| *node_id != self.outbox.node_id);
            // A later release may send what this one cannot read.
            let items = others.and_then(|(_, json)| serde_json::from_str::<Vec<Notification>>(json).ok());
            items.into_iter().flatten().for_each(|item| self.apply(item));
        }
    }

    fn apply(&self, item: Notification) {
        let (Notification::Head(game, _) | Notification::Pointer(game, _)) = &item;
        let Some(loaded) = lock(&self.cache).get(game).map(|(loaded, _)| Arc::clone(loaded)) else { return };
        match item {
            Notification::Head(_, head) => loaded.announce(head),
            Notification::Pointer(_, pointer) => _ = loaded.pointers.send(Arc::new(pointer)),
        }
    }

    async fn poll_heads(&self) -> Result<()> {
        let followed: Vec<Arc<LoadedGame>> = lock(&self.cache)
            .values()
            .map(|(loaded, _)| loaded)
            .filter(|loaded| loaded.followers() > 0)
            .cloned()
            .collect();
        if followed.is_empty() {
            return Ok(());
        }
        let ids: Vec<GameId> = followed.iter().map(|loaded| loaded.row.id).collect();
        let heads = self.store.heads(&ids).await?;
        for loaded in followed {
            loaded.announce(heads.get(&loaded.row.id).copied().map_or(Head::Deleted, Head::At));
        }
        Ok(())
    }
}
