//! The id that ties a request's reply, or a socket's errors, to their lines in the log.

use std::fmt;

use tracing::{Instrument, Span};

tokio::task_local! {
    static CURRENT: Option<RequestId>;
}

/// Always the server's own, so that a client can neither pass for another nor write in the log.
#[derive(Clone, Copy)]
pub(crate) struct RequestId(u64);

impl RequestId {
    pub(crate) fn new() -> Self {
        Self(rand::random())
    }

    pub(crate) fn current() -> Option<Self> {
        CURRENT.try_with(|id| *id).ok().flatten()
    }

    /// Every problem document that `work` makes has this id.
    pub(crate) fn scope<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(Some(self), work)
    }
}

/// The request that opened a socket. The socket goes on under its id and its span.
pub(crate) struct RequestContext(Option<RequestId>, Span);

impl RequestContext {
    pub(crate) fn current() -> Self {
        Self(RequestId::current(), Span::current())
    }

    pub(crate) fn scope<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self.0, work).instrument(self.1)
    }
}

impl fmt::Display for RequestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
