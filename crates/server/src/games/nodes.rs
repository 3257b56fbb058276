//! News between nodes: heads that have moved, and fingers. It is only a hint, so heads are polled as well.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use sandtable_api::GameId;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tokio::time::sleep;
use uuid::Uuid;

use super::{Finger, Games, Head, Slot};
use crate::error::{Error, Result};
use crate::workers::{lock, unless_stuck};

/// The news of a busy node is gathered for this long.
const GATHERING_TIME: Duration = Duration::from_millis(20);
const HEAD_POLL_INTERVAL: Duration = Duration::from_secs(1);
const RELISTEN_PAUSE: Duration = Duration::from_millis(250);
/// So many of the longest item fit in one notification.
const ITEMS_IN_A_MESSAGE: usize = 20;
/// More news than this is dropped while the database is not taking it.
const MOST_ITEMS_QUEUED: usize = 10_000;

#[derive(Serialize, Deserialize)]
enum Item {
    Head(GameId, Head),
    Finger(GameId, Finger),
}

/// What this node has yet to tell the others.
pub(super) struct Outbox {
    /// Begins each message, so that the node can pass over its own.
    signature: String,
    items: Mutex<Vec<Item>>,
    filled: Notify,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self { signature: Uuid::new_v4().to_string(), items: Mutex::default(), filled: Notify::new() }
    }

    fn push(&self, item: Item) {
        let mut items = lock(&self.items);
        if items.len() < MOST_ITEMS_QUEUED {
            items.push(item);
            self.filled.notify_one();
        }
    }

    fn take_messages(&self) -> Result<Vec<String>> {
        let items = std::mem::take(&mut *lock(&self.items));
        let message = |items| serde_json::to_string(items).map(|json| format!("{} {json}", self.signature));
        items.chunks(ITEMS_IN_A_MESSAGE).map(message).collect::<Result<_, _>>().map_err(Error::internal)
    }
}

impl Games {
    /// Tells the game's sockets on every node.
    pub(super) fn announce(&self, slot: &Slot, head: Head) {
        slot.announce(head);
        self.outbox.push(Item::Head(slot.row.id, head));
    }

    /// Shows it to the game's sockets on every node.
    pub(crate) fn point(&self, slot: &Slot, finger: Finger) {
        // It fails only when no socket follows the game.
        let _ = slot.fingers.send(Arc::new(finger.clone()));
        self.outbox.push(Item::Finger(slot.row.id, finger));
    }

    /// Failures are logged where they arise, and polling makes up for them.
    pub(crate) async fn follow_other_nodes(self: Arc<Self>) {
        let telling = async {
            loop {
                self.outbox.filled.notified().await;
                let _ = unless_stuck(self.send_news()).await;
                sleep(GATHERING_TIME).await;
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
                let _ = unless_stuck(self.poll_heads()).await;
            }
        };
        tokio::join!(telling, listening, polling);
    }

    async fn send_news(&self) -> Result<()> {
        let messages = self.outbox.take_messages()?;
        if messages.is_empty() { Ok(()) } else { self.store.notify(&messages).await }
    }

    async fn listen(&self) -> Result<()> {
        let mut listener = self.store.listen().await?;
        unless_stuck(self.poll_heads()).await?;
        loop {
            let message = listener.next().await?;
            let others = message.split_once(' ').filter(|(signature, _)| *signature != self.outbox.signature);
            // A later release may send what this one cannot read.
            let items = others.and_then(|(_, json)| serde_json::from_str::<Vec<Item>>(json).ok());
            items.into_iter().flatten().for_each(|item| self.hear(item));
        }
    }

    fn hear(&self, item: Item) {
        let (Item::Head(game, _) | Item::Finger(game, _)) = &item;
        let Some(slot) = lock(&self.slots).get(game).map(|(slot, _)| Arc::clone(slot)) else { return };
        match item {
            Item::Head(_, head) => slot.announce(head),
            Item::Finger(_, finger) => _ = slot.fingers.send(Arc::new(finger)),
        }
    }

    async fn poll_heads(&self) -> Result<()> {
        let followed: Vec<Arc<Slot>> =
            lock(&self.slots).values().map(|(slot, _)| slot).filter(|slot| slot.followers() > 0).cloned().collect();
        if followed.is_empty() {
            return Ok(());
        }
        let ids: Vec<GameId> = followed.iter().map(|slot| slot.row.id).collect();
        let heads = self.store.heads(&ids).await?;
        for slot in followed {
            slot.announce(heads.get(&slot.row.id).copied().map_or(Head::Deleted, Head::At));
        }
        Ok(())
    }
}
