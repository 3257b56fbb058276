//! Makes tokens, invites and API keys, and the hashes by which they are stored.

use hmac::{Hmac, KeyInit, Mac};
use sandtable_api::SeatId;
use sha2::{Digest as _, Sha256};

pub(crate) type Digest = [u8; 32];

/// 160 bits cannot be guessed, so a fast hash is enough to store them by.
const SECRET_BYTES: usize = 20;

pub(crate) fn hash(secret: &str) -> Digest {
    Sha256::digest(secret).into()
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

/// The source of all the secrets in one reply. The same mint always gives the same ones.
#[derive(Clone)]
pub(crate) struct Mint(Digest);

impl Mint {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }

    pub(crate) fn derived(salt: &[u8], from: &Digest) -> Self {
        Self(derive(salt, &[from]))
    }

    pub(crate) fn api_key(&self) -> String {
        self.secret("key", "")
    }

    pub(crate) fn host_token(&self) -> String {
        self.secret("host", "")
    }

    pub(crate) fn seat_token(&self, seat: &SeatId) -> String {
        self.secret("seat", seat.as_str())
    }

    pub(crate) fn invite(&self, seat: &SeatId) -> String {
        self.secret("invite", seat.as_str())
    }

    /// The prefix tells a person, or a scanner of leaked secrets, what it is.
    fn secret(&self, kind: &str, subject: &str) -> String {
        let bytes = derive(&self.0, &[kind.as_bytes(), subject.as_bytes()]);
        format!("st_{kind}_{}", hex::encode(&bytes[..SECRET_BYTES]))
    }
}
