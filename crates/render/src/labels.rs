//! Names on the picture, each put where it covers no other name and as few pieces as it can. All in pixels.

use std::collections::BTreeMap;

use geo::{BoundingRect, Coord, Intersects, MultiPoint, Rect};
use sandtable_api::{Formation, Piece, View};
use serde_json::json;

use crate::Painter;
use crate::looks::Looks;
use crate::markup::{coord, escaped};
use crate::projection::Projection;

const TEXT_SIZE: f64 = 15.0;
const HEIGHT: f64 = 21.0;
const PADDING: f64 = 5.0;
/// With more labels than this, pieces go by their ids, which are short.
pub(crate) const MOST_NAMES: usize = 20;
const RINGS: u32 = 6;

/// The names of the places, and of the pieces in `named`, which is `view` or a part of it.
pub(crate) fn write(painter: &Painter, projection: &Projection, view: &View, named: &View) -> String {
    let extent = |piece: &Piece| projection.extent(piece);
    let mut placer = Placer::new(projection.picture(), view.pieces.values().filter_map(extent).collect());
    let mut names = placer.pieces(&of_pieces(&painter.looks, named, &painter.scenario.formations, extent));
    let places = painter.map.places.iter();
    names.extend(places.filter_map(|place| placer.place(&place.name, projection.pixel(coord(place.point())))));
    names
}

struct Label {
    text: String,
    colour: String,
    subject: Rect,
}

/// One for each piece or formation that the looks ask for. `extent` is where a piece is in the picture.
fn of_pieces(
    looks: &Looks,
    view: &View,
    formations: &[Formation],
    extent: impl Fn(&Piece) -> Option<Rect>,
) -> Vec<Label> {
    let mut groups: BTreeMap<&str, Vec<&Piece>> = BTreeMap::new();
    for (id, piece) in
        view.pieces.iter().filter(|(_, piece)| piece.x.is_some() && looks.labels.when.holds(&json!(piece)))
    {
        let formation = piece.formation.as_ref().filter(|_| looks.labels.by_formation);
        groups.entry(formation.map_or(id.as_str(), |formation| formation.as_str())).or_default().push(piece);
    }
    let label = |(id, pieces): (&&str, &Vec<&Piece>)| {
        let first = pieces[0];
        let formation = formations.iter().find(|formation| looks.labels.by_formation && formation.id == *id);
        let name =
            if groups.len() > MOST_NAMES { id } else { formation.map_or(&first.name, |each| &each.name).as_str() };
        let count = looks.labels.count_on(first);
        Some(Label {
            text: count.map_or_else(|| name.into(), |count| format!("{name}: {count}")),
            colour: looks.livery(first).colour.clone(),
            subject: heart_of(pieces.iter().filter_map(|piece| extent(piece)).collect())?,
        })
    };
    groups.iter().filter_map(label).collect()
}

/// The member that is nearest to the middle of a group, which may be scattered.
fn heart_of(members: Vec<Rect>) -> Option<Rect> {
    let middle = MultiPoint::from_iter(members.iter().map(|member| member.center())).bounding_rect()?.center();
    members.into_iter().min_by_key(|member| span(member.center() - middle) as u64)
}

fn span(way: Coord) -> f64 {
    way.x.hypot(way.y)
}

struct Placer {
    picture: Rect,
    pieces: Vec<Rect>,
    written: Vec<Rect>,
}

impl Placer {
    fn new(picture: Rect, pieces: Vec<Rect>) -> Self {
        Self { picture, pieces, written: Vec::new() }
    }

    /// The lines to the pieces go underneath, so that they cross out no name.
    fn pieces(&mut self, labels: &[Label]) -> String {
        let (lines, names): (String, String) = labels.iter().filter_map(|label| self.piece(label)).unzip();
        lines + &names
    }

