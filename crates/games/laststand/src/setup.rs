//! The `[setup]` table of a scenario: the hill, the positions at which warriors arrive, and the companies.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use sandtable_api::laststand::Grade;
use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, Place, PlaceId, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use super::Cavalry;
use super::field::figure_base;
use super::state::{STRAGGLER, is_reserved};
use sandtable_rules::engine::{Mistakes, Side};
use sandtable_rules::engine::{Starter, written};
use sandtable_rules::ground::{Geometry, Ground, Polyline, mean};
use sandtable_rules::prose::{capitalised, quoted};

/// The totals of 2D6, each of which is a place on the table's edge.
pub(super) const POSITIONS: RangeInclusive<i32> = 2..=12;
const MAX_COMPANIES: usize = 100;
const MAX_FIGURES: usize = 500;
const MAX_HILL_POINTS: usize = 64;
const TABLE_SIDES: RangeInclusive<Length> = Length::inches(24)..=Length::inches(240);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// The id of an area of terrain.
    hill: PlaceId,
    /// The ids of 11 places on the table's edge, at which warriors arrive on a roll of 2 to 12.
    positions: Vec<PlaceId>,
    /// Up to 100, with 500 figures in all.
    companies: Vec<Company>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Company {
    pub(super) id: FormationId,
    pub(super) name: String,
    /// Its figures may not move away from the hill.
    #[serde(default)]
    pub(super) makes_for_hill: bool,
    /// Degrees clockwise from north. The default is 0.
    #[serde(default)]
    pub(super) facing: Facing,
    pub(super) figures: Vec<Figure>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Figure {
    pub(super) id: PieceId,
    pub(super) name: String,
    grade: Grade,
    pub(super) at: Point,
}

pub struct Setup {
    pub(super) hill: Hill,
    positions: Vec<Place>,
    pub(super) companies: Vec<Company>,
    /// Each figure's company, and its place in that company.
    muster: BTreeMap<PieceId, (usize, usize)>,
}

pub(super) struct Hill {
    pub(super) name: String,
    pub(super) centre: Point,
    /// Its index among the map's features.
    feature: usize,
    /// Ends where it began.
    outline: Vec<Point>,
}

impl Hill {
    fn find(id: &PlaceId, ground: &Ground) -> Result<Self, String> {
        let mut features = ground.map().terrain.iter().enumerate();
        let found = features.find(|(_, area)| area.id.as_ref() == Some(id) && area.width.is_none());
        let Some((feature, area)) = found else {
            return Err(format!("the hill {} must be the id of a terrain feature with no width", quoted(id.as_str())));
        };
        let centre = mean(area.points.iter().copied());
        if area.points.len() > MAX_HILL_POINTS || !ground.covers(feature, centre) {
            return Err(format!("the hill must have at most {MAX_HILL_POINTS} points, and enclose their middle"));
        }
        let outline = area.points.iter().chain(area.points.first()).copied().collect();
        Ok(Self { name: area.name.clone().unwrap_or_else(|| "the hill".into()), centre, feature, outline })
    }

    pub(super) fn covers(&self, ground: &Ground, point: Point) -> bool {
        ground.covers(self.feature, point)
    }

    /// 0 for a point on it.
    pub(super) fn distance_from(&self, ground: &Ground, point: Point) -> Length {
        if self.covers(ground, point) {
            Length::ZERO
        } else {
            point.distance_to(Polyline(&self.outline).nearest_to(point).0)
        }
    }
}

impl Setup {
    pub(super) fn new(file: File, ground: &Ground, mistakes: &mut Mistakes) -> Option<Self> {
        check_companies(&file.companies, ground, mistakes);
        mistakes.within("/map/width", "the `width` of this game's table", ground.map().width, TABLE_SIDES);
        mistakes.within("/map/height", "the `height` of this game's table", ground.map().height, TABLE_SIDES);
        let positions = find_positions(&file.positions, ground, mistakes);
        let hill = Hill::find(&file.hill, ground).map_err(|mistake| mistakes.add("/setup/hill", mistake)).ok()?;
        let muster = file.companies.iter().enumerate().flat_map(|(company, Company { figures, .. })| {
            figures.iter().enumerate().map(move |(place, figure)| (figure.id.clone(), (company, place)))
        });
        Some(Self { hill, positions, muster: muster.collect(), companies: file.companies })
    }

    /// Whether a figure standing at `point` is on the hill.
    pub fn is_on_hill(&self, ground: &Ground, point: Point) -> bool {
        self.hill.covers(ground, point)
    }

    pub(super) fn formations(&self) -> Vec<Formation> {
        let formation = |company: &Company| Formation {
            id: company.id.clone(),
            name: company.name.clone(),
            side: Cavalry.id(),
            pieces: company.figures.iter().map(|figure| figure.id.clone()).collect(),
            divisible: false,
        };
        self.companies.iter().map(formation).collect()
    }

    /// The place for one of [`POSITIONS`].
    pub(super) fn position(&self, number: i32) -> &Place {
        &self.positions[(number - POSITIONS.start()) as usize]
    }

    /// A straggler has none.
    pub(super) fn company(&self, id: &PieceId) -> Option<&Company> {
        self.muster.get(id).map(|&(company, _)| &self.companies[company])
    }

    pub(super) fn company_id(&self, id: &PieceId) -> Option<FormationId> {
        self.company(id).map(|company| company.id.clone())
    }

    pub(super) fn grade(&self, id: &PieceId) -> Grade {
        self.figure(id).map_or(Grade::Trooper, |figure| figure.grade)
    }

    pub(super) fn name(&self, id: &PieceId) -> String {
        let straggler = || capitalised(&id.as_str().replace('-', " "));
        self.figure(id).map_or_else(straggler, |figure| figure.name.clone())
    }

    /// Sorts figures into their companies, so that one event can tell of several.
    pub(super) fn parties<'a>(&self, ids: impl IntoIterator<Item = &'a PieceId>) -> Vec<Party> {
        let mut by_company: BTreeMap<Option<usize>, Vec<PieceId>> = BTreeMap::new();
        for id in ids {
            by_company.entry(self.muster.get(id).map(|&(company, _)| company)).or_default().push(id.clone());
        }
        let party = |(company, members): (Option<usize>, Vec<PieceId>)| {
            let name = match (members.as_slice(), company) {
                ([only], _) => self.name(only),
                (several, Some(company)) => format!("{} men of {}", several.len(), self.companies[company].name),
                (several, None) => format!("{} {STRAGGLER}s", several.len()),
            };
            Party { name, members }
        };
        by_company.into_iter().map(party).collect()
    }

    fn figure(&self, id: &PieceId) -> Option<&Figure> {
        self.muster.get(id).map(|&(company, place)| &self.companies[company].figures[place])
    }
}

