//! `belmont.terrain` and `belmont.modifiers`: what the ground costs to cross, and what it hides and shelters.

use sandtable_rules::kit::Profile;
use sandtable_rules::kit::stock::{Going, StockRules};

use crate::setup::Params;
use crate::units::{COLUMN, Kind, SKIRMISH};
use crate::*;

const JUNGLE: &[Terrain] = &[Terrain::Jungle, Terrain::Woods];
const BUILDINGS: &[Terrain] = &[Terrain::Building, Terrain::Town];
const OBSTACLES: &[Terrain] = &[Terrain::Breastwork, Terrain::Obstacle, Terrain::Ford];
const ROADS: &[Terrain] = &[Terrain::Road, Terrain::Bridge];
const CROSSINGS: &[Terrain] = &[Terrain::Bridge, Terrain::Ford];

impl StockRules for Belmont {
    const MOVE: &'static str = rule::MOVE;
    const SHOOT: &'static str = rule::MUSKET;
    const MELEE: &'static str = rule::MELEE;
    const SEQUENCE: &'static str = rule::SEQUENCE;
    const LEADERS: &'static str = rule::COMMANDER;

    fn scale(params: &Params) -> Length {
        params.length
    }

    /// A general dismounts where he must.
    fn going(params: &Params, piece: &Profile<Self>, shape: Option<&str>, kinds: Terrains) -> Going {
        let (kind, length) = (piece.traits.kind, params.length);
        if is_unbridged(kinds) {
            return Going { barred: true, ..Going::default() };
        }
        if (kind != Kind::Infantry || shape == Some(COLUMN)) && is(ROADS, kinds) {
            return Going::default();
        }
        let on_foot = matches!(kind, Kind::Infantry | Kind::General);
        let to_cross = if on_foot { length } else { length * 2 };
        Going {
            barred: (is(JUNGLE, kinds) || is(BUILDINGS, kinds)) && !on_foot,
            rough: is(JUNGLE, kinds).then_some(length),
            obstacle: is(OBSTACLES, kinds).then_some(to_cross),
            building: is(BUILDINGS, kinds).then_some(to_cross),
        }
    }

    fn barrier(kinds: Terrains) -> Option<&'static str> {
        is_unbridged(kinds).then_some("a river with no bridge or ford")
    }

    /// `belmont.musket`: sight reaches one length into jungle, and does not pass through a building.
    fn can_see(field: Field, from: Point, to: Point) -> bool {
        let mut start = from;
        let depth = |(end, kinds)| {
            let length = std::mem::replace(&mut start, end).distance_to(end);
            if is_overgrown(kinds) { length } else { Length::ZERO }
        };
        field.ground.stretches(from, to).into_iter().map(depth).sum::<Length>() <= field.params.length
            && !BUILDINGS.iter().any(|kind| field.ground.lies_between(*kind, from, to))
    }

    fn out_of_sight(params: &Params) -> String {
        format!("it is hidden by a building, or by more than {} of jungle", params.length)
    }

    /// The −1 counts once. A breastwork covers whichever of the two is nearer to it.
    fn shooting_modifiers(field: Field, firer: Piece, target: Piece) -> Vec<Modifier> {
        let walls = breastwork_between(field, target, firer).zip(breastwork_between(field, firer, target));
        let holds_wall = walls.is_some_and(|(from_target, from_firer)| from_target <= from_firer);
        let difficulties = applying([
            (holds_wall || is_sheltered(field, target), "cover", -1),
            (target.shape == Some(SKIRMISH), "skirmishers", -1),
            (target.traits.kind == Kind::Cavalry, "cavalry", -1),
        ]);
        difficulties.take(1).collect()
    }

    /// A breastwork covers no unit that charged.
    fn melee_modifiers(field: Field, unit: Piece, enemy: Piece) -> Vec<Modifier> {
        let holds_wall = enemy.charged.is_none() && breastwork_between(field, enemy, unit).is_some();
        applying([(holds_wall || is_sheltered(field, enemy), "cover", -1)]).collect()
    }
}

fn is(any: &[Terrain], kinds: Terrains) -> bool {
    any.iter().any(|kind| kinds.has(*kind))
}

fn is_unbridged(kinds: Terrains) -> bool {
    kinds.has(Terrain::River) && !is(CROSSINGS, kinds)
}

/// A road through jungle is open to the sky.
fn is_overgrown(kinds: Terrains) -> bool {
    is(JUNGLE, kinds) && !is(ROADS, kinds)
}

fn is_sheltered(field: Field, unit: Piece) -> bool {
    let kinds = field.ground.at(unit.base.centre);
    is_overgrown(kinds) || is(BUILDINGS, kinds)
}

/// How far from `unit` a breastwork lies, on the way to `enemy`.
fn breastwork_between(field: Field, unit: Piece, enemy: Piece) -> Option<Length> {
    let mut start = unit.base.centre;
    for (end, kinds) in field.ground.stretches(start, enemy.base.centre) {
        if kinds.has(Terrain::Breastwork) {
            return Some(unit.base.centre.distance_to(start));
        }
        start = end;
    }
    None
}

/// Finds the features of a map that these rules have no meaning for, and roads that nobody can follow.
pub(crate) fn check(ground: &Ground, mistakes: &mut Mistakes) {
    let known = [JUNGLE, BUILDINGS, OBSTACLES, ROADS, &[Terrain::River, Terrain::Hill]].concat();
    let advice = "use jungle, woods, building, town, breastwork, obstacle, road, river, bridge, ford or hill";
    for (index, _) in ground.map().terrain.iter().enumerate().filter(|(_, feature)| !known.contains(&feature.kind)) {
        mistakes.add(format!("/map/terrain/{index}/kind"), format!("this kind of terrain has no rule here; {advice}"));
    }
    for (index, road) in ground.features(Terrain::Road).filter(|(_, road)| road.width.is_some()) {
        let mut stretches = Polyline(&road.points).segments().flat_map(|(from, to)| ground.stretches(from, to));
        if stretches.any(|(_, kinds)| is_unbridged(kinds)) {
            let fault = "this road runs into a river, which nobody can cross there; add a bridge or a ford";
            mistakes.warn(format!("/map/terrain/{index}"), fault);
        }
    }
}
