//! The `discord` format: works out a channel's next post, from only what a spectator may know.

use std::sync::Arc;

use sandtable_api::{Input, SeatId, Seq, Stage, Status, You};
use serde::{Deserialize, Serialize};

use super::delivering::Attempt;
use super::message::Writer;
use super::posting::post;
use crate::app::App;
use crate::error::{Error, Result};
use crate::games::{LoadedGame, Snapshot};
use crate::rendering;
use crate::store::{Claim, Cursor};
use crate::workers::off_thread;

/// What the channel has been told. It is stored, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
struct ChannelState {
    /// The step of the last digest, and the turn that it left the game in.
    digest: Seq,
    turn: u32,
    /// The last decisions that players were called to and reminded of, by the steps that put them.
    call: Seq,
    reminder: Seq,
    /// Those who were called, and have not answered since. One who is asked again is called again.
    called: Vec<SeatId>,
}

/// A step that comes with a map.
struct Scene {
    step: Arc<Snapshot>,
    stage: Stage,
}

pub(super) async fn post_next(app: &App, claim: &Claim) -> Result<Attempt> {
    let Claim { hook, cursor, latest, .. } = claim;
    let loaded = app.games.load(hook.game).await?;
    let Scene { step: head, stage } = scene(app, &loaded, *latest).await?;
    let (game, viewed) = (hook.game, Arc::clone(&head));
    let view = off_thread(move || Ok(viewed.game.view(game, &You::Spectator))).await?;
    let writer = Writer::new(view, &loaded, &app.links, &hook.settings.mentions);

    let memory = cursor.memory.as_deref().map(serde_json::from_str).transpose().map_err(Error::internal)?;
    let (is_new, mut state): (_, ChannelState) = (memory.is_none(), memory.unwrap_or_default());
    let is_deciding = |seat: &SeatId| stage.waiting_for.contains(seat) && head.game.computer(seat).is_none();
    state.called.retain(|seat| state.call == stage.asked_in && is_deciding(seat));
    if let Input::Undo { seat } = &head.input {
        state.called.push(seat.clone());
    }
    // A live period is over before a ping could bring anyone.
    let awaited = if head.game.period_closes_at().is_some() { Vec::new() } else { writer.awaited_people() };
    let uncalled: Vec<SeatId> = awaited.iter().filter(|seat| !state.called.contains(seat)).cloned().collect();
    let reminder_at = head.game.reminder_at().filter(|_| !awaited.is_empty() && state.reminder < stage.asked_in);
    let is_time_short = reminder_at.is_some_and(|due| due <= app.store.now());
    // A deadline that is about to move must not use up the reminder.
    if is_time_short && app.games.refund_downtime(&loaded).await?.game.seq() > *latest {
        return Ok(Attempt::Idle { cursor: None, wake_at: reminder_at });
    }
    let everyone_called = |state: ChannelState| ChannelState {
        call: stage.asked_in,
        called: awaited.clone(),
        reminder: if is_time_short { stage.asked_in } else { state.reminder },
        ..state
    };

    let due = match is_new {
        true => Some(scene(app, &loaded, cursor.delivered).await?),
        false => end_of_turn(app, &loaded, state.turn, cursor.delivered, *latest).await?,
    };
    if let Some(Scene { step, stage: then }) = due {
        // A channel that has fallen behind calls nobody to a decision that has been made.
        let (seq, whom) = (step.game.seq(), if then.asked_in == stage.asked_in { &uncalled[..] } else { &[] });
        let message = match is_new {
            true => writer.greeting(whom),
            false => writer.digest(
                state.turn,
                &then,
                &app.games.public_events(&loaded, state.digest.next()..=seq).await?,
                whom,
            ),
        };
        let state = ChannelState {
            digest: seq,
            turn: then.turn,
            ..if whom.is_empty() { state } else { everyone_called(state) }
        };
        let draw = move || rendering::png(&rendering::svg(&loaded, &step, &You::Spectator));
        let map = app.render_queue.run(rendering::RenderKey::Png(game), draw).await?;
        return post(&app.http_sender, &hook.settings.url, message.map(Some(map)), cursor_at(seq, &state)?).await;
    }
    let message = match () {
        () if is_time_short => writer.reminder(&awaited),
        () if !uncalled.is_empty() => writer.call(&uncalled),
        () => return Ok(Attempt::Idle { cursor: Some(cursor_at(*latest, &state)?), wake_at: reminder_at }),
    };
    post(&app.http_sender, &hook.settings.url, message, cursor_at(*latest, &everyone_called(state))?).await
}

async fn scene(app: &App, loaded: &LoadedGame, seq: Seq) -> Result<Scene> {
    let step = app.games.at(loaded, seq).await?;
    off_thread(move || Ok(Scene { stage: step.game.stage(), step })).await
}

/// The first step after `after` that ends the turn or the game.
async fn end_of_turn(app: &App, loaded: &LoadedGame, turn: u32, after: Seq, last: Seq) -> Result<Option<Scene>> {
    for seq in after.next().0..=last.0 {
        let scene = scene(app, loaded, Seq(seq)).await?;
        if scene.stage.turn != turn || scene.stage.status == Status::Finished {
            return Ok(Some(scene));
        }
    }
    Ok(None)
}

fn cursor_at(delivered: Seq, state: &ChannelState) -> Result<Cursor> {
    Ok(Cursor { delivered, memory: Some(serde_json::to_string(state).map_err(Error::internal)?) })
}
