//! A user in their seat, with what that seat sees now.

use sandtable_chat::{Message, escape, timestamp};
use sandtable_client::Game;
use sandtable_client::api::{SeatId, Status, View};
use twilight_model::channel::message::component::ButtonStyle::{Primary, Secondary};

use crate::action::{Action, ActionKind};
use crate::bot::App;
use crate::discord::UserId;
use crate::error::{Result, declined};
use crate::hosted_game::HostedGame;
use crate::posts;

pub(super) struct SeatedUser<'a> {
    pub(super) hosted: &'a HostedGame,
    pub(super) seat: SeatId,
    /// With the seat's token.
    pub(super) game: Game,
    pub(super) view: View,
    user: UserId,
}

impl<'a> SeatedUser<'a> {
    pub(super) async fn at(app: &App, hosted: &'a HostedGame, user: UserId) -> Result<Self> {
        let Some(seat) = hosted.state().progress.seat_of(user).cloned() else {
            return declined("You have no side in this game.");
        };
        let game = hosted.seat(app, &seat).await?;
        Ok(Self { hosted, seat, view: game.view().await?, game, user })
    }

    /// For a button that is this player's alone.
    pub(super) fn action(&self, kind: ActionKind) -> Action {
        Action { game: self.hosted.id(), owner: Some(self.user), kind }
    }

    pub(super) fn heading(&self) -> String {
        let (setup, turn) = (&self.hosted.setup, posts::turn(self.view.turn));
        escape(&format!("{}, {turn}: {}", setup.title, setup.side_name(&self.seat)))
    }

    /// What the player is to do now.
    pub(super) fn task(&self) -> String {
        let view = &self.view;
        let awaited: Vec<_> = view.waiting_for.iter().map(|seat| self.hosted.setup.side_name(seat)).collect();
        let awaited = escape(&awaited.join(" and "));
        match (&view.result, &view.prompt) {
            (Some(result), _) => format!("The game is over. {}", escape(&result.text)),
            _ if view.status == Status::Paused => "The game is paused.".into(),
            (_, Some(prompt)) => {
                let due = prompt.deadline.map(|deadline| format!(" Time runs out {}.", timestamp(deadline)));
                escape(&prompt.text) + &due.unwrap_or_default()
            }
            _ if view.answered.is_some() => format!("Your orders are in. Waiting for {awaited}."),
            _ => format!("You have nothing to decide yet. Waiting for {awaited}."),
        }
    }

    /// Adds the buttons that are of use now.
    pub(super) fn with_buttons(&self, message: Message) -> Message {
        let message = message.button("My map", Secondary, &self.action(ActionKind::Show));
        match (&self.view.prompt, &self.view.answered) {
            (Some(_), _) => message
                .button("What can I order?", Secondary, &self.action(ActionKind::Choices(None)))
                .button("Write orders", Primary, &self.action(ActionKind::Write(Some(self.view.seq))))
                .button("Suggest orders", Secondary, &self.action(ActionKind::Suggest)),
            (_, Some(_)) => {
                message.button("Take my orders back", Secondary, &self.action(ActionKind::Undo(Some(self.view.seq))))
            }
            _ => message,
        }
    }

    pub(super) fn status(&self) -> Message {
        self.with_buttons(Message::new(self.task()))
    }
}
