//! Tells our own pages, and programs, from a page of another site that is using its visitor's browser.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderName, header};
use reqwest::Url;

use crate::app::{App, Exposure};
use crate::error::{Code, Error, Result};

const FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");

/// For what needs no token, and yet is not for every site on the web to do.
pub(super) fn ensure_own_page_or_program(app: &App, headers: &HeaderMap) -> Result<()> {
    let host = url(headers, header::HOST, "http://");
    if app.exposure == Exposure::Private && !host.as_ref().is_some_and(is_loopback) {
        return Err(forbidden("This server is private to its machine. Call it as localhost, or give it --public-url"));
    }
    // Any site can point its own name at this server, and its pages are then of the same origin. That cannot be done
    // under TLS, which is where browsers send `Sec-Fetch-Site`.
    let is_name_ours = host.as_ref().is_some_and(is_local) || headers.contains_key(FETCH_SITE);
    let is_allowed = match headers.contains_key(header::ORIGIN) || headers.contains_key(FETCH_SITE) {
        true => is_from_public_url(app, headers) || (is_name_ours && is_from_same_origin(headers)),
        false => true,
    };
    is_allowed.then_some(()).ok_or_else(|| forbidden("This page is not at the server's own address. Open it there"))
}

/// For the device's cookie. A browser keeps a cookie to its name, so any name for the server will do.
pub(super) fn ensure_own_page(app: &App, headers: &HeaderMap) -> Result<()> {
    let is_allowed = is_from_public_url(app, headers) || is_from_same_origin(headers);
    is_allowed.then_some(()).ok_or_else(|| Error::new(Code::Forbidden, "Only this server's own pages may call this."))
}

fn forbidden(why: &str) -> Error {
    Error::new(Code::Forbidden, format!("{why}, or send an API key."))
}

fn is_from_public_url(app: &App, headers: &HeaderMap) -> bool {
    let origins = url(headers, header::ORIGIN, "").zip(Url::parse(app.links.base()).ok());
    origins.is_some_and(|(page, ours)| page.origin() == ours.origin())
}

fn is_from_same_origin(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    match text(FETCH_SITE) {
        // `none` is an address that the visitor has typed.
        Some(site) => matches!(site, "same-origin" | "none"),
        None => {
            let page = text(header::ORIGIN).and_then(|origin| origin.split_once("://"));
            page.zip(text(header::HOST)).is_some_and(|((_, page), host)| page.eq_ignore_ascii_case(host))
        }
    }
}

fn url(headers: &HeaderMap, name: HeaderName, prefix: &str) -> Option<Url> {
    Url::parse(&format!("{prefix}{}", headers.get(name)?.to_str().ok()?)).ok()
}

fn is_loopback(url: &Url) -> bool {
    match url.domain() {
        Some(name) => name == "localhost" || name.ends_with(".localhost"),
        None => address(url).is_some_and(|address| address.to_canonical().is_loopback()),
    }
}

/// An address, or a name that no site on the internet can own.
fn is_local(url: &Url) -> bool {
    const SUFFIXES: [&str; 4] = [".localhost", ".local", ".internal", ".home.arpa"];
    url.domain().is_none_or(|name| !name.contains('.') || SUFFIXES.iter().any(|suffix| name.ends_with(suffix)))
}

fn address(url: &Url) -> Option<IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok()
}
