//! What a button or a form does, written in its `custom_id` so that it still works after a restart.

use std::fmt;

use sandtable_client::api::{GameId, Level, SeatId, Seq};

use crate::discord::UserId;

pub(crate) struct Action {
    pub(crate) game: GameId,
    /// On a private reply, the only user who may press it.
    pub(crate) owner: Option<UserId>,
    pub(crate) kind: ActionKind,
}

/// A `Seq` is the step at which the player looked, so that orders meant for one decision never answer a later one.
#[derive(Clone)]
pub(crate) enum ActionKind {
    Sit(SeatId),
    CallComputer(Level),
    Show,
    /// For one piece or formation, or for all.
    Choices(Option<String>),
    Suggest,
    /// Opens the form.
    Write(Option<Seq>),
    Send(Option<Seq>),
    Undo(Option<Seq>),
    AskToConcede,
    Concede,
}

impl Action {
    /// For a message in the channel. It acts for whoever presses it.
    pub(crate) fn public(game: GameId, kind: ActionKind) -> Self {
        Self { game, owner: None, kind }
    }

    pub(crate) fn parse(custom_id: &str) -> Option<Self> {
        let [game, owner, verb, detail] = custom_id.splitn(4, ':').collect::<Vec<_>>()[..] else { return None };
        let seen = detail.parse().ok().map(Seq);
        let kind = match verb {
            "sit" => ActionKind::Sit(detail.into()),
            "computer" => ActionKind::CallComputer(detail.parse().ok()?),
            "show" => ActionKind::Show,
            "choices" => ActionKind::Choices(Some(detail.into()).filter(|_| !detail.is_empty())),
            "suggest" => ActionKind::Suggest,
            "write" => ActionKind::Write(seen),
            "send" => ActionKind::Send(seen),
            "undo" => ActionKind::Undo(seen),
            "waver" => ActionKind::AskToConcede,
            "concede" => ActionKind::Concede,
            _ => return None,
        };
        let owner = if owner.is_empty() { None } else { Some(owner.parse().ok()?) };
        Some(Self { game: GameId(game.parse().ok()?), owner, kind })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, detail) = match &self.kind {
            ActionKind::Sit(seat) => ("sit", seat.to_string()),
            ActionKind::CallComputer(level) => ("computer", level.to_string()),
            ActionKind::Show => ("show", String::new()),
            ActionKind::Choices(subject) => ("choices", or_empty(subject)),
            ActionKind::Suggest => ("suggest", String::new()),
            ActionKind::Write(seen) => ("write", or_empty(seen)),
            ActionKind::Send(seen) => ("send", or_empty(seen)),
            ActionKind::Undo(seen) => ("undo", or_empty(seen)),
            ActionKind::AskToConcede => ("waver", String::new()),
            ActionKind::Concede => ("concede", String::new()),
        };
        write!(f, "{}:{}:{verb}:{detail}", self.game, or_empty(&self.owner))
    }
}

fn or_empty(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
