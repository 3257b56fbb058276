//! Who is calling, and what that makes them in one game or convention.

use sandtable_api::{PlayerId, SeatId, SideId, You};
use sandtable_rules::Game;
use uuid::Uuid;

use crate::error::{Code, Error, Result};
use crate::secrets::{self, Digest, SecretDeriver};
use crate::store::{ConventionRow, Credential, GameRow, Store};

/// The sender of a request or frame. Its token, if it has one, was good when it arrived.
#[derive(Clone, Default)]
pub(crate) struct Caller(Option<Bearer>);

#[derive(Clone)]
struct Bearer {
    token: String,
    credential: Credential,
}

/// What a caller is in one convention.
pub(crate) enum Attendee {
    Visitor,
    /// With the deriver of the players' invites.
    Organiser(SecretDeriver),
    Player(PlayerId),
}

impl Caller {
    pub(crate) async fn identify(store: &Store, token: Option<&str>) -> Result<Self> {
        let Some(token) = token else { return Ok(Self(None)) };
        match store.credential(&secrets::hash(token)).await? {
            None => Err(Error::bad_token()),
            Some(Credential::Invite { .. } | Credential::Lobby(_) | Credential::PlayerInvite(..)) => {
                Err(Error::new(Code::BadToken, "This is an invite, not a token. Post it to `join` to get a token."))
            }
            Some(credential) => Ok(Self(Some(Bearer { token: token.into(), credential }))),
        }
    }

    pub(crate) fn token(&self) -> Option<&str> {
        self.0.as_ref().map(|bearer| bearer.token.as_str())
    }

    pub(crate) fn token_hash(&self) -> Option<Digest> {
        self.token().map(secrets::hash)
    }

    pub(crate) fn api_key(&self) -> Option<Uuid> {
        match self.0.as_ref()?.credential {
            Credential::Key(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn has_token_of_upload(&self, id: &str) -> bool {
        self.0.as_ref().is_some_and(|bearer| matches!(&bearer.credential, Credential::Upload(own) if *own == id))
    }

    pub(crate) fn role(&self, row: &GameRow, game: &Game) -> Result<You> {
        match self.0.as_ref().map(|bearer| &bearer.credential) {
            Some(Credential::Key(key)) if row.owner == Some(*key) => Ok(You::Host),
            None | Some(Credential::Key(_)) => Ok(You::Spectator),
            Some(Credential::Host(id)) if *id == row.id => Ok(You::Host),
            Some(Credential::Seat(id, seat)) if *id == row.id => holder_of(game, seat),
            Some(Credential::Organiser(id)) if row.convention == Some(*id) => Ok(You::Host),
            Some(Credential::Player(id, player)) if row.convention == Some(*id) => {
                match row.players.iter().zip(game.seats()).find(|(each, _)| *each == player) {
                    Some((_, (seat, _))) if game.was_reissued(seat) => Err(Error::bad_token()),
                    Some((_, (seat, _))) => holder_of(game, seat),
                    None => Ok(You::Spectator),
                }
            }
            Some(_) => Err(Error::new(Code::BadToken, "This token is for another game. Send this game's, or none.")),
        }
    }

    pub(crate) fn attendee(&self, row: &ConventionRow) -> Result<Attendee> {
        let Some(Bearer { token, credential }) = &self.0 else { return Ok(Attendee::Visitor) };
        match credential {
            Credential::Key(key) if row.owner == Some(*key) => {
                Ok(Attendee::Organiser(row.invites(&row.organiser_token_for(token))))
            }
            Credential::Key(_) => Ok(Attendee::Visitor),
            Credential::Organiser(id) if *id == row.id => Ok(Attendee::Organiser(row.invites(token))),
            Credential::Player(id, player) if *id == row.id => Ok(Attendee::Player(player.clone())),
            _ => Err(Error::new(Code::BadToken, "This token is not this convention's. Send one that is, or none.")),
        }
    }

    /// Whether the caller's token can be revoked without a step in the game, so that a socket must check it again.
    pub(crate) fn is_revocable(&self) -> bool {
        let credential = self.0.as_ref().map(|bearer| &bearer.credential);
        matches!(credential, Some(Credential::Key(_) | Credential::Host(_) | Credential::Player(..)))
    }

    /// The caller's seat and the hash of its token, given its role.
    pub(crate) fn as_player(&self, you: &You) -> Result<(SeatId, Digest)> {
        match (you, self.token_hash()) {
            (You::Player { seat, .. }, Some(hash)) => Ok((seat.clone(), hash)),
            _ => Err(self.lacks("a seat's token, which `join` gives for an invite")),
        }
    }

    /// The hash of the caller's token, given its role.
    pub(crate) fn as_host(&self, you: &You) -> Result<Digest> {
        let hash = self.token_hash().filter(|_| matches!(you, You::Host | You::Umpire));
        hash.ok_or_else(|| self.lacks("the game's host token, or the API key that created it"))
    }

    /// The refusal of a caller who does not hold what is `needed`.
    pub(crate) fn lacks(&self, needed: &str) -> Error {
        match self.0 {
            None => Error::new(Code::MissingToken, format!("This needs {needed}. Send it as a bearer token.")),
            Some(_) => {
                Error::new(Code::Forbidden, format!("The token that you sent cannot do this. It needs {needed}."))
            }
        }
    }
}

fn holder_of(game: &Game, seat: &SeatId) -> Result<You> {
    match side_of(game, seat) {
        Some(side) => Ok(You::Player { seat: seat.clone(), side }),
        None if seat.is_umpire() => Ok(You::Umpire),
        None => Err(Error::internal("a credential names a seat that its game lacks")),
    }
}

/// A seat's side. The umpire has no side.
pub(crate) fn side_of(game: &Game, seat: &SeatId) -> Option<SideId> {
    game.seats().find(|(id, _)| *id == seat).map(|(_, side)| side.clone())
}
