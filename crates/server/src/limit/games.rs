//! The games that one API key may hold.

use uuid::Uuid;

use super::{Limit, Limiter};
use crate::error::{Code, Error, Result};
use crate::store::Store;

/// A key's games, as they were counted just before a request. Requests that race can pass the limit together.
#[derive(Clone, Copy)]
pub(crate) struct GameAllowance {
    held: u64,
    max: u64,
}

impl Limiter {
    /// Games that are made with no key are not counted.
    pub(crate) async fn game_allowance(&self, store: &Store, key: Option<Uuid>) -> Result<GameAllowance> {
        let Some(key) = key else { return Ok(GameAllowance { held: 0, max: u64::MAX }) };
        Ok(GameAllowance { held: store.count_games(key).await?, max: self.limits.games_per_key.into() })
    }
}

impl GameAllowance {
    pub(crate) fn fits(self, games: usize) -> bool {
        games as u64 <= self.max.saturating_sub(self.held)
    }

    pub(crate) fn refusal(self) -> Error {
        let Self { held, max } = self;
        let detail = format!(
            "An API key may hold {max} games, and this one has {held}. Delete some games or conventions, or ask \
             whoever runs the server for a higher --max-games-per-key."
        );
        Limit::Games.refuse(Error::new(Code::TooManyGames, detail))
    }
}
