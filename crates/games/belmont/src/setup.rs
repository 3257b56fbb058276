//! The `[setup]` table of a scenario, and its checks.

use std::ops::RangeInclusive;

use sandtable_api::belmont::Shape;
use sandtable_rules::ground::encloses;
use sandtable_rules::kit::stock::StockRules;
use sandtable_rules::kit::{Forces, FormationEntry, Profile, Recruit, check_forces, piece_entries};
use utoipa::ToSchema;

use crate::units::{Kind, Troops};
use crate::*;

const STANDARD_LENGTH: Length = Length::inches(3);
const STANDARD_DECK: u32 = 15;
const LENGTHS: RangeInclusive<Length> = Length::inches(1)..=Length::inches(12);
const FIGURES: RangeInclusive<u32> = 1..=24;
const CORNERS: RangeInclusive<usize> = 3..=100;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// Inches to a length, from 1 to 12. The default is 3.
    length: Option<Length>,
    /// The turns in the game, from 1 to 54. The default is 15.
    cards: Option<u32>,
    /// The sides that fight to their last unit.
    #[serde(default)]
    steadfast: Vec<Army>,
    objective: Option<Objective>,
    /// Each side needs a unit, and may have one general.
    formations: Vec<FormationEntry<Army, PieceEntry>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PieceEntry {
    id: PieceId,
    name: String,
    /// The default is infantry.
    #[serde(default)]
    kind: Kind,
    /// From 1 to 24. The default is 8, or 4 for a gun.
    figures: Option<u32>,
    /// For infantry: +1 to shoot, and weaker in melee.
    #[serde(default)]
    rifles: bool,
    /// For infantry: it may skirmish.
    #[serde(default)]
    light: bool,
    /// For infantry. The default is line.
    shape: Option<Shape>,
    at: Point,
    /// Degrees clockwise from north. The default is 0.
    #[serde(default)]
    facing: Facing,
}

/// The ground that one army must have to itself when the cards run out.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Objective {
    pub(crate) name: String,
    pub(crate) attacker: Army,
    /// From 3 to 100, round its edge.
    pub(crate) points: Vec<Point>,
}

impl Objective {
    pub(crate) fn contains(&self, point: Point) -> bool {
        encloses(&self.points, point)
    }
}

pub struct Params {
    /// The unit in which the rules measure.
    pub(crate) length: Length,
    pub(crate) cards: u32,
    pub(crate) steadfast: Vec<Army>,
    pub(crate) objective: Option<Objective>,
}

impl File {
    pub(crate) fn set_up(self) -> kit::Setup<Belmont> {
        let params = self.params();
        let forces = Forces::muster(&self.formations, |piece| piece.recruit(piece.figures, params.length));
        kit::Setup { forces, params }
    }

    fn params(&self) -> Params {
        Params {
            length: self.length.unwrap_or(STANDARD_LENGTH),
            cards: self.cards.unwrap_or(STANDARD_DECK),
            steadfast: self.steadfast.clone(),
            objective: self.objective.clone(),
        }
    }

    pub(crate) fn check(self, ground: &Ground, mistakes: &mut Mistakes) {
        let mut params = self.params();
        if !mistakes.within("/setup/length", "`length`", params.length, LENGTHS) {
            params.length = STANDARD_LENGTH;
        }
        mistakes.within("/setup/cards", "`cards`", params.cards, 1..=deck::Pack::FULL.size());
        terrain::check(ground, mistakes);
        if let Some(Objective { points, .. }) = &params.objective {
            mistakes.within("/setup/objective/points", "the number of the objective's points", points.len(), CORNERS);
            for (index, point) in points.iter().enumerate() {
                ground.check_point(*point, &format!("/setup/objective/points/{index}"), "the point", mistakes);
            }
        }
        let recruit =
            |piece: &PieceEntry| piece.recruit(piece.figures.filter(|it| FIGURES.contains(it)), params.length);
        let can_stand = |piece: &Profile<Belmont>, at| !Belmont::going(&params, piece, None, ground.at(at)).barred;
        if !check_forces(&self.formations, recruit, can_stand, ground, mistakes) {
            return;
        }
        piece_entries(&self.formations).for_each(|(path, _, piece)| piece.check(&path, mistakes));
        for &army in Army::ALL {
            let own = piece_entries(&self.formations).filter(|(_, formation, _)| formation.side == army);
            let generals: Vec<_> = own.filter(|(.., piece)| piece.kind == Kind::General).collect();
            for (path, ..) in generals.iter().skip(1) {
                mistakes
                    .add(path, format!("{} have {} generals; an army has one at most", army.name(), generals.len()));
            }
        }
    }
}

impl PieceEntry {
    fn check(&self, path: &str, mistakes: &mut Mistakes) {
        let id = quoted(self.id.as_str());
        if self.kind != Kind::Infantry && (self.rifles || self.light || self.shape.is_some()) {
            mistakes.add(path, format!("{id} is not infantry, so it cannot have `rifles`, `light` or `shape`"));
        } else if self.shape == Some(Shape::Skirmish) && !self.light {
            mistakes.add(format!("{path}/shape"), format!("{id} needs `light = true` to skirmish"));
        }
        let path = format!("{path}/figures");
        match self.figures {
            Some(_) if self.kind == Kind::General => {
                mistakes.add(path, format!("{id} is a general, so it cannot have `figures`"));
            }
            Some(figures) => _ = mistakes.within(path, format!("the number of figures in {id}"), figures, FIGURES),
            None => {}
        }
    }

    fn recruit(&self, figures: Option<u32>, length: Length) -> Recruit<Belmont> {
        let Self { kind, rifles, light, at, facing, .. } = *self;
        let (traits, shape) = (Troops { kind, rifles, light }, self.shape.as_ref().map(word));
        let unit = traits.unit_type(figures, length);
        Recruit { id: self.id.clone(), name: self.name.clone(), unit, traits, at, facing, shape }
    }
}
