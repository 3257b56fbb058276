//! What authorizes a step, and the checks that are repeated under the game's step lock.

use sandtable_api::{GameId, Input, SeatId, Time, You};
use sandtable_rules::Game;

use super::{Games, LoadedGame};
use crate::error::{Code, Error, Result};
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Digest};
use crate::store::{Committed, Credential};

#[derive(Clone, Copy)]
pub(crate) enum Authorization {
    /// The hash of a token or API key.
    Token(Digest),
    /// The hash of an invite or a lobby's code.
    Invite(Digest),
    /// The game's timer or a computer seat, which fell due at this time.
    Timer(Time),
}

/// What an invite or a lobby's code admits its holder to.
pub(crate) struct Admission {
    /// Absent for a lobby's code, whose holder chooses.
    pub(crate) seat: Option<SeatId>,
    pub(crate) used: bool,
    pub(crate) auth: Authorization,
}

impl Games {
    pub(crate) async fn invited(&self, loaded: &LoadedGame, invite: &str) -> Result<Admission> {
        let hash = if invite.starts_with("st_") { secrets::hash(invite) } else { secrets::hash_code(invite) };
        let (seat, used) = match self.store.credential(&hash).await? {
            Some(Credential::Invite { game, seat, used }) if game == loaded.row.id => (Some(seat), used),
            Some(Credential::Lobby(game)) if game == loaded.row.id => (None, false),
            _ => return Err(bad_invite()),
        };
        Ok(Admission { seat, used, auth: Authorization::Invite(hash) })
    }

    pub(crate) async fn with_lobby(&self, code: &str) -> Result<GameId> {
        match self.store.credential(&secrets::hash_code(code)).await? {
            Some(Credential::Lobby(game)) => Ok(game),
            _ => Err(Error::new(Code::BadInvite, "No lobby is open with this code. Check it with the host.")),
        }
    }

    pub(crate) async fn replace_host_token(&self, game: GameId, key: Option<&RetryKey>) -> Result<String> {
        let retry = key.map(|key| key.for_request(&[game.0.as_bytes(), b"host"], &())).transpose()?;
        let (deriver, receipt) = Retry::begin(retry.as_ref());
        let token = deriver.host_token();
        if self.store.replace_host_token(game, &secrets::hash(&token), receipt.as_ref()).await? == Committed::Yes {
            return Ok(token);
        }
        let is_a_table =
            || Error::new(Code::ConventionTable, "This is a convention's table. Its host is the organiser.");
        Ok(self.repeated(retry.as_ref()).await?.ok_or_else(is_a_table)?.deriver.host_token())
    }

    pub(super) async fn current_credential(&self, auth: &Authorization) -> Result<Option<Credential>> {
        match auth {
            Authorization::Token(hash) => self.store.credential(hash).await?.ok_or_else(Error::bad_token).map(Some),
            Authorization::Invite(hash) => self.store.credential(hash).await?.ok_or_else(bad_invite).map(Some),
            Authorization::Timer(_) => Ok(None),
        }
    }
}

/// Refuses an input that became invalid while it waited for the step lock. A timer has no credential.
pub(super) fn ensure_authorized(game: &Game, credential: Option<&Credential>, input: &Input) -> Result<()> {
    match (credential, input) {
        (Some(Credential::Invite { used: true, .. }), _) => {
            Err(Error::new(Code::InviteUsed, "This invite has been used. Ask the host to re-issue it."))
        }
        (Some(Credential::Lobby(_)), Input::Join { seat, .. }) => ensure_free(game, seat),
        (Some(Credential::Player(..)), _) if acting_seat(input).is_some_and(|seat| game.was_reissued(seat)) => {
            Err(Error::bad_token())
        }
        (_, Input::Timeout { deadline, .. }) if game.deadline() != Some(*deadline) => {
            Err(Error::new(Code::WrongTime, "The deadline has moved."))
        }
        (_, Input::Orders { seat, .. } | Input::Undo { seat } | Input::Concede { seat }) => {
            ensure_own_seat(game, seat, credential.is_some())
        }
        _ => Ok(()),
    }
}

/// Whether the input is orders for which any valid token of the seat is enough, whatever kind of token it is.
pub(super) fn needs_only_a_valid_token(game: &Game, input: &Input) -> bool {
    matches!(input, Input::Orders { seat, .. } if game.computer(seat).is_none() && !game.was_reissued(seat))
}

fn acting_seat(input: &Input) -> Option<&SeatId> {
    match input {
        Input::Orders { seat, .. }
        | Input::Undo { seat }
        | Input::Concede { seat }
        | Input::SideChat { seat, .. }
        | Input::Chat { from: You::Player { seat, .. }, .. } => Some(seat),
        _ => None,
    }
}

fn ensure_free(game: &Game, seat: &SeatId) -> Result<()> {
    if game.seats().all(|(each, _)| each != seat) {
        return Err(Error::field("/seat", "There is no such seat. Name one from the view that has not been joined."));
    }
    let taken = || Error::new(Code::SeatTaken, format!("The {seat} seat has been taken. Pick another."));
    game.free_seats().any(|free| free == seat).then_some(()).ok_or_else(taken)
}

/// A seat is played by its person or by the computer, never both at once.
fn ensure_own_seat(game: &Game, seat: &SeatId, is_person: bool) -> Result<()> {
    let detail = match (game.computer(seat), is_person) {
        (Some(_), true) => "The computer is playing this seat. Ask the host to hand it back.",
        (None, false) => "The seat has been handed back to its player.",
        _ => return Ok(()),
    };
    Err(Error::new(Code::ComputerSeat, detail))
}

fn bad_invite() -> Error {
    Error::new(Code::BadInvite, "This is no invite to this game, or it has been replaced. Ask the host for a new one.")
}
