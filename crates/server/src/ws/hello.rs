//! A client's first frame.

use std::time::Duration;

use sandtable_api::{ClientFrame, Seq};

use super::SocketResult;
use super::socket::{Received, Socket};
use crate::error::{Code, Error};
use crate::json;
use crate::limit::Limit;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// Waits for the first frame, and returns its token and `after`.
pub(super) async fn hello(socket: &mut Socket) -> SocketResult<(Option<String>, Option<Seq>)> {
    let late = |_| {
        Limit::HelloTime
            .refuse(Error::new(Code::TooSlow, format!("Send a hello within {} s.", HELLO_TIMEOUT.as_secs())))
    };
    let Received::Text(text) = tokio::time::timeout(HELLO_TIMEOUT, socket.receive()).await.map_err(late)?? else {
        return Err(not_text().into());
    };
    match json::read(json::parse(text.as_bytes())?)? {
        ClientFrame::Hello { token, after } => Ok((token, after)),
        _ => Err(Error::new(Code::UnexpectedFrame, r#"Begin with {"type": "hello"}, and a token to play."#).into()),
    }
}

pub(super) fn not_text() -> Error {
    Error::new(Code::NotJson, "Send JSON in text frames, not binary ones.")
}
