//! What every handler and socket shares.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use sandtable_rules::Catalogue;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::access::Caller;
use crate::conventions::Conventions;
use crate::error::{Code, Result};
use crate::fair_queue::FairQueue;
use crate::games::Games;
use crate::limit::{Account, Cost, Limiter, Quota};
use crate::links::Links;
use crate::reporting::Reports;
use crate::store::Store;
use crate::webhooks::HttpSender;

pub(crate) type App = Arc<AppState>;

/// Who can reach the server, and so who may create games on it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exposure {
    /// Only this machine can reach it, so a caller with no key is its operator.
    Private,
    /// Anyone may create games.
    Open,
    /// Creating a game takes an API key.
    Keyed,
}

pub(crate) struct AppState {
    pub(crate) store: Store,
    pub(crate) games: Arc<Games>,
    pub(crate) conventions: Arc<Conventions>,
    pub(crate) limiter: Limiter,
    pub(crate) links: Links,
    /// For pictures and reports, and for checking uploads.
    pub(crate) render_queue: FairQueue,
    /// The picture of each built-in scenario, by its id.
    pub(crate) close_ups: BTreeMap<&'static str, OnceCell<String>>,
    pub(crate) reports: Reports,
    pub(crate) http_sender: HttpSender,
    pub(crate) exposure: Exposure,
    pub(crate) stopping: CancellationToken,
    /// Connections, and the steps and sockets that outlive them. A clean stop waits for them.
    pub(crate) tasks: TaskTracker,
}

impl AppState {
    pub(crate) fn new(
        catalogue: Catalogue,
        store: Store,
        links: Links,
        limiter: Limiter,
        http_sender: HttpSender,
        exposure: Exposure,
    ) -> App {
        let tasks = TaskTracker::new();
        let games =
            Arc::new(Games::new(catalogue, store.clone(), Quota::new(store.clone(), limiter.limits), tasks.clone()));
        let conventions = Arc::new(Conventions::new(store.clone(), Arc::clone(&games), tasks.clone()));
        let (render_queue, reports, stopping) = (FairQueue::new(8), Reports::new(), CancellationToken::new());
        Arc::new(Self {
            store,
            games,
            conventions,
            limiter,
            links,
            render_queue,
            close_ups: catalogue.built_in_ids().map(|id| (id, OnceCell::new())).collect(),
            reports,
            http_sender,
            exposure,
            stopping,
            tasks,
        })
    }

    /// Finds out who is calling, and counts the call.
    pub(crate) async fn admit(&self, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        self.admit_for(Cost::Ordinary, token, address).await
    }

    /// A bad token is charged to the sender's address as an ordinary request, whatever the route.
    pub(crate) async fn admit_for(&self, cost: Cost, token: Option<&str>, address: IpAddr) -> Result<Caller> {
        let caller = Caller::identify(&self.store, token).await;
        match &caller {
            Ok(caller) => self.limiter.charge_for(cost, Account::of(caller, address))?,
            Err(error) if error.code == Code::BadToken => self.limiter.charge(Account::address(address))?,
            // Requests that fail during a database outage do not count against the caller.
            Err(_) => {}
        }
        caller
    }
}
