//! WebSockets. A game's socket has no queue of steps: it knows its own `seq`, and fetches the next when the head moves.

mod dashboard;
mod hello;
mod line;
mod patch;
mod session;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::ws::WebSocket;

pub(crate) use self::dashboard::serve_dashboard;
use self::line::{End, Line};
use self::session::Session;
use crate::access::Caller;
use crate::app::App;
use crate::games::Slot;
use crate::limit::SocketPlace;

/// What is known of a socket before its hello.
pub(crate) struct Arrival {
    pub(crate) app: App,
    pub(crate) slot: Arc<Slot>,
    /// By the upgrade request's header. A token in the hello takes its place.
    pub(crate) caller: Caller,
    pub(crate) address: IpAddr,
}

pub(crate) async fn serve(socket: WebSocket, arrival: Arrival, place: &mut SocketPlace) {
    let mut line = Line::new(socket, arrival.app.stopping.clone());
    let end = match Session::greet(&mut line, arrival, place).await {
        Ok(session) => session.run().await,
        Err(end) => end,
    };
    line.close(end).await;
}

/// Anything that a socket does may end it.
type Ends<T = ()> = Result<T, End>;
