//! Replaces the crate `webpki-roots`, which only sqlx uses.
//!
//! sqlx trusts that crate's public authorities as well as those in `sslrootcert`, and has no setting against it. In the
//! modes that check no name, anyone with a public certificate could then pass for the database.

use rustls_pki_types::TrustAnchor;

pub const TLS_SERVER_ROOTS: &[TrustAnchor<'static>] = &[];
