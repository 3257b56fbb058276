//! Whole pictures: the bare map, a labelled table, and a close-up.

use std::collections::BTreeSet;

use geo::{Coord, Rect};
use sandtable_api::{Map, Piece, ScenarioDetails, View};
use sandtable_rules::Scenario;

use crate::looks::Looks;
use crate::markup::{NAMESPACE, escaped};
use crate::projection::Projection;
use crate::{ground, labels, pieces, window};

const LONGER_SIDE: f64 = 1344.0;
const NARROWEST: f64 = 1000.0;
const FRAME: f64 = 28.0;
const HEADING: f64 = 62.0;

/// Draws one scenario's table.
pub struct Painter<'a> {
    pub(crate) scenario: &'a ScenarioDetails,
    pub(crate) map: &'a Map,
    pub(crate) looks: Looks,
}

impl<'a> Painter<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario: scenario.details(), map: scenario.map(), looks: Looks::of(scenario.module()) }
    }

    /// What the game's art lacks for drawing these pieces.
    pub fn missing_art<'p>(&self, shown: impl IntoIterator<Item = &'p Piece>) -> BTreeSet<String> {
        let is_invisible =
            |piece: &&Piece| pieces::draw(&self.looks, piece, 1.0).is_some_and(|svg| !svg.contains("<use"));
        let pieces = shown.into_iter().filter(is_invisible);
        let symbols = self.looks.layers.iter().filter_map(|layer| layer.symbol.as_deref());
        let symbols = symbols.filter(|symbol| !self.looks.symbols.contains(&format!(r#" id="{symbol}""#)));
        let pieces = pieces.map(|piece| format!("no layer of looks.json gives every {} a symbol", piece.kind));
        pieces.chain(symbols.map(|symbol| format!("symbols.svg has no symbol {symbol}"))).collect()
    }

    /// The ground alone, with no text, one unit to the inch.
    pub fn map_svg(&self) -> String {
        self.scene(window::whole(self.map), NAMESPACE, "")
    }

    /// The thick of the fighting, with no text.
    pub fn close_up_svg(&self, view: &View) -> String {
        self.scene(window::close_up(self.map, view), NAMESPACE, &self.pieces(view, self.looks.magnify.unwrap_or(1.0)))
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
        let corner = Coord { x: FRAME, y: HEADING + FRAME };
        let projection = Projection::new(&self.looks, shown, corner, scale);
        let picture = projection.picture();
        let (width, height) = ((picture.max().x + FRAME).max(NARROWEST), picture.max().y + FRAME);

        let place = format!(
            r#"x="{}" y="{}" width="{:.1}" height="{:.1}""#,
            corner.x,
            corner.y,
            picture.width(),
            picture.height()
        );
        let scene = self.scene(shown, &place, &self.pieces(view, projection.magnified));
        let names = labels::write(self, &projection, view, view);
        format!(
            r##"<svg {NAMESPACE} width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="DejaVu Sans, Verdana, sans-serif" font-weight="bold"><rect width="100%" height="100%" fill="#2a2019"/>{}{scene}<g text-anchor="middle">{}{names}</g></svg>"##,
            self.heading(view, width),
            ruler(shown, |spot| projection.pixel(spot)),
        )
    }

    fn scene(&self, shown: Rect, attributes: &str, pieces: &str) -> String {
        let (Coord { x, y }, width, height) = (shown.min(), shown.width(), shown.height());
        let ground = ground::draw(self.map, self.looks.cloth);
        format!(r#"<svg {attributes} viewBox="{x:.2} {y:.2} {width:.2} {height:.2}">{ground}{pieces}</svg>"#)
    }

    fn pieces(&self, view: &View, magnified: f64) -> String {
        let looks = &self.looks;
        let drawn: String =
            looks.bottom_up(view).into_iter().filter_map(|piece| pieces::draw(looks, piece, magnified)).collect();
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
        let state = match view.result.as_ref().or(view.ruling.as_ref()) {
            Some(result) if result.ending == "both_lose" => format!("{turn}. Both lose"),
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
