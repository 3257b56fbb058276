//! Who is calling, and what that makes them in one game.

use sandtable_api::{SeatId, SideId, You};
use sandtable_rules::Game;
use uuid::Uuid;

use crate::error::{Code, Error, Result};
use crate::secrets::{self, Digest};
use crate::store::{Credential, GameRow, Store};

/// The sender of a request or frame. Its token, if it has one, was good when it arrived.
#[derive(Clone, Default)]
pub(crate) struct Caller(Option<Bearer>);

#[derive(Clone)]
struct Bearer {
    token: String,
    credential: Credential,
}

impl Caller {
    pub(crate) async fn identify(store: &Store, token: Option<&str>) -> Result<Self> {
        let Some(token) = token else { return Ok(Self(None)) };
        match store.credential(&secrets::hash(token)).await? {
            None => Err(Error::bad_token()),
            Some(Credential::Invite { .. }) => {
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

    pub(crate) fn role(&self, row: &GameRow, game: &Game) -> Result<You> {
        match self.0.as_ref().map(|bearer| &bearer.credential) {
            Some(Credential::Key(key)) if row.owner == Some(*key) => Ok(You::Host),
            None | Some(Credential::Key(_)) => Ok(You::Spectator),
            Some(Credential::Host(id)) if *id == row.id => Ok(You::Host),
            Some(Credential::Seat(id, seat)) if *id == row.id => {
                Ok(You::Player { seat: seat.clone(), side: side_of(game, seat)? })
            }
            Some(_) => Err(Error::new(Code::BadToken, "This token is for another game. Send this game's, or none.")),
        }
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
        let hash = self.token_hash().filter(|_| *you == You::Host);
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

pub(crate) fn side_of(game: &Game, seat: &SeatId) -> Result<SideId> {
    let found = game.seats().find(|(id, _)| *id == seat);
    found.map(|(_, side)| side.clone()).ok_or_else(|| Error::internal("a credential names a seat that its game lacks"))
}
