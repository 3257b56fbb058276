//! Keeps one game's channel up to date. Its progress is saved in the game's metadata, so a restart loses nothing.
//!
//! It reads only with the API key, which is never shown a secret before the end.

use std::time::Duration;

use sandtable_chat::{ErrorScope, Message};
use sandtable_client::api::{Event, SeatId, Status, Step};
use tokio::time::sleep;

use crate::bot::App;
use crate::error::{DiscordError, Result, TaskError};
use crate::hosted_game::{GameState, HostedGame};
use crate::invitations::InvitationStatus;
use crate::posts;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const MAX_PAUSE: Duration = Duration::from_mins(5);
const WAITING: &str = "A game is waiting.";

struct ChannelSync<'a> {
    app: &'a App,
    hosted: &'a HostedGame,
}

/// Returns when the game's end has been posted, or the game is deleted.
pub(crate) async fn run(app: &App, hosted: &HostedGame) {
    let (sync, mut changes, mut pause) = (ChannelSync { app, hosted }, hosted.changes(), FIRST_PAUSE);
    loop {
        let state = changes.borrow_and_update().clone();
        if state.progress.ended {
            return;
        }
        match sync.post_next(state).await {
            // Saving the progress is itself a change, so the loop runs again after each post.
            Ok(()) => {
                pause = FIRST_PAUSE;
                if changes.changed().await.is_err() {
                    return;
                }
            }
            Err(TaskError::Sandtable(error)) if error.code() == Some("unknown_game") => return,
            Err(error) => {
                let channel = hosted.setup.channel;
                tracing::warn!(game = %hosted.id(), %channel, %error, "cannot post, and will try again");
                sleep(pause).await;
                pause = MAX_PAUSE.min(pause * 2);
            }
        }
    }
}

