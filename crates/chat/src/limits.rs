//! Discord's limits. Those on text are in the units of [`length`](crate::length).

pub const CONTENT: usize = 2000;
pub const EMBED_TITLE: usize = 256;
pub const EMBED_DESCRIPTION: usize = 4096;
pub const ATTACHMENT_BYTES: usize = 10 << 20;
pub const BUTTON_LABEL: usize = 80;
pub const TEXT_INPUT: usize = 4000;
/// The choices of a command's option.
pub const CHOICES: usize = 25;
pub const CHOICE_NAME: usize = 100;
