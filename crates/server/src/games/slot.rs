//! What one node holds of one game: its last few committed steps, its queue, and the sockets that follow it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use sandtable_api::{Event, Input, Seq, SideId, Time, You};
use sandtable_rules::{Game, Reports, Scenario};
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, watch};

use super::packing::StoredState;
use super::{Bookmark, is_upload};
use crate::store::GameRow;
use crate::workers::{GALLERY, Lane, lock};

/// The last step, and enough before it for readers who are a little behind. Others read from the database.
const STEPS_REMEMBERED: usize = 3;
const FINGERS_QUEUED: usize = 16;

pub(crate) struct Slot {
    pub(crate) row: GameRow,
    pub(crate) scenario: Scenario,
    pub(crate) lane: Lane,
    pub(super) fingers: broadcast::Sender<Arc<Finger>>,
    /// Held for the whole of a step. It is fair, so steps are taken in the order in which they arrived.
    pub(super) turn: tokio::sync::Mutex<()>,
    /// Held while the game does what has fallen due, so that a second waking does not do it too.
    pub(super) awake: tokio::sync::Mutex<()>,
    /// Held while a step is read from the database, so that a crowd reads it once.
    pub(super) loading: tokio::sync::Mutex<()>,
    /// Held while frames are built for a step that is already committed, for the same reason.
    pub(super) drafting: tokio::sync::Mutex<()>,
    head: watch::Sender<Head>,
    /// As of the last step that this node has read or taken.
    stored_bytes: AtomicU64,
    relayed_head: OnceLock<watch::Receiver<Head>>,
    recent: Mutex<BTreeMap<Seq, Arc<Snapshot>>>,
    bookmarks: Mutex<Vec<Weak<Bookmark>>>,
}

/// The latest that this node has heard of a game. It only ever moves on, in this type's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Head {
    At(Seq),
    Deleted,
}

/// A `point` frame on its way to the game's sockets.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Finger {
    /// Absent when it is for everyone.
    pub(crate) only: Option<SideId>,
    pub(crate) frame: String,
}

impl Slot {
    pub(super) fn new(row: GameRow, scenario: Scenario) -> Self {
        Self {
            lane: if is_upload(scenario.id().as_str()) { Lane::Uploaded(row.id) } else { Lane::BuiltIn },
            row,
            scenario,
            fingers: broadcast::Sender::new(FINGERS_QUEUED),
            turn: Default::default(),
            awake: Default::default(),
            loading: Default::default(),
            drafting: Default::default(),
            head: watch::Sender::new(Head::At(Seq::FIRST)),
            stored_bytes: AtomicU64::new(0),
            relayed_head: OnceLock::new(),
            recent: Mutex::default(),
            bookmarks: Mutex::default(),
        }
    }

    pub(crate) fn follow(&self) -> watch::Receiver<Head> {
        self.head.subscribe()
    }

    /// As [`Self::follow`], but a step wakes one task, which wakes the crowd in the gallery's own time.
    pub(crate) fn follow_from_gallery(&self) -> watch::Receiver<Head> {
        let start_relay = || {
            let mut head = self.follow();
            let (relay, relayed) = watch::channel(*head.borrow());
            GALLERY.spawn(async move {
                while head.changed().await.is_ok() {
                    relay.send_replace(*head.borrow_and_update());
                }
            });
            relayed
        };
        self.relayed_head.get_or_init(start_relay).clone()
    }

    pub(crate) fn follow_fingers(&self) -> broadcast::Receiver<Arc<Finger>> {
        self.fingers.subscribe()
    }

    /// How many sockets follow the game on this node.
    pub(crate) fn followers(&self) -> usize {
        self.fingers.receiver_count()
    }

    pub(super) fn stored_bytes(&self) -> u64 {
        self.stored_bytes.load(Relaxed)
    }

    pub(super) fn note_stored_bytes(&self, total: u64) {
        self.stored_bytes.fetch_max(total, Relaxed);
    }

    pub(super) fn announce(&self, head: Head) {
        self.head.send_if_modified(|known| {
            let is_news = head > *known;
            *known = head.max(*known);
            is_news
        });
    }

    /// The one bookmark that all of a viewer's sockets share at a step.
    pub(crate) fn bookmark(&self, you: &You, seq: Seq) -> Arc<Bookmark> {
        let mut all = lock(&self.bookmarks);
        all.retain(|mark| mark.strong_count() > 0);
        let known = all.iter().filter_map(Weak::upgrade).find(|mark| mark.seq == seq && mark.you == *you);
        known.unwrap_or_else(|| {
            let mark = Arc::new(Bookmark::new(you.clone(), seq));
            all.push(Arc::downgrade(&mark));
            mark
        })
    }

    pub(super) fn bookmarks_at(&self, seq: Seq) -> Vec<Arc<Bookmark>> {
        lock(&self.bookmarks).iter().filter_map(Weak::upgrade).filter(|mark| mark.seq == seq).collect()
    }

    pub(super) fn recall(&self, seq: Seq) -> Option<Arc<Snapshot>> {
        lock(&self.recent).get(&seq).cloned()
    }

    /// The last step that this node has heard of, if it is at hand. Another node may be ahead.
    pub(crate) fn recall_last(&self) -> Option<Arc<Snapshot>> {
        let Head::At(seq) = *self.head.borrow() else { return None };
        self.recall(seq)
    }

    /// Only for a step that has been committed.
    pub(super) fn remember(&self, snapshot: Snapshot) -> Arc<Snapshot> {
        let mut recent = lock(&self.recent);
        let snapshot = Arc::clone(recent.entry(snapshot.game.seq()).or_insert_with(|| Arc::new(snapshot)));
        if recent.len() > STEPS_REMEMBERED {
            recent.pop_first();
        }
        snapshot
    }

    /// Called as a step begins, so that it reuses their memory while that is in the core's cache.
    pub(super) fn forget_before(&self, seq: Seq) {
        lock(&self.recent).retain(|each, _| *each >= seq);
    }

    /// Frees the game's state if its last step is older than `time`. Sockets need none until the next step.
    pub(super) fn shed_if_older(&self, time: Time) {
        let mut recent = lock(&self.recent);
        if recent.values().all(|snapshot| snapshot.at < time) {
            *recent = BTreeMap::new();
        }
    }
}

/// One step, and the game after it.
pub(crate) struct Snapshot {
    pub(crate) game: Game,
    pub(crate) at: Time,
    pub(crate) input: Input,
    pub(super) reports: Reports,
    pub(super) stored: StoredState,
}

impl Snapshot {
    /// What a viewer was told of this step when it was taken.
    pub(crate) fn events(&self, you: &You) -> Vec<Event> {
        self.reports.heard_by(you, &self.game.audience(you))
    }
}
