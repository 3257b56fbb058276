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
    /// How many steps back the last whole state is.
    pub(crate) depth: u32,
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
            depth: $row.depth.cast_unsigned(),
            input: $row.input,
            reports: $row.reports,
        }
    };
}

impl Store {
    /// A step, after those that its state is worked out from, each with its state column. Only the last has reports.
    pub(crate) async fn step_with_state(&self, game: GameId, seq: Seq) -> Result<Vec<(StepRow, Vec<u8>)>> {
        let rows = sqlx::query!(
            r#"select seq, (extract(epoch from at) * 1000)::bigint as "at!", rules, format, depth, input, state,
                      case when seq = $2 then reports else '' end as "reports!"
               from steps
               where game_id = $1 and seq between $2 - (select depth from steps where game_id = $1 and seq = $2) and $2
               order by seq"#,
            game.0,
            seq_column(seq),
        )
        .fetch_all(&mut *self.connection().await?)
        .await?;
        Ok(rows.into_iter().map(|row| (step_row!(row), row.state)).collect())
    }

    /// It stops early, after the step that takes it past `max_bytes`.
    pub(crate) async fn steps(&self, game: GameId, range: RangeInclusive<Seq>, max_bytes: u32) -> Result<Vec<StepRow>> {
        let rows = sqlx::query!(
            r#"select seq, (extract(epoch from at) * 1000)::bigint as "at!", rules, format, depth, input, reports
               from (
                   select seq, at, rules, format, depth, input, reports, sum(octet_length(input) + octet_length(reports))
                       over (order by seq rows between unbounded preceding and 1 preceding) as bytes_before
                   from steps where game_id = $1 and seq between $2 and $3
               ) as page
               where coalesce(bytes_before, 0) < $4 order by seq"#,
            game.0,
            seq_column(*range.start()),
            seq_column(*range.end()),
            i64::from(max_bytes),
        )
        .fetch_all(&mut *self.connection().await?)
        .await?;
        Ok(rows.into_iter().map(|row| step_row!(row)).collect())
    }
}
