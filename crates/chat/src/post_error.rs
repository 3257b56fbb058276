//! Why Discord refused a post. Its documentation gives each cause an error code, and does not say with which status.

/// What a refusal is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorScope {
    /// The channel will never take a post.
    Gone,
    /// The channel takes no post until somebody changes it.
    Channel,
    /// Something in the message, which will never be taken.
    Message,
    /// It may be the message or the channel. Only a plainer message can tell.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct PostError {
    pub scope: ErrorScope,
    /// In sentences, with the remedy if there is one.
    pub cause: &'static str,
}

impl PostError {
    /// `code` is from the reply's JSON. Nothing, if the same request may succeed when it is sent again.
    pub fn of(status: u16, code: Option<u64>) -> Option<Self> {
        let (scope, cause) = match (status, code) {
            (..400 | 408 | 429 | 500.., _) => return None,
            (_, Some(10_003)) => (ErrorScope::Gone, "Discord knows no such channel or thread."),
            (_, Some(220_001)) => {
                (ErrorScope::Gone, "The channel is a forum. Add ?thread_id= and the id of one of its posts to the URL.")
            }
            (_, Some(50_001)) => (
                ErrorScope::Channel,
                "The bot has no access here. In a private thread, mention the bot to add it. Elsewhere, let it view the channel.",
            ),
            (_, Some(50_083 | 160_005)) => {
                (ErrorScope::Channel, "The thread is locked or archived. Ask a moderator to open it.")
            }
            (_, Some(50_013)) => {
                (ErrorScope::Unknown, "A permission is missing: to send messages, embed links or attach files.")
            }
            (_, Some(200_000)) => (ErrorScope::Message, "The server's AutoMod blocked the message."),
            (_, Some(240_000)) => (ErrorScope::Message, "Discord's filter of harmful links blocked the message."),
            (_, Some(400_001)) => (ErrorScope::Message, "Discord has limited file uploads in this server."),
            (413, _) | (_, Some(40_005 | 50_045)) => (ErrorScope::Message, "The message is too large."),
            (_, Some(50_035)) => (ErrorScope::Message, "Discord found the message invalid."),
            _ => (ErrorScope::Unknown, "Discord refused the message."),
        };
        Some(Self { scope, cause })
    }
}
