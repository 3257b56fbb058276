//! Start-up time and memory with many games in the database, and with none.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::Options;
use crate::database::Database;
use crate::server::Server;
use crate::stats::round;

const STARTS: usize = 5;
/// Long enough for the server's background work to have had its first turns.
const SETTLE: Duration = Duration::from_secs(2);

/// For each table that holds part of a game, `games` first, a statement that copies its rows for each row of `copies`.
/// They come from the catalogue, so that a migration cannot leave a table out.
const COPYING: &str = "
    select format('insert into %I (%s) select %s from %I original, copies', table_name,
                  string_agg(quote_ident(column_name), ', '),
                  string_agg(case
                      when column_name = 'game_id' or (table_name, column_name) = ('games', 'id') then 'copies.id'
                      when column_name in ('hash', 'id') and data_type = 'bytea'
                          then format('sha256(original.%I || uuid_send(copies.id))', column_name)
                      else format('original.%I', column_name)
                  end, ', '), table_name)
    from information_schema.columns
    where table_schema = current_schema and is_identity = 'NO' and is_generated = 'NEVER'
    group by table_name
    having table_name = 'games' or bool_or(column_name = 'game_id')
    order by table_name <> 'games'";

pub(crate) async fn measure(options: &Options, database: &mut Database) -> Result<Value> {
    // The first start migrates, which no later one does.
    drop(Server::start(options).await?);
    let none = starts(options).await?;

    Server::start(options).await?.api.create().await?;
    copy_the_game(database, options.stored.saturating_sub(1)).await?;
    let stored = starts(options).await?;

    let games: i64 = sqlx::query_scalar("select count(*) from games").fetch_one(&mut database.connection).await?;
    ensure!(games == i64::from(options.stored), "the database has {games} games");
    let copy: String =
        sqlx::query_scalar("select id::text from copies limit 1").fetch_one(&mut database.connection).await?;
    ensure!(Server::start(options).await?.api.head(&copy).await? == 1, "a copy is not the game that was copied");
    Ok(json!({"games": games, "none": none, "stored": stored}))
}

async fn copy_the_game(database: &mut Database, copies: u32) -> Result<()> {
    let ids = format!("create temporary table copies as select gen_random_uuid() id from generate_series(1, {copies})");
    let statements: Vec<String> = sqlx::query_scalar(COPYING).fetch_all(&mut database.connection).await?;
    database.execute(format!("{ids}; {}", statements.join("; "))).await?;
    // Or the database would be doing these while the server starts.
    database.execute("vacuum analyze games, heads, steps, credentials".into()).await?;
    if let Err(error) = database.execute("checkpoint".into()).await {
        eprintln!("going on with no checkpoint: {error}");
    }
    Ok(())
}

/// The medians of the time until `/readyz` answers, and of the memory a little later.
async fn starts(options: &Options) -> Result<Value> {
    let (mut start_ms, mut rss_mb) = ([0.0; STARTS], [0.0; STARTS]);
    for start in 0..STARTS {
        let began = Instant::now();
        let server = Server::start(options).await?;
        start_ms[start] = began.elapsed().as_secs_f64() * 1000.0;
        tokio::time::sleep(SETTLE).await;
        rss_mb[start] = server.rss_mb()?;
    }
    Ok(json!({"start_ms": median(start_ms), "rss_mb": median(rss_mb)}))
}

fn median(mut figures: [f64; STARTS]) -> f64 {
    figures.sort_by(f64::total_cmp);
    round(figures[STARTS / 2])
}