    fn piece(&mut self, Label { text, colour, subject }: &Label) -> Option<(String, String)> {
        let size = Coord { x: width_of(text) + 2.0 * PADDING, y: HEIGHT };
        let cost = |spot: &Rect| {
            let covered = |others: &[Rect]| others.iter().filter(|other| other.intersects(spot)).count() as f64;
            (1000.0 * covered(&self.written) + 45.0 * covered(&self.pieces) + span(spot.center() - subject.center()))
                as u64
        };
        let spot = spots_round(*subject, size).map(|spot| self.kept_inside(spot)).min_by_key(cost)?;
        self.written.push(spot);
        let (Coord { x, y }, corner, to) = (spot.center(), spot.min(), subject.center());
        let from = Coord { x: to.x.clamp(corner.x, spot.max().x), y: to.y.clamp(corner.y, spot.max().y) };
        let end = Coord {
            x: from.x.clamp(subject.min().x, subject.max().x),
            y: from.y.clamp(subject.min().y, subject.max().y),
        };
        let line = format!(
            r#"<path d="M{:.0} {:.0} {:.0} {:.0}" stroke="{colour}" stroke-width="2"/>"#,
            from.x, from.y, end.x, end.y
        );
        let name = format!(
            r##"<rect x="{:.0}" y="{:.0}" width="{:.0}" height="{HEIGHT}" rx="4" fill="{colour}" stroke="#f6efdf"/><text x="{x:.0}" y="{:.0}" font-size="{TEXT_SIZE}" fill="#fff">{}</text>"##,
            corner.x,
            corner.y,
            size.x,
            y + 5.0,
            escaped(text),
        );
        Some((line, name))
    }

    /// A place's name is left out if there is no room for it.
    fn place(&mut self, name: &str, at: Coord) -> Option<String> {
        let half = Coord { x: width_of(name) * 0.9, y: HEIGHT } / 2.0;
        let spot = self.kept_inside(Rect::new(at - half, at + half));
        if !self.picture.intersects(&at) || self.written.iter().chain(&self.pieces).any(|other| other.intersects(&spot))
        {
            return None;
        }
        self.written.push(spot);
        let Coord { x, y } = spot.center();
        Some(format!(
            r##"<text x="{x:.0}" y="{:.0}" font-size="13" fill="#fffaf0" stroke="#2a2019" stroke-width="2.5" stroke-opacity=".6" stroke-linejoin="round" paint-order="stroke">{}</text>"##,
            y + 4.0,
            escaped(name),
        ))
    }

    fn kept_inside(&self, spot: Rect) -> Rect {
        let (over, under) = (spot.max() - self.picture.max(), self.picture.min() - spot.min());
        let shift = Coord { x: under.x.max(0.0) - over.x.max(0.0), y: under.y.max(0.0) - over.y.max(0.0) };
        Rect::new(spot.min() + shift, spot.max() + shift)
    }
}

fn spots_round(subject: Rect, size: Coord) -> impl Iterator<Item = Rect> {
    const WAYS: [(f64, f64); 8] =
        [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.6, 1.0), (-0.6, 1.0), (0.6, -1.0), (-0.6, -1.0)];
    (0..RINGS).flat_map(move |ring| {
        let gap = 2.0 + f64::from(ring) * (HEIGHT + 2.0);
        WAYS.map(|(east, south)| {
            let off = Coord {
                x: east * ((subject.width() + size.x) / 2.0 + gap),
                y: south * ((subject.height() + size.y) / 2.0 + gap),
            };
            Rect::new(subject.center() + off - size / 2.0, subject.center() + off + size / 2.0)
        })
    })
}

/// Near enough for DejaVu Sans Bold, which is wider than most fonts that might stand in for it.
fn width_of(text: &str) -> f64 {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ':' | '\'' => 0.35,
        'f' | 'r' | 't' | '-' => 0.46,
        'm' | 'w' | 'M' | 'W' => 1.02,
        'A'..='Z' => 0.76,
        _ => 0.68,
    };
    TEXT_SIZE * text.chars().map(ems).sum::<f64>()
}
