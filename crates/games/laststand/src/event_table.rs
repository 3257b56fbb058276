//! `laststand.event` and `laststand.relief`: the roll that opens each turn.

use crate::*;

enum Entry {
    ReliefRoll,
    /// As many as this number of dice show.
    Warriors(Kind, u32),
    StrayHorse,
    CrazyHorse,
}

/// `laststand.event`
fn entry(total: i32, crazy_horse: CrazyHorse) -> Entry {
    match total {
        ..=2 => Entry::ReliefRoll,
        3 | 4 => Entry::Warriors(Kind::Sniper, 1),
        5 | 6 => Entry::Warriors(Kind::Sniper, 2),
        7 => Entry::Warriors(Kind::Foot, 1),
        8 => Entry::Warriors(Kind::Foot, 2),
        9 => Entry::Warriors(Kind::Mounted, 1),
        10 => Entry::Warriors(Kind::Mounted, 2),
        11 => Entry::StrayHorse,
        _ if crazy_horse == CrazyHorse::YetToCome => Entry::CrazyHorse,
        _ => Entry::Warriors(Kind::Mounted, 2),
    }
}

pub(crate) fn roll(play: &mut Play) {
    let throw = Throw::d6(rule::EVENT, 2).modified([crazy_horse::event_modifier(play)]);
    let crazy_horse = play.state.crazy_horse;
    let entry = play.cx.roll(throw, Event::new("roll", "The event roll"), |thrown| {
        let entry = entry(thrown.total, crazy_horse);
        let (outcome, text) = match entry {
            Entry::ReliefRoll => ("relief_roll", "There is dust to the south."),
            Entry::Warriors(Kind::Sniper, _) => ("snipers", "Snipers creep up."),
            Entry::Warriors(Kind::Foot, _) => ("foot", "Warriors come on foot."),
            Entry::Warriors(..) => ("mounted", "Warriors come on horseback."),
            Entry::StrayHorse => ("stray_horse", "A horse has broken loose."),
            Entry::CrazyHorse => ("crazy_horse", "Crazy Horse has come."),
        };
        Reading::new(entry, outcome, text)
    });
    match entry {
        Entry::ReliefRoll => roll_for_relief(play),
        Entry::Warriors(kind, dice) => arrival::warriors(play, kind, dice),
        Entry::StrayHorse => stray_horse::appear(play),
        Entry::CrazyHorse => crazy_horse::arrive(play),
    }
}

/// `laststand.relief`
fn roll_for_relief(play: &mut Play) {
    let lead = Event::new("roll", "The command looks for Benteen and Reno");
    let straggler_dice = play.cx.roll(Throw::d6(rule::RELIEF, 1), lead, |thrown| match thrown.total {
        ..=4 => Reading::new(Some(1), "stragglers", "Only a few of their troopers get through."),
        5 => Reading::new(Some(2), "stragglers", "A party of their troopers gets through."),
        _ => Reading::new(None, "relieved", "They break through!"),
    });
    match straggler_dice {
        Some(dice) => arrival::stragglers(play, dice),
        None => play.state.relieved = true,
    }
}
