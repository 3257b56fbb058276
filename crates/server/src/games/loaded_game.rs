//! A game in one node's memory: its last few committed steps, its locks, and the sockets that follow it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use sandtable_api::{Event, Input, Seq, SideId, Time, You};
use sandtable_rules::{Game, Reports, Scenario};
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, watch};

use super::packing::StoredState;
use super::{FrameCursor, is_upload};
use crate::store::GameRow;
use crate::workers::{SPECTATOR_RUNTIME, StepPool, lock};

/// The last step, and enough before it for readers who are a little behind. Others read from the database.
const STEPS_CACHED: usize = 3;
const POINTERS_QUEUED: usize = 16;

pub(crate) struct LoadedGame {
    pub(crate) row: GameRow,
    pub(crate) scenario: Scenario,
    pub(crate) pool: StepPool,
    pub(super) pointers: broadcast::Sender<Arc<PointerEvent>>,
    /// Held for the whole of a step. It is fair, so steps are taken in the order in which they arrived.
    pub(super) step_lock: tokio::sync::Mutex<()>,
    /// Held while timers and computer seats run, so that a second wake-up does not run them too.
    pub(super) wake_lock: tokio::sync::Mutex<()>,
    /// Held while a step is read from the database, so that concurrent readers share one read.
    pub(super) loading: tokio::sync::Mutex<()>,
    /// Held while frames are built for a step that is already committed, for the same reason.
    pub(super) building_frames: tokio::sync::Mutex<()>,
    head: watch::Sender<Head>,
    /// As of the last step that this node has read or taken.
    stored_bytes: AtomicU64,
    relayed_head: OnceLock<watch::Receiver<Head>>,
    recent: Mutex<BTreeMap<Seq, Arc<Snapshot>>>,
    cursors: Mutex<Vec<Weak<FrameCursor>>>,
}

/// The latest head that this node knows of. It only increases, in this type's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Head {
    At(Seq),
    Deleted,
}

/// A `point` frame on its way to the game's sockets.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PointerEvent {
    /// Absent when it is for everyone.
    pub(crate) only: Option<SideId>,
    pub(crate) frame: String,
}

impl LoadedGame {
    pub(super) fn new(row: GameRow, scenario: Scenario) -> Self {
        Self {
            pool: if is_upload(scenario.id().as_str()) { StepPool::Uploaded(row.id) } else { StepPool::BuiltIn },
            row,
            scenario,
            pointers: broadcast::Sender::new(POINTERS_QUEUED),
            step_lock: Default::default(),
            wake_lock: Default::default(),
            loading: Default::default(),
            building_frames: Default::default(),
            head: watch::Sender::new(Head::At(Seq::FIRST)),
            stored_bytes: AtomicU64::new(0),
            relayed_head: OnceLock::new(),
            recent: Mutex::default(),
            cursors: Mutex::default(),
        }
    }

    pub(crate) fn follow(&self) -> watch::Receiver<Head> {
        self.head.subscribe()
    }

    /// As [`Self::follow`], but one task fans each step out to spectators, on the low-priority runtime.
    pub(crate) fn follow_via_relay(&self) -> watch::Receiver<Head> {
        let start_relay = || {
            let mut head = self.follow();
            let (relay, relayed) = watch::channel(*head.borrow());
            SPECTATOR_RUNTIME.spawn(async move {
                while head.changed().await.is_ok() {
                    relay.send_replace(*head.borrow_and_update());
                }
            });
            relayed
        };
        self.relayed_head.get_or_init(start_relay).clone()
    }

    pub(crate) fn follow_pointers(&self) -> broadcast::Receiver<Arc<PointerEvent>> {
        self.pointers.subscribe()
    }

    /// How many sockets follow the game on this node.
    pub(crate) fn followers(&self) -> usize {
        self.pointers.receiver_count()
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

    /// The cursor that all of a viewer's sockets share at a step.
    pub(crate) fn cursor(&self, you: &You, seq: Seq) -> Arc<FrameCursor> {
        let mut all = lock(&self.cursors);
        all.retain(|cursor| cursor.strong_count() > 0);
        let known = all.iter().filter_map(Weak::upgrade).find(|cursor| cursor.seq == seq && cursor.you == *you);
        known.unwrap_or_else(|| {
            let cursor = Arc::new(FrameCursor::new(you.clone(), seq));
            all.push(Arc::downgrade(&cursor));
            cursor
        })
    }

    pub(super) fn cursors_at(&self, seq: Seq) -> Vec<Arc<FrameCursor>> {
        lock(&self.cursors).iter().filter_map(Weak::upgrade).filter(|cursor| cursor.seq == seq).collect()
    }

    pub(super) fn cached_step(&self, seq: Seq) -> Option<Arc<Snapshot>> {
        lock(&self.recent).get(&seq).cloned()
    }

    /// The latest step that this node knows of, if it is cached. Another node may be ahead.
    pub(crate) fn cached_head(&self) -> Option<Arc<Snapshot>> {
        let Head::At(seq) = *self.head.borrow() else { return None };
        self.cached_step(seq)
    }

    /// Only for a step that has been committed.
    pub(super) fn cache_step(&self, snapshot: Snapshot) -> Arc<Snapshot> {
        let mut recent = lock(&self.recent);
        let snapshot = Arc::clone(recent.entry(snapshot.game.seq()).or_insert_with(|| Arc::new(snapshot)));
        if recent.len() > STEPS_CACHED {
            recent.pop_first();
        }
        snapshot
    }

    /// Called as a step begins, so that the new step reuses the old ones' memory while that is in the CPU's cache.
    pub(super) fn evict_before(&self, seq: Seq) {
        lock(&self.recent).retain(|each, _| *each >= seq);
    }

    /// Frees the game's state if its last step is older than `time`. Sockets need none until the next step.
    pub(super) fn evict_if_older(&self, time: Time) {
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
