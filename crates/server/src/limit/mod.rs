//! How much one caller, or everyone together, may ask of a node. `docs/api.md` states each limit.

mod connections;
mod files;
mod games;
mod quota;
mod rate;

use std::sync::Arc;
use std::time::Duration;

use self::connections::OpenConnections;
pub(crate) use self::connections::{ConnectionPermit, SocketPermit};
pub(crate) use self::games::GameAllowance;
pub(crate) use self::quota::{Purpose, Quota};
use self::rate::Rates;
pub(crate) use self::rate::{Account, Cost};
use crate::error::{Error, Result};

/// The limits that an operator can change.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Whether to count the requests, sockets and connections of each token and address.
    pub count_callers: bool,
    /// On this node. It holds fewer if it may not open enough files.
    pub sockets: u32,
    /// An address may have as many connections again, and an API key as many sockets.
    pub sockets_per_address: u32,
    pub games_per_key: u32,
    /// What one game may store.
    pub game_megabytes: u32,
    /// What all callers with no API key may store between them.
    pub keyless_megabytes: u32,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        count_callers: true,
        sockets: 20_000,
        sockets_per_address: 10_000,
        games_per_key: 50_000,
        game_megabytes: 200,
        keyless_megabytes: 5_000,
    };
}

/// How long a client may take.
#[derive(Clone, Copy)]
pub(crate) struct Timeouts {
    /// To send a request's headers, from connecting or from the last reply.
    pub(crate) headers: Duration,
    pub(crate) body: Duration,
    /// From one request to the next, which only a client that does not read its reply can reach.
    pub(crate) reading: Duration,
}

impl Timeouts {
    pub(crate) const DEFAULT: Self =
        Self { headers: Duration::from_secs(30), body: Duration::from_secs(20), reading: Duration::from_secs(120) };
}

macro_rules! limits {
    ($($variant:ident $name:literal,)*) => {
        /// A limit, as `/metrics` names it.
        #[derive(Clone, Copy)]
        pub(crate) enum Limit { $($variant,)* }

        impl Limit {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

limits! {
    Size "size",
    Nesting "nesting",
    HeaderSize "header_size",
    HeaderTime "header_time",
    BodyTime "body_time",
    ReadingTime "reading_time",
    HelloTime "hello_time",
    Requests "requests",
    Points "points",
    Previews "previews",
    Suggestions "suggestions",
    Pictures "pictures",
    NodeSockets "node_sockets",
    AddressSockets "address_sockets",
    TokenSockets "token_sockets",
    NodeConnections "node_connections",
    AddressConnections "address_connections",
    Games "games",
    GameStorage "game_storage",
    KeylessStorage "keyless_storage",
}

impl Limit {
    /// Counts the refusal, and hands it on.
    pub(crate) fn refuse(self, error: Error) -> Error {
        self.count_refusal();
        error
    }

    pub(crate) fn count_refusal(self) {
        crate::monitoring::refusals(self).increment(1);
    }
}

pub(crate) struct Limiter {
    pub(crate) timeouts: Timeouts,
    pub(crate) limits: Limits,
    rates: Option<Rates>,
    pub(crate) connections: Arc<OpenConnections>,
}

impl Limiter {
    /// Raises the process's limit on open files to suit, as far as it may.
    pub(crate) fn new(limits: Limits, timeouts: Timeouts) -> Self {
        let (rates, share) = (limits.count_callers.then(Rates::new), files::make_room(limits.sockets));
        let per_address = limits.count_callers.then_some(limits.sockets_per_address);
        Self { timeouts, limits, rates, connections: OpenConnections::new(share, per_address) }
    }

    /// Counts an ordinary request or frame.
    pub(crate) fn charge(&self, account: Account) -> Result<()> {
        self.charge_for(Cost::Ordinary, account)
    }

    pub(crate) fn charge_for(&self, cost: Cost, account: Account) -> Result<()> {
        self.rates.as_ref().map_or(Ok(()), |rates| rates.charge(cost, account))
    }

    pub(crate) fn evict_idle(&self) {
        self.rates.iter().for_each(Rates::evict_idle);
    }
}
