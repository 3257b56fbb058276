//! What every handler and socket shares.

use std::net::IpAddr;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::access::Caller;
use crate::conventions::Conventions;
use crate::error::{Code, Result};
use crate::games::Games;
use crate::limit::{Account, Cost, Limiter};
use crate::links::Links;
use crate::store::Store;
use crate::webhooks::Courier;
use crate::workers::Workers;

pub(crate) type App = Arc<Shared>;

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) games: Arc<Games>,
    pub(crate) conventions: Arc<Conventions>,
    pub(crate) limiter: Limiter,
    pub(crate) links: Links,
    /// For pictures and reports, and for checking uploads.
    pub(crate) painters: Workers,
    pub(crate) courier: Courier,
    /// Whether creating a game takes an API key.
    pub(crate) needs_key: bool,
    pub(crate) stopping: CancellationToken,
    /// Connections, and the steps and sockets that outlive them. A clean stop waits for them.
    pub(crate) tasks: TaskTracker,
}

impl Shared {
    pub(crate) fn new(store: Store, links: Links, limiter: Limiter, courier: Courier, needs_key: bool) -> App {
        let tasks = TaskTracker::new();
        let games = Arc::new(Games::new(store.clone(), tasks.clone()));
        let conventions = Arc::new(Conventions::new(store.clone(), Arc::clone(&games), tasks.clone()));
        let (painters, stopping) = (Workers::new(), CancellationToken::new());
        Arc::new(Self { store, games, conventions, limiter, links, painters, courier, needs_key, stopping, tasks })
    }

    /// Finds out who is calling, and counts the call.
    pub(crate) async fn admit(&self, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        self.admit_for(Cost::Ordinary, token, address).await
    }

    /// A bad token is counted against the address that it came from, in one budget whatever the route.
    pub(crate) async fn admit_for(&self, cost: Cost, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        let caller = Caller::identify(&self.store, token).await;
        match &caller {
            Ok(caller) => self.limiter.charge_for(cost, Account::of(caller, address))?,
            Err(error) if error.code == Code::BadToken => self.limiter.charge(Account::address(address))?,
            // An outage is not the fault of the hall that is waiting for it to end.
            Err(_) => {}
        }
        caller
    }
}
