//! A change to a convention: work it out, commit it with the games that it makes or ends, then take its steps at the
//! tables. A repeat of the request changes nothing more, and takes any of those steps that a crash left untaken.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use axum::http::StatusCode;
use futures_util::{StreamExt, stream};
use sandtable_api::{GameId, Input, Time};
use sandtable_convention::{Convention, GameStates, TableGame};
use sandtable_rules::Scenario;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Conventions, Hall, Overview};
use crate::error::{Code, Error, Result};
use crate::games::{Opening, Warrant, is_upload};
use crate::limit::Purpose;
use crate::packed;
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, Mint};
use crate::store::{Amendment, Committed, ConventionRow, NewCopy, PlayerCredentials};
use crate::workers::{detached, off_thread};

/// Each loss means that another node made a change, so only a flood of them uses these up.
const MOST_TRIES: u32 = 32;
/// Half of the database connections, which leaves the rest for the players.
const TABLES_AT_ONCE: usize = 8;

/// What a change is made with.
pub(crate) struct Authority {
    pub(crate) hall: Arc<Hall>,
    /// For its steps at the tables.
    pub(crate) warrant: Warrant,
    /// Only the organiser has this, so only their changes can alter the players' links.
    pub(crate) invites: Option<Mint>,
    pub(crate) retry: Option<Retry>,
}

/// What a change did.
#[derive(Serialize, Deserialize)]
pub(crate) struct Deed<S> {
    /// What the reply is about, such as a round's number.
    subject: S,
    steps: Vec<(GameId, Input)>,
}

impl<S> Deed<S> {
    pub(crate) fn about(subject: S) -> Self {
        Self { subject, steps: Vec::new() }
    }

    pub(crate) fn with_steps(self, steps: impl IntoIterator<Item = (GameId, Input)>) -> Self {
        Self { steps: steps.into_iter().collect(), ..self }
    }

    pub(crate) fn at_each(self, games: impl IntoIterator<Item = GameId>, input: &Input) -> Self {
        self.with_steps(games.into_iter().map(|game| (game, input.clone())))
    }
}

/// What a repeat of a request can be answered from.
pub(crate) trait Stored: Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Stored for T {}

/// Changes a copy of a convention. It is run again if another node's change comes first.
pub(crate) trait Act<S>:
    Fn(&mut Convention, &GameStates, Time) -> Result<Deed<S>> + Send + Sync + 'static
{
}
impl<S, F: Fn(&mut Convention, &GameStates, Time) -> Result<Deed<S>> + Send + Sync + 'static> Act<S> for F {}

impl Conventions {
    /// What `reply` gives may be stored, so it must hold no secret.
    pub(crate) async fn change<S: Stored, R: Stored>(
        self: &Arc<Self>,
        authority: Authority,
        act: impl Act<S>,
        reply: fn(&Overview, S) -> Result<R>,
    ) -> Result<R> {
        let this = Arc::clone(self);
        detached(&self.tasks, async move {
            let _turn = authority.hall.turn.lock().await;
            let (Deed { subject, steps }, first_reply) = this.commit_once(&authority, Arc::new(act)).await?;
            if let Some(first_reply) = first_reply {
                return packed::decode(&first_reply);
            }
            this.step_at_tables(&authority, steps).await?;
            let reply = reply(&*this.latest(&authority.hall).await?, subject)?;
            let Some(retry) = &authority.retry else { return Ok(reply) };
            packed::decode(&this.store.note_reply(&retry.id, &packed::encode(&reply)?).await?)
        })
        .await
    }

    /// Returns the deed, and the reply too if this is a repeat of a request that got one.
    async fn commit_once<S: Stored>(
        &self,
        authority: &Authority,
        act: Arc<impl Act<S>>,
    ) -> Result<(Deed<S>, Option<Vec<u8>>)> {
        for _ in 0..MOST_TRIES {
            // The overview first: then a twin of this request is either found, or beats it to the commit.
            let before = self.latest(&authority.hall).await?;
            if let Some(retry) = &authority.retry
                && let Some(first) = self.store.noted(&retry.id).await?
            {
                retry.repeat(&first.receipt)?;
                return Ok((packed::decode(&first.deed)?, first.reply));
            }
            let (act, row, invites) = (Arc::clone(&act), authority.hall.row.clone(), authority.invites.clone());
            let now = self.store.now();
            let (deed, before, after) = off_thread(move || {
                let mut after = Convention::clone(&before.convention);
                let mut deed = act(&mut after, &before.games, now)?;
                let old_games: HashSet<GameId> = before.convention.game_ids().collect();
                deed.steps.extend(after.announce_openings(&before.games, |game| !old_games.contains(&game)));
                deed.steps.extend(after.renamings(&before.games));
                Ok((deed, before, after))
            })
            .await?;
            let tables = self.new_tables(&row, &before, &after).await?;
            let only_ends_games = deed.steps.iter().map(|(_, input)| Purpose::of(input)).min() == Some(Purpose::Ending);
            match (tables.is_empty(), only_ends_games) {
                (false, _) => self.games.quota.ensure_may_create(row.owner).await?,
                (true, false) => self.games.quota.ensure_room(row.owner, Purpose::Hosting).await?,
                (true, true) => {}
            }
            let new_copy = self.new_copy(&row, &before, &after).await?;
            let (amendment, openings) =
                off_thread(move || amendment(&row, &before, &after, tables, invites.as_ref(), now)).await?;
            let (_, receipt) = Retry::begin(authority.retry.as_ref());
            let amendment = Amendment { new_copy, receipt: receipt.zip(Some(packed::encode(&deed)?)), ..amendment };
            if self.store.amend_convention(&amendment).await? == Committed::Yes {
                openings.into_iter().for_each(|opening| _ = self.games.open(opening, Mint::random()));
                return Ok((deed, None));
            }
        }
        Err(Error::crowded())
    }

