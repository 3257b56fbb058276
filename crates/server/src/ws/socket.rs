//! One WebSocket connection: text in and out, pings, time-outs and close codes.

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

use super::SocketResult;
use crate::error::{Code, Error, Result};
use crate::json;
use crate::limit::SocketPermit;

const PING_INTERVAL: Duration = Duration::from_secs(20);
const MAX_UNANSWERED_PINGS: u32 = 2;
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// Small, because clients send little and a node may hold thousands of sockets.
const READ_BUFFER_BYTES: usize = 1024;
/// Room for pongs and a close. Past it, a client that pings and never reads gets only its latest pong.
const CONTROL_BUFFER_BYTES: usize = 4096;
/// Frames are gathered into one write, up to this size.
const WRITE_BUFFER_BYTES: usize = 16 * 1024;

/// Why a socket ends.
pub(super) enum CloseReason {
    /// The client closed it, or the connection broke.
    Gone,
    /// The client should connect again and resume.
    Reconnect(&'static str),
    /// The client is sent the problem first.
    Failed(Error),
}

impl From<Error> for CloseReason {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) enum Received {
    Text(Utf8Bytes),
    Binary,
    PingDue,
}

pub(super) struct Socket {
    pub(super) permit: SocketPermit,
    stream: WebSocketStream<TokioIo<Upgraded>>,
    /// Text frames bypass the library, whose buffer would stay as large as the largest frame that it had ever sent.
    unsent: Cursor<Vec<u8>>,
    stopping: CancellationToken,
    pings: Interval,
    unanswered_pings: u32,
}

impl Socket {
    pub(super) async fn new(connection: Upgraded, permit: SocketPermit, stopping: &CancellationToken) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(CONTROL_BUFFER_BYTES)
            .max_frame_size(Some(json::MAX_BYTES_READ))
            .max_message_size(Some(json::MAX_BYTES_READ));
        let stream = WebSocketStream::from_raw_socket(TokioIo::new(connection), Role::Server, Some(config)).await;
        let mut pings = tokio::time::interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // A child token, or every socket would contend for one lock each time that it waited for a frame.
        Self { permit, stream, unsent: Cursor::default(), stopping: stopping.child_token(), pings, unanswered_pings: 0 }
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> SocketResult<Received> {
        loop {
            let message = tokio::select! {
                () = self.stopping.cancelled() => return Err(CloseReason::Reconnect("the server is stopping")),
                _ = self.pings.tick() => return Ok(Received::PingDue),
                message = self.stream.next() => message.ok_or(CloseReason::Gone)?.map_err(broken)?,
            };
            self.unanswered_pings = 0;
            match message {
                Message::Text(text) => return Ok(Received::Text(text)),
                Message::Binary(_) => return Ok(Received::Binary),
                Message::Close(_) => return Err(CloseReason::Gone),
                // The library answers pings, as long as it is read from.
                Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => {}
            }
        }
    }

    pub(super) async fn ping(&mut self) -> SocketResult {
        if self.unanswered_pings >= MAX_UNANSWERED_PINGS {
            return Err(CloseReason::Reconnect("pings went unanswered"));
        }
        self.unanswered_pings += 1;
        self.send_control(Message::Ping(Default::default())).await
    }

    pub(super) async fn send(&mut self, frame: &(impl Serialize + Sync)) -> SocketResult {
        self.buffer(&encode(frame)?).await?;
        self.flush().await
    }

    /// Adds a frame to the next write. Call [`Self::flush`] before listening again.
    pub(super) async fn buffer(&mut self, text: &str) -> SocketResult {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let (unsent, length) = (self.unsent.get_mut(), text.len() as u64);
        unsent.reserve(header.len(length) + text.len());
        header.format(length, unsent).map_err(Error::internal)?;
        unsent.extend_from_slice(text.as_bytes());
        if unsent.len() >= WRITE_BUFFER_BYTES { self.flush().await } else { Ok(()) }
    }

    pub(super) async fn flush(&mut self) -> SocketResult {
        // The library may be part of the way through a pong. It has nothing to send while our own frames are.
        with_send_timeout(self.stream.flush()).await?;
        with_send_timeout(self.stream.get_mut().write_all_buf(&mut self.unsent)).await?;
        self.unsent = Cursor::default();
        Ok(())
    }

    async fn send_control(&mut self, message: Message) -> SocketResult {
        self.flush().await?;
        with_send_timeout(self.stream.send(message)).await
    }

    pub(super) async fn close(&mut self, end: CloseReason) {
        // A client that cannot be told is dropped all the same.
        let _ = timeout(CLOSE_TIMEOUT, Box::pin(self.send_close(end))).await;
    }

    async fn send_close(&mut self, end: CloseReason) -> SocketResult {
        let (code, reason, error) = match end {
            CloseReason::Gone => return with_send_timeout(self.stream.flush()).await,
            CloseReason::Reconnect(reason) => (CLOSE_RECONNECT, reason, None),
            CloseReason::Failed(error) => (close_code_for(error.code), error.code.name(), Some(error)),
        };
        tracing::debug!(code, reason, "closing a socket");
        if let Some(error) = error {
            self.send(&ServerFrame::Error { key: None, problem: error.into_problem() }).await?;
        }
        self.send_control(Message::Close(Some(CloseFrame { code: code.into(), reason: reason.into() }))).await?;
        // Dropping a connection with input unread would reset it, and the client might never see the code.
        while let Some(Ok(_)) = self.stream.next().await {}
        Ok(())
    }
}

pub(super) fn encode(frame: &impl Serialize) -> Result<String> {
    serde_json::to_string(frame).map_err(Error::internal)
}

async fn with_send_timeout<E>(sending: impl Future<Output = Result<(), E>>) -> SocketResult {
    timeout(SEND_TIMEOUT, sending)
        .await
        .map_err(|_| CloseReason::Reconnect("too slow to keep up"))?
        .map_err(|_| CloseReason::Gone)
}

fn broken(error: tungstenite::Error) -> CloseReason {
    match error {
        tungstenite::Error::Capacity(_) => json::too_large().into(),
        _ => CloseReason::Gone,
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
