//! Audiences, and what each was told in one step.

use sandtable_api::{self as api, Hearers, SideId, You};
use serde::{Deserialize, Serialize};

use super::context::Entry;
use super::{Board, Ruleset, Side};

/// A group of viewers who all know the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience<S = SideId> {
    Public,
    Side(S),
    /// Knows every secret, as the umpire does, and everyone once the game is over.
    AllSeeing,
}

impl<S: PartialEq> Audience<S> {
    /// Whether it knows `side`'s secrets.
    pub fn knows(&self, side: S) -> bool {
        match self {
            Self::Public => false,
            Self::Side(own) => *own == side,
            Self::AllSeeing => true,
        }
    }
}

/// The events of one step, as they were worded for each audience. Store it, so that history never needs the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reports(Vec<Report>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Report {
    /// Absent when everyone is told the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    only: Option<Vec<Audience>>,
    event: api::Event,
}

impl Report {
    /// An event of the engine's own.
    fn new(only: Option<Vec<Audience>>, event: api::Event) -> Self {
        Self { only, event: api::Event { importance: Some(event.importance()), ..event } }
    }
}

impl Reports {
    /// All but side chat, which the end of a game does not make public.
    pub fn told_to(&self, audience: &Audience) -> Vec<api::Event> {
        self.heard_by(&You::Spectator, audience)
    }

    /// What an audience was told, with the side chat that one member of it may read.
    pub fn heard_by(&self, you: &You, audience: &Audience) -> Vec<api::Event> {
        self.heard(you, audience).cloned().collect()
    }

    /// The same as [`Self::heard_by`], without copying.
    pub fn heard(&self, you: &You, audience: &Audience) -> impl Iterator<Item = &api::Event> {
        let hears = move |Report { only, event }: &&Report| match (event.to, you) {
            (Some(Hearers::Side), You::Player { side, .. }) => event.side.as_ref() == Some(side),
            (Some(Hearers::Side), _) => *you == You::Umpire,
            _ => only.as_ref().is_none_or(|only| only.contains(audience)),
        };
        self.0.iter().filter(hears).map(|report| &report.event)
    }

    pub(super) fn announce(&mut self, event: api::Event) {
        self.0.push(Report::new(None, event));
    }

    pub(super) fn tell_side(&mut self, side: &SideId, event: api::Event) {
        self.0.push(Report::new(Some(vec![Audience::Side(side.clone()), Audience::AllSeeing]), event));
    }

    pub(super) fn whisper(&mut self, side: &SideId, chat: api::Event) {
        self.0.push(Report::new(Some(vec![Audience::Side(side.clone())]), chat));
    }

    pub(super) fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Words what the rules logged, for every audience.
    pub(super) fn add<R: Ruleset>(&mut self, board: &Board<R>, log: Vec<Entry<R::Event>>) {
        let sides = R::Side::ALL.iter().map(|&side| (Audience::Side(side), Audience::Side(side.id())));
        let others = [(Audience::Public, Audience::Public), (Audience::AllSeeing, Audience::AllSeeing)];
        let audiences: Vec<_> = sides.chain(others).collect();
        let mut versions: Vec<(api::Event, Vec<Audience>)> = Vec::new();
        let chronicler = R::module().chronicler;
        self.0.reserve(log.len());
        for Entry { event, roll } in log {
            let mut full_version = None;
            for (audience, name) in &audiences {
                let hears_in_full = R::hears_in_full(&event, *audience);
                let worded = || Some(index_of(R::report(board, &event, *audience)?, &mut versions));
                let Some(version) = full_version.filter(|_| hears_in_full).or_else(worded) else {
                    assert!(roll.is_none() || *audience != Audience::AllSeeing, "every roll must be in the record");
                    continue;
                };
                versions[version].1.push(name.clone());
                full_version = full_version.or(hears_in_full.then_some(version));
            }
            for (mut event, hearers) in versions.drain(..) {
                if let Some(roll) = &roll {
                    event = roll.complete(event, chronicler);
                }
                event.importance = Some(chronicler.rate(&event));
                self.0.push(Report { only: (hearers.len() < audiences.len()).then_some(hearers), event });
            }
        }
    }
}

/// Where a wording is among the versions of an event, to which it is added if it is new.
fn index_of(told: api::Event, versions: &mut Vec<(api::Event, Vec<Audience>)>) -> usize {
    versions.iter().position(|(version, _)| *version == told).unwrap_or_else(|| {
        versions.push((told, Vec::new()));
        versions.len() - 1
    })
}
