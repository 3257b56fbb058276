//! Binds the port, serves, and stops cleanly.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use sandtable_rules::Catalogue;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;

use crate::app::{App, AppState, Exposure};
use crate::error::StartError;
use crate::http::{self, TrustedProxies};
use crate::limit::{Limiter, Limits, Timeouts};
use crate::links::Links;
use crate::store::Store;
use crate::webhooks::{self, HttpSender};
use crate::workers::with_work_timeout;
use crate::{devices, monitoring};

/// Shorter than the ten seconds that Docker allows before it kills, with time left to stop the database.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_secs(15);
/// Every client reconnects at once after a restart.
const BACKLOG: u32 = 4096;

#[derive(Clone, Debug)]
pub struct Config {
    pub catalogue: Catalogue,
    pub listen: SocketAddr,
    /// What links begin with, if not the listen address.
    pub public_url: Option<String>,
    /// Let anyone create games, without an API key.
    pub open: bool,
    pub limits: Limits,
    pub trusted_proxies: TrustedProxies,
    /// Let webhooks reach loopback, private and link-local addresses.
    pub allow_private_webhooks: bool,
}

/// A bound port that is not yet being served.
pub struct Server {
    listener: TcpListener,
    links: Links,
    config: Config,
}

impl Server {
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        monitoring::start();
        let public = config.public_url.as_deref().map(Links::public).transpose()?;
        let failed = |cause| StartError::Listen { address: config.listen, cause };
        let listener = listen(config.listen).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { listener, links: public.unwrap_or_else(|| Links::listening_on(address)), config })
    }

    /// What links begin with. It has no slash at its end.
    pub fn url(&self) -> &str {
        self.links.base()
    }

    /// Whether creating a game takes an API key.
    pub fn needs_key(&self) -> bool {
        self.exposure() == Exposure::Keyed
    }

    fn exposure(&self) -> Exposure {
        let Config { listen, public_url, trusted_proxies, open, .. } = &self.config;
        let is_private = listen.ip().to_canonical().is_loopback() && public_url.is_none() && trusted_proxies.is_empty();
        match (open, is_private) {
            (true, _) => Exposure::Open,
            (false, true) => Exposure::Private,
            (false, false) => Exposure::Keyed,
        }
    }

    /// Serves until `shutdown` completes. Then it closes sockets, and gives requests and steps a few seconds to end.
    ///
    /// Boxed, so that the whole server is compiled here once, and not again in the crate that awaits it.
    pub fn run<'a>(self, store: Store, shutdown: LocalBoxFuture<'a, ()>) -> LocalBoxFuture<'a, ()> {
        Box::pin(self.serve(store, shutdown))
    }

    async fn serve(self, store: Store, shutdown: LocalBoxFuture<'_, ()>) {
        let exposure = self.exposure();
        let limiter = Limiter::new(self.config.limits, Timeouts::DEFAULT);
        let http_sender = HttpSender::new(self.config.allow_private_webhooks);
        let app = AppState::new(self.config.catalogue, store, self.links, limiter, http_sender, exposure);
        let mut background = JoinSet::new();
        background.spawn(app.store.clone().monitor_health());
        background.spawn(Arc::clone(&app.games).wake_due_games());
        background.spawn(Arc::clone(&app.games).follow_other_nodes());
        background.spawn(Arc::clone(&app.games).run_heartbeat());
        background.spawn(webhooks::deliver(Arc::clone(&app)));
        background.spawn(housekeeping(Arc::clone(&app)));
        background.spawn(monitoring::run_upkeep());

        let serving = async {
            let routes = http::router(Arc::clone(&app));
            http::accept(self.listener, routes, Arc::clone(&app), self.config.trusted_proxies).await;
            app.tasks.close();
            app.tasks.wait().await;
        };
        let deadline = async {
            shutdown.await;
            tracing::info!("stopping");
            background.shutdown().await;
            app.stopping.cancel();
            tokio::time::sleep(DRAIN_TIMEOUT).await;
        };
        tokio::select! {
            () = serving => {}
            () = deadline => tracing::warn!("stopped with requests unfinished"),
        }
    }
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn housekeeping(app: App) {
    loop {
        // Failures are logged where they arise, and the next round tries again.
        let _ = with_work_timeout(app.games.quota.refresh()).await;
        let _ = with_work_timeout(app.store.forget_devices_unseen_for(devices::LIFETIME)).await;
        tokio::time::sleep(HOUSEKEEPING_INTERVAL).await;
        app.games.evict_idle();
        app.conventions.evict_idle();
        app.limiter.evict_idle();
        // A failure has been logged, and the last reading stands.
        let _ = app.store.read_clock().await;
    }
}
