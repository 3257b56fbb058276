//! The games that the bot hosts, and the feed that keeps them up to date.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sandtable_client::FeedFollower;
use sandtable_client::api::{GameId, GameStep, Metadata, Seq, Stage};
use tokio::time::sleep;

use crate::bot::App;
use crate::hosted_game::HostedGame;
use crate::{Error, channel_sync};

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct HostedGames(Mutex<BTreeMap<GameId, Arc<HostedGame>>>);

impl HostedGames {
    pub(crate) fn get(&self, id: GameId) -> Option<Arc<HostedGame>> {
        self.lock().get(&id).cloned()
    }

    pub(crate) fn all(&self) -> Vec<Arc<HostedGame>> {
        self.lock().values().cloned().collect()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<GameId, Arc<HostedGame>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each game has a task of its own, so a slow channel holds up no other.
pub(crate) fn adopt(app: &Arc<App>, id: GameId, metadata: &Metadata, seq: Seq, stage: Stage) {
    let Some(hosted) = HostedGame::open(app.sandtable.game(id), metadata, seq, stage) else { return };
    if let Entry::Vacant(place) = app.games.lock().entry(id) {
        let (app, hosted) = (app.clone(), place.insert(Arc::new(hosted)).clone());
        tokio::spawn(async move {
            channel_sync::run(&app, &hosted).await;
            app.games.lock().remove(&id);
        });
    }
}

/// Outlasts any outage of the server. It ends only if the API key is revoked, or the feed's cursor is refused.
pub(crate) async fn follow(app: &Arc<App>, mut feed: FeedFollower) -> Error {
    let mut steps = Vec::new().into_iter().peekable();
    loop {
        let outcome = match steps.peek() {
            Some(step) => take(app, step).await.map(|()| drop(steps.next())),
            None => match feed.next().await {
                Err(error) if error.code() == Some("invalid_query") => return Error::Restored,
                read => read.map(|next| steps = next.into_iter().peekable()),
            },
        };
        match outcome.map_err(Error::from) {
            Ok(()) => {}
            Err(Error::Sandtable(error)) => {
                tracing::warn!(%error, "cannot follow the feed, and will try again");
                sleep(PAUSE_AFTER_FAILURE).await;
            }
            Err(fatal) => return fatal,
        }
    }
}

async fn take(app: &Arc<App>, step: &GameStep) -> sandtable_client::Result<()> {
    match app.games.get(step.game) {
        Some(hosted) => hosted.advance(step.seq, step.stage.clone()),
        None => match app.sandtable.game(step.game).metadata().await {
            Ok(metadata) => adopt(app, step.game, &metadata, step.seq, step.stage.clone()),
            Err(error) if error.code() == Some("unknown_game") => {}
            Err(error) => return Err(error),
        },
    }
    Ok(())
}
