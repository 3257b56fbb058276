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

pub(super) struct Places {
    share: Share,
    /// Absent if callers are not counted.
    per_address: Option<u32>,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    sockets: u32,
    connections: u32,
    sockets_of: Tally,
    connections_of: Tally,
}

/// It has an entry only for an account that holds something.
#[derive(Default)]
struct Tally(HashMap<Account, u32>);

/// A socket's place, which is given up when it is dropped.
pub(crate) struct SocketPlace {
    places: Arc<Places>,
    address: IpAddr,
    credential: Option<Account>,
}

/// The place of a connection that has not become a socket.
pub(crate) struct ConnectionPlace {
    places: Arc<Places>,
    address: Option<Account>,
}

impl Places {
    pub(super) fn new(share: Share, per_address: Option<u32>) -> Arc<Self> {
        Arc::new(Self { share, per_address, taken: Mutex::default() })
    }

    pub(super) fn seat_socket(self: &Arc<Self>, address: IpAddr) -> Result<SocketPlace> {
        let mut taken = lock(&self.taken);
        if taken.sockets >= self.share.sockets {
            return Err(Limit::NodeSockets.refuse(full("sockets")));
        }
        let seated = taken.sockets_of.add(Account::address(address), self.per_address);
        seated.map_err(|most| Limit::AddressSockets.refuse(too_many("An address", most, "sockets")))?;
        taken.sockets += 1;
        gauge!(SOCKETS).set(taken.sockets);
        Ok(SocketPlace { places: Arc::clone(self), address, credential: None })
    }

    pub(super) fn seat_connection(self: &Arc<Self>, address: Option<IpAddr>) -> Result<ConnectionPlace> {
        let (mut taken, address) = (lock(&self.taken), address.map(Account::address));
        if taken.connections + taken.sockets >= self.share.clients {
            return Err(Limit::NodeConnections.refuse(full("connections")));
        }
        let seated = address.map_or(Ok(()), |address| taken.connections_of.add(address, self.per_address));
        seated.map_err(|most| Limit::AddressConnections.refuse(too_many("An address", most, "connections")))?;
        taken.connections += 1;
        gauge!(CONNECTIONS).set(taken.connections);
        Ok(ConnectionPlace { places: Arc::clone(self), address })
    }
}

impl Tally {
    /// Fails with the limit.
    fn add(&mut self, account: Account, most: Option<u32>) -> Result<(), u32> {
        match (self.0.get(&account).copied().unwrap_or(0), most) {
            (held, Some(most)) if held >= most => return Err(most),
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

impl SocketPlace {
    /// Counts the socket against the token or key in its hello too.
    pub(crate) fn charge_to(&mut self, account: Account) -> Result<()> {
        let (holder, most) = match account {
            Account::Address(_) => return Ok(()),
            Account::ApiKey(_) => ("An API key", self.places.per_address),
            Account::Token(_) | Account::Finger(_) => ("A token", self.places.per_address.and(Some(SOCKETS_PER_TOKEN))),
        };
        let sockets_of = &mut lock(&self.places.taken).sockets_of;
        sockets_of.add(account, most).map_err(|most| Limit::TokenSockets.refuse(too_many(holder, most, "sockets")))?;
        sockets_of.remove(self.credential.replace(account));
        Ok(())
    }
}

impl Drop for SocketPlace {
    fn drop(&mut self) {
        let mut taken = lock(&self.places.taken);
        taken.sockets_of.remove(Some(Account::address(self.address)));
        taken.sockets_of.remove(self.credential);
        taken.sockets -= 1;
        gauge!(SOCKETS).set(taken.sockets);
    }
}

impl Drop for ConnectionPlace {
    fn drop(&mut self) {
        let mut taken = lock(&self.places.taken);
        taken.connections_of.remove(self.address);
        taken.connections -= 1;
        gauge!(CONNECTIONS).set(taken.connections);
    }
}

fn full(things: &str) -> Error {
    let detail = format!("This server has all the {things} that it can hold. Try again shortly.");
    Error::new(Code::ServerFull, detail).retry_after(RETRY_SECONDS)
}

fn too_many(holder: &str, most: u32, things: &str) -> Error {
    let detail = format!("{holder} may have {most} {things} open. Close one first.");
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
        let places = Places::new(Share { clients: 4, sockets: 2 }, Some(1));
        let mut sockets = [1, 2].map(|last| places.seat_socket(address(last)).unwrap());
        assert_eq!(code(places.seat_socket(address(3))), Some(Code::ServerFull));
        sockets[0].charge_to(Account::ApiKey([1; 32])).unwrap();
        assert_eq!(code(sockets[1].charge_to(Account::ApiKey([1; 32]))), Some(Code::TooManyConnections));

        let first = places.seat_connection(Some(address(1))).unwrap();
        assert_eq!(code(places.seat_connection(Some(address(1)))), Some(Code::TooManyConnections));
        let second = places.seat_connection(None).unwrap();
        assert_eq!(code(places.seat_connection(None)), Some(Code::ServerFull));

        drop((sockets, first, second));
        let taken = lock(&places.taken);
        assert_eq!((taken.sockets, taken.connections), (0, 0));
        assert!(taken.sockets_of.0.is_empty() && taken.connections_of.0.is_empty());
    }

    #[test]
    fn by_default_one_address_may_have_ten_thousand_spectators() {
        let places =
            Places::new(Share { clients: 40_000, sockets: 20_000 }, Some(crate::Limits::DEFAULT.sockets_per_address));
        let watch = || {
            let mut place = places.seat_socket(address(1)).ok()?;
            place.charge_to(Account::address(address(1))).ok().map(|()| place)
        };
        assert_eq!(std::iter::from_fn(watch).collect::<Vec<_>>().len(), 10_000);
    }
}
