//! The `[setup]` table of a scenario: the hill, the positions at which warriors arrive, and the companies.

use std::ops::RangeInclusive;

use sandtable_api::PlaceId;
use sandtable_rules::engine::{Starter, written};
use sandtable_rules::kit::check_ids;
use utoipa::ToSchema;

use crate::state::{STRAGGLER, is_reserved};
use crate::*;

/// The totals of 2D6, each of which is a place on the table's edge.
pub(crate) const POSITIONS: RangeInclusive<i32> = 2..=12;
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
pub(crate) struct Company {
    pub(crate) id: FormationId,
    pub(crate) name: String,
    /// Its figures may not move away from the hill.
    #[serde(default)]
    pub(crate) makes_for_hill: bool,
    /// Degrees clockwise from north. The default is 0.
    #[serde(default)]
    pub(crate) facing: Facing,
    pub(crate) figures: Vec<Figure>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Figure {
    pub(crate) id: PieceId,
    pub(crate) name: String,
    grade: Grade,
    pub(crate) at: Point,
}

pub struct Setup {
    pub(crate) params: Params,
    pub(crate) hill: Hill,
    positions: Vec<Place>,
    pub(crate) companies: Vec<Company>,
    /// Each figure's company, and its place in that company.
    muster: BTreeMap<PieceId, (usize, usize)>,
}

pub(crate) struct Hill {
    pub(crate) name: String,
    pub(crate) centre: Point,
    /// Its index among the map's features.
    feature: usize,
    /// Ends where it began.
    outline: Vec<Point>,
}

impl Hill {
    fn find(id: &PlaceId, ground: &Ground) -> Option<Self> {
        let mut features = ground.map().terrain.iter().enumerate();
        let (feature, area) = features.find(|(_, area)| area.id.as_ref() == Some(id) && area.width.is_none())?;
        let (name, centre) = (area.name.as_deref().unwrap_or("the hill").into(), mean(area.points.iter().copied()));
        Some(Self { name, centre, feature, outline: area.points.iter().chain(area.points.first()).copied().collect() })
    }

    pub(crate) fn covers(&self, ground: &Ground, point: Point) -> bool {
        ground.covers(self.feature, point)
    }

