//! Draws a step of a game. It is slow, so call it on the render queue.

use sandtable_api::{ConventionId, GameId, ScenarioId, You};
use sandtable_render::Painter;

use crate::error::{Error, Result};
use crate::games::{LoadedGame, Snapshot};
use crate::limit::Account;

/// A job's owner on the render queue. Each kind of picture has its own, so that a game's PNGs do not delay its map.
#[derive(Hash)]
pub(crate) enum RenderKey {
    Map(ScenarioId),
    CloseUp,
    Svg(GameId),
    Png(GameId),
    Roster(ConventionId),
    UploadCheck(Account),
}

pub(crate) fn svg(loaded: &LoadedGame, step: &Snapshot, you: &You) -> String {
    Painter::new(&loaded.scenario).svg(&step.game.view(loaded.row.id, you))
}

pub(crate) fn png(svg: &str) -> Result<Vec<u8>> {
    sandtable_render::png(svg).map_err(Error::internal)
}
