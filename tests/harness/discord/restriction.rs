//! The ways in which a channel turns posts away. The causes and their codes are Discord's documented ones. Its
//! documentation gives no status for a code, so those follow its general rule: 403 for access, and 400 for the request.

use super::message::Post;
use super::rules::items;

const VIEW_CHANNEL: u64 = 1 << 10;
const SEND_MESSAGES: u64 = 1 << 11;
const EMBED_LINKS: u64 = 1 << 14;
const ATTACH_FILES: u64 = 1 << 15;
const SEND_MESSAGES_IN_THREADS: u64 = 1 << 38;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Restriction {
    #[default]
    None,
    /// The bot has not been added to it. It inherits its parent's permissions all the same.
    PrivateThread,
    LockedThread,
    /// A webhook must name one of its threads.
    Forum,
    CannotSend,
    CannotEmbed,
    CannotAttach,
    UploadsLimited,
    /// AutoMod blocks this word.
    Blocks(&'static str),
}

impl Restriction {
    pub(super) fn channel_type(self) -> u8 {
        match self {
            Self::LockedThread => 11,
            Self::PrivateThread => 12,
            Self::Forum => 15,
            _ => 0,
        }
    }

    pub(super) fn permissions(self) -> u64 {
        let denied = match self {
            Self::CannotSend => SEND_MESSAGES,
            Self::CannotEmbed => EMBED_LINKS,
            Self::CannotAttach => ATTACH_FILES,
            _ => 0,
        };
        (VIEW_CHANNEL | SEND_MESSAGES | EMBED_LINKS | ATTACH_FILES | SEND_MESSAGES_IN_THREADS) & !denied
    }

    /// A status, a code and its meaning.
    pub(super) fn refuses(self, post: &Post, query: &str) -> Option<(u16, u32, &'static str)> {
        let (has_file, has_embed) = (!post.files.is_empty(), !items(&post.json["embeds"]).is_empty());
        let lacking = (403, 50_013, "Missing Permissions");
        match self {
            Self::None => None,
            Self::PrivateThread => Some((403, 50_001, "Missing Access")),
            Self::LockedThread => Some((403, 160_005, "Thread is locked")),
            Self::Forum => (!query.contains("thread_id=")).then_some((400, 220_001, "A forum needs a thread")),
            Self::CannotSend => Some(lacking),
            Self::CannotEmbed => has_embed.then_some(lacking),
            Self::CannotAttach => has_file.then_some(lacking),
            Self::UploadsLimited => has_file.then_some((403, 400_001, "File uploads are limited")),
            Self::Blocks(word) => post.json.to_string().contains(word).then_some((400, 200_000, "Blocked by AutoMod")),
        }
    }
}
