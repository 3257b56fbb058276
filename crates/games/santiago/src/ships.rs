//! The classes of ship, and what can be told by looking at the ships as they lie.

use utoipa::ToSchema;

use crate::*;

pub(crate) const LENGTH: Length = Length::inches(9);
pub(crate) const BEAM: Length = Length::hundredths(150);

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Class {
    Cruiser,
    Battleship,
}

/// What a class of ship can stand, and is worth.
pub(crate) struct Rating {
    /// `santiago.hull` and `santiago.funnel`: the hits that cost it a unit of speed.
    pub(crate) hull_hits: u32,
    pub(crate) funnel_hits: u32,
    /// `santiago.sinking`: the hits that sink it.
    pub(crate) waterline_hits: u32,
    /// `santiago.victory`: what the Spanish score for sinking it.
    pub(crate) points: u32,
}

impl Class {
    pub(crate) fn rating(self) -> Rating {
        match self {
            Self::Cruiser => Rating { hull_hits: 2, funnel_hits: 2, waterline_hits: 3, points: 2 },
            Self::Battleship => Rating { hull_hits: 3, funnel_hits: 2, waterline_hits: 6, points: 3 },
        }
    }
}

impl Rating {
    pub(crate) fn speed_lost(&self, hits: Hits) -> u32 {
        hits.hull / self.hull_hits + hits.funnel / self.funnel_hits
    }
}

/// Speeds are in units.
pub struct Traits {
    pub(crate) rating: Rating,
    /// Its top speed when undamaged.
    pub(crate) tape: u32,
    pub(crate) start_speed: u32,
    /// The turn on which it comes on, if it is not there from the start.
    pub(crate) arrives: Option<u32>,
}

#[extend::ext(name = Ship)]
pub(crate) impl Piece<'_> {
    fn is_in_action(&self) -> bool {
        self.is_on_table() && self.condition.plight.is_none()
    }

    fn is_under_way(&self) -> bool {
        self.is_on_table() && matches!(self.condition.plight, None | Some(Plight::Sinking { .. }))
    }

    /// `santiago.move`: its tape, less damage.
    fn top_speed(&self) -> u32 {
        self.traits.tape.saturating_sub(self.traits.rating.speed_lost(self.condition.hits))
    }

    /// `santiago.bridge`
    fn has_fixed_helm(&self) -> bool {
        self.condition.bridge_moves > 0
    }

    fn range_to(&self, other: Piece) -> Length {
        self.base.distance_to(&other.base)
    }
}

#[extend::ext(name = Sea)]
pub(crate) impl<'a> Field<'a> {
    fn in_action(self, side: Navy) -> impl Iterator<Item = Piece<'a>> {
        self.units_of(side).filter(Piece::is_in_action)
    }

    /// `santiago.sequence`: the ships that move in this half of the turn, in the order in which they do.
    fn movers(self) -> impl Iterator<Item = Piece<'a>> {
        self.units_of(self.battle.side).filter(Piece::is_under_way)
    }

    /// The ships that could be in one ship's way.
    fn others(self, own: PieceNo) -> impl Iterator<Item = Piece<'a>> {
        self.pieces().filter(move |other| other.no != own)
    }

    /// `santiago.conduct`: the name of what lies between two ships' centres, if anything does.
    fn obstruction(self, firer: Piece, target: Piece) -> Option<&'a str> {
        let (from, to) = (firer.base.centre, target.base.centre);
        let ship = self.others(firer.no).find(|other| other.no != target.no && other.base.blocks(from, to));
        let land = || (self.ground.depth_of(Terrain::Land, from, to) > Length::ZERO).then_some("land");
        ship.map(|ship| ship.profile.name.as_str()).or_else(land)
    }

    /// The enemies that a ship has a line of fire to, nearest first.
    fn targets(self, firer: Piece) -> Vec<Piece<'a>> {
        let enemies = self.in_action(firer.side.enemy());
        let mut targets: Vec<Piece> = enemies.filter(|&enemy| self.obstruction(firer, enemy).is_none()).collect();
        targets.sort_by_cached_key(|&target| (firer.range_to(target), &target.profile.id));
        targets
    }
}

/// As [`Profile::does`], for words that follow the ship's name with no space, such as "'s bridge is hit".
pub(crate) fn about(ship: &Profile, kind: &str, rule: &str, words: &str) -> Event {
    Event { text: format!("{}{words}", ship.name), ..ship.does(kind, rule, "") }
}
