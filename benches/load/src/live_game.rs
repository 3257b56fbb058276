//! One game in play: two players who take turns to submit, and any spectators.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::api::Api;
use crate::player::{OrdersRefused, Player};
use crate::spectator::Spectator;
use crate::stats::Submission;

pub(crate) struct LiveGame {
    pub(crate) game: String,
    players: [Player; 2],
    spectators: JoinSet<Result<()>>,
    last_step: watch::Sender<Option<u32>>,
}

impl LiveGame {
    /// Creates a game, joins both seats, and waits until every socket has its view.
    pub(crate) async fn open(api: &Api, spectators: usize) -> Result<Self> {
        let game = api.create_and_join().await?;
        let sit = |seat| Player::sit(api.address, &game.id, seat);
        let arrivals = try_join_all((0..spectators).map(|_| Spectator::arrive(api.address, &game.id)));
        let (first, second, arrived) = tokio::try_join!(sit(&game.seats[0]), sit(&game.seats[1]), arrivals)?;
        let last_step = watch::Sender::new(None);
        let spectators = arrived.into_iter().map(|spectator| spectator.watch(last_step.subscribe())).collect();
        Ok(Self { game: game.id, players: [first, second], spectators, last_step })
    }

    /// The last step that either player has been told of.
    pub(crate) fn seq(&self) -> u32 {
        self.players[0].view.seq.max(self.players[1].view.seq)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.players[0].view.is_finished
    }

    /// Plays the next submission. If it is refused, the game goes on with empty orders, which count for nothing.
    pub(crate) async fn play(&mut self, pieces: usize) -> Result<Option<Submission>> {
        match self.submit(pieces).await {
            Err(error) if error.is::<OrdersRefused>() => {
                eprintln!("{error}");
                self.submit(0).await.map(|_| None)
            }
            submission => submission.map(Some),
        }
    }

    async fn submit(&mut self, pieces: usize) -> Result<Submission> {
        let [first, second] = &mut self.players;
        let (mover, opponent) = if first.view.prompt.is_some() { (first, second) } else { (second, first) };
        let ((frame, pieces), able) = (mover.compose(pieces)?, mover.able_pieces());
        let sent = Instant::now();
        let heard = async { opponent.hear_step().await.map(|()| sent.elapsed()) };
        let (latency, ()) = tokio::try_join!(heard, mover.submit(frame))?;
        Ok(Submission { latency, pieces, able, bytes: opponent.step_bytes, play: opponent.play })
    }

    /// Waits until the spectators have seen every step.
    pub(crate) async fn close(self) -> Result<()> {
        self.last_step.send_replace(Some(self.seq()));
        self.players.into_iter().for_each(Player::leave);
        self.spectators.join_all().await.into_iter().collect()
    }
}

/// Pauses for between a half and one and a half times the mean.
pub(crate) async fn think(mean_ms: u64) {
    if mean_ms > 0 {
        tokio::time::sleep(Duration::from_millis(mean_ms).mul_f64(rand::random_range(0.5..1.5))).await;
    }
}
