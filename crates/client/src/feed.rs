//! The public steps of all an API key's games.

use std::time::Duration;

use reqwest::Method;
use sandtable_api::{Feed, GameStep};

use crate::request::Request;
use crate::{Client, Result};

const LONG_POLL_WAIT: Duration = Duration::from_secs(20);

/// Where to begin reading the feed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FeedStart {
    /// At the key's first step.
    First,
    /// After every step so far.
    Now,
    /// After the steps that came with this cursor.
    After(String),
}

/// Reads the feed without end, and skips nothing. See [`Client::follow_feed`].
#[derive(Debug)]
pub struct FeedFollower {
    client: Client,
    position: FeedStart,
}

impl Client {
    /// One page of the API key's feed. If there are no steps yet, the server waits for one, for whole seconds up to 25.
    pub async fn feed(&self, start: &FeedStart, wait: Duration) -> Result<Feed> {
        let after = match start {
            FeedStart::First => None,
            FeedStart::Now => Some("now"),
            FeedStart::After(cursor) => Some(cursor.as_str()),
        };
        let request = Request::new(self, Method::GET, &["feed"]).query("after", after);
        request.query("wait", Some(wait.as_secs())).long_poll(wait).json().await
    }

    /// Follows the API key's feed. [`FeedStart::Now`] is fixed before this returns, so a bot that then lists its games
    /// and catches up on each misses nothing, though it may see a step both ways.
    pub async fn follow_feed(&self, start: FeedStart) -> Result<FeedFollower> {
        let position = match start {
            FeedStart::Now => FeedStart::After(self.feed(&start, Duration::ZERO).await?.cursor),
            fixed => fixed,
        };
        Ok(FeedFollower { client: self.clone(), position })
    }
}

impl FeedFollower {
    /// Waits for the next steps, of which there is at least one. Each game's are in order.
    ///
    /// Nothing is lost by an error or by cancelling the call: call it again to carry on.
    pub async fn next(&mut self) -> Result<Vec<GameStep>> {
        loop {
            let Feed { steps, cursor, .. } = self.client.feed(&self.position, LONG_POLL_WAIT).await?;
            self.position = FeedStart::After(cursor);
            if !steps.is_empty() {
                return Ok(steps);
            }
        }
    }

    /// Where another follower would start, to get the steps that this one has yet to give.
    pub fn position(&self) -> &FeedStart {
        &self.position
    }
}
