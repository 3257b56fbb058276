//! The statement that adds steps to games, whether to one or to many.

use sandtable_api::Time;
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Commit, seq_column, status_column};

/// Begins a transaction for [`append`]. Left to itself, PostgreSQL plans the statement afresh for each size of batch,
/// which costs more than running it, or keeps a plan that scans a table which was small at the time.
pub(super) const BEGIN: &str = "begin; set local plan_cache_mode = force_generic_plan; set local enable_seqscan = off";

/// Returns the attempts that were written. It passes over a step whose head has moved or is locked, whose token is
/// void, or whose request has been seen, so that no game holds up another.
pub(super) async fn append(commits: &[&Commit], connection: &mut PgConnection) -> sqlx::Result<Vec<Uuid>> {
    macro_rules! column {
        (|$commit:ident| $value:expr) => {
            &commits.iter().map(|$commit| $value).collect::<Vec<_>>()
        };
    }
    let rows = sqlx::query!(
        r#"with sent as (
               select * from unnest(
                   $1::uuid[], $2::integer[], $3::uuid[], $4::bigint[], $5::integer[], $6::integer[], $7::bytea[],
                   $8::bytea[], $9::bytea[], $10::text[], $11::bigint[], $12::bytea[], $13::bytea[], $14::bytea[],
                   $15::bytea[], $16::integer[], $17::bigint[]
               ) as sent (
                   game_id, seq, attempt, at, rules, format, input, reports, state, status, wake_at, token, receipt,
                   request, salt, depth, bytes
               )
               where (select true from retries where id = receipt) is null
                   and (token is null
                       or (select true from credentials where hash = token)
                       or (select true from convention_credentials where hash = token))
           ), moved as (
               update heads set seq = sent.seq, status = sent.status, wake_at = to_timestamp(sent.wake_at / 1000.0),
                   bytes = heads.bytes + sent.bytes
               from sent, lateral (
                   select game_id from heads where game_id = sent.game_id and seq = sent.seq - 1 for update skip locked
               ) as free
               where heads.game_id = free.game_id and heads.game_id = any($1)
               returning sent.*, has_webhooks, (select owner from games where id = sent.game_id)
           ), stepped as (
               insert into steps (game_id, seq, attempt, at, rules, format, input, reports, state, depth)
               select game_id, seq, attempt, to_timestamp(at / 1000.0), rules, format, input, reports, state, depth
               from moved
           ), fed as (
               insert into feed (game_id, seq, owner) select game_id, seq, owner from moved where owner is not null
           ), noted as (
               insert into retries (id, game_id, seq, request, salt)
               select receipt, game_id, seq, request, salt from moved where receipt is not null
           )
           select game_id as "game_id!", attempt as "attempt!", has_webhooks as "has_webhooks!" from moved"#,
        column!(|commit| commit.game.0),
        column!(|commit| seq_column(commit.step.seq)),
        column!(|commit| commit.attempt),
        column!(|commit| commit.step.at.as_millis()),
        column!(|commit| commit.step.rules.cast_signed()),
        column!(|commit| commit.step.format.cast_signed()),
        column!(|commit| &commit.step.input[..]) as _,
        column!(|commit| &commit.step.reports[..]) as _,
        column!(|commit| &commit.state[..]) as _,
        column!(|commit| status_column(commit.status)) as _,
        column!(|commit| commit.wake_at.map(Time::as_millis)) as _,
        column!(|commit| commit.token.as_ref().map(|token| &token[..])) as _,
        column!(|commit| commit.receipt.as_ref().map(|receipt| &receipt.id[..])) as _,
        column!(|commit| commit.receipt.as_ref().map(|receipt| &receipt.request[..])) as _,
        column!(|commit| commit.receipt.as_ref().map(|receipt| &receipt.salt[..])) as _,
        column!(|commit| commit.step.depth.cast_signed()),
        column!(|commit| commit.bytes().cast_signed()),
    )
    .fetch_all(&mut *connection)
    .await?;
    let hooked: Vec<Uuid> = rows.iter().filter(|row| row.has_webhooks).map(|row| row.game_id).collect();
    if !hooked.is_empty() {
        wake_webhooks(&hooked, connection).await?;
    }
    Ok(rows.into_iter().map(|row| row.attempt).collect())
}

/// A statement of its own, so that it sees a webhook which was added just before the head was locked.
async fn wake_webhooks(games: &[Uuid], connection: &mut PgConnection) -> sqlx::Result<()> {
    let woken = sqlx::query!(
        "update webhooks set due_at = greatest(held_until, least(due_at, now())),
             latest = (select seq from heads where game_id = webhooks.game_id)
         where game_id = any($1) and not disabled",
        games,
    );
    woken.execute(connection).await.map(drop)
}
