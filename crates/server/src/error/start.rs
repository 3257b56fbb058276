//! Why the server would not start.

use std::net::SocketAddr;

/// Each displays as one line, with no password in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("cannot listen on {address}: {cause}; choose another address with --listen")]
    Listen { address: SocketAddr, cause: std::io::Error },
    #[error("the public URL must look like https://games.example.org, with no password, query or fragment")]
    PublicUrl,
    #[error("the database URL must look like postgres://user:password@host:5432/database")]
    DatabaseUrl,
    #[error("the database's TLS settings will not do: {0}")]
    DatabaseTls(String),
    #[error(
        "the pooler at {place} is in transaction mode, and Sandtable needs whole sessions; \
         use session mode, or connect to PostgreSQL directly"
    )]
    SharedSessions { place: String },
    #[error("cannot connect to the database at {place}: {cause}; check the URL, and that PostgreSQL is running")]
    Connect { place: String, cause: String },
    #[error("cannot set up the database at {place}: {cause}")]
    Migrate { place: String, cause: String },
}
