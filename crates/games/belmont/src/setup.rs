//! The `[setup]` table of a scenario, and its checks.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sandtable_api::belmont::Shape;
use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use super::state::Condition;
use super::units::{Army, Kind, Profile, shape_word};
use super::{deck, terrain};
use sandtable_rules::engine::Starter;
use sandtable_rules::engine::{Mistakes, Side};
use sandtable_rules::ground::{Base, Ground, encloses};
use sandtable_rules::prose::quoted;

const STANDARD_LENGTH: Length = Length::inches(3);
const LENGTHS: RangeInclusive<Length> = Length::inches(1)..=Length::inches(12);
const FIGURES: RangeInclusive<u32> = 1..=24;
const CORNERS: RangeInclusive<usize> = 3..=100;
const MAX_PIECES: usize = 200;
const FORMATIONS: &str = "/setup/formations";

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
    formations: Vec<FormationEntry>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FormationEntry {
    id: FormationId,
    name: String,
    side: Army,
    pieces: Vec<PieceEntry>,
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
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub(super) name: String,
    pub attacker: Army,
    /// From 3 to 100, round its edge.
    pub points: Vec<Point>,
}

impl Objective {
    pub fn contains(&self, point: Point) -> bool {
        encloses(&self.points, point)
    }
}

pub struct Setup {
    /// The unit in which the rules measure.
    pub length: Length,
    pub cards: u32,
    /// Armies that fight to the last unit.
    pub(super) steadfast: Vec<Army>,
    pub objective: Option<Objective>,
    pub(super) formations: Vec<Formation>,
    /// In id order. A piece's number is its place here.
    pub(super) profiles: Vec<Profile>,
    pub(super) deployment: Vec<Condition>,
}

pub(super) fn set_up(file: File, ground: &Ground, mistakes: &mut Mistakes) -> Option<Setup> {
    let count = file.formations.iter().map(|formation| formation.pieces.len()).sum::<usize>();
    if count.max(file.formations.len()) > MAX_PIECES {
        mistakes.add(
            FORMATIONS,
            format!("a scenario has at most {MAX_PIECES} pieces, and as many formations; remove some"),
        );
        return None;
    }
    let length = file.length.unwrap_or(STANDARD_LENGTH);
    let length = if mistakes.within("/setup/length", "`length`", length, LENGTHS) { length } else { STANDARD_LENGTH };
    let cards = file.cards.unwrap_or(deck::STANDARD_DECK);
    mistakes.within("/setup/cards", "`cards`", cards, 1..=deck::PACK);
    terrain::check(ground, mistakes);
    if let Some(Objective { points, .. }) = &file.objective {
        mistakes.within("/setup/objective/points", "the number of the objective's points", points.len(), CORNERS);
        for (index, point) in points.iter().enumerate() {
            ground.check_point(*point, &format!("/setup/objective/points/{index}"), "the point", mistakes);
        }
    }
    check_ids(&file.formations, ground, mistakes);
    Army::ALL.iter().for_each(|&army| check_army(army, &file.formations, mistakes));

    let (mut pieces, mut starters) = (Vec::new(), Vec::new());
    for (path, formation, piece) in entries(&file.formations) {
        piece.check(&path, mistakes);
        let (profile, condition) = piece.muster(formation, length);
        starters.push(Starter { path: format!("{path}/at"), id: piece.id.as_str(), base: condition.base });
        pieces.push((profile, condition));
    }
    ground.check_starts(&starters, |index, base| objection(&pieces, index, base, ground), mistakes);

    pieces.sort_by(|(one, _), (other, _)| one.id.cmp(&other.id));
    let (profiles, deployment) = pieces.into_iter().unzip();
    let formations = file.formations.iter().map(FormationEntry::describe).collect();
    Some(Setup {
        length,
        cards,
        steadfast: file.steadfast,
        objective: file.objective,
        formations,
        profiles,
        deployment,
    })
}

/// Each piece, with its path in the file and its formation.
fn entries(formations: &[FormationEntry]) -> impl Iterator<Item = (String, &FormationEntry, &PieceEntry)> {
    formations.iter().enumerate().flat_map(|(outer, formation)| {
        let pieces = formation.pieces.iter().enumerate();
        pieces.map(move |(inner, piece)| (format!("{FORMATIONS}/{outer}/pieces/{inner}"), formation, piece))
    })
}

