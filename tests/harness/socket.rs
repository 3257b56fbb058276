//! Follows a game over its WebSocket, keeping the view current by merge patches.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Instant;

use tungstenite::{Error, Message, WebSocket};

use super::{Game, Json, Value, WAIT_LIMIT, json};

pub(crate) struct Socket {
    link: WebSocket<TcpStream>,
    /// Null until the `view` frame.
    pub(crate) view: Value,
    /// Every `step` frame so far, without its `type` and `patch`.
    pub(crate) steps: Vec<Value>,
    /// Every frame so far, as it was sent.
    pub(crate) frames: Vec<String>,
}

/// Why there is no next frame.
#[derive(Debug, PartialEq)]
pub(crate) enum Ending {
    Closed(u16),
    Broken,
    /// It is open, but nothing except pings has come for as long as a test waits.
    Silent,
}

impl Socket {
    /// Connected, with no hello sent.
    pub(crate) fn connect(game: &Game) -> Self {
        Self::to(&game.server_url, &format!("/v1/games/{}/ws", game.id))
    }

    /// Nothing, if the connection or the upgrade is refused.
    pub(crate) fn try_connect(game: &Game) -> Option<Self> {
        Self::try_to(&game.server_url, &format!("/v1/games/{}/ws", game.id)).ok()
    }

    pub(super) fn to(server_url: &str, path: &str) -> Self {
        Self::try_to(server_url, path).unwrap()
    }

    fn try_to(server_url: &str, path: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let address = server_url.strip_prefix("http://").unwrap();
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(WAIT_LIMIT))?;
        stream.set_nodelay(true)?;
        let (link, _) = tungstenite::client(format!("ws://{address}{path}"), stream)?;
        Ok(Self { link, view: Value::Null, steps: Vec::new(), frames: Vec::new() })
    }

    pub(crate) fn open<'a>(game: &Game, token: impl Into<Option<&'a str>>) -> Self {
        Self::resume(game, token, None)
    }

    pub(crate) fn resume<'a>(game: &Game, token: impl Into<Option<&'a str>>, after: Option<u64>) -> Self {
        let mut socket = Self::connect(game);
        socket.hello(token.into(), after).unwrap();
        let frame = socket.until(&["view", "error"]);
        assert_eq!(frame["type"], "view", "{frame}");
        socket
    }

    pub(crate) fn hello(&mut self, token: Option<&str>, after: Option<u64>) -> Result<(), Ending> {
        let mut hello = json!({});
        merge(&mut hello, &json!({"type": "hello", "token": token, "after": after}));
        self.try_send(hello.to_string())
    }

    pub(crate) fn send(&mut self, frame: &impl ToString) {
        self.try_send(frame.to_string()).unwrap();
    }

    pub(crate) fn try_send(&mut self, message: impl Into<Message>) -> Result<(), Ending> {
        self.link.send(message.into()).map_err(|_| Ending::Broken)
    }

    /// Sends a body for `POST …/orders` as a frame, and gives the ack or the error.
    pub(crate) fn order(&mut self, key: &str, body: &Value) -> Value {
        self.try_order(key, body).unwrap()
    }

    pub(crate) fn try_order(&mut self, key: &str, body: &Value) -> Result<Value, Ending> {
        let mut frame = body.clone();
        merge(&mut frame, &json!({"type": "orders", "key": key}));
        self.try_send(frame.to_string())?;
        self.try_until(&["ack", "error"])
    }

    #[track_caller]
    pub(crate) fn until(&mut self, types: &[&str]) -> Value {
        self.try_until(types).expect("the socket ended")
    }

    pub(crate) fn try_until(&mut self, types: &[&str]) -> Result<Value, Ending> {
        loop {
            let frame = self.read()?;
            if types.contains(&frame["type"].text()) {
                return Ok(frame);
            }
        }
    }

    pub(crate) fn catch_up(&mut self, seq: u64) -> &Value {
        while self.view["seq"].number() < seq {
            self.until(&["step"]);
        }
        &self.view
    }

    pub(crate) fn close_code(&mut self) -> u16 {
        match self.try_until(&[]) {
            Err(Ending::Closed(code)) => code,
            other => panic!("no close code: {other:?}"),
        }
    }

    fn read(&mut self) -> Result<Value, Ending> {
        let began = Instant::now();
        let text = loop {
            match self.link.read() {
                Ok(Message::Text(text)) => break text,
                Ok(Message::Close(close)) => return Err(Ending::Closed(close.expect("a close code").code.into())),
                Ok(_) if began.elapsed() > WAIT_LIMIT => return Err(Ending::Silent),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::Interrupted => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Err(Ending::Silent),
                Err(_) => return Err(Ending::Broken),
            }
        };
        let frame: Value = serde_json::from_str(&text).unwrap();
        self.frames.push(text.to_string());
        match frame["type"].text() {
            "view" => self.view = frame["view"].clone(),
            "step" => self.take_step(&frame),
            _ => {}
        }
        Ok(frame)
    }

    fn take_step(&mut self, frame: &Value) {
        self.steps.push(json!({"seq": frame["seq"], "at": frame["at"], "events": frame["events"]}));
        if !self.view.is_null() {
            assert_eq!(frame["seq"], self.view["seq"].number() + 1, "each step comes once, and in order");
            merge(&mut self.view, &frame["patch"]);
        }
    }
}

/// RFC 7386.
pub(crate) fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else { return target.clone_from(patch) };
    if !target.is_object() {
        *target = json!({});
    }
    for (name, change) in changes {
        if change.is_null() {
            target.as_object_mut().unwrap().remove(name);
        } else {
            merge(&mut target[name], change);
        }
    }
}
