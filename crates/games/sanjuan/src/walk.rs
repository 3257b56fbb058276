//! One figure's move: how far it gets along its way, and where there is room for it to stand (`sanjuan.move`).

use sandtable_rules::ground::placement::{last_fit, last_moment, nearest_fit};

use crate::wire::Gap;
use crate::*;

pub(crate) struct Walk {
    /// From where the figure stood to where it stops.
    pub(crate) path: Vec<Point>,
    /// The gaps that it opens, each with the distance along the path at which it meets the wire.
    pub(crate) cuts: Vec<(Length, Gap)>,
    pub(crate) stopped_by_wire: bool,
}

impl Walk {
    pub(crate) fn end(&self) -> Point {
        self.path.last().copied().unwrap_or_default()
    }

    pub(crate) fn length(&self) -> Length {
        Polyline(&self.path).length()
    }
}

/// Goes to `to`, which may be a free berth in the blockhouse. With no `via` it may turn aside for a gap in the wire.
/// With one it goes in straight lines all the way, and makes no search for a gap.
pub(crate) fn walk(field: Field, figure: Piece, via: &[Point], to: Point, entering: bool) -> Walk {
    let (pace, others) = (figure.stance().pace, field.pieces().filter(|other| other.no != figure.no));
    let reach = pace + field.params.sidestep;
    let near: Vec<Piece> = others.filter(|other| is_near(&other.base, figure.base.centre, reach)).collect();
    let enemies = near.iter().filter(|other| other.side != figure.side).map(|enemy| enemy.base);
    let walls = (!entering && !field.is_indoors(figure)).then_some(field.params.blockhouse.base);
    let (obstacles, taken) = (enemies.chain(walls).collect(), near.iter().map(|other| other.base).collect());
    let walker = Walker { field, figure, pace, to, entering, obstacles, taken };
    walker.make_room(if via.is_empty() { walker.choose_way() } else { walker.follow(via) })
}

/// A rough test that saves measuring. It allows for the size of any base.
fn is_near(base: &Base, point: Point, distance: Length) -> bool {
    base.centre.may_be_within(distance + base.width * 2, point, point)
}

struct Walker<'a> {
    field: Field<'a>,
    figure: Piece<'a>,
    pace: Length,
    to: Point,
    entering: bool,
    /// What it cannot pass through. Friends let it by.
    obstacles: Vec<Base>,
    /// What it cannot stop on.
    taken: Vec<Base>,
}

impl Walker<'_> {
    /// A soldier turns aside for a gap if that leaves him nearer to his goal. A gun has no other way through.
    fn choose_way(&self) -> Walk {
        let (&Self { field, figure, to, .. }, straight) = (self, self.follow(&[]));
        if !straight.stopped_by_wire && !figure.is_gun() {
            return straight;
        }
        let crossings = wire::crossings(field, figure, &field.battle.gaps, figure.base.centre, to);
        let barrier = crossings.iter().find(|crossing| !crossing.can_be_cut_by(field.ground, figure));
        let by_gap = barrier.and_then(|barrier| barrier.best_gap(field, figure, to)).map(|gap| self.follow(&gap));
        let is_better = |walk: &Walk| figure.is_gun() || walk.end().distance_to(to) < straight.end().distance_to(to);
        by_gap.filter(is_better).unwrap_or(straight)
    }

    /// Goes until the move is spent, or it meets wire, an enemy or the blockhouse.
    fn follow(&self, via: &[Point]) -> Walk {
        let Self { field, figure, to, .. } = *self;
        let start = figure.base.centre;
        let corners = field.params.blockhouse.way_round(via.last().copied().unwrap_or(start), to, figure.base.width);
        let way = Polyline(&[&[start], via, &corners, &[to]].concat()).section(Length::ZERO, self.pace);

        let mut walk = Walk { path: vec![start], cuts: Vec::new(), stopped_by_wire: false };
        for (from, corner) in Polyline(&way).segments() {
            let contact = self.first_contact(from, corner);
            let mut end = contact.unwrap_or(corner);
            for crossing in wire::crossings(field, figure, &self.gaps(&walk), from, end) {
                let distance = from.distance_to(crossing.enters);
                if !crossing.can_be_cut_by(field.ground, figure) {
                    end = from.toward(end, (distance - figure.base.depth / 2).max(Length::ZERO));
                    walk.stopped_by_wire = true;
                    break;
                }
                walk.cuts.push((walk.length() + distance, crossing.gap));
            }
            walk.path.push(end);
            if walk.stopped_by_wire || contact.is_some() {
                break;
            }
        }
        walk.path.dedup();
        walk
    }

    /// Where it comes up against the first obstacle that lies across a straight line.
    fn first_contact(&self, from: Point, to: Point) -> Option<Point> {
        let at = |moment| from.part_way_to(to, moment);
        let contact = |obstacle: &Base| {
            let centre_arrives = last_moment(0.0, 1.0, |moment| !obstacle.blocks(from, at(moment)));
            at(last_moment(0.0, centre_arrives, |moment| !self.figure.base.at(at(moment)).overlaps(obstacle)))
        };
        let in_the_way = self.obstacles.iter().filter(|obstacle| obstacle.blocks(from, to));
        in_the_way.map(contact).min_by_key(|point| from.distance_to(*point))
    }

    /// If its spot is taken it steps aside with what is left of its move, or else stops short.
    fn make_room(&self, mut walk: Walk) -> Walk {
        let (end, spare) = (walk.end(), (self.pace - walk.length()).min(self.field.params.sidestep));
        let base = self.figure.base.at(end);
        if self.has_room(&base) {
            return walk;
        }
        let gaps = self.gaps(&walk);
        let can_step_to = |spot: &Base| {
            is_near(spot, end, spare)
                && end.distance_to(spot.centre) <= spare
                && self.has_room(spot)
                && self.first_contact(end, spot.centre).is_none()
                && wire::crossings(self.field, self.figure, &gaps, end, spot.centre).is_empty()
        };
        let aside = (spare >= base.width).then(|| nearest_fit(base, can_step_to)).filter(can_step_to);
        if let Some(spot) = aside {
            walk.path.push(spot.centre);
            return walk;
        }
        let spot = last_fit(base, &walk.path, self.pace, |spot| self.has_room(spot)).unwrap_or(self.figure.base).centre;
        let (_, length) = Polyline(&walk.path).nearest_to(spot);
        walk.path = Polyline(&walk.path).section(Length::ZERO, length);
        walk.path.pop();
        walk.path.push(spot);
        walk.path.dedup();
        walk.cuts.retain(|(distance, _)| *distance < length);
        walk
    }

    fn has_room(&self, base: &Base) -> bool {
        let is_berth = self.entering && base.centre == self.to || *base == self.figure.base;
        !self.taken.iter().any(|other| other.overlaps(base))
            && self.field.ground.holds(base)
            && (is_berth || !base.overlaps(&self.field.params.blockhouse.base))
    }

    /// A gap is usable from the moment that it is made.
    fn gaps(&self, walk: &Walk) -> Vec<Gap> {
        self.field.battle.gaps.iter().copied().chain(walk.cuts.iter().map(|(_, gap)| *gap)).collect()
    }
}
