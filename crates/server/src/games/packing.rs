//! Turns a step into the compressed bytes that are stored, and back. Unpacking never runs the rules.

use sandtable_api::{GameId, RecordedStep, Step};
use sandtable_rules::{Audience, Game, LoadError, Outcome, Reports, Scenario};
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::Snapshot;
use crate::error::{Error, Result};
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
        state: lz4_flex::compress_prepend_size(&game.save()),
        wake_at: snapshot.wake_at(),
        credentials: Vec::new(),
        receipt: None,
    })
}

pub(super) fn unpack_snapshot(scenario: &Scenario, row: &StepRow, state: &[u8]) -> Result<Snapshot> {
    let game = Game::load(scenario, &decompress(row, state)?).map_err(|error| match error {
        LoadError::NewerFormat(_) => Error::newer_format(),
        LoadError::Damaged(_) => Error::internal(error),
    })?;
    Ok(Snapshot::new(Outcome { game, reports: decode(row, &row.reports)? }, decode(row, &row.input)?, row.at))
}

pub(super) fn unpack_told(row: &StepRow, audience: &Audience) -> Result<Step> {
    Ok(Step { seq: row.seq, at: row.at, events: decode::<Reports>(row, &row.reports)?.told_to(audience) })
}

pub(super) fn unpack_recorded(row: &StepRow) -> Result<RecordedStep> {
    let Step { seq, at, events } = unpack_told(row, &Audience::AllSeeing)?;
    Ok(RecordedStep { seq, at, rules: row.rules, input: decode(row, &row.input)?, events })
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(lz4_flex::compress_prepend_size(&serde_json::to_vec(value).map_err(Error::internal)?))
}

fn decode<T: DeserializeOwned>(row: &StepRow, column: &[u8]) -> Result<T> {
    serde_json::from_slice(&decompress(row, column)?).map_err(Error::internal)
}

fn decompress(row: &StepRow, column: &[u8]) -> Result<Vec<u8>> {
    if row.format > Game::FORMAT {
        return Err(Error::newer_format());
    }
    lz4_flex::decompress_size_prepended(column).map_err(Error::internal)
}
