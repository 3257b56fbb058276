//! Finds a charging figure someone to fight, and a place to stand against him (`sanjuan.melee`).

use sandtable_rules::ground::placement::alongside;

use crate::*;

/// An enemy counts as this much farther off for each friend already at him, so that a unit spreads its attack.
const CROWDING: Length = Length::inches(2);

#[derive(Clone, Copy)]
pub(crate) enum Quarry {
    Unit(UnitNo),
    Figure(PieceNo),
    Blockhouse,
}

impl Quarry {
    /// What a charger must touch: the walls, for anyone in the blockhouse.
    fn bases(self, field: Field) -> Vec<Base> {
        let front = |figure: Piece| field.front(figure);
        let mut bases: Vec<Base> = match self {
            Self::Unit(unit) => field.members(unit).map(front).collect(),
            Self::Figure(figure) => field.figure(figure).map(front).into_iter().collect(),
            Self::Blockhouse => vec![field.params.blockhouse.base],
        };
        bases.dedup();
        bases
    }
}

/// A free spot against the quarry that is within a move, or else the nearest of the quarry.
pub(crate) fn goal(field: Field, charger: Piece, quarry: Quarry) -> Point {
    let (own, pace, walls) = (charger.base, charger.stance().pace, field.params.blockhouse.base);
    let mut targets = quarry.bases(field);
    let nearest = targets.iter().min_by_key(|target| own.distance_to(target)).map_or(own.centre, |base| base.centre);

    let others = || field.pieces().filter(|other| other.no != charger.no);
    targets.retain(|target| own.is_within(pace, target));
    targets.sort_by_cached_key(|target| {
        let friends = others().filter(|other| other.side == charger.side && other.base.touches(target));
        own.distance_to(target) + CROWDING * friends.count() as i32
    });
    let spot_against = |target: &Base| {
        let crowd: Vec<Piece> = others().filter(|other| other.base.is_within(own.width * 2, target)).collect();
        let is_in_the_way = |other: &Piece, spot: &Base| {
            other.base.overlaps(spot)
                || other.side != charger.side && !field.is_indoors(*other) && other.base.blocks(own.centre, spot.centre)
        };
        let fits = |spot: &Base| {
            own.centre.distance_to(spot.centre) <= pace
                && !crowd.iter().any(|other| is_in_the_way(other, spot))
                && !spot.overlaps(&walls)
                && field.ground.holds(spot)
        };
        alongside(own, target, fits)
    };
    targets.iter().find_map(spot_against).map_or(nearest, |spot| spot.centre)
}
