//! Keeps a browser's tokens for it, since Safari erases a site's script storage after a week without a visit.
//!
//! They are encrypted under the secret in the browser's cookie, which is not stored, so the database alone gives none.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::App;
use crate::error::{Error, Result};
use crate::limit::Purpose;
use crate::secrets::{self, Digest};

/// The longest that browsers let a cookie live. Each visit begins it again.
pub(crate) const LIFETIME: Duration = Duration::from_secs(400 * 24 * 60 * 60);
const MAX_NOTE_BYTES: usize = 4096;
const ENDING_LENGTH: usize = 10;

/// Tokens, each with the page's own note of what it is for.
pub(crate) type Tokens = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Changes {
    /// Every token that the browser holds. Invalid ones are ignored.
    keep: Tokens,
    /// Tokens, by their last few characters, since the browser must not go on holding the rest.
    forget: HashSet<String>,
}

#[derive(Serialize)]
pub(crate) struct Synced {
    /// Those that were kept before, and that the browser no longer has.
    missing: Tokens,
    /// Whether anything is kept, and so the browser needs the cookie.
    #[serde(skip)]
    pub(crate) is_known: bool,
}

pub(crate) async fn sync(app: &App, secret: &str, Changes { keep, forget }: Changes) -> Result<Synced> {
    let (store, device) = (&app.store, secrets::hash(secret));
    let key = RandomizedNonceKey::new(&AES_256_GCM, &secrets::derive(secret.as_bytes(), &[b"device tokens"]));
    let key = key.map_err(Error::internal)?;

    let sealed = store.visit_device(&device).await?;
    let mut kept: Tokens = sealed.into_iter().map(|sealed| open(&key, sealed)).collect::<Result<_>>()?;
    let is_forgotten = |token: &String, _: &mut Value| {
        token.get(token.len().saturating_sub(ENDING_LENGTH)..).is_some_and(|ending| forget.contains(ending))
    };
    let forgotten: Vec<Digest> = kept.extract_if(.., is_forgotten).map(|(token, _)| secrets::hash(&token)).collect();
    if !forgotten.is_empty() {
        store.forget_device_tokens(&device, &forgotten).await?;
    }
    let mut is_known = !kept.is_empty();

    let changed = keep.iter().filter(|(token, note)| kept.remove(*token).as_ref() != Some(*note));
    let changed = changed.map(|(token, note)| Ok((secrets::hash(token), seal(&key, token, note)?)));
    let changed = changed.collect::<Result<Vec<_>>>()?;
    if !changed.is_empty() {
        let has_keyless_room = app.games.quota.has_keyless_room(Purpose::Extra).await?;
        is_known |= store.keep_device_tokens(&device, changed, has_keyless_room).await?;
    }
    Ok(Synced { missing: kept, is_known })
}

/// The ciphertext, and then its nonce.
fn seal(key: &RandomizedNonceKey, token: &str, note: &Value) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(&(token, note)).map_err(Error::internal)?;
    if bytes.len() > MAX_NOTE_BYTES {
        return Err(Error::field("/keep", format!("A token and its note may have at most {MAX_NOTE_BYTES} bytes.")));
    }
    let nonce = key.seal_in_place_append_tag(Aad::empty(), &mut bytes).map_err(Error::internal)?;
    bytes.extend(nonce.as_ref());
    Ok(bytes)
}

fn open(key: &RandomizedNonceKey, mut sealed: Vec<u8>) -> Result<(String, Value)> {
    let nonce = sealed.split_off(sealed.len().saturating_sub(NONCE_LEN));
    let nonce = Nonce::try_assume_unique_for_key(&nonce).map_err(Error::internal)?;
    let json = key.open_in_place(nonce, Aad::empty(), &mut sealed).map_err(Error::internal)?;
    serde_json::from_slice(json).map_err(Error::internal)
}
