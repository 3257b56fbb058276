//! One game at a time, first with nobody watching and then with a crowd.

use anyhow::Result;
use serde_json::{Value, json};

use super::audience::{Audience, never_reading};
use crate::Options;
use crate::live_game::{LiveGame, think};
use crate::server::Server;
use crate::stats::{Stats, round};

/// Far quicker than people play, and yet a pace at which the crowd's one thread can read every step.
const THINK_MS: u64 = 250;

pub(crate) async fn measure(options: &Options) -> Result<Value> {
    let server = Server::start(options).await?;
    // Unmeasured, so that neither series pays for what the server does only once.
    play(&server, options, 1, 0, 0).await?;
    let think_ms = options.think_ms.unwrap_or(THINK_MS);
    Ok(json!({
        "spectators": options.spectators,
        "never_reading": never_reading(options.spectators),
        "think_ms": think_ms,
        "alone": play(&server, options, options.games, 0, think_ms).await?,
        "watched": play(&server, options, options.games, options.spectators, think_ms).await?,
    }))
}

async fn play(server: &Server, options: &Options, games: usize, spectators: usize, think_ms: u64) -> Result<Value> {
    // Audiences are kept to the end, so those who never read stay connected for as long as the server lets them.
    let (mut stats, mut peaks, mut audiences) = (Stats::default(), Vec::new(), Vec::new());
    for _ in 0..games {
        let mut table = LiveGame::open(&server.api, 0).await?;
        let mut audience = Audience::seat(server.api.address, &table.game, spectators).await?;
        let mut peak = server.rss_mb()?;
        while !table.is_finished() {
            think(think_ms).await;
            stats.add(table.play(options.pieces).await?);
            peak = peak.max(server.rss_mb()?);
        }
        audience.wait_for_step(table.seq()).await?;
        table.close().await?;
        peaks.push(round(peak.max(server.rss_mb()?)));
        audiences.push(audience);
    }
    Ok(json!({
        "orders": stats.accepted(),
        "per_order": stats.checked_averages()?,
        "mean_ms": stats.mean_ms(),
        "p50_ms": stats.percentile_ms(50),
        "p99_ms": stats.percentile_ms(99),
        "peak_rss_mb_by_game": peaks,
    }))
}