impl ChannelSync<'_> {
    async fn post_next(&self, state: GameState) -> Result<()> {
        let GameState { seq, stage, progress } = &state;
        let is_over = stage.status == Status::Finished;
        let all_are_seated = progress.holders.len() == self.hosted.setup.seats.len();
        if progress.channel_gone {
            if is_over { self.hosted.save_progress(|progress| progress.ended = true).await } else { Ok(()) }
        } else if !progress.invited {
            self.invite().await
        } else if let Some(seat) = progress.holders.keys().find(|seat| !progress.welcomed.contains(seat)) {
            self.welcome(&state, seat).await
        } else if !all_are_seated && !is_over {
            // Post nothing yet, or the first turn would push the seats' buttons out of sight.
            Ok(())
        } else if stage.turn > progress.turn || (is_over && progress.told < *seq) {
            self.digest(&state).await
        } else if is_over {
            self.post(posts::ending(self.hosted, &state, &self.app.public_url), "end", "A game is over.").await?;
            self.hosted.save_progress(|progress| progress.ended = true).await
        } else if stage.status == Status::Playing && progress.called < stage.asked_in {
            self.call(&state).await
        } else {
            Ok(())
        }
    }

    async fn invite(&self) -> Result<()> {
        let (scenario, created) = (self.hosted.game.scenario().await?, self.hosted.created(self.app).await?);
        let invitation = posts::invitation(self.hosted, &scenario.summary, &created.watch_url);
        let report = |outcome| self.app.invitations.report(&self.hosted.setup.key, outcome);
        let Err(error) = self.send(invitation, "invitation", WAITING).await else {
            report(InvitationStatus::Posted).await;
            return self.hosted.save_progress(|progress| progress.invited = true).await;
        };
        // If anyone has a side, an earlier attempt did arrive.
        let Some(refusal) = error.refusal().filter(|_| self.hosted.state().progress.holders.is_empty()) else {
            report(InvitationStatus::Delayed).await;
            return Err(error.into());
        };
        tracing::warn!(game = %self.hosted.id(), %error, "the invitation is refused, so the game is deleted");
        self.hosted.game.delete().await?;
        report(InvitationStatus::Refused(refusal)).await;
        self.hosted.forget();
        Ok(())
    }

    async fn welcome(&self, state: &GameState, seat: &SeatId) -> Result<()> {
        // The bot may have stopped between saving the holder and seating them.
        match self.hosted.seat(self.app, seat).await {
            Err(TaskError::Sandtable(error)) if !is_permanent(&error) => return Err(error.into()),
            Err(error) => tracing::warn!(game = %self.hosted.id(), %seat, %error, "a seat cannot be taken"),
            Ok(_) => {
                self.post(posts::welcome(self.hosted, state, seat), &format!("seat {seat}"), "A side is taken.").await?
            }
        }
        self.hosted.save_progress(|progress| progress.welcomed.push(seat.clone())).await
    }

    /// Posts a digest of the steps up to the next that begins a turn, or ends the game.
    async fn digest(&self, GameState { seq, stage, progress }: &GameState) -> Result<()> {
        let mut steps = self.hosted.game.events(progress.told).await?;
        let turn_begun =
            |step: &Step| step.events.iter().filter(|event| event.kind == "turn").filter_map(|event| event.turn).max();
        let last = steps.iter().find(|step| step.seq == *seq || turn_begun(step).is_some());
        let (told, turn) = last.map_or((*seq, stage.turn), |step| (step.seq, turn_begun(step).unwrap_or(stage.turn)));
        steps.retain(|step| step.seq <= told);
        let events: Vec<Event> = steps.into_iter().flat_map(|step| step.events).collect();

        let drawn = {
            let _turn = self.app.maps.acquire().await;
            self.hosted.game.board_png(Some(told)).await
        };
        let map = match drawn {
            Err(error) if error.is_transient() => return Err(error.into()),
            drawn => drawn.inspect_err(|error| tracing::warn!(game = %self.hosted.id(), %error, "no map")).ok(),
        };
        let digest = posts::digest(self.hosted, progress.turn, turn, events).map(map);
        self.post(digest, &format!("digest {told}"), "Discord refused the digest of a turn.").await?;
        self.hosted.save_progress(|progress| (progress.told, progress.turn) = (told, turn)).await
    }

    async fn call(&self, state: &GameState) -> Result<()> {
        let view = self.hosted.game.view().await?;
        // If the feed is behind, it is about to bring a step that may make this call needless.
        if view.seq > state.seq {
            return Ok(());
        }
        let Some(call) = posts::call(self.hosted, state, &view.phase) else { return Ok(()) };
        self.post(call, &format!("call {}", state.stage.asked_in), WAITING).await?;
        self.hosted.save_progress(|progress| progress.called = state.stage.asked_in).await
    }

    /// Fails only if nothing can be posted for now, so that one refused post never holds up the rest.
    async fn post(&self, message: Message, name: &str, notice: &str) -> Result<()> {
        let (game, channel) = (self.hosted.id(), self.hosted.setup.channel);
        let Err(error) = self.send(message, name, notice).await else { return Ok(()) };
        match error.refusal().map(|refusal| refusal.scope) {
            Some(ErrorScope::Gone) => {
                tracing::warn!(%game, %channel, "the channel is gone, so nothing more will be posted");
                self.hosted.save_progress(|progress| progress.channel_gone = true).await
            }
            Some(ErrorScope::Message) => {
                tracing::error!(%game, %channel, %error, "a post is skipped");
                Ok(())
            }
            _ => Err(error.into()),
        }
    }

    /// Sends ever plainer forms of a message until one is taken. The last says only `notice`.
    async fn send(&self, message: Message, name: &str, notice: &str) -> Result<(), DiscordError> {
        let (game, channel) = (self.hosted.id(), self.hosted.setup.channel);
        let nonce = format!("{game} {name}");
        let post = |message| self.app.discord.post(channel, message, &nonce);
        if let Some((error, outcome)) = message.send_with_fallback(notice, post, DiscordError::refusal).await? {
            tracing::warn!(%game, %channel, %error, outcome, "a post was refused, and sent again in a plainer form");
        }
        Ok(())
    }
}

fn is_permanent(error: &sandtable_client::Error) -> bool {
    !error.is_transient() && error.problem().is_some_and(|problem| problem.status < 500)
}