impl FormationEntry {
    fn describe(&self) -> Formation {
        let pieces = self.pieces.iter().map(|piece| piece.id.clone()).collect();
        Formation { id: self.id.clone(), name: self.name.clone(), side: self.side.id(), pieces, divisible: false }
    }
}

impl PieceEntry {
    fn check(&self, path: &str, mistakes: &mut Mistakes) {
        let id = quoted(self.id.as_str());
        if self.kind != Kind::Infantry && (self.rifles || self.light || self.shape.is_some()) {
            mistakes.add(path, format!("{id} is not infantry, so it cannot have `rifles`, `light` or `shape`"));
        } else if self.shape == Some(Shape::Skirmish) && !self.light {
            mistakes
                .add(format!("{path}/shape"), format!("{id} needs `light = true` to {}", shape_word(Shape::Skirmish)));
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

    fn muster(&self, formation: &FormationEntry, length: Length) -> (Profile, Condition) {
        let profile = Profile {
            id: self.id.clone(),
            name: self.name.clone(),
            army: formation.side,
            formation: formation.id.clone(),
            kind: self.kind,
            full_figures: self
                .figures
                .filter(|figures| FIGURES.contains(figures))
                .unwrap_or(self.kind.standard_figures()),
            rifles: self.rifles,
            light: self.light,
        };
        let shape = (self.kind == Kind::Infantry).then(|| self.shape.unwrap_or(Shape::Line));
        let base = profile.footprint(shape, length, self.at, self.facing);
        let condition = Condition { base, shape, figures: profile.full_figures, hits: 0, charged: None, fate: None };
        (profile, condition)
    }
}

/// An order may name a piece, a formation or a place in the same breath, so no two may share an id.
fn check_ids(formations: &[FormationEntry], ground: &Ground, mistakes: &mut Mistakes) {
    let numbered = formations.iter().enumerate();
    let of_formations = numbered.map(|(index, formation)| (format!("{FORMATIONS}/{index}"), formation.id.as_str()));
    let mut ids: BTreeSet<&str> = ground.map().places.iter().map(|place| place.id.as_str()).collect();
    for (path, id) in of_formations.chain(entries(formations).map(|(path, _, piece)| (path, piece.id.as_str()))) {
        let path = format!("{path}/id");
        mistakes.plain_id(&path, id);
        if !ids.insert(id) {
            mistakes.add(
                path,
                format!("the id {} is used twice; give each piece, formation and place its own", quoted(id)),
            );
        }
    }
}

fn check_army(army: Army, formations: &[FormationEntry], mistakes: &mut Mistakes) {
    let own = formations.iter().enumerate().filter(|(_, formation)| formation.side == army);
    for (index, formation) in own.filter(|(_, formation)| formation.pieces.is_empty()) {
        let id = quoted(formation.id.as_str());
        mistakes.add(format!("{FORMATIONS}/{index}/pieces"), format!("the formation {id} needs a piece"));
    }
    let pieces = entries(formations).filter(|(_, formation, _)| formation.side == army);
    let (generals, units): (Vec<_>, Vec<_>) = pieces.partition(|(.., piece)| piece.kind == Kind::General);
    if units.is_empty() {
        mistakes.add(FORMATIONS, format!("{} need at least one unit of infantry, cavalry or guns", army.name()));
    }
    for (path, ..) in generals.iter().skip(1) {
        mistakes.add(path, format!("{} have {} generals; an army has one at most", army.name(), generals.len()));
    }
}

fn objection(pieces: &[(Profile, Condition)], index: usize, base: &Base, ground: &Ground) -> Option<String> {
    let (own, _) = &pieces[index];
    if !terrain::can_stand(own.kind, ground.at(base.centre)) {
        return Some("stands on ground that it cannot enter".into());
    }
    let touched = pieces[..index].iter().find(|(other, placed)| other.army != own.army && base.touches(&placed.base));
    touched.map(|(enemy, _)| format!("touches its enemy {}", quoted(enemy.id.as_str())))
}
