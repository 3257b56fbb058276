//! The rate limit: token buckets for each token, and for each address that sends none. Each kind of costly request has
//! its own, so that running out of one never holds up an order.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Limit;
use crate::access::Caller;
use crate::error::{Code, Error, Result};
use crate::secrets::Digest;

/// How many pictures a PNG, a report, a record, a sheet of QR codes or an upload counts as.
const HEAVY: NonZeroU32 = NonZeroU32::new(5).expect("it is above zero");

/// What a request asks the server to do.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    Ordinary,
    Preview,
    Suggestion,
    Picture,
    HeavyPicture,
}

/// Whose allowance a request comes out of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Account {
    Address(IpAddr),
    ApiKey(Digest),
    Token(Digest),
    /// A seat's `point` frames have their own bucket, so that pointing never delays its orders.
    Pointer(Digest),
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

pub(super) struct Rates {
    requests: Budget,
    previews: Budget,
    suggestions: Budget,
    pictures: Budget,
}

struct Budget {
    per_token: DefaultKeyedRateLimiter<Account>,
    /// Larger, because a convention's players share one address, and a bot's key serves many games.
    shared: DefaultKeyedRateLimiter<Account>,
}

impl Rates {
    pub(super) fn new() -> Self {
        Self {
            requests: Budget { per_token: buckets(20, 200), shared: buckets(100, 1000) },
            previews: Budget { per_token: buckets(20, 200), shared: buckets(100, 1000) },
            // Only seats get suggestions, so addresses and API keys need no larger budget.
            suggestions: Budget { per_token: buckets(5, 100), shared: buckets(5, 100) },
            pictures: Budget { per_token: buckets(10, 100), shared: buckets(50, 1000) },
        }
    }

    pub(super) fn charge(&self, cost: Cost, account: Account) -> Result<()> {
        let (budget, limit) = match (cost, account) {
            (Cost::Ordinary, Account::Pointer(_)) => (&self.requests, Limit::Points),
            (Cost::Ordinary, _) => (&self.requests, Limit::Requests),
            (Cost::Preview, _) => (&self.previews, Limit::Previews),
            (Cost::Suggestion, _) => (&self.suggestions, Limit::Suggestions),
            (Cost::Picture | Cost::HeavyPicture, _) => (&self.pictures, Limit::Pictures),
        };
        let buckets = match account {
            Account::Address(_) | Account::ApiKey(_) => &budget.shared,
            Account::Token(_) | Account::Pointer(_) => &budget.per_token,
        };
        let weight = if matches!(cost, Cost::HeavyPicture) { HEAVY } else { NonZeroU32::MIN };
        let verdict = buckets.check_key_n(&account, weight).map_err(Error::internal)?;
        verdict.map_err(|until| refusal(limit, until.wait_time_from(buckets.clock().now()).as_secs() + 1))
    }

    pub(super) fn evict_idle(&self) {
        for budget in [&self.requests, &self.previews, &self.suggestions, &self.pictures] {
            for buckets in [&budget.per_token, &budget.shared] {
                buckets.retain_recent();
                buckets.shrink_to_fit();
            }
        }
    }
}

fn buckets(each_second: u32, burst: u32) -> DefaultKeyedRateLimiter<Account> {
    let [each_second, burst] = [each_second, burst].map(|count| NonZeroU32::new(count).expect("it is above zero"));
    RateLimiter::keyed(Quota::per_second(each_second).allow_burst(burst))
}

fn refusal(limit: Limit, seconds: u64) -> Error {
    let advice = match limit {
        Limit::Requests => ", and follow games by WebSocket instead of polling",
        _ => ". Orders are counted apart",
    };
    let detail = format!("Too many {}. Wait {seconds} s{advice}.", limit.name());
    limit.refuse(Error::new(Code::RateLimited, detail).retry_after(seconds))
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
    fn each_budget_runs_out_at_its_stated_burst_and_holds_up_no_other() {
        use Cost::*;
        let rates = Rates::new();
        let (token, crowd) = (Account::Token([1; 32]), Account::address([192, 0, 2, 1].into()));
        for (cost, account, each_second, burst, name) in [
            (Picture, token, 10, 100, "pictures"),
            (HeavyPicture, Account::Token([2; 32]), 2, 20, "pictures"),
            (Suggestion, token, 5, 100, "suggestions"),
            (Preview, token, 20, 200, "previews"),
            (Ordinary, Account::Pointer([1; 32]), 20, 200, "points"),
            (Ordinary, token, 20, 200, "requests"),
            (Picture, crowd, 50, 1000, "pictures"),
            (Preview, crowd, 100, 1000, "previews"),
            (Ordinary, crowd, 100, 1000, "requests"),
            (Ordinary, Account::ApiKey([1; 32]), 100, 1000, "requests"),
        ] {
            let started = std::time::Instant::now();
            let mut charges = (0..100_000).map(|count| (count, rates.charge(cost, account)));
            let (allowed, refusal) = charges.find_map(|(count, charge)| Some((count, charge.err()?))).unwrap();
            let refilled = each_second * (started.elapsed().as_secs() + 1);
            assert!((burst..=burst + refilled).contains(&allowed), "{allowed} {name}");
            let problem = refusal.into_problem();
            assert!(problem.retry_after == Some(1) && problem.detail.contains(name), "{problem:?}");
        }
    }
}
