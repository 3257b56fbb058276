//! Finds a client's address behind trusted proxies.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::HeaderMap;
use ipnet::IpNet;

/// The networks whose `X-Forwarded-For` is believed. As text, addresses or CIDR ranges with commas between.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies(Vec<IpNet>);

impl FromStr for TrustedProxies {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let network = |text: &str| text.parse().or_else(|_| text.parse().map(|one: IpAddr| one.to_canonical().into()));
        let networks = list.split(',').map(str::trim).filter(|text| !text.is_empty()).map(network);
        networks.collect::<Result<_, _>>().map(Self).map_err(|_| "give an IP address, or a range such as 10.0.0.0/8")
    }
}

impl FromIterator<Self> for TrustedProxies {
    fn from_iter<I: IntoIterator<Item = Self>>(lists: I) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl TrustedProxies {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Each proxy appends its peer to the list. Anything before the last untrusted address may be forged.
    pub(super) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(hop);
        let mut client = peer;
        while self.include(client)
            && let Some(Some(earlier)) = hops.next()
        {
            client = earlier;
        }
        client
    }
}

/// Some proxies add the port.
fn hop(bytes: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(bytes).ok()?.trim();
    text.parse().ok().or_else(|| text.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn the_client_is_the_last_address_that_is_no_trusted_proxy() {
        let proxies: TrustedProxies = "10.0.0.0/8, 2001:db8::1".parse().unwrap();
        for (peer, lines, client) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.2"], "192.0.2.2"),
            ("::ffff:10.0.0.1", &["192.0.2.2:4000"], "192.0.2.2"),
            ("2001:db8::1", &["[2001:db8::2]:4000"], "2001:db8::2"),
            ("10.0.0.1", &["192.0.2.9, 192.0.2.2, 10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.9", "192.0.2.2", "10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["é, 10.0.0.9, 192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.9, unknown"], "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", HeaderValue::from_bytes(line.as_bytes()).unwrap());
            }
            assert_eq!(proxies.client(peer.parse().unwrap(), &headers).to_string(), client, "{peer} {lines:?}");
        }
    }
}
