//! Many tables in a closed loop: each submits as soon as its last step has arrived, and starts game after game.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use tokio::task::JoinSet;

use crate::Options;
use crate::api::Api;
use crate::live_game::{LiveGame, think};
use crate::stats::Stats;

/// As many as the peer's match has moves. A game of Houter Junction is over a little sooner.
const MAX_SUBMISSIONS: usize = 40;
const SPECTATORS: usize = 2;

pub(super) struct Workload {
    tables: JoinSet<Result<Infallible>>,
    pub(super) results: Rc<RefCell<Results>>,
}

#[derive(Default)]
pub(super) struct Results {
    pub(super) stats: Stats,
    pub(super) games: Vec<GameProgress>,
}

/// A game, as far as its players have been told.
pub(super) struct GameProgress {
    pub(super) game: String,
    pub(super) seq: u32,
    pub(super) is_finished: bool,
}

impl GameProgress {
    fn of(table: &LiveGame) -> Self {
        Self { game: table.game.clone(), seq: table.seq(), is_finished: table.is_finished() }
    }
}

impl Workload {
    pub(super) fn open(api: &Api, options: &Options) -> Self {
        let mut workload = Self { tables: JoinSet::new(), results: Rc::default() };
        for number in 0..options.tables {
            let (pieces, think_ms) = (options.pieces, options.think_ms.unwrap_or(0));
            workload.tables.spawn_local(play_on(api.clone(), Rc::clone(&workload.results), number, pieces, think_ms));
        }
        workload
    }

    /// Fails as soon as any table does.
    pub(super) async fn play_for(&mut self, time: Duration) -> Result<()> {
        tokio::select! {
            Some(ended) = self.tables.join_next() => ended?.map(|never| match never {}),
            () = tokio::time::sleep(time) => Ok(()),
        }
    }

    /// Once the server is dead, waits for each table to read what had been sent to it.
    pub(super) async fn drain(self) -> Results {
        self.tables.join_all().await;
        self.results.take()
    }

    pub(super) async fn stop(mut self) -> Results {
        self.tables.shutdown().await;
        self.results.take()
    }
}

async fn play_on(
    api: Api,
    results: Rc<RefCell<Results>>,
    number: usize,
    pieces: usize,
    think_ms: u64,
) -> Result<Infallible> {
    // First games are cut to different lengths, so that the tables are out of step.
    let mut length = MAX_SUBMISSIONS - number % MAX_SUBMISSIONS;
    loop {
        let mut table = LiveGame::open(&api, SPECTATORS).await?;
        let entry = results.borrow().games.len();
        results.borrow_mut().games.push(GameProgress::of(&table));
        for _ in 0..length {
            think(think_ms).await;
            let submission = table.play(pieces).await;
            let mut results = results.borrow_mut();
            results.games[entry] = GameProgress::of(&table);
            results.stats.add(submission?);
            if table.is_finished() {
                break;
            }
        }
        table.close().await?;
        length = MAX_SUBMISSIONS;
    }
}
