//! A game's WebSocket.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// The library clears this much before every read, and its default is eight times as much.
const READ_BUFFER_BYTES: usize = 16 * 1024;

pub(crate) struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    /// Connects, and says hello. With no token it is a spectator's.
    pub(crate) async fn open(address: SocketAddr, game: &str, token: Option<&str>) -> Result<Self> {
        Self::open_over(TcpStream::connect(address).await?, game, token).await
    }

    pub(crate) async fn open_over(stream: TcpStream, game: &str, token: Option<&str>) -> Result<Self> {
        stream.set_nodelay(true)?;
        let url = format!("ws://{}/v1/games/{game}/ws", stream.peer_addr()?);
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let (socket, _) = client_async_with_config(url, stream, Some(config)).await.context("cannot open a socket")?;
        let mut socket = Self(socket);
        socket.send(json!({"type": "hello", "token": token}).to_string()).await?;
        Ok(socket)
    }

    pub(crate) async fn send(&mut self, frame: String) -> Result<()> {
        Ok(self.0.send(Message::text(frame)).await?)
    }

    /// The next text frame. It answers pings meanwhile, and is safe to cancel.
    pub(crate) async fn receive(&mut self) -> Result<Utf8Bytes> {
        loop {
            match self.0.next().await.context("a socket was dropped")?? {
                Message::Text(text) => return Ok(text),
                Message::Close(frame) => bail!("the server closed a socket: {frame:?}"),
                _ => {}
            }
        }
    }

    /// Lets the server hang up first, or the driver's ports would all be left in `TIME_WAIT`.
    pub(crate) fn close(mut self) {
        tokio::spawn(async move {
            if self.0.close(None).await.is_ok() {
                while let Some(Ok(_)) = self.0.next().await {}
            }
        });
    }
}
