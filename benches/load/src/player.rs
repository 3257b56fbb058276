//! A player's socket, and what it has been told.

use std::fmt;
use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::Seat;
use crate::script::{self, Order};
use crate::socket::Socket;
use crate::stats::{Event, Play};
use crate::view::{Patch, PlayerView, Side};

pub(crate) struct Player {
    socket: Socket,
    side: Side,
    pub(crate) view: PlayerView,
    /// What the last step told of.
    pub(crate) play: Play,
    pub(crate) step_bytes: usize,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "orders")]
struct Orders<'a> {
    key: String,
    prompt: &'a str,
    orders: Vec<Order<'a>>,
}

/// Any frame. It is not an enum, because serde would buffer all of one to find its tag.
#[derive(Deserialize)]
struct Frame<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(default)]
    events: Vec<Event<'a>>,
    #[serde(alias = "view")]
    patch: Option<Patch<'a>>,
    problem: Option<Value>,
}

/// The rules did not allow the script's orders.
#[derive(Debug)]
pub(crate) struct OrdersRefused(Value);

impl fmt::Display for OrdersRefused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "orders were refused: {}", self.0)
    }
}

impl Player {
    /// Returns once it has the view.
    pub(crate) async fn sit(address: SocketAddr, game: &str, seat: &Seat) -> Result<Self> {
        let socket = Socket::open(address, game, Some(&seat.token)).await?;
        let mut player =
            Self { socket, side: seat.side, view: PlayerView::default(), play: Play::default(), step_bytes: 0 };
        player.expect("view").await?;
        Ok(player)
    }

    /// The frame that answers its prompt, and the number of pieces ordered in it.
    pub(crate) fn compose(&self, pieces: usize) -> Result<(String, usize)> {
        let prompt = self.view.prompt.as_deref().context("neither player has a prompt")?;
        let orders = if pieces == 0 { Vec::new() } else { script::orders(&self.view, self.side, pieces) };
        let ordered = orders.iter().map(|order| order.pieces).sum();
        let key = format!("{}-{ordered}", self.view.seq);
        Ok((serde_json::to_string(&Orders { key, prompt, orders })?, ordered))
    }

    pub(crate) fn able_pieces(&self) -> usize {
        self.view.able(self.side).count()
    }

    /// Sends orders, and waits for their step and its acknowledgement. The error may be a [`OrdersRefused`].
    pub(crate) async fn submit(&mut self, frame: String) -> Result<()> {
        self.socket.send(frame).await?;
        self.hear_step().await?;
        self.expect("ack").await
    }

    pub(crate) async fn hear_step(&mut self) -> Result<()> {
        let before = self.view.seq;
        self.expect("step").await?;
        ensure!(self.view.seq == before + 1, "a player got step {} after step {before}", self.view.seq);
        Ok(())
    }

    async fn expect(&mut self, kind: &str) -> Result<()> {
        let text = self.socket.receive().await?;
        let frame: Frame = serde_json::from_str(&text)?;
        match frame.problem {
            Some(problem) if problem["status"] == 422 => bail!(OrdersRefused(problem)),
            _ => ensure!(frame.kind == kind, "a player expected a {kind}, and got {text}"),
        }
        if let Some(patch) = frame.patch {
            self.view.apply(patch);
            (self.play, self.step_bytes) = (Play::of(&frame.events), text.len());
        }
        Ok(())
    }

    pub(crate) fn leave(self) {
        self.socket.close();
    }
}
