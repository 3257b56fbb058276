//! How a battle on Belmont Island is told.

use sandtable_api::{Event, Importance};
use sandtable_rules::chronicle::{Chronicler, Placing, Turn};

pub(crate) struct Chronicle;

impl Chronicler for Chronicle {
    fn importance(&self, event: &Event) -> Option<Importance> {
        let inspires = event.outcome == Some("inspires".into());
        (inspires || event.kind == "intervention").then_some(Importance::Minor)
    }

    fn placing(&self, turn: &Turn, event: &Event) -> Option<Placing> {
        let is_overruled = event.kind == "card" && turn.events.iter().any(|other| other.kind == "initiative");
        is_overruled.then_some(Placing::LeftOut)
    }
}