    /// 0 for a point on it.
    pub(crate) fn distance_from(&self, ground: &Ground, point: Point) -> Length {
        if self.covers(ground, point) {
            Length::ZERO
        } else {
            point.distance_to(Polyline(&self.outline).nearest_to(point).0)
        }
    }
}

impl Setup {
    pub(crate) fn formations(&self) -> Vec<Formation> {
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
    pub(crate) fn position(&self, number: i32) -> &Place {
        &self.positions[(number - POSITIONS.start()) as usize]
    }

    /// A straggler has none.
    pub(crate) fn company(&self, id: &PieceId) -> Option<&Company> {
        self.muster.get(id).map(|&(company, _)| &self.companies[company])
    }

    pub(crate) fn company_id(&self, id: &PieceId) -> Option<FormationId> {
        self.company(id).map(|company| company.id.clone())
    }

    pub(crate) fn grade(&self, id: &PieceId) -> Grade {
        self.figure(id).map_or(Grade::Trooper, |figure| figure.grade)
    }

    pub(crate) fn name(&self, id: &PieceId) -> String {
        let straggler = || capitalised(&id.as_str().replace('-', " "));
        self.figure(id).map_or_else(straggler, |figure| figure.name.clone())
    }

    /// An event whose text is a cavalryman's name and then `deed`. For a roll, `deed` has no full stop.
    pub(crate) fn does(&self, id: &PieceId, kind: &str, deed: impl AsRef<str>) -> Event {
        Event::new(kind, format!("{} {}", self.name(id), deed.as_ref())).piece(id)
    }

    /// Sorts figures into their companies, so that one event can tell of several.
    pub(crate) fn parties<'a>(&self, ids: impl IntoIterator<Item = &'a PieceId>) -> Vec<Party> {
        let mut by_company: BTreeMap<Option<usize>, Vec<PieceId>> = BTreeMap::new();
        for id in ids {
            by_company.entry(self.muster.get(id).map(|&(company, _)| company)).or_default().push(id.clone());
        }
        let party = |(company, members): (Option<usize>, Vec<PieceId>)| {
            let name = match (members.as_slice(), company) {
                ([only], _) => self.name(only),
                (several, Some(company)) => {
                    format!("{} men of {}", capitalised(&in_words(several.len())), self.companies[company].name)
                }
                (several, None) => format!("{} {STRAGGLER}s", capitalised(&in_words(several.len()))),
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
pub(crate) struct Party {
    /// "Capt Keogh", or "Six men of I Company".
    name: String,
    pub(crate) members: Vec<PieceId>,
}

impl Party {
    /// Its name, and whichever form of a verb agrees with it.
    pub(crate) fn does(&self, one: &str, several: &str) -> String {
        format!("{} {}", self.name, if self.members.len() == 1 { one } else { several })
    }
}

impl File {
    pub(crate) fn set_up(self, ground: &Ground) -> Option<Setup> {
        let muster = self.companies.iter().enumerate().flat_map(|(company, Company { figures, .. })| {
            figures.iter().enumerate().map(move |(place, figure)| (figure.id.clone(), (company, place)))
        });
        let (hill, muster) = (Hill::find(&self.hill, ground)?, muster.collect());
        let positions = self.positions.iter().map(|id| ground.place(id.as_str()).cloned()).collect::<Option<_>>()?;
        Some(Setup { params: Params::STANDARD, hill, positions, muster, companies: self.companies })
    }

    pub(crate) fn check(self, ground: &Ground, mistakes: &mut Mistakes) {
        check_companies(&self.companies, ground, mistakes);
        mistakes.within("/map/width", "the `width` of this game's table", ground.map().width, TABLE_SIDES);
        mistakes.within("/map/height", "the `height` of this game's table", ground.map().height, TABLE_SIDES);
        check_positions(&self.positions, ground, mistakes);
        let need = match Hill::find(&self.hill, ground) {
            Some(hill) if hill.outline.len() <= MAX_HILL_POINTS + 1 && hill.covers(ground, hill.centre) => return,
            Some(_) => format!("the hill must have at most {MAX_HILL_POINTS} points, and enclose their middle"),
            None => {
                format!("the hill {} must be the id of a terrain feature with no width", quoted(self.hill.as_str()))
            }
        };
        mistakes.add("/setup/hill", need);
    }
}

fn check_positions(ids: &[PlaceId], ground: &Ground, mistakes: &mut Mistakes) {
    if ids.len() != POSITIONS.count() {
        let need = format!("`positions` lists {} places; it needs 11, one for each total from 2 to 12", ids.len());
        mistakes.add("/setup/positions", need);
    }
    for (index, id) in ids.iter().enumerate().take(POSITIONS.count()) {
        let fix = match ground.place(id.as_str()) {
            Some(place) if ground.edges_at(place.point()).next().is_some() => continue,
            Some(place) => format!("it is at {}, so move it or name another", written(place.point())),
            None => "add it to the map's `places`".into(),
        };
        let need = format!("the position {} must be a place on the table's edge; {fix}", quoted(id.as_str()));
        mistakes.add(format!("/setup/positions/{index}"), need);
    }
}

fn check_companies(companies: &[Company], ground: &Ground, mistakes: &mut Mistakes) {
    const COMPANIES: &str = "/setup/companies";
    let figures: usize = companies.iter().map(|company| company.figures.len()).sum();
    let has_few_companies = mistakes.within(COMPANIES, "the number of companies", companies.len(), 1..=MAX_COMPANIES);
    if !mistakes.within(COMPANIES, "the number of figures", figures, 0..=MAX_FIGURES) || !has_few_companies {
        return;
    }
    let (mut given, mut starters) = (Vec::new(), Vec::new());
    for (index, company) in companies.iter().enumerate() {
        let path = format!("{COMPANIES}/{index}");
        if company.figures.is_empty() {
            let need = format!("the company {} needs at least one figure", quoted(company.id.as_str()));
            mistakes.add(format!("{path}/figures"), need);
        }
        given.push((path.clone(), company.id.as_str()));
        for (index, figure) in company.figures.iter().enumerate() {
            let (id, base) = (figure.id.as_str(), figure_base(figure.at, company.facing));
            given.push((format!("{path}/figures/{index}"), id));
            starters.push(Starter { path: format!("{path}/figures/{index}/at"), id, base });
        }
    }
    for (entry, id) in given.iter().filter(|(_, id)| is_reserved(id)) {
        let need = format!("the id {} is kept by the rules for a piece of theirs; choose another", quoted(id));
        mistakes.add(format!("{entry}/id"), need);
    }
    check_ids(given, ground, mistakes);
    ground.check_starts(&starters, |_, _| None, mistakes);
}
