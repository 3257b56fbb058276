//! Where the sides may start (`sanjuan.setup`), and the coming of the Gatling guns (`sanjuan.gatlings`).

use sandtable_api::{Area, Length, Point, Terrain};

use super::blockhouse::Blockhouse;
use super::event::Event;
use super::field::Figure;
use super::forces::{Army, FigureNo};
use super::state::{Post, State};
use super::{Board, Context};
use sandtable_rules::engine::Side;
use sandtable_rules::ground::formation::keep_shape;
use sandtable_rules::ground::placement::nearest_fit;
use sandtable_rules::ground::{Base, Geometry, Ground, Polyline};

pub(super) const GATLING_TURN: u32 = 4;
/// From centre to centre along a trench.
const TRENCH_INTERVAL: Length = Length::hundredths(150);

/// The trenches and blockhouse for the Spanish, and a strip along the east edge for the Americans.
pub(super) struct StartingGround {
    trench_spots: Vec<Point>,
    blockhouse: Blockhouse,
    /// The western limit of the Americans' strip.
    start_line: Length,
}

impl StartingGround {
    pub(super) fn new(ground: &Ground, depth: Length, blockhouse: Blockhouse) -> Self {
        let spots = ground.features(Terrain::Trench).flat_map(|(_, trench)| {
            let line = Polyline(&trench.points);
            let intervals = line.length().as_hundredths() / TRENCH_INTERVAL.as_hundredths();
            (0..=intervals).map(move |count| line.point_at(TRENCH_INTERVAL * count))
        });
        Self { trench_spots: spots.collect(), blockhouse, start_line: ground.map().width - depth }
    }

    pub(super) fn american_strip(&self, ground: &Ground) -> Area {
        let (west, east, south) = (self.start_line, ground.map().width, ground.map().height);
        let outline = [(west, Length::ZERO), (east, Length::ZERO), (east, south), (west, south)];
        let at = Point { x: west, y: south / 2 };
        Area { text: "Start line".into(), at, outline: outline.map(|(x, y)| Point { x, y }).into() }
    }

    /// The free spot nearest to `wanted` at which a figure of `side` may start.
    pub(super) fn spot(&self, ground: &Ground, side: Army, wanted: Base, taken: &[Base]) -> Option<Base> {
        let is_free = |base: &Base| {
            ground.holds(base) && !base.overlaps(&self.blockhouse.base) && !taken.iter().any(|each| each.overlaps(base))
        };
        match side {
            Army::American => {
                let foremost = self.start_line + wanted.depth / 2;
                let fits = |base: &Base| base.centre.x >= foremost && is_free(base);
                let behind_line = wanted.at(Point { x: wanted.centre.x.max(foremost), ..wanted.centre });
                Some(nearest_fit(ground.keep_on(behind_line), fits)).filter(fits)
            }
            Army::Spanish => {
                let inside = self.blockhouse.contains(wanted.centre);
                let berth = self.blockhouse.free_berth(wanted.centre, taken).filter(|_| inside);
                let in_trench = || {
                    let free = self.trench_spots.iter().map(|spot| wanted.at(*spot)).filter(is_free);
                    free.min_by_key(|base| base.centre.distance_to(wanted.centre))
                };
                berth.map(|berth| wanted.at(berth)).or_else(in_trench)
            }
        }
    }
}

/// Figures of one unit, and the point about which they are to start.
#[derive(Clone)]
pub(super) struct Deployment {
    pub(super) figures: Vec<FigureNo>,
    pub(super) to: Point,
}

/// Gives each figure's new spot. A side so crowded that someone is left over keeps its default deployment.
pub(super) fn arrange(board: &Board, state: &State, deployments: &[Deployment]) -> Vec<(FigureNo, Point)> {
    let mut in_order = deployments.to_vec();
    in_order.sort_by_key(|deployment| deployment.figures.first().copied());
    Army::ALL.iter().filter_map(|side| arrange_side(board, state, *side, &in_order)).flatten().collect()
}

/// Everyone is lifted before anyone is set down, so that units can change places. Guns need most room, and go first.
fn arrange_side(
    board: &Board,
    state: &State,
    side: Army,
    deployments: &[Deployment],
) -> Option<Vec<(FigureNo, Point)>> {
    let field = state.on(board);
    let mut lifted: Vec<(Figure, Base)> = Vec::new();
    for Deployment { figures, to } in deployments {
        let figures: Vec<Figure> =
            figures.iter().filter_map(|no| field.figure(*no)).filter(|figure| figure.side == side).collect();
        if figures.is_empty() {
            continue;
        }
        let bases: Vec<Base> = figures.iter().map(|figure| figure.base).collect();
        for (figure, in_shape) in figures.into_iter().zip(keep_shape(&bases, *to, None)) {
            lifted.push((figure, if side == Army::American { in_shape } else { figure.base.at(*to) }));
        }
    }
    lifted.sort_by_key(|(figure, _)| !figure.kind.is_gun());
    let stays = |figure: &Figure| lifted.iter().all(|(each, _)| each.no != figure.no);
    let mut taken: Vec<Base> = field.figures().filter(stays).map(|figure| figure.base).collect();
    let mut spots = Vec::new();
    for (figure, wanted) in lifted {
        let spot = board.setup.starting_ground.spot(&board.ground, side, wanted, &taken)?;
        taken.push(spot);
        spots.push((figure.no, spot.centre));
    }
    Some(spots)
}

pub(super) fn deploy(board: &Board, state: &mut State, deployments: &[Deployment], cx: &mut Context) {
    let spots = arrange(board, state, deployments);
    for &(figure, spot) in &spots {
        state[figure].post = Post::At(spot);
    }
    let forces = &board.setup.forces;
    for unit in forces.units_of(Army::Spanish).chain(forces.units_of(Army::American)) {
        let own: Vec<Point> = spots.iter().filter(|(no, _)| forces[*no].unit == unit).map(|(_, spot)| *spot).collect();
        if !own.is_empty() {
            cx.tell(Event::Deployed { unit, spots: own });
        }
    }
}

/// Coming on counts as moving.
pub(super) fn bring_on_gatlings(board: &Board, state: &mut State, cx: &mut Context) {
    if state.turn != GATLING_TURN {
        return;
    }
    let mut guns = Vec::new();
    for (gun, profile) in board.setup.forces.numbered() {
        if state[gun].post == Post::Waiting {
            let field = state.on(board);
            let taken: Vec<Base> = field.figures().map(|each| each.base).chain([board.setup.blockhouse.base]).collect();
            let fits = |base: &Base| board.ground.holds(base) && !taken.iter().any(|each| each.overlaps(base));
            state[gun].post = Post::At(nearest_fit(profile.start, fits).centre);
            state[gun].moved = true;
            guns.push(gun);
        }
    }
    if let Some(&first) = guns.first() {
        cx.tell(Event::GatlingsArrive { unit: board.setup.forces[first].unit, count: guns.len() });
    }
}
