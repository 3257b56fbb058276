//! Which addresses a webhook may reach. Whoever can register one must not be able to reach the server's own network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use reqwest::Url;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const MAX_URL_BYTES: usize = 2_000;

/// Networks and their prefix lengths, from IANA's registry of special-purpose addresses.
const NOT_PUBLIC_V4: [([u8; 4], u32); 14] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

#[derive(Debug, thiserror::Error)]
#[error(
    "The address is loopback, private or link-local. Use a public one, or ask whoever runs the server for \
     --allow-private-webhooks."
)]
pub(super) struct NotPublic;

/// Gives the reason if it is no plain web address.
pub(super) fn parse(text: &str) -> Result<Url, String> {
    if text.len() > MAX_URL_BYTES {
        return Err(format!("A webhook's URL has at most {MAX_URL_BYTES} bytes."));
    }
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or("This is no web address. Give a whole one, such as https://bot.example.org/sandtable.")?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("Leave the name and password out of the URL. Check each delivery's signature instead.".into());
    }
    Ok(url)
}

/// A host that is written as an address is dialled without a look-up, so the [`Resolver`] never sees it.
pub(super) fn check_literal(url: &Url) -> Result<(), NotPublic> {
    let written = url.host_str().and_then(|host| host.trim_matches(['[', ']']).parse().ok());
    if written.is_none_or(is_public) { Ok(()) } else { Err(NotPublic) }
}

/// Refuses a name if any of its addresses is not public, since any of them may be dialled.
pub(super) fn check_resolved(found: &[SocketAddr]) -> Result<(), NotPublic> {
    if found.iter().all(|address| is_public(address.ip())) { Ok(()) } else { Err(NotPublic) }
}

/// A look-up cannot be cancelled and occupies a blocking thread, so it keeps its permit until it ends.
pub(super) async fn look_up(name: String, permit: OwnedSemaphorePermit) -> std::io::Result<Vec<SocketAddr>> {
    let found = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        (name, 0).to_socket_addrs().map(Iterator::collect)
    });
    found.await?
}

/// The client dials what this returns, so a name cannot be checked on one DNS answer and dialled on another.
pub(super) struct Resolver {
    pub(super) allows_private: bool,
    pub(super) permits: Arc<Semaphore>,
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let (allows_private, permits) = (self.allows_private, Arc::clone(&self.permits));
        Box::pin(async move {
            let found = look_up(name.as_str().into(), permits.acquire_owned().await?).await?;
            if !allows_private {
                check_resolved(&found)?;
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let shared_bits = |network| (address.to_bits() ^ u32::from_be_bytes(network)).leading_zeros();
    NOT_PUBLIC_V4.into_iter().all(|(network, prefix)| shared_bits(network) < prefix)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let carried = |high: u16, low: u16| is_public_v4((u32::from(high) << 16 | u32::from(low)).into());
    match address.segments() {
        // NAT64 and 6to4 lead to the IPv4 address that they carry.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => carried(high, low),
        // Teredo and other protocols' own, and two ranges for documentation.
        [0x2001, ..0x200 | 0xdb8, ..] | [0x3fff, ..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_allowed(host: &str) -> bool {
        check_literal(&parse(&format!("http://{host}/hook")).unwrap()).is_ok()
    }

    #[test]
    fn no_spelling_of_a_loopback_private_or_link_local_address_is_allowed() {
        let hosts = "127.0.0.1 127.255.255.254 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. ①②⑦.0.0.1 0 0.0.0.0 \
            10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.0 100.127.255.255 192.0.0.192 \
            198.19.0.1 224.0.0.1 255.255.255.255 [::] [::1] [::ffff:127.0.0.1] [::ffff:a00:1] [::127.0.0.1] [fe80::1] \
            [fc00::1] [fd00:ec2::254] [fec0::1] [ff02::1] [64:ff9b::a9fe:a9fe] [64:ff9b:1::1] [2002:c0a8:101::1] \
            [2001::1] [2001:db8::1]";
        for host in hosts.split_whitespace() {
            assert!(!is_allowed(host), "{host}");
        }
    }

    #[test]
    fn the_addresses_beside_those_are_allowed() {
        let hosts = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 \
            169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255 [2001:200::1] [2a00::1] \
            [::ffff:11.0.0.1] [64:ff9b::b00:1] [2002:b00:1::1]";
        for host in hosts.split_whitespace() {
            assert!(is_allowed(host), "{host}");
        }
    }

    #[test]
    fn one_private_address_spoils_a_name() {
        let [public, private] = ["11.0.0.1:443", "10.0.0.1:443"].map(|address| address.parse().unwrap());
        assert!(check_resolved(&[public]).is_ok() && check_resolved(&[public, private]).is_err());
    }

    #[test]
    fn only_a_plain_web_address_is_taken() {
        let long = format!("https://example.org/{}", "a".repeat(MAX_URL_BYTES));
        for url in ["", "example.org/hook", "file:///etc/passwd", "ftp://example.org", "https://a:b@example.org", &long]
        {
            assert!(parse(url).is_err(), "{url}");
        }
        assert_eq!(parse(" https://Example.org/hook\n").unwrap().as_str(), "https://example.org/hook");
    }
}
