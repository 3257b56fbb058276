//! A crowd of spectators, in a process of its own at the lowest priority, so that its reading delays nobody else.
//!
//! It prints a line when all are seated, is sent the game's last `seq`, and prints another when all who read have seen
//! every step. It leaves when its input closes.

use std::io::{self, BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::net::TcpSocket;
use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use crate::server::Process;
use crate::socket::Socket;
use crate::spectator::Spectator;

/// Makes this program an audience. It holds the server's address, the game and the number of spectators, as JSON.
pub(crate) const VARIABLE: &str = "LOAD_AUDIENCE";
const ARRIVALS_AT_ONCE: usize = 20;
/// So that the kernel takes in next to nothing on behalf of those who never read.
const SMALL_WINDOW_BYTES: u32 = 2048;

pub(super) fn never_reading(spectators: usize) -> usize {
    spectators / 10
}

pub(super) struct Audience(Process);

impl Audience {
    pub(super) async fn seat(address: SocketAddr, game: &str, spectators: usize) -> Result<Self> {
        let child = Command::new("nice")
            .args(["-n", "19"])
            .arg(std::env::current_exe()?)
            .env(VARIABLE, serde_json::to_string(&(address, game, spectators))?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut audience = Self(Process(child.context("cannot start the spectators")?));
        audience.wait().await?;
        Ok(audience)
    }

    /// Fails unless all who read have seen every step.
    pub(super) async fn wait_for_step(&mut self, last_step: u32) -> Result<()> {
        writeln!(self.0.0.stdin.as_mut().context("no pipe to the spectators")?, "{last_step}")?;
        self.wait().await
    }

    async fn wait(&mut self) -> Result<()> {
        let mut pipe = self.0.0.stdout.take().context("no pipe from the spectators")?;
        let (read, pipe) = spawn_blocking(|| (BufReader::new(&mut pipe).read_line(&mut String::new()), pipe)).await?;
        self.0.0.stdout = Some(pipe);
        ensure!(read? > 0, "the spectators failed");
        Ok(())
    }
}

/// The audience's own side.
pub(crate) async fn run(call: &str) -> Result<()> {
    let (address, game, spectators): (SocketAddr, &str, usize) = serde_json::from_str(call)?;
    let mut unread = Vec::new();
    for _ in 0..never_reading(spectators) {
        let socket = TcpSocket::new_v4()?;
        socket.set_recv_buffer_size(SMALL_WINDOW_BYTES)?;
        unread.push(Socket::open_over(socket.connect(address).await?, game, None).await?);
    }
    let arrivals = stream::iter(unread.len()..spectators).map(|_| Spectator::arrive(address, game));
    let arrived: Vec<Spectator> = arrivals.buffer_unordered(ARRIVALS_AT_ONCE).try_collect().await?;
    let last_step = watch::Sender::new(None);
    let readers: JoinSet<_> = arrived.into_iter().map(|reader| reader.watch(last_step.subscribe())).collect();
    println!("seated");

    last_step.send_replace(Some(next_line().await?.parse()?));
    readers.join_all().await.into_iter().collect::<Result<()>>()?;
    println!("seen");
    next_line().await.map(drop)
}

/// Empty once the input has closed.
async fn next_line() -> Result<String> {
    Ok(spawn_blocking(|| io::stdin().lines().next()).await?.transpose()?.unwrap_or_default())
}
