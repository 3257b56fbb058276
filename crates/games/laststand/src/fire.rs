//! `laststand.carbine`, `laststand.revolver` and `laststand.fire-into-melee`: the cavalry's shooting.

use sandtable_api::{Event, Modifier, PieceId};

use super::field::nearest;
use super::plan::{Deed, Tasks};
use super::state::{Gun, Kind, Soldier, State, Weapon};
use super::{Play, rule, wounds};
use sandtable_rules::engine::{Reading, Throw, modifier};

impl Gun {
    pub(super) fn rule(self) -> &'static str {
        match self {
            Self::Carbine => rule::CARBINE,
            Self::Revolver => rule::REVOLVER,
        }
    }

    pub(super) fn dice(self) -> u32 {
        match self {
            Self::Carbine => 2,
            Self::Revolver => 1,
        }
    }

    pub(super) fn needs(self, target: Kind) -> i32 {
        match (self, target) {
            (Self::Carbine, Kind::Mounted) => 8,
            (Self::Carbine, Kind::Foot) => 9,
            (Self::Carbine, Kind::Sniper) => 10,
            (Self::Carbine, Kind::CrazyHorse) => 11,
            (Self::Revolver, Kind::Mounted) => 5,
            (Self::Revolver, _) => 6,
        }
    }

    pub(super) fn modifier(self, firer: &Soldier) -> Modifier {
        modifier("wounded", if self == Self::Carbine { -(firer.wounds as i32) } else { 0 })
    }

    fn is_emptied_by(self, dice: &[u32]) -> bool {
        match self {
            Self::Carbine => dice[0] == dice[1],
            Self::Revolver => dice[0] == 1,
        }
    }
}

pub(super) fn target_of(state: &State, firer: &Soldier) -> Option<PieceId> {
    nearest(firer.spot.base(), state.warrior_bases())
}

/// Figures fire one at a time, in id order, for as long as there is a target. Gives whether any did.
pub(super) fn volley(play: &mut Play, tasks: &Tasks) -> bool {
    let mut fired = false;
    for (id, _) in tasks.iter().filter(|(_, task)| task.deed == Deed::Fire) {
        let Some(firer) = play.state.soldiers.get(id).cloned() else { continue };
        if let (Some(gun), Some(target)) = (firer.gun, target_of(play.state, &firer)) {
            Shot { id, firer, gun }.fire(play, &target);
            fired = true;
        }
    }
    fired
}

struct Shot<'a> {
    id: &'a PieceId,
    firer: Soldier,
    gun: Gun,
}

impl Shot<'_> {
    fn fire(&self, play: &mut Play, target: &PieceId) {
        let (name, kind) = (play.setup.name(self.id), play.state.warriors[target].kind);
        let with = if self.gun == Gun::Revolver { " his revolver" } else { "" };
        let lead = format!("{name} fires{with} at {}", kind.one());
        let (hit, dice) = self.roll(play, self.gun.rule(), lead, target, kind);
        if hit {
            wounds::strike_warrior(play, target, self.id);
        } else {
            self.stray_into_melee(play, target);
        }
        if self.gun.is_emptied_by(&dice) {
            let (next, text) = match self.gun {
                Gun::Carbine => {
                    (Some(Gun::Revolver), format!("{name} has no more carbine rounds, and draws his revolver."))
                }
                Gun::Revolver => (None, format!("{name} has emptied his revolver, and has only a club.")),
            };
            play.state.change(self.id, |firer| firer.gun = next);
            play.cx.tell(Event::new("empty", text).rule(self.gun.rule()).piece(self.id));
        }
    }

    /// `laststand.fire-into-melee`
    fn stray_into_melee(&self, play: &mut Play, missed: &PieceId) {
        for other in play.state.fight_around(missed).iter().filter(|other| *other != missed) {
            let (kind, whom) = match play.state.warriors.get(other) {
                Some(warrior) => (warrior.kind, warrior.kind.one().into()),
                None if play.state.soldiers.contains_key(other) => (Kind::Foot, play.setup.name(other)),
                None => continue,
            };
            let lead = format!("The shot from {} flies on at {whom}", play.setup.name(self.id));
            match self.roll(play, rule::FIRE_INTO_MELEE, lead, other, kind) {
                (false, _) => {}
                _ if play.state.warriors.contains_key(other) => wounds::strike_warrior(play, other, self.id),
                _ => wounds::shoot_soldier(play, other, self.firer.spot.at, Weapon::Firearm),
            }
        }
    }

    /// Gives whether it hit, and the dice.
    fn roll(
        &self,
        play: &mut Play,
        rule: &'static str,
        lead: String,
        target: &PieceId,
        kind: Kind,
    ) -> (bool, Vec<u32>) {
        let needs = self.gun.needs(kind);
        let throw = Throw::d6(rule, self.gun.dice()).modified([self.gun.modifier(&self.firer)]).needing(needs);
        play.cx.roll(throw, Event::new("roll", lead).piece(self.id).target(target), |thrown| {
            let hit = thrown.total >= needs;
            let (outcome, text) = if hit { ("hit", "Hit.") } else { ("miss", "Miss.") };
            Reading::new((hit, thrown.dice.clone()), outcome, text)
        })
    }
}
