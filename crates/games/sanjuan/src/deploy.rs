//! Where the sides may start (`sanjuan.setup`), and the coming of the Gatling guns (`sanjuan.gatlings`).

use sandtable_rules::ground::formation::keep_shape;
use sandtable_rules::ground::placement::nearest_fit;

use crate::*;

/// From centre to centre along a trench.
const TRENCH_INTERVAL: Length = Length::hundredths(150);

/// The trenches and blockhouse for the Spanish, and a strip along the east edge for the Americans.
pub(crate) struct StartingGround<'a> {
    ground: &'a Ground,
    params: &'a Params,
    trench_spots: Vec<Point>,
    taken: Vec<Base>,
}

impl<'a> StartingGround<'a> {
    pub(crate) fn new(ground: &'a Ground, params: &'a Params, taken: Vec<Base>) -> Self {
        let spots = ground.features(Terrain::Trench).flat_map(|(_, trench)| {
            let line = Polyline(&trench.points);
            let intervals = line.length().as_hundredths() / TRENCH_INTERVAL.as_hundredths();
            (0..=intervals).map(move |count| line.point_at(TRENCH_INTERVAL * count))
        });
        Self { ground, params, trench_spots: spots.collect(), taken }
    }

    /// Takes the free spot nearest to `wanted` at which a figure of `side` may start.
    pub(crate) fn take(&mut self, side: Army, wanted: Base) -> Option<Base> {
        let spot = if side == Army::American { self.behind_the_line(wanted) } else { self.under_cover(wanted) };
        self.taken.extend(spot);
        spot
    }

    fn behind_the_line(&self, wanted: Base) -> Option<Base> {
        let foremost = self.params.start_line + wanted.depth / 2;
        let fits = |base: &Base| base.centre.x >= foremost && self.is_free(base);
        let behind_line = wanted.at(Point { x: wanted.centre.x.max(foremost), ..wanted.centre });
        Some(nearest_fit(self.ground.keep_on(behind_line), fits)).filter(fits)
    }

    fn under_cover(&self, wanted: Base) -> Option<Base> {
        let blockhouse = &self.params.blockhouse;
        let berth = blockhouse.free_berth(wanted.centre, &self.taken).filter(|_| blockhouse.contains(wanted.centre));
        let in_trench = || {
            let free = self.trench_spots.iter().map(|spot| wanted.at(*spot)).filter(|base| self.is_free(base));
            free.min_by_key(|base| base.centre.distance_to(wanted.centre))
        };
        berth.map(|berth| wanted.at(berth)).or_else(in_trench)
    }

    fn is_free(&self, base: &Base) -> bool {
        let mut solids = [&self.params.blockhouse.base].into_iter().chain(&self.taken);
        self.ground.holds(base) && !solids.any(|solid| solid.overlaps(base))
    }
}

pub(crate) fn american_strip(field: Field) -> api::Area {
    let (west, east, south) = (field.params.start_line, field.ground.map().width, field.ground.map().height);
    let outline = [(west, Length::ZERO), (east, Length::ZERO), (east, south), (west, south)];
    let at = Point { x: west, y: south / 2 };
    api::Area { text: "Start line".into(), at, outline: outline.map(|(x, y)| Point { x, y }).into() }
}

/// Figures of one unit, and the point about which they are to start.
#[derive(Clone)]
pub(crate) struct Deployment {
    pub(crate) figures: Vec<PieceNo>,
    pub(crate) to: Point,
}

/// Gives each figure's new spot. A side so crowded that someone is left over keeps its default deployment.
pub(crate) fn arrange(field: Field, deployments: &[Deployment]) -> Vec<(PieceNo, Point)> {
    let mut in_order = deployments.to_vec();
    in_order.sort_by_key(|deployment| deployment.figures.first().copied());
    Army::ALL.iter().filter_map(|side| arrange_side(field, *side, &in_order)).flatten().collect()
}

/// Everyone is lifted before anyone is set down, so that units can change places. Guns need most room, and go first.
fn arrange_side(field: Field, side: Army, deployments: &[Deployment]) -> Option<Vec<(PieceNo, Point)>> {
    let mut lifted: Vec<(Piece, Base)> = Vec::new();
    for Deployment { figures, to } in deployments {
        let figures: Vec<Piece> = figures.iter().filter_map(|no| field.figure(*no)).collect();
        if figures.first().is_none_or(|first| first.side != side) {
            continue;
        }
        let bases: Vec<Base> = figures.iter().map(|figure| figure.base).collect();
        for (figure, in_shape) in figures.into_iter().zip(keep_shape(&bases, *to, None)) {
            lifted.push((figure, if side == Army::American { in_shape } else { figure.base.at(*to) }));
        }
    }
    lifted.sort_by_key(|(figure, _)| !figure.is_gun());
    let staying = field.pieces().filter(|figure| lifted.iter().all(|(each, _)| each.no != figure.no));
    let mut room = StartingGround::new(field.ground, field.params, staying.map(|figure| figure.base).collect());
    lifted.into_iter().map(|(figure, wanted)| Some((figure.no, room.take(side, wanted)?.centre))).collect()
}

pub(crate) fn deploy(board: &Board, battle: &mut Battle, deployments: &[Deployment], cx: &mut Context) {
    let field = battle.on(board);
    let spots = arrange(field, deployments);
    for unit in field.unit_numbers(Army::Spanish).chain(field.unit_numbers(Army::American)) {
        let own = || spots.iter().filter(|(no, _)| field.forces[*no].traits.unit == unit).map(|(_, spot)| *spot);
        if let count @ 1.. = own().count() as u32 {
            let at = mean(own());
            let deed = format!("post {} {}.", counted(count, "figure"), field.ground.whereabouts(at));
            cx.tell(field.unit_does(unit, "deployed", rule::SETUP, deed).point(at).count(count));
        }
    }
    spots.into_iter().for_each(|(figure, spot)| battle.pieces[figure].base.centre = spot);
}

/// Coming on counts as moving.
pub(crate) fn bring_on_gatlings(board: &Board, battle: &mut Battle, cx: &mut Context) {
    let field = battle.on(board);
    let guns: Vec<PieceNo> =
        field.roll_call().filter(|gun| gun.fate == Some(Fate::Waiting)).map(|gun| gun.no).collect();
    let Some(&first) = guns.first() else { return };
    let deed = format!("come up at the American edge, {} guns strong. They can fire next turn.", guns.len());
    cx.tell(field.unit_does(field.forces[first].traits.unit, "arrived", rule::GATLINGS, deed).count(guns.len() as u32));

    let mut room = StartingGround::new(&board.ground, &board.setup.params, field.pieces().map(|it| it.base).collect());
    for gun in guns {
        let gun = &mut battle.pieces[gun];
        (gun.base, gun.fate, gun.condition.moved) = (nearest_fit(gun.base, |base| room.is_free(base)), None, true);
        room.taken.push(gun.base);
    }
}
