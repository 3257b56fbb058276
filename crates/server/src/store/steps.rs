//! Reads stored steps.

use std::ops::RangeInclusive;

use sandtable_api::{GameId, Seq, Time};

use super::{Store, seq_column, seq_from};
use crate::error::Result;

/// A step, but for the state that it left. The byte fields are packed by `games::packing`.
pub(crate) struct StepRow {
    pub(crate) seq: Seq,
    pub(crate) at: Time,
    /// The version of the ruleset that played it.
    pub(crate) rules: u32,
    pub(crate) format: u32,
    pub(crate) input: Vec<u8>,
    pub(crate) reports: Vec<u8>,
}

macro_rules! step_row {
    ($row:ident) => {
        StepRow {
            seq: seq_from($row.seq),
            at: Time::from_millis($row.at),
            rules: $row.rules.cast_unsigned(),
            format: $row.format.cast_unsigned(),
            input: $row.input,
            reports: $row.reports,
        }
    };
}

impl Store {
    /// One step and the state after it.
    pub(crate) async fn step(&self, game: GameId, seq: Seq) -> Result<Option<(StepRow, Vec<u8>)>> {
        let row = sqlx::query!(
            r#"select seq, (extract(epoch from at) * 1000)::bigint as "at!", rules, format, input, reports, state
               from steps where game_id = $1 and seq = $2"#,
            game.0,
            seq_column(seq),
        )
        .fetch_optional(&mut *self.connection().await?)
        .await?;
        Ok(row.map(|row| (step_row!(row), row.state)))
    }

    pub(crate) async fn steps(&self, game: GameId, range: RangeInclusive<Seq>) -> Result<Vec<StepRow>> {
        let rows = sqlx::query!(
            r#"select seq, (extract(epoch from at) * 1000)::bigint as "at!", rules, format, input, reports
               from steps where game_id = $1 and seq between $2 and $3 order by seq"#,
            game.0,
            seq_column(*range.start()),
            seq_column(*range.end()),
        )
        .fetch_all(&mut *self.connection().await?)
        .await?;
        Ok(rows.into_iter().map(|row| step_row!(row)).collect())
    }
}
