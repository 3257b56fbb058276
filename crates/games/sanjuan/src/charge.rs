//! Finds a charging figure someone to fight, and a place to stand against him (`sanjuan.melee`).

use sandtable_api::{Length, Point};

use super::field::{Field, Figure};
use super::forces::{FigureNo, UnitNo};
use super::walk::MOVE;
use sandtable_rules::ground::placement::alongside;
use sandtable_rules::ground::{Base, Geometry};

/// An enemy counts as this much farther off for each friend already at him, so that a unit spreads its attack.
const CROWDING: Length = Length::inches(2);

#[derive(Clone, Copy)]
pub(super) enum Quarry {
    Unit(UnitNo),
    Figure(FigureNo),
    Blockhouse,
}

impl Quarry {
    /// What a charger must touch: the walls, for anyone in the blockhouse.
    pub(super) fn bases(self, field: Field) -> Vec<Base> {
        let walls = field.setup.blockhouse.base;
        let exposed = |figure: Figure| if figure.in_blockhouse { walls } else { figure.base };
        let mut bases: Vec<Base> = match self {
            Self::Unit(unit) => field.unit(unit).map(exposed).collect(),
            Self::Figure(figure) => field.figure(figure).map(exposed).into_iter().collect(),
            Self::Blockhouse => vec![walls],
        };
        bases.dedup();
        bases
    }
}

/// A free spot against the quarry that is within a move, or else the nearest of the quarry.
pub(super) fn goal(field: Field, charger: &Figure, quarry: Quarry) -> Point {
    let (own, walls) = (charger.base, field.setup.blockhouse.base);
    let others: Vec<Figure> = field.figures().filter(|other| other.no != charger.no).collect();
    let mut targets = quarry.bases(field);
    let nearest = targets.iter().min_by_key(|target| own.distance_to(target)).map_or(own.centre, |base| base.centre);

    targets.retain(|target| own.is_within(MOVE, target));
    targets.sort_by_cached_key(|target| {
        let friends = others.iter().filter(|other| other.side == charger.side && other.base.touches(target));
        own.distance_to(target) + CROWDING * friends.count() as i32
    });
    let spot_against = |target: &Base| {
        let crowd: Vec<&Figure> = others.iter().filter(|other| other.base.is_within(own.width * 2, target)).collect();
        let is_in_the_way = |other: &Figure, spot: &Base| {
            other.base.overlaps(spot)
                || other.side != charger.side && !other.in_blockhouse && other.base.blocks(own.centre, spot.centre)
        };
        let fits = |spot: &Base| {
            own.centre.distance_to(spot.centre) <= MOVE
                && !crowd.iter().any(|other| is_in_the_way(other, spot))
                && !spot.overlaps(&walls)
                && field.ground.holds(spot)
        };
        alongside(own, target, fits)
    };
    targets.iter().find_map(spot_against).map_or(nearest, |spot| spot.centre)
}
