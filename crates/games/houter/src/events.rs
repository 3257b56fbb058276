//! How events begin, and who is told of each.

use crate::*;

/// An event and its audience. There is no default: whoever tells an event says whether it is a secret.
pub enum Told {
    Public(Event),
    /// Only this army is told before the game ends.
    Secret(Army, Event),
}

impl Told {
    pub(crate) fn event_for(&self, audience: Audience<Army>) -> Option<&Event> {
        match self {
            Public(event) => Some(event),
            Secret(owner, event) => audience.knows(*owner).then_some(event),
        }
    }
}

/// An event whose text may begin with a name such as "the Depot".
pub(crate) fn news(kind: &str, text: String) -> Event {
    Event::new(kind, capitalised(&text))
}

impl Setup {
    /// An event whose text is the piece's name and then `deed`. For a roll, `deed` has no full stop.
    pub(crate) fn does(&self, piece: &PieceId, kind: &str, deed: impl AsRef<str>) -> Event {
        news(kind, [self.mention(piece), deed.as_ref()].join(" ")).piece(piece)
    }
}

impl<'a> Turn<'a, '_> {
    pub(crate) fn name(&self, piece: &PieceId) -> &'a str {
        self.board.setup.mention(piece)
    }

    pub(crate) fn does(&self, piece: &PieceId, kind: &str, deed: impl AsRef<str>) -> Event {
        self.board.setup.does(piece, kind, deed)
    }

    pub(crate) fn train_does(&self, kind: &str, deed: impl AsRef<str>) -> Event {
        self.does(&self.field.train.id, kind, deed)
    }

    /// An event about one piece or several, given a verb in the plural and the rest of the sentence.
    pub(crate) fn all_do(&self, pieces: Vec<PieceId>, kind: &str, (verb, rest): (&str, &str)) -> Event {
        let names = all_of(pieces.iter().map(|piece| self.name(piece)));
        let text = format!("{names} {verb}{}{rest}.", if pieces.len() == 1 { "s" } else { "" });
        Event { pieces, ..news(kind, text) }
    }

    /// Ends a sentence about a capture or a wreck with what the holder turns out to have had.
    pub(crate) fn reveal_cargo(&mut self, event: Event, cargo: Option<u32>) {
        let ending = match cargo {
            None => ".".into(),
            Some(0) => ", but it was empty: 0 cargo.".into(),
            Some(cargo) => format!(", and {cargo} cargo with it."),
        };
        self.cx.tell(Public(Event { text: event.text + &ending, count: cargo, ..event }));
    }
}

/// A length as a teller would give it: to the inch, or to a tenth if it is under two.
pub(crate) fn paced(length: Length) -> Length {
    let grain = if length < Length::inches(2) { 0.1 } else { 1.0 };
    Length::rounded((length.as_inches() / grain).round().max(1.0) * grain)
}
