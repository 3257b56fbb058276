//! Gives the TLS settings of a database URL the meaning that libpq gives them. `docs/outside-database.md` lists them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::Url;
use rustls::RootCertStore;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use crate::error::StartError;

/// In place of a file of root certificates.
const SYSTEM: &str = "system";

/// The ways to connect, in the order in which to try them.
pub(super) fn attempts(url: &Url, options: PgConnectOptions) -> Result<Vec<PgConnectOptions>, StartError> {
    if options.get_socket().is_some() || options.get_host().starts_with('/') {
        return Ok(vec![options.ssl_mode(PgSslMode::Disable)]);
    }
    let root = setting(url, &["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");
    let mode = mode(url, root.as_deref() == Some(SYSTEM))?;
    let options = with_default_client_certificate(url, options);
    let in_mode = |mode| options.clone().ssl_mode(mode);
    match mode {
        PgSslMode::Disable => return Ok(vec![in_mode(mode)]),
        PgSslMode::Allow => return Ok(vec![in_mode(PgSslMode::Disable), in_mode(PgSslMode::Prefer)]),
        PgSslMode::Prefer => return Ok(vec![in_mode(mode), in_mode(PgSslMode::Disable)]),
        _ => {}
    }
    let (mode, roots) = match (mode, root.map(PathBuf::from).or_else(|| default_file("root.crt"))) {
        (PgSslMode::Require, None) => return Ok(vec![in_mode(mode)]),
        (PgSslMode::Require, Some(file)) => (PgSslMode::VerifyCa, read_roots(&file)?),
        (_, Some(file)) if file != Path::new(SYSTEM) => (mode, read_roots(&file)?),
        (PgSslMode::VerifyFull, _) => (mode, system_roots()),
        _ => return Err(refusal("sslmode=verify-ca needs a file of root certificates; name one with sslrootcert")),
    };
    let revocations = setting(url, &["sslcrl"], "PGSSLCRL").or_else(|| setting(url, &["sslcrldir"], "PGSSLCRLDIR"));
    if let Some(list) = revocations.map(PathBuf::from).or_else(|| default_file("root.crl")) {
        return Err(refusal(format!("Sandtable cannot check a list of revoked certificates; do without {list:?}")));
    }
    Ok(vec![in_mode(mode).ssl_root_cert_from_pem(roots)])
}

fn mode(url: &Url, trusts_system: bool) -> Result<PgSslMode, StartError> {
    let asks_for_tls = url.query_pairs().any(|(name, value)| name == "ssl" && value == "true");
    let named = parameter(url, &["sslmode", "ssl-mode"]).or_else(|| asks_for_tls.then(|| "require".into()));
    let Some(name) = named.or_else(|| variable("PGSSLMODE")) else {
        return Ok(if trusts_system { PgSslMode::VerifyFull } else { PgSslMode::Prefer });
    };
    match name.parse() {
        Ok(mode) if !trusts_system || matches!(mode, PgSslMode::VerifyFull) => Ok(mode),
        // Anyone can get a certificate from a public authority, so only its name shows whose it is.
        Ok(_) => Err(refusal(format!("sslrootcert=system needs sslmode=verify-full, not {name}"))),
        Err(_) => Err(refusal(format!(
            "{name:?} is no sslmode; use disable, allow, prefer, require, verify-ca or verify-full"
        ))),
    }
}

/// sqlx has already taken any that the URL or a variable names.
fn with_default_client_certificate(url: &Url, mut options: PgConnectOptions) -> PgConnectOptions {
    if setting(url, &["sslcert", "ssl-cert"], "PGSSLCERT").is_none() {
        let Some(certificate) = default_file("postgresql.crt") else { return options };
        options = options.ssl_client_cert(certificate);
    }
    match (setting(url, &["sslkey", "ssl-key"], "PGSSLKEY"), default_file("postgresql.key")) {
        (None, Some(key)) => options.ssl_client_key(key),
        _ => options,
    }
}

fn read_roots(file: &Path) -> Result<Vec<u8>, StartError> {
    fs::read(file).map_err(|cause| refusal(format!("cannot read the root certificates in {file:?}: {cause}")))
}

/// As PEM, which is all that sqlx takes. It would refuse the whole list for one certificate that it cannot use.
fn system_roots() -> Vec<u8> {
    let certificates = rustls_native_certs::load_native_certs().certs;
    let usable = certificates.into_iter().filter(|root| RootCertStore::empty().add(root.clone()).is_ok());
    let pem =
        |root| format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", BASE64_STANDARD.encode(root));
    usable.map(pem).collect::<String>().into_bytes()
}

fn setting(url: &Url, names: &[&str], variable_name: &str) -> Option<String> {
    parameter(url, names).or_else(|| variable(variable_name))
}

/// The first name is libpq's, and any others are sqlx's own spellings.
fn parameter(url: &Url, names: &[&str]) -> Option<String> {
    let (_, value) = url.query_pairs().filter(|(name, _)| names.contains(&name.as_ref())).last()?;
    Some(value.into_owned()).filter(|value| !value.is_empty())
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn default_file(name: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(".postgresql").join(name)).filter(|file| file.exists())
}

fn refusal(reason: impl Into<String>) -> StartError {
    StartError::DatabaseTls(reason.into())
}
