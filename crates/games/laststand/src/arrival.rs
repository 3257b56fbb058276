//! `laststand.arrival`: how many come, where they are set down, and how they are armed.

use crate::state::{CRAZY_HORSE, STRAGGLER, WARRIOR};
use crate::*;

/// A group from the event table, of as many as `dice` show.
pub(crate) fn warriors(play: &mut Play, kind: Kind, dice: u32) {
    let figures = roll_number(play, kind, dice);
    let place = roll_position(play);
    set_down(play, &figures, place, false);
}

pub(crate) fn roll_number(play: &mut Play, kind: Kind, dice: u32) -> Vec<Kind> {
    let lead = Event::new("roll", format!("The number of {}s", kind.stats().noun));
    vec![kind; play.cx.total(Throw::d6(rule::EVENT_NUMBER, dice), lead, "number") as usize]
}

pub(crate) fn roll_position<'a>(play: &mut Play<'a, '_>) -> &'a Place {
    let setup = play.setup;
    play.cx.roll(Throw::d6(rule::ARRIVAL, 2), Event::new("roll", "The position on the edge"), |thrown| {
        let place = setup.position(thrown.total);
        Reading::new(place, "position", format!("That is {}.", place.name))
    })
}

/// Sets down one group, facing the table's centre. `led` is whether it comes with Crazy Horse.
pub(crate) fn set_down(play: &mut Play, figures: &[Kind], place: &Place, led: bool) {
    let (edge, centre) = (place.point(), play.ground.centre());
    let point = if figures.contains(&Kind::Sniper) { edge.toward(centre, play.params.snipers_set_in) } else { edge };
    play.state.arrived.groups += 1;
    let group = Group { number: play.state.arrived.groups, led };
    for (&kind, weapon) in figures.iter().zip(roll_weapons(play, figures.len())) {
        let Some(base) = play.state.room_near(play.ground, figure_base(point, edge.bearing_to(centre))) else { break };
        let id = if kind == Kind::CrazyHorse {
            CRAZY_HORSE.into()
        } else {
            play.state.arrived.warriors += 1;
            // Padded, so that the order of ids is the order of arrival.
            format!("{WARRIOR}-{:03}", play.state.arrived.warriors).into()
        };
        play.state.warriors.insert(id, Warrior { spot: base.into(), kind, weapon, group });
    }
    let leader = if figures.contains(&Kind::CrazyHorse) { ", led by Crazy Horse" } else { "" };
    let text = format!("{} appears at {}{leader}.", play.state.group_name(group), place.name);
    let count = play.state.members(group).len() as u32;
    let brief = format!("{} at {}{leader}.", play.state.band_does(group, "appears", "appear"), place.name);
    play.cx.tell(Event::new("arrival", text).brief(brief).rule(rule::ARRIVAL).point(point).count(count));
}

fn roll_weapons(play: &mut Play, count: usize) -> Vec<Arms> {
    let throw = Throw::d6(rule::ARRIVAL_WEAPONS, count as u32).read_singly();
    play.cx.roll(throw, Event::new("roll", "The newcomers' weapons"), |thrown| {
        let weapon = |&die: &u32| if die <= play.params.highest_for_a_bow { Arms::Bow } else { Arms::Firearm };
        let weapons: Vec<Arms> = thrown.dice.iter().map(weapon).collect();
        let bows = weapons.iter().filter(|weapon| **weapon == Arms::Bow).count() as u32;
        let text = format!("{} and {}.", counted(bows, "bow"), counted(count as u32 - bows, "firearm"));
        Reading::new(weapons, "armed", text)
    })
}

/// `laststand.relief`: troopers from the other companies reach the hill, on foot.
pub(crate) fn stragglers(play: &mut Play, dice: u32) {
    let lead = Event::new("roll", "The number of troopers");
    let number = play.cx.total(Throw::d6(rule::RELIEF_NUMBER, dice), lead, "number");
    let (hill, before) = (&play.setup.hill, play.state.arrived.stragglers);
    for _ in 0..number {
        let Some(base) = play.state.room_near(play.ground, figure_base(hill.centre, Facing::SOUTH)) else { break };
        play.state.arrived.stragglers += 1;
        let id = PieceId::from(format!("{STRAGGLER}-{}", play.state.arrived.stragglers));
        play.state.soldiers.insert(id, Soldier::new(base.into(), standing_orders::for_straggler(play.state.turn)));
    }
    let count = play.state.arrived.stragglers - before;
    let text = format!("The men on {} are joined by {}.", hill.name, counted(count, STRAGGLER));
    play.cx.tell(Event::new("arrival", text).rule(rule::RELIEF).point(hill.centre).count(count));
}
