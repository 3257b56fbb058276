//! Makes tokens, invites and API keys, and the hashes by which they are stored.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sandtable_api::{PlayerId, SeatId, WebhookId};
use sha2::{Digest as _, Sha256};

pub(crate) type Digest = [u8; 32];

pub(crate) const WEBHOOK_SECRET_PREFIX: &str = "whsec_";
/// 160 bits cannot be guessed, so a fast hash is enough to store them by.
const SECRET_BYTES: usize = 20;
/// No vowels, so that a code spells nothing, and no two signs that look alike.
const CODE_SIGNS: &[u8] = b"BCDFGHJKMNPQRSTVWXYZ23456789";
/// In each half of a code. Eight signs make 38 bits: a century of guessing at one address's rate limit.
const CODE_HALF: usize = 4;

pub(crate) fn hash(secret: &str) -> Digest {
    Sha256::digest(secret).into()
}

/// Hashes a lobby's code, however it was typed.
pub(crate) fn hash_code(code: &str) -> Digest {
    let signs: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
    hash(&signs.to_ascii_uppercase())
}

/// An HMAC of the parts. Each is preceded by its length, so no two lists give the same bytes.
pub(crate) fn derive(key: &[u8], parts: &[&[u8]]) -> Digest {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    for part in parts {
        mac.update(&(part.len() as u64).to_be_bytes());
        mac.update(part);
    }
    mac.finalize().into_bytes().into()
}

/// Derives all the secrets in one reply. The same deriver always gives the same secrets.
#[derive(Clone)]
pub(crate) struct SecretDeriver(Digest);

impl SecretDeriver {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }

    pub(crate) fn derived(salt: &[u8], from: &Digest) -> Self {
        Self(derive(salt, &[from]))
    }

    /// A deriver that only the holder of `secret` can make. The secret's stored hash is not enough.
    pub(crate) fn held_by(secret: &str, salt: &[u8]) -> Self {
        Self(derive(salt, &[b"holder", secret.as_bytes()]))
    }

    pub(crate) fn api_key(&self) -> String {
        self.secret("key", "")
    }

    pub(crate) fn host_token(&self) -> String {
        self.secret("host", "")
    }

    pub(crate) fn upload_token(&self) -> String {
        self.secret("upload", "")
    }

    pub(crate) fn device_secret(&self) -> String {
        self.secret("device", "")
    }

    pub(crate) fn seat_token(&self, seat: &SeatId) -> String {
        self.secret(if seat.is_umpire() { "umpire" } else { "seat" }, seat.as_str())
    }

    pub(crate) fn invite(&self, seat: &SeatId) -> String {
        self.secret("invite", seat.as_str())
    }

    pub(crate) fn lobby_code(&self) -> String {
        let bytes = derive(&self.0, &[b"lobby"]);
        let sign = |pair: &[u8]| CODE_SIGNS[usize::from(u16::from_be_bytes([pair[0], pair[1]])) % CODE_SIGNS.len()];
        let signs: String = bytes.chunks(2).take(2 * CODE_HALF).map(sign).map(char::from).collect();
        format!("{}-{}", &signs[..CODE_HALF], &signs[CODE_HALF..])
    }

    pub(crate) fn organiser_token(&self) -> String {
        self.secret("organiser", "")
    }

    /// `issue` counts the times that the player's link has been replaced.
    pub(crate) fn player_invite(&self, player: &PlayerId, issue: u32) -> String {
        self.secret("invite", &format!("{player} {issue}"))
    }

    /// The token that a convention's invite gives, every time.
    pub(crate) fn player_token(invite: &str, salt: &[u8]) -> String {
        Self::held_by(invite, salt).secret("player", "")
    }

    pub(crate) fn webhook_id(&self) -> WebhookId {
        let bytes = derive(&self.0, &[b"webhook id"]);
        WebhookId(uuid::Builder::from_random_bytes(std::array::from_fn(|index| bytes[index])).into_uuid())
    }

    /// In the form that Standard Webhooks libraries take.
    pub(crate) fn webhook_secret(&self) -> String {
        format!("{WEBHOOK_SECRET_PREFIX}{}", BASE64_STANDARD.encode(derive(&self.0, &[b"webhook secret"])))
    }

    /// The prefix tells a person, or a scanner of leaked secrets, what it is.
    fn secret(&self, kind: &str, subject: &str) -> String {
        let bytes = derive(&self.0, &[kind.as_bytes(), subject.as_bytes()]);
        format!("st_{kind}_{}", hex::encode(&bytes[..SECRET_BYTES]))
    }
}
