//! A game as bytes. Loading reads them back and never runs the rules, so a rules fix cannot break a saved game.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::game::Ledger;
use super::{Game, Scenario};

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the game was saved in format {0}, and this release reads only up to format {known}", known = Game::FORMAT)]
    NewerFormat(u32),
    #[error("the saved game is damaged at line {}, column {}", .0.line(), .0.column())]
    Damaged(serde_json::Error),
}

#[derive(Serialize, Deserialize)]
struct Saved<L, S> {
    format: u32,
    ledger: L,
    state: S,
}

/// Read first and alone, since a newer format may lay out everything else differently.
#[derive(Deserialize)]
struct Heading {
    format: u32,
}

pub(super) fn write(ledger: &Ledger, state: &impl Serialize) -> Vec<u8> {
    const USUAL_SIZE: usize = 16 * 1024;
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    serde_json::to_writer(&mut bytes, &Saved { format: Game::FORMAT, ledger, state }).expect("a game is plain data");
    bytes
}

impl Game {
    /// The version of a stored step: the layout of a saved game and its [`super::Reports`], and how they are packed.
    pub const FORMAT: u32 = 3;

    /// Holds every secret, the seed among them. The scenario is not included.
    pub fn save(&self) -> Vec<u8> {
        self.position.save(&self.ledger)
    }

    pub fn load(scenario: &Scenario, bytes: &[u8]) -> Result<Self, LoadError> {
        let Heading { format } = serde_json::from_slice(bytes).map_err(LoadError::Damaged)?;
        if format > Self::FORMAT {
            return Err(LoadError::NewerFormat(format));
        }
        let saved: Saved<Ledger, &RawValue> = serde_json::from_slice(bytes).map_err(LoadError::Damaged)?;
        Ok(Self {
            scenario: scenario.clone(),
            ledger: saved.ledger,
            position: scenario.board().load(format, saved.state).map_err(LoadError::Damaged)?,
        })
    }
}
