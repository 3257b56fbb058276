//! A spectator, who reads nothing of a frame but its `seq`.

use std::net::SocketAddr;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use memchr::memmem::Finder;
use tokio::sync::watch;

use crate::socket::Socket;

static SEQ: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""seq":"#));

pub(crate) struct Spectator {
    socket: Socket,
    seen: u32,
}

impl Spectator {
    /// Returns once it has the view.
    pub(crate) async fn arrive(address: SocketAddr, game: &str) -> Result<Self> {
        let mut socket = Socket::open(address, game, None).await?;
        let seen = next_seq(&mut socket).await?;
        Ok(Self { socket, seen })
    }

    /// Fails unless every step comes once and in order, as far as `last`, which is set when play stops.
    pub(crate) async fn watch(mut self, mut last: watch::Receiver<Option<u32>>) -> Result<()> {
        while last.borrow_and_update().is_none_or(|last| self.seen < last) {
            tokio::select! {
                seq = next_seq(&mut self.socket) => {
                    let seq = seq?;
                    ensure!(seq == self.seen + 1, "a spectator got step {seq} after step {}", self.seen);
                    self.seen = seq;
                }
                changed = last.changed() => changed?,
            }
        }
        self.socket.close();
        Ok(())
    }
}

pub(crate) async fn next_seq(socket: &mut Socket) -> Result<u32> {
    let frame = socket.receive().await?;
    let digits = SEQ.find(frame.as_bytes()).and_then(|at| frame[at + SEQ.needle().len()..].split([',', '}']).next());
    Ok(digits.with_context(|| format!("a frame is neither view nor step: {frame}"))?.parse()?)
}
