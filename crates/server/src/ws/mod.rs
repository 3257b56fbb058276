//! WebSockets. A game's socket has no queue of steps: it holds a cursor, and reads on when the head moves.

mod dashboard;
mod handshake;
mod hello;
mod session;
mod socket;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use self::dashboard::serve_dashboard;
pub(crate) use self::handshake::serve;
use self::socket::CloseReason;
pub(crate) use self::upgrade::Upgrade;

/// Anything that a socket does may end it.
type SocketResult<T = ()> = Result<T, CloseReason>;
