//! The games that one API key may hold.

use uuid::Uuid;

use super::{Limit, Limiter};
use crate::error::{Code, Error, Result};
use crate::store::Store;

/// A key's games, as they were counted just before a request. Requests that race can pass the limit together.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    held: u64,
    most: u64,
}

impl Limiter {
    /// Games that are made with no key are not counted.
    pub(crate) async fn room_for_games(&self, store: &Store, key: Option<Uuid>) -> Result<Room> {
        let Some(key) = key else { return Ok(Room { held: 0, most: u64::MAX }) };
        Ok(Room { held: store.count_games(key).await?, most: self.limits.games_per_key.into() })
    }
}

impl Room {
    pub(crate) fn fits(self, games: usize) -> bool {
        games as u64 <= self.most.saturating_sub(self.held)
    }

    pub(crate) fn refusal(self) -> Error {
        let Self { held, most } = self;
        let detail = format!(
            "An API key may hold {most} games, and this one has {held}. Delete some games or conventions, or ask \
             whoever runs the server for a higher --max-games-per-key."
        );
        Limit::Games.refuse(Error::new(Code::TooManyGames, detail))
    }
}
