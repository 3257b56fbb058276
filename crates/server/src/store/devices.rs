//! The encrypted tokens that are kept for browsers.

use std::time::Duration;

use super::Store;
use crate::error::Result;
use crate::secrets::Digest;

/// Past either, those that have gone longest unseen are dropped.
const MAX_DEVICES_A_TOKEN: i64 = 50;
const MAX_TOKENS_A_DEVICE: i64 = 5_000;

impl Store {
    /// Records a visit by a device, and returns its encrypted tokens.
    pub(crate) async fn visit_device(&self, device: &Digest) -> Result<Vec<Vec<u8>>> {
        let sealed = sqlx::query_scalar!(
            "with seen as (
                 update device_tokens set seen_at = now() where device = $1 and seen_at < now() - interval '1 day'
             )
             select sealed from device_tokens where device = $1",
            device,
        );
        Ok(sealed.fetch_all(&mut *self.connection().await?).await?)
    }

    pub(crate) async fn forget_device_tokens(&self, device: &Digest, tokens: &[Digest]) -> Result<()> {
        let tokens: Vec<Vec<u8>> = tokens.iter().map(|hash| hash.to_vec()).collect();
        let deleted = sqlx::query!("delete from device_tokens where device = $1 and token = any($2)", device, &tokens);
        Ok(deleted.execute(&mut *self.connection().await?).await.map(drop)?)
    }

    /// Stores only valid tokens, so that a caller with none can store nothing. Returns whether any was stored.
    /// A lobby's code is short, so it is never looked for, or thousands could be guessed in one request.
    pub(crate) async fn keep_device_tokens(
        &self,
        device: &Digest,
        tokens: Vec<(Digest, Vec<u8>)>,
        has_keyless_room: bool,
    ) -> Result<bool> {
        let (hashes, sealed): (Vec<_>, Vec<_>) =
            tokens.into_iter().map(|(hash, sealed)| (hash.to_vec(), sealed)).unzip();
        let mut connection = self.connection().await?;
        let kept = sqlx::query!(
            "insert into device_tokens (device, token, sealed, game_id, convention_id, upload_id, is_keyless)
             select $1, sent.token, sent.sealed, opened.*
             from unnest($2::bytea[], $3::bytea[]) as sent (token, sealed), lateral (
                 select id, null::uuid, null::text, owner is null as is_keyless
                     from credentials join games on id = game_id where hash = sent.token and kind <> 'lobby'
                 union all select null, id, null, owner is null
                     from convention_credentials join conventions on id = convention_id where hash = sent.token
                 union all select null, null, id, true from uploads where uploads.token = sent.token
                 union all select null, null, null, false from api_keys where hash = sent.token and revoked_at is null
             ) as opened
             where $4 or not is_keyless
             on conflict (device, token) do update set sealed = excluded.sealed",
            device,
            &hashes,
            &sealed,
            has_keyless_room,
        );
        if kept.execute(&mut *connection).await?.rows_affected() == 0 {
            return Ok(false);
        }
        let trimming = sqlx::query!(
            "delete from device_tokens where (device, token) in (
                 select old.* from unnest($2::bytea[]) as sent (token), lateral (
                     select device, token from device_tokens where token = sent.token order by seen_at desc offset $3
                 ) as old
                 union (select device, token from device_tokens where device = $1 order by seen_at desc offset $4)
             )",
            device,
            &hashes,
            MAX_DEVICES_A_TOKEN,
            MAX_TOKENS_A_DEVICE,
        );
        trimming.execute(&mut *connection).await?;
        Ok(true)
    }

    pub(crate) async fn forget_devices_unseen_for(&self, time: Duration) -> Result<()> {
        let deleted = sqlx::query!(
            "delete from device_tokens where seen_at < now() - make_interval(secs => $1)",
            time.as_secs_f64()
        );
        Ok(deleted.execute(&mut *self.connection().await?).await.map(drop)?)
    }
}
