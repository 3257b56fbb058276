//! Budgets the process's file descriptors, so that clients never use up those that the database needs.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// For the database, webhooks and their DNS look-ups, and connections that are being rejected.
const RESERVED: u64 = 512;

#[derive(Debug, PartialEq)]
pub(super) struct Share {
    /// Sockets and other connections together.
    pub(super) clients: u32,
    pub(super) sockets: u32,
}

pub(super) fn make_room(wanted_sockets: u32) -> Share {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.unwrap_or(u64::MAX);
    // Some systems give no maximum, and yet refuse a number that is very large.
    let wanted = maximum.unwrap_or(2 * u64::from(wanted_sockets) + RESERVED).max(current);
    let files = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).map_or(current, |()| wanted);
    let share = share(files, wanted_sockets);
    if share.sockets < wanted_sockets {
        tracing::info!(files, sockets = share.sockets, "the limit on open files leaves room for fewer sockets");
    }
    share
}

/// A quarter is kept from sockets, so that their clients can still send HTTP requests.
fn share(files: u64, wanted_sockets: u32) -> Share {
    let clients = u32::try_from(files - RESERVED.min(files / 2)).unwrap_or(u32::MAX);
    let sockets = wanted_sockets.min(clients / 4 * 3);
    Share { clients: clients.min(wanted_sockets.saturating_mul(2).max(crate::Limits::DEFAULT.sockets)), sockets }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_kept_for_the_database_and_for_requests() {
        assert_eq!(share(1 << 20, 20_000), Share { clients: 40_000, sockets: 20_000 });
        assert_eq!(share(u64::MAX, 2), Share { clients: 20_000, sockets: 2 });
        assert_eq!(share(4096, 20_000), Share { clients: 3584, sockets: 2688 });
        assert_eq!(share(256, 20_000), Share { clients: 128, sockets: 96 });
    }
}
