//! WebSockets. A game's socket has no queue of steps: it holds a bookmark, and reads on when the head moves.

mod dashboard;
mod greeting;
mod hello;
mod line;
mod session;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use self::dashboard::serve_dashboard;
pub(crate) use self::greeting::serve;
use self::line::End;
pub(crate) use self::upgrade::Upgrade;

/// Anything that a socket does may end it.
type Ends<T = ()> = Result<T, End>;
