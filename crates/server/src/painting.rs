//! A step of a game as a picture. It is slow, so call it on the painters' queue.

use sandtable_api::{ConventionId, GameId, ScenarioId, You};
use sandtable_render::Board;
use sandtable_rules::Scenario;

use crate::error::{Error, Result};
use crate::games::{Slot, Snapshot};
use crate::limit::Account;

/// Whose turn a job takes on that queue. A game's kinds are apart, so that its PNGs do not hold up its map.
#[derive(Hash)]
pub(crate) enum Painting {
    Map(ScenarioId),
    CloseUp,
    Svg(GameId),
    Png(GameId),
    Roster(ConventionId),
    UploadCheck(Account),
}

pub(crate) fn board(scenario: &Scenario) -> Board<'_> {
    Board { scenario: scenario.details(), map: scenario.map() }
}

pub(crate) fn svg(slot: &Slot, step: &Snapshot, you: &You) -> String {
    board(&slot.scenario).svg(&step.game.view(slot.row.id, you))
}

pub(crate) fn png(svg: &str) -> Result<Vec<u8>> {
    sandtable_render::png(svg).map_err(Error::internal)
}
