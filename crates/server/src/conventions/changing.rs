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

use super::{Conventions, LoadedConvention, Overview};
use crate::error::{Code, Error, Result};
use crate::games::{Authorization, PreparedGame, is_upload};
use crate::limit::Purpose;
use crate::packed;
use crate::retry::{Retry, RetryKey};
use crate::secrets::{self, SecretDeriver};
use crate::store::{Amendment, Committed, ConventionRow, MAX_CONFLICTS, NewCopy, PlayerCredentials};
use crate::workers::{detached, off_thread};

/// Half of the database connections, which leaves the rest for the players.
const TABLES_AT_ONCE: usize = 8;

/// The convention that a request changes, and the caller's credentials.
pub(crate) struct ChangeContext {
    pub(crate) loaded: Arc<LoadedConvention>,
    /// Authorizes the change's steps in the tables' games.
    pub(crate) auth: Authorization,
    /// Only the organiser has this, so only their changes can alter the players' links.
    pub(crate) invites: Option<SecretDeriver>,
    pub(crate) retry: Option<Retry>,
}

/// What a change did.
#[derive(Serialize, Deserialize)]
pub(crate) struct Effect<S> {
    /// What the reply is about, such as a round's number.
    subject: S,
    steps: Vec<(GameId, Input)>,
}

impl<S> Effect<S> {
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

/// A value that is stored so that a repeated request gets the same reply.
pub(crate) trait Stored: Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Stored for T {}

/// Changes a copy of a convention. It is run again if another node's change comes first.
pub(crate) trait Mutation<S>:
    Fn(&mut Convention, &GameStates, Time) -> Result<Effect<S>> + Send + Sync + 'static
{
}
impl<S, F: Fn(&mut Convention, &GameStates, Time) -> Result<Effect<S>> + Send + Sync + 'static> Mutation<S> for F {}

impl Conventions {
    /// What `reply` gives may be stored, so it must hold no secret.
    pub(crate) async fn change<S: Stored, R: Stored>(
        self: &Arc<Self>,
        context: ChangeContext,
        mutate: impl Mutation<S>,
        reply: fn(&Overview, S) -> Result<R>,
    ) -> Result<R> {
        let this = Arc::clone(self);
        detached(&self.tasks, async move {
            let _guard = context.loaded.change_lock.lock().await;
            let (Effect { subject, steps }, first_reply) = this.commit_once(&context, Arc::new(mutate)).await?;
            if let Some(first_reply) = first_reply {
                return packed::decode(&first_reply);
            }
            this.step_at_tables(&context, steps).await?;
            let reply = reply(&*this.latest(&context.loaded).await?, subject)?;
            let Some(retry) = &context.retry else { return Ok(reply) };
            packed::decode(&this.store.store_reply(&retry.id, &packed::encode(&reply)?).await?)
        })
        .await
    }

    /// Returns the change's effect, and the stored reply if this repeats a request that was answered.
    async fn commit_once<S: Stored>(
        &self,
        context: &ChangeContext,
        mutate: Arc<impl Mutation<S>>,
    ) -> Result<(Effect<S>, Option<Vec<u8>>)> {
        for _ in 0..MAX_CONFLICTS {
            // Read the overview first, so that a duplicate request is either found below or makes this commit conflict.
            let before = self.latest(&context.loaded).await?;
            if let Some(retry) = &context.retry
                && let Some(first) = self.store.convention_request(&retry.id).await?
            {
                retry.repeat(&first.receipt)?;
                return Ok((packed::decode(&first.effect)?, first.reply));
            }
            let (mutate, row, invites) = (Arc::clone(&mutate), context.loaded.row.clone(), context.invites.clone());
            let now = self.store.now();
            let (effect, before, after) = off_thread(move || {
                let mut after = Convention::clone(&before.convention);
                let mut effect = mutate(&mut after, &before.games, now)?;
                let old_games: HashSet<GameId> = before.convention.game_ids().collect();
                effect.steps.extend(after.announce_openings(&before.games, |game| !old_games.contains(&game)));
                effect.steps.extend(after.renamings(&before.games));
                Ok((effect, before, after))
            })
            .await?;
            let tables = self.new_tables(&row, &before, &after).await?;
            let only_ends_games =
                effect.steps.iter().map(|(_, input)| Purpose::of(input)).min() == Some(Purpose::Ending);
            // The organiser's token outlives the API key that created the convention.
            if let Some(key) = row.owner.filter(|_| !tables.is_empty()) {
                self.store.ensure_key_is_live(key).await?;
            }
            if !tables.is_empty() || !only_ends_games {
                self.games.quota.ensure_room(row.owner, Purpose::Extra).await?;
            }
            let new_copy = self.new_copy(&row, &before, &after).await?;
            let (amendment, prepared_games) =
                off_thread(move || amendment(&row, &before, &after, tables, invites.as_ref(), now)).await?;
            let (_, receipt) = Retry::begin(context.retry.as_ref());
            let amendment = Amendment { new_copy, receipt: receipt.zip(Some(packed::encode(&effect)?)), ..amendment };
            if self.store.amend_convention(&amendment).await? == Committed::Yes {
                prepared_games.into_iter().for_each(|prepared| _ = self.games.open(prepared, SecretDeriver::random()));
                return Ok((effect, None));
            }
        }
        Err(Error::contention())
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

    /// Skips a game that is already in the wanted state, finished or deleted. One failure stops no other table.
    async fn step_at_tables(&self, context: &ChangeContext, steps: Vec<(GameId, Input)>) -> Result<()> {
        let key = context.retry.as_ref().map(Retry::for_steps);
        let steps = steps.into_iter().map(|(game, input)| self.step_at(game, context.auth, input, key.as_ref()));
        let outcomes: Vec<Result<()>> = stream::iter(steps).buffer_unordered(TABLES_AT_ONCE).boxed().collect().await;
        outcomes.into_iter().collect()
    }

    async fn step_at(&self, game: GameId, auth: Authorization, input: Input, key: Option<&RetryKey>) -> Result<()> {
        match async { self.games.step(&self.games.load(game).await?, auth, input, key).await }.await {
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
    invites: Option<&SecretDeriver>,
    now: Time,
) -> Result<(Amendment, Vec<PreparedGame>)> {
    let [old_games, new_games] = [&before.convention, after].map(|each| each.game_ids().collect::<HashSet<_>>());
    let open = |(table, scenario): (TableGame, Scenario)| {
        PreparedGame::new(table.id, scenario, table.settings, row.owner, table.players.into(), now)
    };
    let (prepared_games, commits) = tables.into_iter().map(open).collect::<Result<_>>()?;

    let links = after.links();
    let invites = invites.filter(|_| links != before.convention.links());
    let credentials = |invites: &SecretDeriver| {
        let of_player = |(player, issue)| {
            let invite = invites.player_invite(&player, issue);
            PlayerCredentials {
                player,
                invite: secrets::hash(&invite),
                token: secrets::hash(&SecretDeriver::player_token(&invite, &row.token_salt)),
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
    Ok((amendment, prepared_games))
}
