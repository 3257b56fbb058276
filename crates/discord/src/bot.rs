//! Starts the bot, and runs it until it is told to stop.

use std::net::SocketAddr;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Duration;

use sandtable_client::api::ScenarioSummary;
use sandtable_client::{Client, FeedFollower, FeedStart};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::discord::{Application, Discord};
use crate::guilds::Guilds;
use crate::hosted_games::{self, HostedGames};
use crate::invitations::Invitations;
use crate::{Error, commands, endpoint};

/// After a restart hundreds of turns may be due, and players' own maps should not queue behind them all.
const MAPS_AT_ONCE: usize = 2;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

/// It holds secrets, so it has no `Debug`.
pub struct Config {
    /// Where to take Discord's interactions.
    pub listen: SocketAddr,
    pub server_url: String,
    pub api_key: String,
    /// Such as `https://discord.com`.
    pub discord_url: String,
    pub bot_token: String,
    /// The Discord servers in which games may be started. With none, the bot's only server.
    pub guilds: Vec<NonZeroU64>,
}

/// A bot that has its port, its commands and its games.
pub struct Bot {
    app: Arc<App>,
    listener: TcpListener,
    address: SocketAddr,
    feed: FeedFollower,
}

/// What all the bot's tasks share.
pub(crate) struct App {
    pub(crate) sandtable: Client,
    /// What the server's links begin with.
    pub(crate) public_url: String,
    pub(crate) scenarios: Vec<ScenarioSummary>,
    pub(crate) discord: Discord,
    pub(crate) application: Application,
    pub(crate) guilds: Guilds,
    pub(crate) games: HostedGames,
    pub(crate) invitations: Invitations,
    pub(crate) maps: Semaphore,
    pub(crate) replies: TaskTracker,
}

impl Bot {
    /// Checks both secrets, registers the slash commands, and takes up the API key's games.
    pub async fn start(config: Config) -> Result<Self, Error> {
        let discord = Discord::new(&config.discord_url, &config.bot_token)?;
        let sandtable = Client::new(&config.server_url)?.with_token(&config.api_key);

        // A wrong address should be reported now, and not after a minute of retries.
        let public_url = sandtable.with_patience(Duration::ZERO).server().await?.url;
        // The feed comes before the list, so that no step falls between them.
        let feed = sandtable.follow_feed(FeedStart::Now).await?;
        let (games, scenarios) = (sandtable.games(None).await?, sandtable.scenarios().await?);
        let application = discord.application().await?;
        discord.register(&application, &commands::definitions(&scenarios)).await?;
        let guilds = Guilds::new(config.guilds.into_iter().map(Into::into).collect());
        if let Err(error) = guilds.allowed(&discord).await {
            tracing::warn!(%error, "cannot list the bot's servers, and will ask again when a game is started");
        }

        // Last, or interactions would queue past their three seconds, and be carried out after Discord had given up.
        let cannot_listen = |cause| Error::Listen(config.listen, cause);
        let listener = TcpListener::bind(config.listen).await.map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;

        let app = Arc::new(App {
            sandtable,
            public_url,
            scenarios,
            discord,
            application,
            guilds,
            games: HostedGames::default(),
            invitations: Invitations::default(),
            maps: Semaphore::new(MAPS_AT_ONCE),
            replies: TaskTracker::new(),
        });
        for game in games {
            hosted_games::adopt(&app, game.id, &game.metadata, game.seq, game.stage);
        }
        Ok(Self { app, listener, address, feed })
    }

    /// The endpoint, as it is reached on this machine.
    pub fn url(&self) -> String {
        format!("http://{}{}", self.address, endpoint::PATH)
    }

    /// Fails only if the API key or the bot's token has become void, or the server has been restored.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Self { app, listener, address, feed } = self;
        let outcome = tokio::select! {
            served = axum::serve(listener, endpoint::router(app.clone())).into_future() => {
                served.map_err(|cause| Error::Listen(address, cause))
            }
            error = hosted_games::follow(&app, feed) => Err(error),
            () = app.discord.token_voided() => Err(Error::BotToken),
            () = stop => Ok(()),
        };
        app.replies.close();
        if tokio::time::timeout(DRAIN_TIMEOUT, app.replies.wait()).await.is_err() {
            tracing::warn!("stopping with replies unsent");
        }
        outcome
    }
}
