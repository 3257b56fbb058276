//! Conventions. Each is one document, which changes together with its games and its players' credentials.

use sandtable_api::{ConventionId, GameId, PlayerId};
use sandtable_convention::Convention;
use sqlx::PgConnection;
use uuid::Uuid;

use super::games::delete_games;
use super::{Commit, Committed, NewCopy, Store};
use crate::error::{Error, Result};
use crate::retry::Receipt;
use crate::secrets::{Digest, SecretDeriver};

/// What never changes about a convention.
#[derive(Clone)]
pub(crate) struct ConventionRow {
    pub(crate) id: ConventionId,
    /// The API key that created it.
    pub(crate) owner: Option<Uuid>,
    pub(crate) salt: Vec<u8>,
    /// The organiser has every invite. Without this they cannot work out a player's token, and so must `join`.
    pub(crate) token_salt: Vec<u8>,
}

impl ConventionRow {
    /// Where an API key created the convention, the organiser's token follows from it, and so the invites do too.
    pub(crate) fn organiser_token_for(&self, api_key: &str) -> String {
        SecretDeriver::held_by(api_key, &self.salt).organiser_token()
    }

    pub(crate) fn invites(&self, organiser_token: &str) -> SecretDeriver {
        SecretDeriver::held_by(organiser_token, &self.salt)
    }
}

/// One change to a convention.
pub(crate) struct Amendment {
    pub(crate) id: ConventionId,
    /// The version that it was made from.
    pub(crate) from: i32,
    pub(crate) state: Vec<u8>,
    /// Present when they replace the stored ones.
    pub(crate) players: Option<Vec<PlayerCredentials>>,
    pub(crate) new_copy: Option<NewCopy>,
    pub(crate) new_games: Vec<Commit>,
    pub(crate) deleted_games: Vec<GameId>,
    /// With the change's encoded effect.
    pub(crate) receipt: Option<(Receipt, Vec<u8>)>,
}

pub(crate) struct PlayerCredentials {
    pub(crate) player: PlayerId,
    pub(crate) invite: Digest,
    pub(crate) token: Digest,
}

/// What is stored of an earlier request.
pub(crate) struct StoredRequest {
    pub(crate) receipt: Receipt,
    pub(crate) convention: ConventionId,
    pub(crate) effect: Vec<u8>,
    pub(crate) reply: Option<Vec<u8>>,
}

impl Store {
    pub(crate) async fn convention(&self, id: ConventionId) -> Result<Option<ConventionRow>> {
        let row = sqlx::query!("select owner, salt, token_salt from conventions where id = $1", id.0)
            .fetch_optional(&mut *self.connection().await?)
            .await?;
        Ok(row.map(|row| ConventionRow { id, owner: row.owner, salt: row.salt, token_salt: row.token_salt }))
    }

    /// The version, and the state unless that version is the `known` one.
    pub(crate) async fn convention_state(
        &self,
        id: ConventionId,
        known: Option<i32>,
    ) -> Result<(i32, Option<Vec<u8>>)> {
        let row = sqlx::query!(
            "select version, format, case when version is distinct from $2 then state end as state
             from conventions where id = $1",
            id.0,
            known,
        );
        let row = row.fetch_optional(&mut *self.connection().await?).await?.ok_or_else(Error::unknown_convention)?;
        if row.format.cast_unsigned() > Convention::FORMAT {
            return Err(Error::newer_format());
        }
        Ok((row.version, row.state))
    }

