//! The rate limit: a token bucket for each token, and for each address that sends none.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::access::Caller;
use crate::error::{Error, Result};
use crate::secrets::Digest;

const ONE_PERSON: Quota = quota(20, 200);
/// A hall shares one address, and a bot's key serves many tables.
const A_CROWD: Quota = quota(100, 1000);

const fn quota(each_second: u32, burst: u32) -> Quota {
    let each_second = NonZeroU32::new(each_second).expect("a rate is above zero");
    Quota::per_second(each_second).allow_burst(NonZeroU32::new(burst).expect("a burst is above zero"))
}

/// Whose allowance a request comes out of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Account {
    Address(IpAddr),
    ApiKey(Digest),
    Token(Digest),
    /// A seat's `point` frames are counted apart, so that a busy finger never holds up its orders.
    Finger(Digest),
}

impl Account {
    pub(crate) fn of(caller: &Caller, address: IpAddr) -> Self {
        match caller.token_hash() {
            Some(hash) if caller.api_key().is_some() => Self::ApiKey(hash),
            Some(hash) => Self::Token(hash),
            None => Self::address(address),
        }
    }

    /// One IPv6 subscriber has a whole /64 to choose from.
    pub(crate) fn address(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into(),
            address => address,
        })
    }
}

pub(crate) struct Limiter {
    enabled: bool,
    people: DefaultKeyedRateLimiter<Account>,
    crowds: DefaultKeyedRateLimiter<Account>,
}

impl Limiter {
    pub(crate) fn new(enabled: bool) -> Self {
        Self { enabled, people: RateLimiter::keyed(ONE_PERSON), crowds: RateLimiter::keyed(A_CROWD) }
    }

    pub(crate) fn charge(&self, account: Account) -> Result<()> {
        let buckets = match account {
            _ if !self.enabled => return Ok(()),
            Account::Address(_) | Account::ApiKey(_) => &self.crowds,
            Account::Token(_) | Account::Finger(_) => &self.people,
        };
        let refusal = |until: governor::NotUntil<_>| until.wait_time_from(buckets.clock().now()).as_secs() + 1;
        buckets.check_key(&account).map_err(refusal).map_err(Error::rate_limited)
    }

    pub(crate) fn forget_idle(&self) {
        for buckets in [&self.people, &self.crowds] {
            buckets.retain_recent();
            buckets.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_network_is_one_address_but_mapped_ipv4_addresses_are_not() {
        let account = |address: &str| Account::address(address.parse().unwrap());
        assert!(account("2001:db8::1") == account("2001:db8::2"));
        assert!(account("2001:db8::1") != account("2001:db8:0:1::1"));
        assert!(account("::ffff:192.0.2.1") == account("192.0.2.1"));
        assert!(account("::ffff:192.0.2.1") != account("::ffff:192.0.2.2"));
    }

    #[test]
    fn a_token_that_runs_out_is_told_to_wait_and_holds_up_no_other() {
        let limiter = Limiter::new(true);
        let charges = (0..100_000).map(|_| limiter.charge(Account::Token([1; 32])));
        let (allowed, refusal) = charges.enumerate().find_map(|(count, charge)| Some((count, charge.err()?))).unwrap();
        assert!(allowed >= 200);
        assert_eq!(refusal.into_problem().retry_after, Some(1));
        assert!(limiter.charge(Account::Token([2; 32])).is_ok());
    }
}
