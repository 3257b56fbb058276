//! Whole pictures: the bare map, a labelled table, and a close-up.

use geo::{Coord, Rect};
use sandtable_api::{Map, Piece, ScenarioDetails, View};

use crate::labels::{self, Placer};
use crate::looks::Looks;
use crate::markup::{NAMESPACE, coord, escaped};
use crate::{ground, pieces, window};

const LONGER_SIDE: f64 = 1344.0;
const NARROWEST: f64 = 1000.0;
const FRAME: f64 = 28.0;
const HEADING: f64 = 62.0;
/// Pieces that may be magnified are, until an inch is this many pixels.
pub(crate) const CLEAR_SCALE: f64 = 5.0;

/// A scenario's table.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub scenario: &'a ScenarioDetails,
    pub map: &'a Map,
}

impl Board<'_> {
    /// The ground alone, with no text, one unit to the inch.
    pub fn map_svg(&self) -> String {
        self.scene(window::whole(self.map), NAMESPACE, "")
    }

    /// The thick of the fighting, with no text.
    pub fn close_up_svg(&self, view: &View) -> String {
        self.scene(window::close_up(self.map, view), NAMESPACE, &self.pieces(view, self.looks().magnify.unwrap_or(1.0)))
    }

    /// The table in a frame marked in inches, with a heading and a label for each unit.
    pub fn svg(&self, view: &View) -> String {
        self.framed(view, window::in_play(self.map, view))
    }

    /// As [`Self::svg`], but with all of even a very large table.
    pub fn whole_svg(&self, view: &View) -> String {
        self.framed(view, window::whole(self.map))
    }

    fn framed(&self, view: &View, shown: Rect) -> String {
        let scale = LONGER_SIDE / shown.width().max(shown.height());
        let magnified = (CLEAR_SCALE / scale).clamp(1.0, self.looks().magnify.unwrap_or(1.0));
        let corner = Coord { x: FRAME, y: HEADING + FRAME };
        let pixel = |spot: Coord| corner + (spot - shown.min()) * scale;
        let picture = Rect::new(corner, pixel(shown.max()));
        let (width, height) = ((picture.max().x + FRAME).max(NARROWEST), picture.max().y + FRAME);

        let place = format!(
            r#"x="{}" y="{}" width="{:.1}" height="{:.1}""#,
            corner.x,
            corner.y,
            picture.width(),
            picture.height()
        );
        let scene = self.scene(shown, &place, &self.pieces(view, magnified));
        let extent = |piece: &Piece| {
            let (centre, half) = (pixel(coord(piece.centre()?)), half_extent(piece)? * scale * magnified);
            Some(Rect::new(centre - half, centre + half))
        };
        let mut placer = Placer::new(picture, view.pieces.values().filter_map(extent).collect());
        let labels = labels::of_pieces(self.looks(), view, &self.scenario.formations, extent);
        let mut names = placer.pieces(&labels);
        names.extend(self.map.places.iter().filter_map(|place| placer.place(&place.name, pixel(coord(place.point())))));
        format!(
            r##"<svg {NAMESPACE} width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="DejaVu Sans, Verdana, sans-serif" font-weight="bold"><rect width="100%" height="100%" fill="#2a2019"/>{}{scene}<g text-anchor="middle">{}{names}</g></svg>"##,
            self.heading(view, width),
            ruler(shown, pixel),
        )
    }

    pub(crate) fn looks(&self) -> &'static Looks {
        Looks::of(&self.scenario.summary.ruleset)
    }

    fn scene(&self, shown: Rect, attributes: &str, pieces: &str) -> String {
        let (Coord { x, y }, width, height) = (shown.min(), shown.width(), shown.height());
        let ground = ground::draw(self.map, self.looks().cloth);
        format!(r#"<svg {attributes} viewBox="{x:.2} {y:.2} {width:.2} {height:.2}">{ground}{pieces}</svg>"#)
    }

    fn pieces(&self, view: &View, magnified: f64) -> String {
        let looks = self.looks();
        let mut all: Vec<&Piece> = view.pieces.values().collect();
        all.sort_by_key(|piece| !looks.markers.contains(&piece.kind));
        let drawn: String = all.into_iter().filter_map(|piece| pieces::draw(looks, piece, magnified)).collect();
        format!("<defs>{}</defs>{drawn}", looks.symbols)
    }

    fn heading(&self, view: &View, width: f64) -> String {
        const LONGEST_TITLE: usize = 40;
        let title: String =
            view.name.as_ref().unwrap_or(&self.scenario.summary.name).chars().take(LONGEST_TITLE).collect();
        let turn = match (view.turn, view.last_turn) {
            (0, _) => "Setting up".into(),
            (turn, Some(last)) => format!("Turn {turn} of {last}"),
            (turn, None) => format!("Turn {turn}"),
        };
        let state = match &view.result {
            Some(result) => {
                format!("{turn}. {}", result.winner.as_ref().map_or("Drawn".into(), |side| format!("Winner: {side}")))
            }
            None => format!("{turn}: {}", view.phase.as_str().replace('_', " ")),
        };
        let scores: Vec<String> = view.score.iter().map(|(side, score)| format!("{side} {score}")).collect();
        format!(
            r##"<g fill="#f6efdf"><text x="{FRAME}" y="32" font-size="24">{}</text><text x="{FRAME}" y="56" font-size="17" fill="#f3cd7c">{}</text><text x="{:.0}" y="56" font-size="17" text-anchor="end">Score: {}</text></g>"##,
            escaped(&title),
            escaped(&state),
            width - FRAME,
            escaped(&scores.join(", ")),
        )
    }
}

/// Half the size of the upright rectangle that holds a piece, in inches.
pub(crate) fn half_extent(piece: &Piece) -> Option<Coord> {
    let (sin, cos) = f64::from(piece.facing?.as_degrees()).to_radians().sin_cos();
    let (width, depth) = (piece.width.as_inches(), piece.depth.as_inches());
    Some(Coord { x: width * cos.abs() + depth * sin.abs(), y: width * sin.abs() + depth * cos.abs() } / 2.0)
}

/// The coordinates that orders use, along the top and the left.
fn ruler(shown: Rect, pixel: impl Fn(Coord) -> Coord) -> String {
    let step = [6.0, 12.0, 25.0, 50.0, 100.0].into_iter().find(|step| shown.width() / step < 16.0).unwrap_or(200.0);
    let marks =
        |from: f64, to: f64| ((from / step).ceil() as i32..=(to / step) as i32).map(|count| f64::from(count) * step);
    let mark = |inches: f64, x: f64, y: f64| format!(r#"<text x="{x:.0}" y="{y:.0}">{inches}</text>"#);
    let corner = pixel(shown.min());
    let top = marks(shown.min().x, shown.max().x).map(|x| mark(x, pixel(Coord { x, y: 0.0 }).x, corner.y - 7.0));
    let left = marks(shown.min().y, shown.max().y).map(|y| mark(y, FRAME / 2.0, pixel(Coord { x: 0.0, y }).y + 4.0));
    format!(r##"<g font-size="12" fill="#cbbb98">{}</g>"##, top.chain(left).collect::<String>())
}
