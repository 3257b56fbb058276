//! The first connection, which shows that the URL is good and that any pooler behind it keeps sessions apart.

use std::io::ErrorKind;
use std::time::Duration;

use reqwest::Url;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row};
use tokio::time::timeout;

use super::{CONNECT_TIMEOUT, Watchdog, has_state, one_line, tls};
use crate::error::StartError;

/// Makes a query fail where row-level security would hide rows from it, so that no table looks empty when it is not.
pub(super) const REQUIRE_ALL_ROWS: &str = "set row_security = off";
/// The SQLSTATE class of a refusal by `pg_hba.conf` or of a password.
const NOT_AUTHORISED: &str = "28";
const CERTIFICATE_ADVICE: &str =
    " (its certificate must be signed by an authority in sslrootcert, and must not be that authority's own)";
const SECOND_SESSION_TIMEOUT: Duration = Duration::from_secs(2);
const POOLER_CHECKS: usize = 3;

/// For migrations and backups. Not through a pool, which would keep trying and then report only that it had timed out.
pub(super) async fn first_connection(
    url: &str,
    watchdog: &Watchdog,
) -> Result<(PgConnectOptions, PgConnection), StartError> {
    let url = Url::parse(url).ok().filter(|url| ["postgres", "postgresql"].contains(&url.scheme()));
    let url = url.filter(Url::has_authority).ok_or(StartError::DatabaseUrl)?;
    // PgBouncer refuses a client that sets `extra_float_digits`.
    let mut options = PgConnectOptions::from_url(&url).map_err(|_| StartError::DatabaseUrl)?.extra_float_digits(None);
    if options.get_application_name().is_none() {
        options = options.application_name("sandtable");
    }
    let place = place(&options);
    let failed = |cause| StartError::Connect { place: place.clone(), cause };
    let (options, mut connection) = timeout(CONNECT_TIMEOUT, connect(tls::attempts(&url, options)?))
        .await
        .map_err(|_| failed(format!("no answer in {} seconds", CONNECT_TIMEOUT.as_secs())))?
        .map_err(failed)?;

    // First, since a setting or a prepared statement would stay behind in a shared session.
    if shares_sessions(&mut connection, &options).await.map_err(|error| failed(one_line(&error)))? {
        return Err(StartError::SharedSessions { place });
    }
    // A club's whole history may take longer than the limits that suit its requests.
    let settings = format!(
        "{REQUIRE_ALL_ROWS}; {}; set client_min_messages = warning; set statement_timeout = 0;
         set idle_in_transaction_session_timeout = 0",
        watchdog.lock_timeout_sql()
    );
    sqlx::raw_sql(AssertSqlSafe(settings)).execute(&mut connection).await.map_err(|error| failed(one_line(&error)))?;
    watchdog.reset();
    Ok((options, connection))
}

pub(super) fn place(options: &PgConnectOptions) -> String {
    match options.get_socket() {
        Some(folder) => folder.display().to_string(),
        None => format!("{}:{}", options.get_host(), options.get_port()),
    }
}

/// Goes on to the next attempt only after a failure that turning TLS on or off might mend.
async fn connect(attempts: Vec<PgConnectOptions>) -> Result<(PgConnectOptions, PgConnection), String> {
    let mut causes = Vec::new();
    for options in attempts {
        let error = match options.connect().await {
            Ok(connection) => return Ok((options, connection)),
            Err(error) => error,
        };
        let is_handshake = matches!(&error, sqlx::Error::Io(error) if error.kind() == ErrorKind::InvalidData);
        causes.push(one_line(&error) + if is_handshake { CERTIFICATE_ADVICE } else { "" });
        if !is_handshake && !has_state(&error, &[NOT_AUTHORISED]) {
            break;
        }
    }
    causes.dedup();
    Err(causes.join(", and then "))
}

/// Whether a pooler hands sessions from client to client, as in transaction mode. No query asks that, but it shows:
/// either one client meets two server processes, or two clients meet the same one.
async fn shares_sessions(first: &mut PgConnection, options: &PgConnectOptions) -> sqlx::Result<bool> {
    let ours = backend_pid(first).await?;
    let compare = async {
        let mut second = options.connect().await?;
        let mut is_shared = false;
        for _ in 0..POOLER_CHECKS {
            let theirs = backend_pid(&mut second).await?;
            is_shared |= theirs == ours || backend_pid(&mut second).await? != theirs;
        }
        second.close().await?;
        Ok::<_, sqlx::Error>(is_shared)
    };
    // A database or a pooler that has no second session to spare proves nothing.
    Ok(matches!(timeout(SECOND_SESSION_TIMEOUT, compare).await, Ok(Ok(true))) || backend_pid(first).await? != ours)
}

async fn backend_pid(connection: &mut PgConnection) -> sqlx::Result<i32> {
    sqlx::raw_sql("select pg_backend_pid()").fetch_one(connection).await?.try_get(0)
}
