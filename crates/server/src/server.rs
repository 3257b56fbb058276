//! Binds the port, serves, and stops cleanly.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;

use crate::app::{App, Exposure, Shared};
use crate::error::StartError;
use crate::http::{self, TrustedProxies};
use crate::limit::{Limiter, Limits, Patience};
use crate::links::Links;
use crate::store::Store;
use crate::webhooks::{self, Courier};
use crate::workers::unless_stuck;
use crate::{devices, monitoring};

/// Shorter than the ten seconds that Docker allows before it kills, with time left to stop the database.
const DRAIN_PATIENCE: Duration = Duration::from_secs(5);
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_secs(15);
/// A whole hall reconnects at once after a restart.
const BACKLOG: u32 = 4096;

#[derive(Clone, Debug)]
pub struct Config {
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
    pub async fn run(self, store: Store, shutdown: impl Future<Output = ()>) {
        let exposure = self.exposure();
        let limiter = Limiter::new(self.config.limits, Patience::USUAL);
        let courier = Courier::new(self.config.allow_private_webhooks);
        let app = Shared::new(store, self.links, limiter, courier, exposure);
        let mut chores = JoinSet::new();
        chores.spawn(app.store.clone().watch_presence());
        chores.spawn(Arc::clone(&app.games).wake_due_games());
        chores.spawn(Arc::clone(&app.games).follow_other_nodes());
        chores.spawn(Arc::clone(&app.games).keep_pulse());
        chores.spawn(webhooks::deliver(Arc::clone(&app)));
        chores.spawn(keep_house(Arc::clone(&app)));
        chores.spawn(monitoring::keep_up());

        let serving = async {
            let routes = http::router(Arc::clone(&app));
            http::accept(self.listener, routes, Arc::clone(&app), self.config.trusted_proxies).await;
            app.tasks.close();
            app.tasks.wait().await;
        };
        let deadline = async {
            shutdown.await;
            tracing::info!("stopping");
            chores.shutdown().await;
            app.stopping.cancel();
            tokio::time::sleep(DRAIN_PATIENCE).await;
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

async fn keep_house(app: App) {
    loop {
        // Failures are logged where they arise, and the next round tries again.
        let _ = unless_stuck(app.games.quota.measure()).await;
        let _ = unless_stuck(app.store.forget_devices_unseen_for(devices::LIFETIME)).await;
        tokio::time::sleep(HOUSEKEEPING_INTERVAL).await;
        app.games.forget_idle();
        app.conventions.forget_idle();
        app.limiter.forget_idle();
        // A failure has been logged, and the last reading stands.
        let _ = app.store.read_clock().await;
    }
}
