//! Many tables in a closed loop: each submits as soon as its last step has arrived, and starts game after game.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use tokio::task::JoinSet;

use crate::Options;
use crate::api::Api;
use crate::table::{Table, think};
use crate::tally::Tally;

/// As many as the peer's match has moves. A game of Houter Junction is over a little sooner.
const MOST_SUBMISSIONS: usize = 40;
const SPECTATORS: usize = 2;

pub(super) struct Hall {
    tables: JoinSet<Result<Infallible>>,
    pub(super) ledger: Rc<RefCell<Ledger>>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub(super) tally: Tally,
    pub(super) games: Vec<Progress>,
}

/// A game, as far as its players have been told.
pub(super) struct Progress {
    pub(super) game: String,
    pub(super) seq: u32,
    pub(super) is_finished: bool,
}

impl Progress {
    fn of(table: &Table) -> Self {
        Self { game: table.game.clone(), seq: table.seq(), is_finished: table.is_finished() }
    }
}

impl Hall {
    pub(super) fn open(api: &Api, options: &Options) -> Self {
        let mut hall = Self { tables: JoinSet::new(), ledger: Rc::default() };
        for number in 0..options.tables {
            let (pieces, think_ms) = (options.pieces, options.think_ms.unwrap_or(0));
            hall.tables.spawn_local(play_on(api.clone(), Rc::clone(&hall.ledger), number, pieces, think_ms));
        }
        hall
    }

    /// Fails as soon as any table does.
    pub(super) async fn play_for(&mut self, time: Duration) -> Result<()> {
        tokio::select! {
            Some(ended) = self.tables.join_next() => ended?.map(|never| match never {}),
            () = tokio::time::sleep(time) => Ok(()),
        }
    }

    /// Once the server is dead, waits for each table to read what had been sent to it.
    pub(super) async fn drain(self) -> Ledger {
        self.tables.join_all().await;
        self.ledger.take()
    }

    pub(super) async fn stop(mut self) -> Ledger {
        self.tables.shutdown().await;
        self.ledger.take()
    }
}

async fn play_on(
    api: Api,
    ledger: Rc<RefCell<Ledger>>,
    number: usize,
    pieces: usize,
    think_ms: u64,
) -> Result<Infallible> {
    // First games are cut to different lengths, so that the tables are out of step.
    let mut length = MOST_SUBMISSIONS - number % MOST_SUBMISSIONS;
    loop {
        let mut table = Table::open(&api, SPECTATORS).await?;
        let entry = ledger.borrow().games.len();
        ledger.borrow_mut().games.push(Progress::of(&table));
        for _ in 0..length {
            think(think_ms).await;
            let submission = table.play(pieces).await;
            let mut ledger = ledger.borrow_mut();
            ledger.games[entry] = Progress::of(&table);
            ledger.tally.add(submission?);
            if table.is_finished() {
                break;
            }
        }
        table.close().await?;
        length = MOST_SUBMISSIONS;
    }
}
