//! One WebSocket connection to a game, from its hello to its end.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE};
use reqwest::{Method, StatusCode, Upgraded};
use sandtable_api::{ClientFrame, Seq, ServerFrame, Step};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::{client::generate_key, derive_accept_key};
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::error::{parse, read};
use crate::request::Failure;
use crate::{Error, Game, Result};

pub(crate) enum Frame {
    /// As it was sent, so that patches apply to fields which this release does not know.
    View(Value),
    Step(Step, Option<Value>),
}

pub(crate) struct Socket {
    stream: WebSocketStream<Upgraded>,
    timeout: Duration,
    quiet_since: Instant,
    pinged: bool,
}

impl Socket {
    pub(crate) async fn open(game: &Game, after: Option<Seq>) -> Result<Self, Failure> {
        let limit = game.client.timeout;
        let stream = timeout(limit, upgrade(game)).await.map_err(Error::unreachable)??;
        let mut socket = Self { stream, timeout: limit, quiet_since: Instant::now(), pinged: false };
        // The upgrade carried the token, in a header that no library logs. Frames are logged, when tracing.
        socket.send(Message::text(json!(ClientFrame::Hello { token: None, after }).to_string())).await?;
        Ok(socket)
    }

    /// The next view or step. An error is the end of the socket. Safe to cancel.
    pub(crate) async fn frame(&mut self) -> Result<Frame> {
        loop {
            let mut frame: Value = match self.message().await? {
                Message::Text(text) => parse(text.as_bytes())?,
                // A close that is final, such as 4401, follows an `error` frame.
                Message::Close(_) => return Err(Error::unreachable("the server closed the socket")),
                _ => continue,
            };
            match frame["type"].as_str() {
                Some("view") => return Ok(Frame::View(frame["view"].take())),
                Some("step" | "error") => match read(frame)? {
                    ServerFrame::Step { seq, at, events, patch, .. } => {
                        return Ok(Frame::Step(Step::new(seq, at, events), patch));
                    }
                    ServerFrame::Error { problem, .. } => return Err(Error::Refused(Box::new(problem))),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    async fn message(&mut self) -> Result<Message> {
        loop {
            match timeout(self.timeout.saturating_sub(self.quiet_since.elapsed()), self.stream.next()).await {
                Ok(message) => {
                    (self.quiet_since, self.pinged) = (Instant::now(), false);
                    return message.ok_or_else(|| Error::unreachable("the socket ended"))?.map_err(Error::unreachable);
                }
                Err(_) if self.pinged => return Err(Error::unreachable("the socket fell silent")),
                Err(_) => {
                    (self.quiet_since, self.pinged) = (Instant::now(), true);
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn send(&mut self, message: Message) -> Result<()> {
        timeout(self.timeout, self.stream.send(message)).await.map_err(Error::unreachable)?.map_err(Error::unreachable)
    }
}

/// The handshake goes through reqwest, so that a socket has the same TLS, proxy and refusals as any other request.
async fn upgrade(game: &Game) -> Result<WebSocketStream<Upgraded>, Failure> {
    let key = generate_key();
    let request = game.request(Method::GET, &["ws"]).build()?;
    let request = request.header(CONNECTION, "upgrade").header(UPGRADE, "websocket");
    let response = request.header(SEC_WEBSOCKET_VERSION, "13").header(SEC_WEBSOCKET_KEY, &key).send().await?;
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Err(Failure::of(response).await);
    }
    if response.headers().get(SEC_WEBSOCKET_ACCEPT).is_none_or(|given| *given != derive_accept_key(key.as_bytes())) {
        return Err(Error::BadReply("it is not a WebSocket handshake. Check the address".into()).into());
    }
    Ok(WebSocketStream::from_raw_socket(response.upgrade().await?, Role::Client, None).await)
}
