//! The track, as a set of lines that all start at one buffer and part at junctions.

use sandtable_api::{Feature, Length, PlaceId, Point, Terrain};

use super::unit::TRAIN_LENGTH;
use sandtable_rules::engine::Mistakes;
use sandtable_rules::engine::written;
use sandtable_rules::ground::{Base, Edge, Geometry, Ground, Polyline};
use sandtable_rules::prose::quoted;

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
const MAX_TRACKS: usize = 20;
const MAX_TRACK_POINTS: usize = 200;

impl Railway {
    /// The map's first track is the main line. Each later one starts on an earlier one, heading the same way.
    /// Only `sidings` may end anywhere but on an edge by which cargo leaves.
    pub(super) fn new(ground: &Ground, sidings: &[PlaceId], mistakes: &mut Mistakes) -> Option<Self> {
        let tracks: Vec<(usize, &Feature)> = ground.features(Terrain::Track).collect();
        let points = tracks.iter().map(|(_, track)| track.points.len()).sum::<usize>();
        if tracks.len() > MAX_TRACKS || points > MAX_TRACK_POINTS {
            let limit =
                format!("a map has at most {MAX_TRACKS} tracks, with {MAX_TRACK_POINTS} points in all; remove some");
            mistakes.add("/map/terrain", limit);
            return None;
        }
        let (mut railway, earlier) = (Self { lines: Vec::new() }, mistakes.count());
        for (index, track) in &tracks {
            let line = railway.line(track, &format!("/map/terrain/{index}"), sidings, ground, mistakes);
            railway.lines.extend(line);
        }
        if mistakes.count() == earlier && !railway.lines.iter().any(|line| line.leads_off) {
            mistakes.add("/map/terrain", "the map needs a track that ends on the east or south edge");
        }
        for (index, id) in sidings.iter().enumerate() {
            if tracks.iter().all(|(_, track)| track.id.as_ref() != Some(id)) {
                let stranger = format!("no track has the id {}; name one, or remove this", quoted(id.as_str()));
                mistakes.add(format!("/setup/sidings/{index}"), stranger);
            }
        }
        (!railway.lines.is_empty()).then_some(railway)
    }

    /// The line that a further track makes, unless no train could stand on it.
    fn line(
        &self,
        track: &Feature,
        path: &str,
        sidings: &[PlaceId],
        ground: &Ground,
        mistakes: &mut Mistakes,
    ) -> Option<Line> {
        if track.id.is_none() || track.width.is_none() {
            mistakes.add(path, "a track needs an `id` for orders to name, and a `width`, such as 1");
        }
        let id = track.id.clone().unwrap_or_default();
        let called = track.id.as_ref().map_or("this track".into(), |id| format!("the track {}", quoted(id.as_str())));
        if track.id.is_some() && self.find(&id).is_some() {
            mistakes.add(format!("{path}/id"), format!("{called} needs an id of its own"));
        }
        let (last, start) = (track.points.len() - 1, track.points[0]);
        let end = track.points[last];
        let leads_off = ground.edges_at(end).any(|edge| matches!(edge, Edge::East | Edge::South));
        if !leads_off && !sidings.contains(&id) {
            let [east, south] = [Edge::East, Edge::South].map(|edge| written(ground.on_edge(edge, end)));
            let fix = format!("end it on the east or south edge, as at {east} or {south}, or list it in `sidings`");
            mistakes.add(format!("{path}/points/{last}"), format!("{called} goes nowhere; {fix}"));
        }
        let junction = (0..self.lines.len()).find_map(|line| Some((line, self.along(line, start)?)));
        if junction.is_none() && !self.lines.is_empty() {
            let (line, along) = self.nearest(start);
            let fix = format!("the nearest point on one is {}", written(self.path(line).point_at(along)));
            mistakes.add(format!("{path}/points/0"), format!("{called} must start on an earlier track; {fix}"));
        }
        let points = match junction {
            Some((line, along)) => [self.path(line).section(Length::ZERO, along), track.points[1..].to_vec()].concat(),
            None => track.points.clone(),
        };
        if Polyline(&points).length() < TRAIN_LENGTH {
            mistakes
                .add(format!("{path}/points"), format!("{called} needs room for a {TRAIN_LENGTH} train; lengthen it"));
            return None;
        }
        let name = track.name.clone().unwrap_or_else(|| id.to_string());
        Some(Line { id, name, points, width: track.width.unwrap_or_default(), leads_off, junction })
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
