//! The track, as a set of lines that all start at one buffer and part at junctions.

use sandtable_api::Feature;

use crate::*;

#[derive(Default)]
pub(crate) struct Railway {
    pub(crate) lines: Vec<Line>,
}

/// One whole way along the track, from the buffer to an end.
pub(crate) struct Line {
    pub(crate) id: PlaceId,
    pub(crate) name: String,
    pub(crate) points: Vec<Point>,
    width: Length,
    /// It ends on an edge by which cargo may leave.
    pub(crate) leads_off: bool,
    /// The earlier line from which it branches, and how far along.
    pub(crate) junction: Option<(usize, Length)>,
}

/// A point this near a line's centre is on it.
const ON_LINE: Length = Length::hundredths(25);

impl Line {
    pub(crate) fn has_room_for_a_train(&self) -> bool {
        Polyline(&self.points).length() >= TRAIN_LENGTH
    }
}

impl Railway {
    /// The map's first track is the main line. Each later one starts on an earlier one, heading the same way.
    pub(crate) fn new(ground: &Ground) -> Self {
        let mut railway = Self::default();
        for (_, track) in ground.features(Terrain::Track) {
            railway.lines.extend(Some(railway.line_of(track, ground)).filter(Line::has_room_for_a_train));
        }
        railway
    }

    /// The line that a further track makes.
    pub(crate) fn line_of(&self, track: &Feature, ground: &Ground) -> Line {
        let (start, end) = (track.points[0], track.points[track.points.len() - 1]);
        let junction = (0..self.lines.len()).find_map(|line| Some((line, self.along(line, start)?)));
        let points = match junction {
            Some((line, along)) => [self.path(line).section(Length::ZERO, along), track.points[1..].to_vec()].concat(),
            None => track.points.clone(),
        };
        let id = track.id.clone().unwrap_or_default();
        let name = track.name.clone().unwrap_or_else(|| id.to_string());
        let leads_off = ground.edges_at(end).any(|edge| matches!(edge, Edge::East | Edge::South));
        Line { id, name, points, width: track.width.unwrap_or_default(), leads_off, junction }
    }

    pub(crate) fn path(&self, line: usize) -> Polyline<'_> {
        Polyline(&self.lines[line].points)
    }

    /// How far along a line a point is, if it is on it.
    pub(crate) fn along(&self, line: usize, point: Point) -> Option<Length> {
        let (nearest, along) = self.path(line).nearest_to(point);
        (nearest.distance_to(point) <= ON_LINE).then_some(along)
    }

    /// Whether two lines are still one track where a train centred at `along` stands.
    pub(crate) fn are_joined(&self, first: usize, second: usize, along: Length) -> bool {
        let (earlier, later) = (first.min(second), first.max(second));
        let before_junction =
            |(parent, junction)| along + TRAIN_LENGTH / 2 <= junction && self.are_joined(earlier, parent, along);
        first == second || self.lines[later].junction.is_some_and(before_junction)
    }

    /// The nearest point of any track: its line, and how far along that it is.
    pub(crate) fn nearest(&self, point: Point) -> (usize, Length) {
        let nearest = (0..self.lines.len()).map(|line| (line, self.path(line).nearest_to(point)));
        let best = nearest.min_by_key(|(_, (on_track, _))| on_track.distance_to(point));
        best.map(|(line, (_, along))| (line, along)).unwrap_or_default()
    }

    pub(crate) fn nearest_point(&self, point: Point) -> Point {
        let (line, along) = self.nearest(point);
        self.path(line).point_at(along)
    }

    /// The train's base, if it were put on the track as near as it can be to a point.
    pub(crate) fn train_base_near(&self, point: Point) -> Base {
        let (line, along) = self.nearest(point);
        self.train_base(line, self.within_ends(line, along))
    }

    /// The middle of the rails where a base touches them, if it does.
    pub(crate) fn touched_by(&self, base: &Base) -> Option<Point> {
        let touched = self.lines.iter().flat_map(|line| {
            let segments =
                Polyline(&line.points).segments().filter(|&(from, to)| base.touches_strip(from, to, line.width));
            segments.map(|(from, to)| {
                base.nearest_to(base.centre.nearest_on_segment(from, to)).nearest_on_segment(from, to)
            })
        });
        touched.min_by_key(|point| point.distance_to(base.centre))
    }

    /// The nearest distance along a line at which all of the train is on it.
    pub(crate) fn within_ends(&self, line: usize, along: Length) -> Length {
        along.clamp(TRAIN_LENGTH / 2, self.path(line).length() - TRAIN_LENGTH / 2)
    }

    /// The train's base. It faces away from the buffer whichever way it runs.
    pub(crate) fn train_base(&self, line: usize, along: Length) -> Base {
        let [tail, head] =
            [along - TRAIN_LENGTH / 2, along + TRAIN_LENGTH / 2].map(|end| self.path(line).point_at(end));
        let (centre, facing) = (tail.part_way_to(head, 0.5), tail.bearing_to(head));
        Base { centre, facing, width: Length::inches(1), depth: TRAIN_LENGTH }
    }
}
