//! The track, as a set of lines that all start at one buffer and part at junctions.

use sandtable_api::{Length, PlaceId, Point, Terrain};

use super::unit::TRAIN_LENGTH;
use crate::ground::{Base, Edge, Geometry, Ground, Polyline};

pub struct Railway {
    pub lines: Vec<Line>,
}

/// One whole way along the track, from the buffer to an end.
pub struct Line {
    pub id: PlaceId,
    pub(super) name: String,
    pub points: Vec<Point>,
    width: Length,
    /// It ends on an edge by which cargo may leave.
    pub leads_off: bool,
    /// The earlier line from which it branches, and how far along.
    junction: Option<(usize, Length)>,
}

/// A point this near a line's centre is on it.
const ON_LINE: Length = Length::hundredths(25);

impl Railway {
    /// The map's first track is the main line. Each later one starts on an earlier one, heading the same way.
    pub(super) fn new(ground: &Ground) -> Result<Self, String> {
        let mut railway = Self { lines: Vec::new() };
        for (_, track) in ground.features(Terrain::Track) {
            let (Some(id), Some(width)) = (track.id.clone(), track.width) else {
                return Err("each track needs an `id` for orders to name, and a `width`".into());
            };
            let junction =
                (0..railway.lines.len()).find_map(|line| Some((line, railway.along(line, track.points[0])?)));
            let points = match junction {
                Some((line, along)) => {
                    [railway.path(line).section(Length::ZERO, along), track.points[1..].to_vec()].concat()
                }
                None if railway.lines.is_empty() => track.points.clone(),
                None => return Err(format!("the track {id} must start on an earlier track")),
            };
            if Polyline(&points).length() < TRAIN_LENGTH || railway.find(&id).is_some() {
                return Err(format!("the track {id} needs an id of its own, and room for a {TRAIN_LENGTH} train"));
            }
            let leads_off =
                ground.edges_at(points[points.len() - 1]).any(|edge| matches!(edge, Edge::East | Edge::South));
            let name = track.name.clone().unwrap_or_else(|| id.to_string());
            railway.lines.push(Line { id, name, points, width, leads_off, junction });
        }
        if railway.lines.iter().any(|line| line.leads_off) {
            Ok(railway)
        } else {
            Err("the map needs a track that ends on the east or south edge".into())
        }
    }

    pub fn path(&self, line: usize) -> Polyline<'_> {
        Polyline(&self.lines[line].points)
    }

    pub(super) fn find(&self, id: &PlaceId) -> Option<usize> {
        self.lines.iter().position(|line| line.id == *id)
    }

    /// How far along a line a point is, if it is on it.
    pub fn along(&self, line: usize, point: Point) -> Option<Length> {
        let (nearest, along) = self.path(line).nearest_to(point);
        (nearest.distance_to(point) <= ON_LINE).then_some(along)
    }

    /// Whether two lines are still one track where a train centred at `along` stands.
    pub fn are_joined(&self, first: usize, second: usize, along: Length) -> bool {
        let (earlier, later) = (first.min(second), first.max(second));
        let before_junction =
            |(parent, junction)| along + TRAIN_LENGTH / 2 <= junction && self.are_joined(earlier, parent, along);
        first == second || self.lines[later].junction.is_some_and(before_junction)
    }

    /// The nearest point of any track: its line, and how far along that it is.
    pub fn nearest(&self, point: Point) -> (usize, Length) {
        let nearest = (0..self.lines.len()).map(|line| (line, self.path(line).nearest_to(point)));
        let best = nearest.min_by_key(|(_, (on_track, _))| on_track.distance_to(point));
        best.map(|(line, (_, along))| (line, along)).unwrap_or_default()
    }

    /// The middle of the rails where a base touches them, if it does.
    pub fn touched_by(&self, base: &Base) -> Option<Point> {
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
    pub(super) fn within_ends(&self, line: usize, along: Length) -> Length {
        along.clamp(TRAIN_LENGTH / 2, self.path(line).length() - TRAIN_LENGTH / 2)
    }

    /// The train's base. It faces away from the buffer whichever way it runs.
    pub(super) fn train_base(&self, line: usize, along: Length) -> Base {
        let [tail, head] =
            [along - TRAIN_LENGTH / 2, along + TRAIN_LENGTH / 2].map(|end| self.path(line).point_at(end));
        Base {
            centre: tail.part_way_to(head, 0.5),
            facing: tail.bearing_to(head),
            width: Length::inches(1),
            depth: TRAIN_LENGTH,
        }
    }
}
