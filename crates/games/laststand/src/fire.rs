//! `laststand.carbine`, `laststand.revolver` and `laststand.fire-into-melee`: the cavalry's shooting.

use sandtable_rules::ground::outline::sight_line;

use crate::units::GunType;
use crate::*;

impl Gun {
    pub(crate) fn needs(self, target: Kind) -> i32 {
        target.stats().is_hit_on[self as usize]
    }

    pub(crate) fn throw(self, rule: &'static str, wounds: u32, target: Kind) -> Throw {
        let wounded = modifier("wounded", self.stats().per_wound * wounds as i32);
        Throw::d6(rule, self.stats().dice).modified([wounded]).needing(self.needs(target))
    }
}

pub(crate) fn target_of(state: &State, firer: &Soldier) -> Option<PieceId> {
    nearest(firer.spot.base(), state.warrior_bases())
}

/// The warrior that a cavalryman would fire at, for a player to look at. There are no arcs or ranges.
pub(crate) fn sight(state: &State, id: &PieceId, standpoint: &Standpoint) -> Option<Sight> {
    let soldier = state.soldiers.get(id)?;
    let (gun, base) = (soldier.gun?, soldier.spot.base().supposed(standpoint));
    let target = nearest(base, state.warrior_bases())?;
    let (Warrior { kind, spot, .. }, GunType { rule, dice, .. }) = (state.warriors[&target], gun.stats());
    let needs = gun.needs(kind) - net(&gun.throw(rule, soldier.wounds, kind).modifiers);
    let lines = vec![sight_line(&base, &target, &spot.base(), Ok(format!("{dice}D6, needing {needs}")))];
    Some(Sight { zones: Vec::new(), lines, rule: Some(rule.into()) })
}

/// Figures fire one at a time, in id order, for as long as there is a target. Gives whether any did.
pub(crate) fn volley(play: &mut Play, tasks: &Tasks) -> bool {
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
        let (GunType { rule, is_emptied_by, .. }, kind) = (self.gun.stats(), play.state.warriors[target].kind);
        let (fires, next, runs_out) = match self.gun {
            Gun::Carbine => ("fires", Some(Gun::Revolver), "has no more carbine rounds, and draws his revolver."),
            Gun::Revolver => ("fires his revolver", None, "has emptied his revolver, and has only a club."),
        };
        let lead = play.setup.does(self.id, "roll", format!("{fires} at {}", kind.stats().name));
        let (hit, dice) = self.roll(play, rule, lead.target(target), kind);
        if hit {
            wounds::strike_warrior(play, target, self.id);
        } else {
            self.stray_into_melee(play, target);
        }
        if is_emptied_by(&dice) {
            play.state.change(self.id, |firer| firer.gun = next);
            play.cx.tell(play.setup.does(self.id, "empty", runs_out).rule(rule));
        }
    }

    /// `laststand.fire-into-melee`
    fn stray_into_melee(&self, play: &mut Play, missed: &PieceId) {
        for other in play.state.fight_around(missed).iter().filter(|other| *other != missed) {
            let (kind, whom) = match play.state.warriors.get(other) {
                Some(warrior) => (warrior.kind, warrior.kind.stats().name.into()),
                None if play.state.soldiers.contains_key(other) => (Kind::Foot, play.setup.name(other)),
                None => continue,
            };
            let lead = Event::new("roll", format!("The shot from {} flies on at {whom}", play.setup.name(self.id)));
            match self.roll(play, rule::FIRE_INTO_MELEE, lead.piece(self.id).target(other), kind) {
                (false, _) => {}
                _ if play.state.warriors.contains_key(other) => wounds::strike_warrior(play, other, self.id),
                _ => wounds::shoot_soldier(play, other, self.firer.spot.at, Arms::Firearm),
            }
        }
    }

    /// Gives whether it hit, and the dice.
    fn roll(&self, play: &mut Play, rule: &'static str, lead: Event, target: Kind) -> (bool, Vec<u32>) {
        play.cx.roll(self.gun.throw(rule, self.firer.wounds, target), lead, |thrown| {
            let hit = thrown.total >= self.gun.needs(target);
            let (outcome, text) = if hit { ("hit", "Hit.") } else { ("miss", "Miss.") };
            Reading::new((hit, thrown.dice.clone()), outcome, text)
        })
    }
}