    pub(crate) async fn create_convention(
        &self,
        row: &ConventionRow,
        state: &[u8],
        organiser_token: &Digest,
        receipt: Option<&Receipt>,
    ) -> Result<Committed> {
        let mut transaction = self.begin().await?;
        sqlx::query!(
            "with convention as (
                 insert into conventions (id, owner, salt, version, format, state, token_salt, has_copies)
                 values ($1, $2, $3, 1, $4, $5, $7, true)
             )
             insert into convention_credentials (hash, convention_id, kind) values ($6, $1, 'organiser')",
            row.id.0,
            row.owner,
            row.salt,
            Convention::FORMAT.cast_signed(),
            state,
            organiser_token,
            row.token_salt,
        )
        .execute(&mut *transaction)
        .await?;
        if let Some(receipt) = receipt
            && !insert_request(row.id, receipt, &[], &mut transaction).await?
        {
            return Ok(Committed::Conflict);
        }
        transaction.commit().await?;
        Ok(Committed::Yes)
    }

    pub(crate) async fn amend_convention(&self, amendment: &Amendment) -> Result<Committed> {
        let mut transaction = self.begin().await?;
        if !amendment.write(&mut transaction).await? {
            return Ok(Committed::Conflict);
        }
        transaction.commit().await?;
        Ok(Committed::Yes)
    }

    pub(crate) async fn delete_convention(&self, id: ConventionId) -> sqlx::Result<()> {
        let mut transaction = self.begin().await?;
        // Locked first, so that no round starts between finding its games and deleting them.
        sqlx::query!("select 1 as found from conventions where id = $1 for update", id.0)
            .fetch_optional(&mut *transaction)
            .await?;
        let games = sqlx::query!("select id from games where convention = $1", id.0).map(|row| GameId(row.id));
        delete_games(&games.fetch_all(&mut *transaction).await?, &mut transaction).await?;
        sqlx::query!("delete from conventions where id = $1", id.0).execute(&mut *transaction).await?;
        transaction.commit().await
    }

    pub(crate) async fn convention_request(&self, id: &Digest) -> Result<Option<StoredRequest>> {
        let row =
            sqlx::query!("select convention_id, request, salt, deed, reply from convention_retries where id = $1", id);
        Ok(row.fetch_optional(&mut *self.connection().await?).await?.map(|row| StoredRequest {
            receipt: Receipt { id: *id, request: row.request, salt: row.salt },
            convention: ConventionId(row.convention_id),
            effect: row.deed,
            reply: row.reply,
        }))
    }

    /// Stores a request's reply and returns it, or returns the reply that a duplicate request stored first.
    pub(crate) async fn store_reply(&self, id: &Digest, reply: &[u8]) -> Result<Vec<u8>> {
        let first = sqlx::query_scalar!(
            r#"update convention_retries set reply = coalesce(reply, $2) where id = $1 returning reply as "reply!""#,
            id,
            reply,
        );
        first.fetch_optional(&mut *self.connection().await?).await?.ok_or_else(Error::unknown_convention)
    }
}

impl Amendment {
    /// Returns false on a conflict.
    async fn write(&self, connection: &mut PgConnection) -> sqlx::Result<bool> {
        let updated = sqlx::query!(
            "update conventions set version = version + 1, format = $3, state = $4 where id = $1 and version = $2",
            self.id.0,
            self.from,
            Convention::FORMAT.cast_signed(),
            self.state,
        );
        if updated.execute(&mut *connection).await?.rows_affected() == 0 {
            return Ok(false);
        }
        if let Some(players) = &self.players {
            replace_players(self.id, players, connection).await?;
        }
        if let Some(copy) = &self.new_copy {
            copy.write(self.id, connection).await?;
        }
        if !self.deleted_games.is_empty() {
            delete_games(&self.deleted_games, connection).await?;
        }
        for game in &self.new_games {
            if !game.write(connection).await? {
                return Ok(false);
            }
        }
        let Some((receipt, effect)) = &self.receipt else { return Ok(true) };
        insert_request(self.id, receipt, effect, connection).await
    }
}

/// A player whose invite is unchanged keeps their token.
async fn replace_players(
    id: ConventionId,
    all: &[PlayerCredentials],
    connection: &mut PgConnection,
) -> sqlx::Result<()> {
    let players: Vec<String> = all.iter().map(|each| each.player.to_string()).collect();
    let (invites, tokens): (Vec<_>, Vec<_>) =
        all.iter().map(|each| (each.invite.to_vec(), each.token.to_vec())).unzip();
    let voided = sqlx::query!(
        "delete from convention_credentials where convention_id = $1 and player in (
             select player from convention_credentials
             where convention_id = $1 and kind = 'player_invite' and hash <> all($2)
         )",
        id.0,
        &invites,
    );
    voided.execute(&mut *connection).await?;
    let inserted = sqlx::query!(
        "insert into convention_credentials (hash, convention_id, kind, player)
         select hash, $1, kind, player from unnest($2::text[], $3::bytea[], $4::bytea[]) as each (player, invite, token),
             lateral (values (invite, 'player_invite'), (token, 'player')) as pair (hash, kind)
         where not exists (select from convention_credentials where hash = invite)",
        id.0,
        &players,
        &invites,
        &tokens,
    );
    inserted.execute(connection).await.map(drop)
}

/// Returns false if the request is stored already.
async fn insert_request(
    id: ConventionId,
    receipt: &Receipt,
    effect: &[u8],
    connection: &mut PgConnection,
) -> sqlx::Result<bool> {
    let inserted = sqlx::query!(
        "insert into convention_retries (id, convention_id, request, salt, deed) values ($1, $2, $3, $4, $5)
         on conflict do nothing",
        &receipt.id,
        id.0,
        receipt.request,
        receipt.salt,
        effect,
    );
    Ok(inserted.execute(connection).await?.rows_affected() == 1)
}
