//! The wire under a session: text in and out, pings, deadlines and close codes.

use std::io::Cursor;
use std::time::Duration;

use axum::http::StatusCode;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use sandtable_api::{CLOSE_RECONNECT, CLOSE_VOID, ServerFrame};
use serde::Serialize;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, Interval, MissedTickBehavior, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_util::sync::CancellationToken;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, Utf8Bytes};

use super::Ends;
use crate::error::{Code, Error, Result};
use crate::json;
use crate::limit::SocketPlace;

const PING_INTERVAL: Duration = Duration::from_secs(20);
const MOST_UNANSWERED_PINGS: u32 = 2;
const SEND_PATIENCE: Duration = Duration::from_secs(10);
const CLOSE_PATIENCE: Duration = Duration::from_secs(2);
/// Clients say little, and a hall may hold thousands of sockets.
const READ_BUFFER_BYTES: usize = 1024;
/// Room for pongs and a close. Past it, a client that pings and never reads gets only its latest pong.
const CONTROL_BUFFER_BYTES: usize = 4096;
/// Frames are gathered into one write, up to this size.
const GATHERED_BYTES: usize = 16 * 1024;

/// Why a socket ends.
pub(super) enum End {
    /// The client closed it, or the connection broke.
    Gone,
    /// Nothing is wrong that resuming will not mend.
    Reconnect(&'static str),
    /// The client is sent the problem first.
    Failed(Error),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) enum Heard {
    Text(Utf8Bytes),
    Binary,
    PingDue,
}

pub(super) struct Line {
    pub(super) place: SocketPlace,
    socket: WebSocketStream<TokioIo<Upgraded>>,
    /// Text frames go round the library, whose buffer would stay as large as the largest that it had ever sent.
    unsent: Cursor<Vec<u8>>,
    stopping: CancellationToken,
    pings: Interval,
    unanswered_pings: u32,
}

impl Line {
    pub(super) async fn new(connection: Upgraded, place: SocketPlace, stopping: &CancellationToken) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(CONTROL_BUFFER_BYTES)
            .max_frame_size(Some(json::MOST_BYTES_READ))
            .max_message_size(Some(json::MOST_BYTES_READ));
        let socket = WebSocketStream::from_raw_socket(TokioIo::new(connection), Role::Server, Some(config)).await;
        let mut pings = tokio::time::interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // A token of its own, or every socket would take one lock each time that it listened.
        Self { place, socket, unsent: Cursor::default(), stopping: stopping.child_token(), pings, unanswered_pings: 0 }
    }

    /// Safe to cancel.
    pub(super) async fn listen(&mut self) -> Ends<Heard> {
        loop {
            let message = tokio::select! {
                () = self.stopping.cancelled() => return Err(End::Reconnect("the server is stopping")),
                _ = self.pings.tick() => return Ok(Heard::PingDue),
                message = self.socket.next() => message.ok_or(End::Gone)?.map_err(broken)?,
            };
            self.unanswered_pings = 0;
            match message {
                Message::Text(text) => return Ok(Heard::Text(text)),
                Message::Binary(_) => return Ok(Heard::Binary),
                Message::Close(_) => return Err(End::Gone),
                // The library answers pings, as long as it is read from.
                Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => {}
            }
        }
    }

    pub(super) async fn ping(&mut self) -> Ends {
        if self.unanswered_pings >= MOST_UNANSWERED_PINGS {
            return Err(End::Reconnect("pings went unanswered"));
        }
        self.unanswered_pings += 1;
        self.send_control(Message::Ping(Default::default())).await
    }

    pub(super) async fn send(&mut self, frame: &(impl Serialize + Sync)) -> Ends {
        self.gather(&encode(frame)?).await?;
        self.flush().await
    }

    /// Adds a frame to the next write. Call [`Self::flush`] before listening again.
    pub(super) async fn gather(&mut self, text: &str) -> Ends {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let (unsent, length) = (self.unsent.get_mut(), text.len() as u64);
        unsent.reserve(header.len(length) + text.len());
        header.format(length, unsent).map_err(Error::internal)?;
        unsent.extend_from_slice(text.as_bytes());
        if unsent.len() >= GATHERED_BYTES { self.flush().await } else { Ok(()) }
    }

    pub(super) async fn flush(&mut self) -> Ends {
        // The library may be part of the way through a pong. It has nothing to send while our own frames are.
        unless_slow(self.socket.flush()).await?;
        unless_slow(self.socket.get_mut().write_all_buf(&mut self.unsent)).await?;
        self.unsent = Cursor::default();
        Ok(())
    }

    async fn send_control(&mut self, message: Message) -> Ends {
        self.flush().await?;
        unless_slow(self.socket.send(message)).await
    }

    pub(super) async fn close(&mut self, end: End) {
        // A client that cannot be told is dropped all the same.
        let _ = timeout(CLOSE_PATIENCE, Box::pin(self.say_farewell(end))).await;
    }

    async fn say_farewell(&mut self, end: End) -> Ends {
        let (code, reason, error) = match end {
            End::Gone => return unless_slow(self.socket.flush()).await,
            End::Reconnect(reason) => (CLOSE_RECONNECT, reason, None),
            End::Failed(error) => (close_code_for(error.code), error.code.name(), Some(error)),
        };
        tracing::debug!(code, reason, "closing a socket");
        if let Some(error) = error {
            self.send(&ServerFrame::Error { key: None, problem: error.into_problem() }).await?;
        }
        self.send_control(Message::Close(Some(CloseFrame { code: code.into(), reason: reason.into() }))).await?;
        // Dropping a connection with input unread would reset it, and the client might never see the code.
        while let Some(Ok(_)) = self.socket.next().await {}
        Ok(())
    }
}

pub(super) fn encode(frame: &impl Serialize) -> Result<String> {
    serde_json::to_string(frame).map_err(Error::internal)
}

async fn unless_slow<E>(sending: impl Future<Output = Result<(), E>>) -> Ends {
    timeout(SEND_PATIENCE, sending).await.map_err(|_| End::Reconnect("too slow to keep up"))?.map_err(|_| End::Gone)
}

fn broken(error: tungstenite::Error) -> End {
    match error {
        tungstenite::Error::Capacity(_) => json::too_large().into(),
        _ => End::Gone,
    }
}

fn close_code_for(code: Code) -> u16 {
    match code.status() {
        _ if matches!(code, Code::UnknownGame | Code::UnknownConvention) => CLOSE_VOID,
        StatusCode::UNAUTHORIZED => CLOSE_VOID,
        StatusCode::PAYLOAD_TOO_LARGE => CloseCode::Size.into(),
        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => CLOSE_RECONNECT,
        status if status.is_server_error() => CLOSE_RECONNECT,
        _ => CloseCode::Policy.into(),
    }
}
