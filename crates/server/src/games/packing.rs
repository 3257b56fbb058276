//! Turns a step into the compressed bytes that are stored, and back. Unpacking never runs the rules.
//!
//! The step that puts a decision stores the whole state. A later one, such as a line of chat or a saved draft, stores
//! only the difference from the step before. Its reports and state also refer to its input, which they mostly repeat.

use sandtable_api::{GameId, Input, RecordedStep, Step, Time, You};
use sandtable_rules::{Audience, Game, LoadError, Outcome, Reports, Scenario};
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::Snapshot;
use crate::error::{Error, Result};
use crate::packed::{apply_difference, compress, decompress, difference};
use crate::store::{Commit, StepRow};

/// The most differences in a row, which bounds the work of loading a step.
const MAX_DEPTH: u32 = 255;

/// What the next step's difference is taken from. Saving a game that has been loaded may not give the same bytes.
pub(super) struct StoredState {
    json: Box<[u8]>,
    depth: u32,
}

/// Prepares a commit of a step, with no credentials or receipt yet.
pub(super) fn pack(
    id: GameId,
    before: Option<&Snapshot>,
    Outcome { game, reports }: Outcome,
    input: Input,
    at: Time,
) -> Result<(Snapshot, Commit)> {
    let input_json = serde_json::to_vec(&input).map_err(Error::internal)?;
    let reports_json = serde_json::to_vec(&reports).map_err(Error::internal)?;

    let base =
        before.map(|before| &before.stored).filter(|base| base.depth < MAX_DEPTH && game.asked_in() < game.seq());
    let stored = StoredState { json: game.save().into(), depth: base.map_or(0, |base| base.depth + 1) };
    let [input_column, reports_column, state_column] = match base {
        None => [compress(&input_json), compress(&reports_json), compress(&stored.json)],
        Some(base) => [
            difference(&[], &input_json)?,
            difference(&input_json, &reports_json)?,
            difference(&[&base.json, &input_json[..]].concat(), &stored.json)?,
        ],
    };
    let step = StepRow {
        seq: game.seq(),
        at,
        rules: game.scenario().module().version,
        format: Game::FORMAT,
        depth: stored.depth,
        input: input_column,
        reports: reports_column,
    };
    let snapshot = Snapshot { game, at, input, reports, stored };
    let commit = Commit {
        game: id,
        creates: None,
        attempt: Uuid::new_v4(),
        step,
        state: state_column,
        status: snapshot.game.status(),
        wake_at: snapshot.wake_at(),
        token: None,
        credentials: Vec::new(),
        receipt: None,
        metadata: None,
    };
    Ok((snapshot, commit))
}

/// `chain` has each step with its state column, from one with a whole state to the one that is wanted.
pub(super) fn unpack_snapshot(scenario: &Scenario, chain: &[(StepRow, Vec<u8>)]) -> Result<Snapshot> {
    let (last, _) = chain.last().ok_or_else(Error::unknown_game)?;
    let (input, reports) = unpack(last)?;
    let mut state = Vec::new();
    for (row, column) in chain {
        state = match row.depth {
            0 => decompress(column)?,
            _ => apply_difference(&[state, input_json(row)?].concat(), column)?,
        };
    }
    let game = Game::load(scenario, &state).map_err(|error| match error {
        LoadError::NewerFormat(_) => Error::newer_format(),
        LoadError::Damaged(_) => Error::internal(error),
    })?;
    let stored = StoredState { json: state.into(), depth: last.depth };
    Ok(Snapshot { game, at: last.at, input: parse(&input)?, reports, stored })
}

pub(super) fn unpack_events(row: &StepRow, you: &You, audience: &Audience) -> Result<Step> {
    Ok(Step { seq: row.seq, at: row.at, events: unpack(row)?.1.heard_by(you, audience) })
}

pub(super) fn unpack_recorded(row: &StepRow) -> Result<RecordedStep> {
    let (input, reports) = unpack(row)?;
    let events = reports.told_to(&Audience::AllSeeing);
    Ok(RecordedStep { seq: row.seq, at: row.at, rules: row.rules, input: parse(&input)?, events })
}

/// The input, as JSON, and the reports.
fn unpack(row: &StepRow) -> Result<(Vec<u8>, Reports)> {
    let input = input_json(row)?;
    let reports = if row.depth == 0 { decompress(&row.reports) } else { apply_difference(&input, &row.reports) };
    Ok((input, parse(&reports?)?))
}

fn input_json(row: &StepRow) -> Result<Vec<u8>> {
    match row.depth {
        _ if row.format > Game::FORMAT => Err(Error::newer_format()),
        0 => decompress(&row.input),
        _ => apply_difference(&[], &row.input),
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(Error::internal)
}