    /// The games that a change calls for, each with its scenario.
    async fn new_tables(
        &self,
        row: &ConventionRow,
        before: &Overview,
        after: &Convention,
    ) -> Result<Vec<(TableGame, Scenario)>> {
        let old_games: HashSet<GameId> = before.convention.game_ids().collect();
        let wanted = after.table_games(row.id, |game| !old_games.contains(&game));
        let (mut scenarios, mut tables) = (BTreeMap::new(), Vec::new());
        for table in wanted {
            let scenario = match scenarios.remove(&table.scenario) {
                Some(scenario) => scenario,
                None => self.scenario(row.id, &table.scenario).await?,
            };
            scenarios.insert(table.scenario.clone(), scenario.clone());
            tables.push((table, scenario));
        }
        Ok(tables)
    }

    /// A change pairs at most one round, so at most one upload is new to the convention.
    async fn new_copy(&self, row: &ConventionRow, before: &Overview, after: &Convention) -> Result<Option<NewCopy>> {
        let (old, new) = (before.convention.scenarios(), after.scenarios());
        let Some(id) = new.difference(&old).copied().find(|id| is_upload(id.as_str())) else { return Ok(None) };
        let in_use = new.iter().map(ToString::to_string).collect();
        Ok(Some(NewCopy { scenario: self.scenario(row.id, id).await?, in_use }))
    }

    /// A table that is already as it should be, or is over or gone, is passed by. One failure stops no other table.
    async fn step_at_tables(&self, authority: &Authority, steps: Vec<(GameId, Input)>) -> Result<()> {
        let key = authority.retry.as_ref().map(Retry::for_steps);
        let steps = steps.into_iter().map(|(game, input)| self.step_at(game, authority.warrant, input, key.as_ref()));
        let outcomes: Vec<Result<()>> = stream::iter(steps).buffer_unordered(TABLES_AT_ONCE).boxed().collect().await;
        outcomes.into_iter().collect()
    }

    async fn step_at(&self, game: GameId, warrant: Warrant, input: Input, key: Option<&RetryKey>) -> Result<()> {
        match async { self.games.step(&self.games.slot(game).await?, warrant, input, key).await }.await {
            Err(error) if error.code == Code::StorageFull => Err(error),
            Err(error) if !matches!(error.code.status(), StatusCode::CONFLICT | StatusCode::NOT_FOUND) => Err(error),
            _ => Ok(()),
        }
    }
}

/// All that must be written to turn one convention into the other, and the games that this sets up.
fn amendment(
    row: &ConventionRow,
    before: &Overview,
    after: &Convention,
    tables: Vec<(TableGame, Scenario)>,
    invites: Option<&Mint>,
    now: Time,
) -> Result<(Amendment, Vec<Opening>)> {
    let [old_games, new_games] = [&before.convention, after].map(|each| each.game_ids().collect::<HashSet<_>>());
    let open = |(table, scenario): (TableGame, Scenario)| {
        Opening::new(table.id, scenario, table.settings, row.owner, table.players.into(), now)
    };
    let (openings, commits) = tables.into_iter().map(open).collect::<Result<_>>()?;

    let links = after.links();
    let invites = invites.filter(|_| links != before.convention.links());
    let credentials = |invites: &Mint| {
        let of_player = |(player, issue)| {
            let invite = invites.player_invite(&player, issue);
            PlayerCredentials {
                player,
                invite: secrets::hash(&invite),
                token: secrets::hash(&Mint::player_token(&invite, &row.token_salt)),
            }
        };
        links.into_iter().map(of_player).collect()
    };
    let amendment = Amendment {
        id: row.id,
        from: before.version,
        state: packed::encode(after)?,
        players: invites.map(credentials),
        new_copy: None,
        new_games: commits,
        deleted_games: old_games.difference(&new_games).copied().collect(),
        receipt: None,
    };
    Ok((amendment, openings))
}
