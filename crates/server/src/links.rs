//! The links that the server hands out. A secret goes in the fragment, which browsers and link previews do not send.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use sandtable_api::{ConventionId, GameId, HostLink, Invitation};

use crate::error::StartError;

pub(crate) struct Links {
    /// Has no slash at its end.
    base: String,
}

impl Links {
    pub(crate) fn public(url: &str) -> Result<Self, StartError> {
        let uri: Uri = url.parse().map_err(|_| StartError::PublicUrl)?;
        let is_web = matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some_and(|h| !h.is_empty());
        if !is_web || url.contains(['@', '?', '#']) {
            return Err(StartError::PublicUrl);
        }
        Ok(Self { base: url.trim_end_matches('/').into() })
    }

    pub(crate) fn listening_on(mut address: SocketAddr) -> Self {
        if address.ip().is_unspecified() {
            address.set_ip(local_network_address());
        }
        Self { base: format!("http://{address}") }
    }

    pub(crate) fn base(&self) -> &str {
        &self.base
    }

    pub(crate) fn watch(&self, game: GameId) -> String {
        format!("{}/games/{game}", self.base)
    }

    pub(crate) fn invitation(&self, game: GameId, invite: String) -> Invitation {
        Invitation { url: format!("{}#invite={invite}", self.watch(game)), invite }
    }

    pub(crate) fn host(&self, game: GameId, host_token: String) -> HostLink {
        HostLink { url: format!("{}#host={host_token}", self.watch(game)), host_token }
    }

    pub(crate) fn lobby(&self, code: &str) -> String {
        format!("{}/join#code={code}", self.base)
    }

    pub(crate) fn projector(&self, convention: ConventionId) -> String {
        format!("{}/conventions/{convention}", self.base)
    }

    pub(crate) fn organiser(&self, convention: ConventionId, token: &str) -> String {
        format!("{}/organise#token={token}", self.projector(convention))
    }

    pub(crate) fn slip(&self, convention: ConventionId, invite: &str) -> String {
        format!("{}/me#invite={invite}", self.projector(convention))
    }
}

/// The address by which others in the room can reach this machine.
fn local_network_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|each| each.ip().is_ipv4() && !each.is_loopback() && !each.is_link_local());
    let best = usable.min_by_key(|each| (!each.is_oper_up(), each.is_p2p()));
    best.map_or(Ipv4Addr::LOCALHOST.into(), if_addrs::Interface::ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_a_plain_web_address() {
        assert_eq!(Links::public("https://example.org/club/").unwrap().base(), "https://example.org/club");
        for url in ["", "example.org", "ftp://example.org", "http://a:b@example.org", "http://example.org/#a"] {
            assert!(Links::public(url).is_err(), "{url}");
        }
    }

    #[test]
    fn a_wildcard_is_never_put_in_a_link() {
        let links = Links::listening_on("0.0.0.0:8080".parse().unwrap());
        let address: SocketAddr = links.base().strip_prefix("http://").unwrap().parse().unwrap();
        assert!(!address.ip().is_unspecified() && address.port() == 8080);
    }
}
