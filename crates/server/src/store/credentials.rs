//! Tokens and invites, found by their hashes, and the receipts by which repeated requests are known.

use sandtable_api::{ConventionId, GameId, PlayerId, ScenarioId, SeatId, Seq};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{Committed, Store, seq_column, seq_from};
use crate::error::Result;
use crate::retry::Receipt;
use crate::secrets::Digest;

/// What a secret stands for.
#[derive(Clone)]
pub(crate) enum Credential {
    Key(Uuid),
    Host(GameId),
    Seat(GameId, SeatId),
    Invite { game: GameId, seat: SeatId, used: bool },
    Lobby(GameId),
    Organiser(ConventionId),
    Player(ConventionId, PlayerId),
    PlayerInvite(ConventionId, PlayerId),
    Upload(ScenarioId),
}

/// Made in the same transaction as a step.
pub(crate) enum CredentialChange {
    IssueHostToken(Digest),
    IssueSeatToken(SeatId, Digest),
    IssueInvite(SeatId, Digest),
    UseInvite(SeatId),
    /// Voids the seat's token, or its unused invite.
    Void(SeatId),
    IssueLobbyCode(Digest),
    VoidLobbyCode,
    /// They were registered with a token that is no longer the seat's.
    EndWebhooks(SeatId),
}

impl Store {
    pub(crate) async fn credential(&self, hash: &Digest) -> Result<Option<Credential>> {
        let row = sqlx::query!(
            r#"select kind as "kind!", game_id as id, seat as holder from credentials where hash = $1
               union all select kind, convention_id, player from convention_credentials where hash = $1
               union all select 'key', id, null from api_keys where hash = $1 and revoked_at is null
               union all select 'upload', null, id from uploads where token = $1"#,
            hash,
        )
        .fetch_optional(&mut *self.connection().await?)
        .await?;
        Ok(row.and_then(|row| {
            let id = row.id.unwrap_or_default();
            let (game, convention, holder) = (GameId(id), ConventionId(id), row.holder);
            match row.kind.as_str() {
                "key" => Some(Credential::Key(id)),
                "upload" => Some(Credential::Upload(holder?.into())),
                "host" => Some(Credential::Host(game)),
                "seat" => Some(Credential::Seat(game, holder?.into())),
                "invite" => Some(Credential::Invite { game, seat: holder?.into(), used: false }),
                "used_invite" => Some(Credential::Invite { game, seat: holder?.into(), used: true }),
                "lobby" => Some(Credential::Lobby(game)),
                "organiser" => Some(Credential::Organiser(convention)),
                "player" => Some(Credential::Player(convention, holder?.into())),
                "player_invite" => Some(Credential::PlayerInvite(convention, holder?.into())),
                _ => None,
            }
        }))
    }

    /// A conflict if a duplicate request came first, or if the game has no host token.
    pub(crate) async fn replace_host_token(
        &self,
        game: GameId,
        hash: &Digest,
        receipt: Option<&Receipt>,
    ) -> sqlx::Result<Committed> {
        let mut transaction = self.begin().await?;
        let replaced =
            sqlx::query!("update credentials set hash = $2 where game_id = $1 and kind = 'host'", game.0, hash);
        if replaced.execute(&mut *transaction).await?.rows_affected() == 0
            || !insert_receipt(receipt, game, Seq::FIRST, &mut transaction).await?
        {
            return Ok(Committed::Conflict);
        }
        transaction.commit().await?;
        Ok(Committed::Yes)
    }

    /// The receipt of an earlier request, and the step that it made.
    pub(crate) async fn receipt(&self, id: &Digest) -> Result<Option<(Receipt, GameId, Seq)>> {
        let row = sqlx::query!("select game_id, seq, request, salt from retries where id = $1", id)
            .fetch_optional(&mut *self.connection().await?)
            .await?;
        Ok(row.map(|row| {
            (Receipt { id: *id, request: row.request, salt: row.salt }, GameId(row.game_id), seq_from(row.seq))
        }))
    }
}

impl CredentialChange {
    pub(super) async fn apply(&self, game: GameId, connection: &mut PgConnection) -> sqlx::Result<()> {
        let issue = |kind: &'static str, seat: Option<&SeatId>, hash: &Digest| {
            sqlx::query!(
                "insert into credentials (hash, game_id, kind, seat) values ($1, $2, $3, $4)",
                hash,
                game.0,
                kind,
                seat.map(SeatId::as_str),
            )
        };
        let statement = match self {
            Self::IssueHostToken(hash) => issue("host", None, hash),
            Self::IssueSeatToken(seat, hash) => issue("seat", Some(seat), hash),
            Self::IssueInvite(seat, hash) => issue("invite", Some(seat), hash),
            Self::UseInvite(seat) => sqlx::query!(
                "update credentials set kind = 'used_invite' where game_id = $1 and seat = $2 and kind = 'invite'",
                game.0,
                seat.as_str(),
            ),
            Self::Void(seat) => sqlx::query!(
                "delete from credentials where game_id = $1 and seat = $2 and kind in ('seat', 'invite')",
                game.0,
                seat.as_str(),
            ),
            Self::IssueLobbyCode(hash) => issue("lobby", None, hash),
            Self::VoidLobbyCode => {
                sqlx::query!("delete from credentials where game_id = $1 and kind = 'lobby'", game.0)
            }
            Self::EndWebhooks(seat) => {
                sqlx::query!("delete from webhooks where game_id = $1 and seat = $2", game.0, seat.as_str())
            }
        };
        statement.execute(connection).await.map(drop)
    }
}

/// Returns false if a duplicate request came first.
pub(super) async fn insert_receipt(
    receipt: Option<&Receipt>,
    game: GameId,
    seq: Seq,
    connection: &mut PgConnection,
) -> sqlx::Result<bool> {
    let Some(receipt) = receipt else { return Ok(true) };
    let inserted = sqlx::query!(
        "insert into retries (id, game_id, seq, request, salt) values ($1, $2, $3, $4, $5) on conflict do nothing",
        &receipt.id,
        game.0,
        seq_column(seq),
        receipt.request,
        receipt.salt,
    );
    Ok(inserted.execute(connection).await?.rows_affected() == 1)
}
