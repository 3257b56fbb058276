//! `sandtable serve`: takes the port, opens the database, and serves until it is told to stop.

use std::net::SocketAddr;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use sandtable_catalogue::CATALOGUE;
use sandtable_server::{Config, KeyError, Limits, Server, Store, TrustedProxies, Usage, Watchdog};

use crate::signals::stop_signal;
use crate::{database, logging, output, webhook};

const FIRST_KEY_NAME: &str = "owner";
const MAX_CONNECTIONS: u32 = 1000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The IP address and port to serve on
    #[arg(long, value_name = "ADDRESS", env = "SANDTABLE_LISTEN", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// How players reach the server. Links begin with it [default: the listen address]
    #[arg(long, value_name = "URL", env = "SANDTABLE_PUBLIC_URL")]
    public_url: Option<String>,
    /// Let anyone create games, with no API key
    #[arg(long, env = "SANDTABLE_OPEN", value_parser = BoolishValueParser::new())]
    open: bool,
    /// Never answer 429: do not count the requests, sockets or connections of a token or address
    #[arg(long, env = "SANDTABLE_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
    /// A proxy whose X-Forwarded-For is believed, as an address or a range. Repeat it, or put commas between
    #[arg(long, value_name = "CIDR", env = "SANDTABLE_TRUSTED_PROXY")]
    trusted_proxy: Vec<TrustedProxies>,
    /// The most WebSockets on this node
    #[arg(long, value_name = "N", env = "SANDTABLE_MAX_SOCKETS", value_parser = count)]
    #[arg(default_value_t = Limits::DEFAULT.sockets)]
    max_sockets: u32,
    /// The most WebSockets, and the most other connections, from one address
    #[arg(long, value_name = "N", env = "SANDTABLE_MAX_SOCKETS_PER_ADDRESS", value_parser = count)]
    #[arg(default_value_t = Limits::DEFAULT.sockets_per_address)]
    max_sockets_per_address: u32,
    /// The most games that one API key may hold
    #[arg(long, value_name = "N", env = "SANDTABLE_MAX_GAMES_PER_KEY", value_parser = count)]
    #[arg(default_value_t = Limits::DEFAULT.games_per_key)]
    max_games_per_key: u32,
    /// The most megabytes that one game may store
    #[arg(long, value_name = "N", env = "SANDTABLE_MAX_GAME_MB", value_parser = count)]
    #[arg(default_value_t = Limits::DEFAULT.game_megabytes)]
    max_game_mb: u32,
    /// The most megabytes that all callers with no API key may store between them
    #[arg(long, value_name = "N", env = "SANDTABLE_MAX_KEYLESS_MB", value_parser = count)]
    #[arg(default_value_t = Limits::DEFAULT.keyless_megabytes)]
    max_keyless_mb: u32,
    /// Let webhooks reach loopback, private and link-local addresses
    #[arg(long, env = "SANDTABLE_ALLOW_PRIVATE_WEBHOOKS", value_parser = BoolishValueParser::new())]
    allow_private_webhooks: bool,
    /// How logs are written to standard error. SANDTABLE_LOG sets how much
    #[arg(long, value_name = "FORMAT", env = "SANDTABLE_LOG_FORMAT", default_value = "text")]
    log_format: logging::Format,
    /// The most connections that this node holds to the database
    #[arg(long, value_name = "N", env = "SANDTABLE_DATABASE_CONNECTIONS", help_heading = "Database")]
    #[arg(default_value_t = Usage::DEFAULT_CONNECTIONS, value_parser = connections)]
    database_connections: u32,
    #[command(flatten)]
    database: database::Arguments,
}

pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().map_err(|_| "give an IP address and a port, such as 127.0.0.1:8080 or 0.0.0.0:8080")
}

fn count(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|count| *count > 0).ok_or("give a whole number from 1 up, such as 5000")
}

fn connections(text: &str) -> Result<u32, String> {
    let min = Usage::MIN_CONNECTIONS;
    text.parse()
        .ok()
        .filter(|count| (min..=MAX_CONNECTIONS).contains(count))
        .ok_or(format!("give a whole number from {min} to {MAX_CONNECTIONS}"))
}

#[tokio::main]
pub(crate) async fn run(arguments: Arguments) -> Result<()> {
    logging::start(arguments.log_format)?;
    let mut stop = Box::pin(stop_signal()?);
    let config = Config {
        catalogue: CATALOGUE,
        listen: arguments.listen,
        public_url: arguments.public_url.filter(|url| !url.is_empty()),
        open: arguments.open,
        limits: Limits {
            count_callers: !arguments.no_rate_limit,
            sockets: arguments.max_sockets,
            sockets_per_address: arguments.max_sockets_per_address,
            games_per_key: arguments.max_games_per_key,
            game_megabytes: arguments.max_game_mb,
            keyless_megabytes: arguments.max_keyless_mb,
        },
        trusted_proxies: arguments.trusted_proxy.into_iter().collect(),
        allow_private_webhooks: arguments.allow_private_webhooks,
    };
    // The port comes first, so that a busy one is reported before a database is made.
    let server = Server::bind(config).await?;
    let mut database = tokio::select! {
        opened = arguments.database.open_for_node(arguments.database_connections) => opened?,
        () = &mut stop => return Ok(()),
    };
    let served = tokio::select! {
        served = serve(server, &database.store, &database.watchdog, stop) => served,
        never = database.running.keep_running() => match never {},
    };
    served.and(database.close().await)
}

async fn serve(server: Server, store: &Store, watchdog: &Watchdog, stop: impl Future<Output = ()>) -> Result<()> {
    watchdog.guard(announce(&server, store)).await??;
    server.run(store.clone(), Box::pin(stop)).await;
    Ok(())
}

async fn announce(server: &Server, store: &Store) -> Result<()> {
    let paused = store.paused_webhooks().await?;
    if paused > 0 {
        let (paused, resume) = (webhook::counted(paused), webhook::RESUME);
        tracing::warn!("a restore has paused {paused}; unless this is a trial, run `sandtable {resume}`");
    }
    // A revoked key counts: whoever revokes the last one does not want a restart to make another.
    if server.needs_key() && store.list_keys().await?.is_empty() {
        match store.create_key(FIRST_KEY_NAME).await {
            // Another node, starting at the same moment, has made and printed it.
            Err(KeyError::NameTaken(_)) => {}
            key => output::print(format_args!(
                "Creating games here needs an API key. Keep this link, which ends with one and is shown only once: \
                 {}/new#key={}",
                server.url(),
                key?
            ))?,
        }
    }
    output::print(format_args!(
        "Sandtable is serving at {url}\nOpen that to play, or {url}/docs to try the API.",
        url = server.url()
    ))
}
