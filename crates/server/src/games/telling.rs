//! The frames of a game's steps. Each is built once for a viewer, and kept until that viewer's last socket has sent it.

use std::sync::{Arc, OnceLock};

use sandtable_api::{Event, GameId, Input, SeatId, Seq, Time, You};
use serde::Serialize;
use tracing::Instrument;

use super::{Games, Slot, Snapshot};
use crate::error::{Error, Result};
use crate::patch;
use crate::workers::unless_stuck;

/// How far a viewer has been told of a game. Each leads on to the next, and a socket holds only the one it has reached.
pub(crate) struct Bookmark {
    pub(crate) you: You,
    pub(crate) seq: Seq,
    next: OnceLock<Telling>,
}

/// One step, as one viewer is told it.
pub(crate) struct Telling {
    pub(crate) frame: Box<str>,
    /// The seat whose token the step may have voided.
    pub(crate) unseats: Option<SeatId>,
    pub(crate) then: Arc<Bookmark>,
}

/// The frames of a step, held back until it is known to be committed.
pub(super) struct Drafts(Vec<(Arc<Bookmark>, Telling)>);

impl Bookmark {
    pub(super) fn new(you: You, seq: Seq) -> Self {
        Self { you, seq, next: OnceLock::new() }
    }
}

impl Drop for Bookmark {
    /// A long chain would overflow the stack if each dropped the next.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut last_held) = next.and_then(|telling| Arc::into_inner(telling.then)) {
            next = last_held.next.take();
        }
    }
}

impl Drafts {
    /// For every viewer who is waiting for this step. It runs the rules, so call it off the async threads.
    pub(super) fn new(slot: &Slot, before: &Snapshot, after: &Snapshot) -> Result<Self> {
        let unseats = match &after.input {
            Input::Reissue { seat } | Input::Relink { seat } => Some(seat),
            _ => None,
        };
        let waiting = slot.bookmarks_at(before.game.seq()).into_iter().filter(|mark| mark.next.get().is_none());
        let drafts = waiting.map(|mark| {
            let frame = step_frame(slot.row.id, before, after, &mark.you).map_err(Error::internal)?.into();
            let then = slot.bookmark(&mark.you, after.game.seq());
            Ok((mark, Telling { frame, unseats: unseats.cloned(), then }))
        });
        drafts.collect::<Result<_>>().map(Self)
    }

    pub(super) fn release(self) {
        for (mark, telling) in self.0 {
            mark.next.get_or_init(|| telling);
        }
    }
}

impl Games {
    /// The step after a bookmark, which must be known to have been committed.
    pub(crate) async fn tell<'a>(self: &Arc<Self>, slot: &Arc<Slot>, mark: &'a Bookmark) -> Result<&'a Telling> {
        if mark.next.get().is_none() {
            // On the main threads, or a socket in the gallery could tie a database connection to its slow ones.
            let drafting = Arc::clone(self).draft_late(Arc::clone(slot), mark.you.clone(), mark.seq);
            self.runtime.spawn(unless_stuck(drafting).in_current_span()).await.map_err(Error::internal)??;
        }
        mark.next.get().ok_or_else(|| Error::internal("a bookmark was passed over"))
    }

    /// For a step that another node took, or a viewer who arrived while it was being taken.
    async fn draft_late(self: Arc<Self>, slot: Arc<Slot>, you: You, seq: Seq) -> Result<()> {
        let _drafting = slot.drafting.lock().await;
        if slot.bookmark(&you, seq).next.get().is_none() {
            let (before, after) = (self.at(&slot, seq).await?, self.at(&slot, seq.next()).await?);
            let slot = Arc::clone(&slot);
            slot.lane.run(move || Drafts::new(&slot, &before, &after)).await?.release();
        }
        Ok(())
    }
}

/// A `ServerFrame::Step`, written with no copy of its events and no tree for its patch.
fn step_frame(id: GameId, before: &Snapshot, after: &Snapshot, you: &You) -> serde_json::Result<String> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "step")]
    struct Unpatched<'a> {
        seq: Seq,
        at: Time,
        events: Vec<&'a Event>,
    }

    let audience = after.game.audience(you);
    let events = after.reports.heard(you, &audience).collect();
    let mut frame = serde_json::to_string(&Unpatched { seq: after.game.seq(), at: after.at, events })?;
    frame.pop();
    frame.push_str(r#","patch":"#);
    let (old, new) = after.game.views_since(&before.game, id, you);
    patch::write(&serde_json::to_string(&old)?, &serde_json::to_string(&new)?, &mut frame);
    frame.push('}');
    Ok(frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_dropped_to_its_end() {
        let last = Arc::new(Bookmark::new(You::Spectator, Seq(0)));
        let link = |then, _| {
            let next = Telling { frame: "".into(), unseats: None, then }.into();
            Arc::new(Bookmark { you: You::Spectator, seq: Seq(0), next })
        };
        drop((0..200_000).fold(Arc::clone(&last), link));
        assert_eq!(Arc::strong_count(&last), 1);
    }
}
