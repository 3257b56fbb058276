//! Throughput, latency, and the CPU that each submission costs.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, mem, process};

use anyhow::Result;
use serde_json::{Value, json};

use super::workload::{GameProgress, Workload};
use crate::database::Database;
use crate::server::Server;
use crate::stats::{Stats, round};
use crate::{Options, proc};

const RECORDS_SAVED: usize = 5;

/// CPU time so far, in milliseconds.
struct Sample {
    at: Instant,
    server: f64,
    database: Option<f64>,
    driver: f64,
    machine: f64,
}

impl Sample {
    fn take(server: &Server, backend: u32) -> Result<Self> {
        Ok(Self {
            at: Instant::now(),
            server: proc::cpu_ms(server.pid())?,
            database: proc::cluster_cpu_ms(backend),
            driver: proc::cpu_ms(process::id())?,
            machine: proc::machine_cpu_ms()?,
        })
    }
}

pub(crate) async fn measure(options: &Options, database: &mut Database) -> Result<Value> {
    let (server, backend) = (Server::start(options).await?, database.backend().await?);
    let mut workload = Workload::open(&server.api, options);
    workload.play_for(Duration::from_secs(options.warmup)).await?;
    eprintln!("measuring the server, which is process {}", server.pid());

    workload.results.borrow_mut().stats = Stats::default();
    let before = Sample::take(&server, backend)?;
    workload.play_for(Duration::from_secs(options.duration)).await?;
    let stats = mem::take(&mut workload.results.borrow_mut().stats);
    let (after, rss_mb) = (Sample::take(&server, backend)?, server.rss_mb()?);

    let games = workload.stop().await.games;
    if let Some(folder) = &options.records {
        save_records(&server, &games, folder).await?;
    }

    let (orders, seconds) = (stats.accepted() as f64, (after.at - before.at).as_secs_f64());
    let (server_ms, driver_ms) = (after.server - before.server, after.driver - before.driver);
    let database_ms = after.database.zip(before.database).map(|(after, before)| after - before);
    let others_ms = after.machine - before.machine - server_ms - driver_ms - database_ms.unwrap_or(0.0);
    Ok(json!({
        "tables": options.tables,
        "think_ms": options.think_ms.unwrap_or(0),
        "seconds": options.duration,
        "orders": stats.accepted(),
        "refusals": stats.refusals(),
        "per_order": stats.checked_averages()?,
        "orders_per_second": round(orders / seconds),
        "p50_ms": stats.percentile_ms(50),
        "p99_ms": stats.percentile_ms(99),
        "server_cpu_ms_per_order": round(server_ms / orders),
        "db_cpu_ms_per_order": database_ms.map(|ms| round(ms / orders)),
        "driver_cpu_ms_per_order": round(driver_ms / orders),
        "rss_mb": round(rss_mb),
        "other_cores_busy": round(others_ms.max(0.0) / 1000.0 / seconds),
    }))
}

async fn save_records(server: &Server, games: &[GameProgress], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for GameProgress { game, .. } in games.iter().filter(|progress| progress.is_finished).take(RECORDS_SAVED) {
        fs::write(folder.join(format!("{game}.json")), server.api.get(&format!("/v1/games/{game}/record")).await?)?;
    }
    Ok(())
}
