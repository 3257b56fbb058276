//! Steps that a player had been told of, but which are missing after `kill -9` and a restart.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::workload::Workload;
use crate::Options;
use crate::server::Server;

pub(crate) async fn measure(options: &Options) -> Result<Value> {
    let (mut acknowledged, mut lost) = (Vec::new(), Vec::new());
    let mut server = Server::start(options).await?;
    for _ in 0..options.kills {
        let mut workload = Workload::open(&server.api, options);
        workload.play_for(Duration::from_millis(rand::random_range(4000..5000))).await?;
        drop(server);
        let results = workload.drain().await;
        ensure!(results.stats.accepted() > 0, "no submission was accepted before the kill");

        server = Server::start(options).await?;
        let mut missing = 0;
        for told in &results.games {
            missing += told.seq.saturating_sub(server.api.head(&told.game).await?);
        }
        acknowledged.push(results.games.iter().map(|told| told.seq).sum::<u32>());
        lost.push(missing);
    }
    Ok(json!({"tables": options.tables, "acknowledged_steps": acknowledged, "acknowledged_steps_lost": lost}))
}
