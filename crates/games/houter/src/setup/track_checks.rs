//! What can be wrong with a scenario's tracks.

use sandtable_api::Feature;
use sandtable_rules::engine::written;

use crate::railway::Line;
use crate::*;

const MAX_TRACKS: usize = 20;
const MAX_TRACK_POINTS: usize = 200;

/// Gives the lines on which a train could stand, if there are any.
pub(super) fn check(ground: &Ground, sidings: &[PlaceId], mistakes: &mut Mistakes) -> Option<Railway> {
    let tracks: Vec<(usize, &Feature)> = ground.features(Terrain::Track).collect();
    let points = tracks.iter().map(|(_, track)| track.points.len()).sum::<usize>();
    if tracks.len() > MAX_TRACKS || points > MAX_TRACK_POINTS {
        let limit =
            format!("a map has at most {MAX_TRACKS} tracks, with {MAX_TRACK_POINTS} points in all; remove some");
        mistakes.add("/map/terrain", limit);
        return None;
    }
    let (mut railway, earlier) = (Railway::default(), mistakes.count());
    for (index, track) in &tracks {
        let line = railway.line_of(track, ground);
        for (key, fault) in faults(&railway, track, &line, sidings, ground) {
            mistakes.add(format!("/map/terrain/{index}{key}"), fault);
        }
        railway.lines.extend(Some(line).filter(Line::has_room_for_a_train));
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

/// Each fault of a further track, with its path in the track's entry.
fn faults(
    railway: &Railway,
    track: &Feature,
    line: &Line,
    sidings: &[PlaceId],
    ground: &Ground,
) -> Vec<(String, String)> {
    let mut faults = Vec::new();
    let mut add = |key: &str, fault: String| faults.push((key.into(), fault));
    if track.id.is_none() || track.width.is_none() {
        add("", "a track needs an `id` for orders to name, and a `width`, such as 1".into());
    }
    let name = track.id.as_ref().map_or("this track".into(), |id| format!("the track {}", quoted(id.as_str())));
    if track.id.is_some() && railway.lines.iter().any(|earlier| earlier.id == line.id) {
        add("/id", format!("{name} needs an id of its own"));
    }
    if !line.leads_off && !sidings.contains(&line.id) {
        let last = track.points.len() - 1;
        let [east, south] = [Edge::East, Edge::South].map(|edge| written(ground.on_edge(edge, track.points[last])));
        let fix = format!("end it on the east or south edge, as at {east} or {south}, or list it in `sidings`");
        add(&format!("/points/{last}"), format!("{name} goes nowhere; {fix}"));
    }
    if line.junction.is_none() && !railway.lines.is_empty() {
        let nearest = written(railway.nearest_point(track.points[0]));
        add("/points/0", format!("{name} must start on an earlier track; the nearest point on one is {nearest}"));
    }
    if !line.has_room_for_a_train() {
        add("/points", format!("{name} needs room for a {TRAIN_LENGTH} train; lengthen it"));
    }
    faults
}
