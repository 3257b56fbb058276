//! The words of a channel's messages. Names are escaped, and only the users who are called can be pinged.

use std::collections::BTreeMap;

use sandtable_api::{Event, SeatId, Stage, Status, View};
use sandtable_chat::{Message, clip, digest, escape, length, limits, timestamp};

use crate::games::LoadedGame;
use crate::links::Links;

/// Of those who have no user to mention. With every mention, they fit a message however long their names.
const MAX_NAMED: usize = 6;
const MAX_NAME_LENGTH: usize = 100;
const MAX_GAME_NAME_LENGTH: usize = 200;

/// Writes of a game as it stands.
pub(super) struct Writer<'a> {
    view: View,
    name: String,
    link: String,
    users: &'a BTreeMap<SeatId, String>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(view: View, loaded: &LoadedGame, links: &Links, users: &'a BTreeMap<SeatId, String>) -> Self {
        let name = escape(view.name.as_deref().unwrap_or(&loaded.scenario.details().summary.name));
        Self { name: clip(&name, MAX_GAME_NAME_LENGTH), link: links.watch(view.id), view, users }
    }

    /// Those who can answer now.
    pub(super) fn awaited_people(&self) -> Vec<SeatId> {
        let is_person = |id: &&SeatId| self.view.seats.get(*id).is_some_and(|seat| seat.computer.is_none());
        self.view
            .waiting_for
            .iter()
            .filter(|_| self.view.status == Status::Playing)
            .filter(is_person)
            .cloned()
            .collect()
    }

    pub(super) fn greeting(&self, called: &[SeatId]) -> Message {
        let words = "This channel will get a digest and a map each turn, and never a secret.";
        self.with_card(&self.name, words, called)
    }

    /// `events` took the game from `turn` to `stage`.
    pub(super) fn digest(&self, turn: u32, stage: &Stage, events: &[Event], called: &[SeatId]) -> Message {
        let part = match turn {
            _ if stage.status == Status::Finished => "the end".into(),
            0 => "setting up".into(),
            _ if stage.turn > turn + 1 => format!("turns {turn} to {}", stage.turn - 1),
            _ => format!("turn {turn}"),
        };
        let room = limits::EMBED_DESCRIPTION.saturating_sub(length(&self.last_line()));
        self.with_card(&format!("{}: {part}", self.name), &digest(events, room), called)
    }

    pub(super) fn call(&self, seats: &[SeatId]) -> Message {
        self.to(seats, "your move in")
    }

    pub(super) fn reminder(&self, seats: &[SeatId]) -> Message {
        self.to(seats, "time is running out in")
    }

    /// Not the embed's own `url`, for which Discord refuses a host such as `localhost`, and the message with it.
    fn last_line(&self) -> String {
        format!("\n[Watch the game]({})", self.link)
    }

    fn with_card(&self, title: &str, words: &str, called: &[SeatId]) -> Message {
        let message = if called.is_empty() { Message::default() } else { self.call(called) };
        message.card(title, words.to_owned() + &self.last_line())
    }

    fn to(&self, seats: &[SeatId], words: &str) -> Message {
        let mut users: Vec<&String> = seats.iter().filter_map(|id| self.users.get(id)).collect();
        users.sort_unstable();
        users.dedup();
        let name = |id: &SeatId| {
            let name = self.view.seats.get(id).and_then(|seat| seat.name.as_deref());
            format!("**{}**", clip(&escape(name.unwrap_or(id.as_str())), MAX_NAME_LENGTH))
        };
        let mut names: Vec<String> = seats.iter().filter(|id| !self.users.contains_key(*id)).map(name).collect();
        if names.len() > MAX_NAMED {
            let others = names.drain(MAX_NAMED - 1..).count();
            names.push(format!("and {others} others"));
        }
        let whom: Vec<String> = users.iter().map(|user| format!("<@{user}>")).chain(names).collect();
        let deadline = self.view.clock.as_ref().and_then(|clock| clock.deadline);
        let due = deadline.map(|due| format!(" Orders are due {}.", timestamp(due))).unwrap_or_default();
        // The angle brackets keep Discord from adding a preview of the link.
        let content = format!("{}: {words} [{}](<{}>).{due}", whom.join(", "), self.name, self.link);
        Message::new(content).allow_pings(&users)
    }
}
