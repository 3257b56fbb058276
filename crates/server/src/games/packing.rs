//! Turns a step into the compressed bytes that are stored, and back. Unpacking never runs the rules.

use sandtable_api::{GameId, RecordedStep, Step, You};
use sandtable_rules::{Audience, Game, LoadError, Outcome, Reports, Scenario};
use uuid::Uuid;

use super::Snapshot;
use crate::error::{Error, Result};
use crate::packed::{compress, decode, decompress, encode};
use crate::store::{Commit, StepRow};

/// A new attempt to store a step, as yet with no credentials or receipt.
pub(super) fn pack(id: GameId, snapshot: &Snapshot) -> Result<Commit> {
    let Snapshot { game, at, input, reports, .. } = snapshot;
    let step = StepRow {
        seq: game.seq(),
        at: *at,
        rules: game.scenario().rules_version(),
        format: Game::FORMAT,
        input: encode(input)?,
        reports: encode(reports)?,
    };
    Ok(Commit {
        game: id,
        creates: None,
        attempt: Uuid::new_v4(),
        step,
        state: compress(&game.save()),
        status: game.status(),
        wake_at: snapshot.wake_at(),
        token: None,
        credentials: Vec::new(),
        receipt: None,
        metadata: None,
    })
}

pub(super) fn unpack_snapshot(scenario: &Scenario, row: &StepRow, state: &[u8]) -> Result<Snapshot> {
    ensure_known_format(row)?;
    let game = Game::load(scenario, &decompress(state)?).map_err(|error| match error {
        LoadError::NewerFormat(_) => Error::newer_format(),
        LoadError::Damaged(_) => Error::internal(error),
    })?;
    Ok(Snapshot::new(Outcome { game, reports: decode(&row.reports)? }, decode(&row.input)?, row.at))
}

pub(super) fn unpack_told(row: &StepRow, you: &You, audience: &Audience) -> Result<Step> {
    ensure_known_format(row)?;
    Ok(Step { seq: row.seq, at: row.at, events: decode::<Reports>(&row.reports)?.heard_by(you, audience) })
}

pub(super) fn unpack_recorded(row: &StepRow) -> Result<RecordedStep> {
    let Step { seq, at, events } = unpack_told(row, &You::Spectator, &Audience::AllSeeing)?;
    Ok(RecordedStep { seq, at, rules: row.rules, input: decode(&row.input)?, events })
}

fn ensure_known_format(row: &StepRow) -> Result<()> {
    if row.format > Game::FORMAT { Err(Error::newer_format()) } else { Ok(()) }
}