/// Figures of one company who do the same thing.
pub(super) struct Party {
    /// "Capt Keogh", or "6 men of I Company".
    name: String,
    pub(super) members: Vec<PieceId>,
}

impl Party {
    /// Its name, and whichever form of a verb agrees with it.
    pub(super) fn does(&self, one: &str, several: &str) -> String {
        format!("{} {}", self.name, if self.members.len() == 1 { one } else { several })
    }
}

fn find_positions(ids: &[PlaceId], ground: &Ground, mistakes: &mut Mistakes) -> Vec<Place> {
    if ids.len() != POSITIONS.count() {
        let need = format!("`positions` lists {} places; it needs 11, one for each total from 2 to 12", ids.len());
        mistakes.add("/setup/positions", need);
    }
    let on_edge = |(index, id): (usize, &PlaceId)| {
        let fix = match ground.place(id.as_str()) {
            Some(place) if ground.edges_at(place.point()).next().is_some() => return Some(place.clone()),
            Some(place) => format!("it is at {}, so move it or name another", written(place.point())),
            None => "add it to the map's `places`".into(),
        };
        let need = format!("the position {} must be a place on the table's edge; {fix}", quoted(id.as_str()));
        mistakes.add(format!("/setup/positions/{index}"), need);
        None
    };
    ids.iter().enumerate().take(POSITIONS.count()).filter_map(on_edge).collect()
}

fn check_companies(companies: &[Company], ground: &Ground, mistakes: &mut Mistakes) {
    const COMPANIES: &str = "/setup/companies";
    let figures: usize = companies.iter().map(|company| company.figures.len()).sum();
    let limits = [
        mistakes.within(COMPANIES, "the number of companies", companies.len(), 1..=MAX_COMPANIES),
        mistakes.within(COMPANIES, "the number of figures", figures, 0..=MAX_FIGURES),
    ];
    if limits.contains(&false) {
        return;
    }
    let (mut given, mut starters) = (Vec::new(), Vec::new());
    for (index, company) in companies.iter().enumerate() {
        let path = format!("{COMPANIES}/{index}");
        if company.figures.is_empty() {
            let need = format!("the company {} needs at least one figure", quoted(company.id.as_str()));
            mistakes.add(format!("{path}/figures"), need);
        }
        given.push((format!("{path}/id"), company.id.as_str()));
        for (index, figure) in company.figures.iter().enumerate() {
            let (id, base) = (figure.id.as_str(), figure_base(figure.at, company.facing));
            given.push((format!("{path}/figures/{index}/id"), id));
            starters.push(Starter { path: format!("{path}/figures/{index}/at"), id, base });
        }
    }
    let mut ids: BTreeSet<&str> = ground.map().places.iter().map(|place| place.id.as_str()).collect();
    for (path, id) in given {
        mistakes.plain_id(&path, id);
        if is_reserved(id) {
            mistakes
                .add(path, format!("the id {} is kept by the rules for a piece of theirs; choose another", quoted(id)));
        } else if !ids.insert(id) {
            mistakes
                .add(path, format!("the id {} is used twice; give each figure, company and place its own", quoted(id)));
        }
    }
    ground.check_starts(&starters, |_, _| None, mistakes);
}
