//! Counts the sockets and connections that are open: in all, for each address, and for each token.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use metrics::gauge;

use super::files::Share;
use super::{Account, Limit};
use crate::error::{Code, Error, Result};
use crate::monitoring::{CONNECTIONS, SOCKETS};
use crate::workers::lock;

const SOCKETS_PER_TOKEN: u32 = 100;
const RETRY_SECONDS: u64 = 5;

pub(crate) struct OpenConnections {
    share: Share,
    /// Absent if callers are not counted.
    per_address: Option<u32>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    sockets: u32,
    connections: u32,
    sockets_of: PerAccount,
    connections_of: PerAccount,
}

/// It has an entry only for an account that holds something.
#[derive(Default)]
struct PerAccount(HashMap<Account, u32>);

/// Counts one open socket, until it is dropped.
pub(crate) struct SocketPermit {
    connections: Arc<OpenConnections>,
    address: IpAddr,
    credential: Option<Account>,
}

/// Counts one connection that has not become a socket, until it is dropped.
pub(crate) struct ConnectionPermit {
    connections: Arc<OpenConnections>,
    address: Option<Account>,
}

impl OpenConnections {
    pub(super) fn new(share: Share, per_address: Option<u32>) -> Arc<Self> {
        Arc::new(Self { share, per_address, counts: Mutex::default() })
    }

    /// Call it before the upgrade, and keep the permit for as long as the socket is open.
    pub(crate) fn admit_socket(self: &Arc<Self>, address: IpAddr) -> Result<SocketPermit> {
        let mut counts = lock(&self.counts);
        if counts.sockets >= self.share.sockets {
            return Err(Limit::NodeSockets.refuse(full("sockets")));
        }
        let added = counts.sockets_of.add(Account::address(address), self.per_address);
        added.map_err(|max| Limit::AddressSockets.refuse(too_many("An address", max, "sockets")))?;
        counts.sockets += 1;
        gauge!(SOCKETS).set(counts.sockets);
        Ok(SocketPermit { connections: Arc::clone(self), address, credential: None })
    }

    /// `address` is absent for a trusted proxy, whose connections carry many clients.
    pub(crate) fn admit_connection(self: &Arc<Self>, address: Option<IpAddr>) -> Result<ConnectionPermit> {
        let (mut counts, address) = (lock(&self.counts), address.map(Account::address));
        if counts.connections + counts.sockets >= self.share.clients {
            return Err(Limit::NodeConnections.refuse(full("connections")));
        }
        let added = address.map_or(Ok(()), |address| counts.connections_of.add(address, self.per_address));
        added.map_err(|max| Limit::AddressConnections.refuse(too_many("An address", max, "connections")))?;
        counts.connections += 1;
        gauge!(CONNECTIONS).set(counts.connections);
        Ok(ConnectionPermit { connections: Arc::clone(self), address })
    }
}

impl PerAccount {
    /// Fails with the limit.
    fn add(&mut self, account: Account, max: Option<u32>) -> Result<(), u32> {
        match (self.0.get(&account).copied().unwrap_or(0), max) {
            (held, Some(max)) if held >= max => return Err(max),
            (held, _) => self.0.insert(account, held + 1),
        };
        Ok(())
    }

    fn remove(&mut self, account: Option<Account>) {
        if let Some(Entry::Occupied(mut held)) = account.map(|account| self.0.entry(account)) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}

impl SocketPermit {
    /// Counts the socket against the token or key in its hello too.
    pub(crate) fn charge_to(&mut self, account: Account) -> Result<()> {
        let (holder, max) = match account {
            Account::Address(_) => return Ok(()),
            Account::ApiKey(_) => ("An API key", self.connections.per_address),
            Account::Token(_) | Account::Pointer(_) => {
                ("A token", self.connections.per_address.and(Some(SOCKETS_PER_TOKEN)))
            }
        };
        let sockets_of = &mut lock(&self.connections.counts).sockets_of;
        sockets_of.add(account, max).map_err(|max| Limit::TokenSockets.refuse(too_many(holder, max, "sockets")))?;
        sockets_of.remove(self.credential.replace(account));
        Ok(())
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        let mut counts = lock(&self.connections.counts);
        counts.sockets_of.remove(Some(Account::address(self.address)));
        counts.sockets_of.remove(self.credential);
        counts.sockets -= 1;
        gauge!(SOCKETS).set(counts.sockets);
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = lock(&self.connections.counts);
        counts.connections_of.remove(self.address);
        counts.connections -= 1;
        gauge!(CONNECTIONS).set(counts.connections);
    }
}

fn full(things: &str) -> Error {
    let detail = format!("This server has all the {things} that it can hold. Try again shortly.");
    Error::new(Code::ServerFull, detail).retry_after(RETRY_SECONDS)
}

fn too_many(holder: &str, max: u32, things: &str) -> Error {
    let detail = format!("{holder} may have {max} {things} open. Close one first.");
    Error::new(Code::TooManyConnections, detail).retry_after(RETRY_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(last: u8) -> IpAddr {
        [192, 0, 2, last].into()
    }

    fn code<T>(outcome: Result<T>) -> Option<Code> {
        outcome.err().map(|error| error.code)
    }

    #[test]
    fn sockets_and_connections_share_a_node_and_leave_nothing_behind() {
        let connections = OpenConnections::new(Share { clients: 4, sockets: 2 }, Some(1));
        let mut sockets = [1, 2].map(|last| connections.admit_socket(address(last)).unwrap());
        assert_eq!(code(connections.admit_socket(address(3))), Some(Code::ServerFull));
        sockets[0].charge_to(Account::ApiKey([1; 32])).unwrap();
        assert_eq!(code(sockets[1].charge_to(Account::ApiKey([1; 32]))), Some(Code::TooManyConnections));

        let first = connections.admit_connection(Some(address(1))).unwrap();
        assert_eq!(code(connections.admit_connection(Some(address(1)))), Some(Code::TooManyConnections));
        let second = connections.admit_connection(None).unwrap();
        assert_eq!(code(connections.admit_connection(None)), Some(Code::ServerFull));

        drop((sockets, first, second));
        let counts = lock(&connections.counts);
        assert_eq!((counts.sockets, counts.connections), (0, 0));
        assert!(counts.sockets_of.0.is_empty() && counts.connections_of.0.is_empty());
    }

    #[test]
    fn by_default_one_address_may_have_ten_thousand_spectators() {
        let connections = OpenConnections::new(
            Share { clients: 40_000, sockets: 20_000 },
            Some(crate::Limits::DEFAULT.sockets_per_address),
        );
        let watch = || {
            let mut permit = connections.admit_socket(address(1)).ok()?;
            permit.charge_to(Account::address(address(1))).ok().map(|()| permit)
        };
        assert_eq!(std::iter::from_fn(watch).collect::<Vec<_>>().len(), 10_000);
    }
}
