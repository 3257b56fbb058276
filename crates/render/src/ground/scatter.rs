//! Things strewn by chance: patches, tufts, waves, trees and cottages. The same map always gets the same ones.

use geo::{BoundingRect, Contains, Coord, Distance, Euclidean, LineString, Point, Polygon, Rect};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable_api::{Map, Terrain};

use crate::markup::coord;
use crate::window;

/// Keeps a picture of a crowded map quick to draw.
const MOST_MODELS: usize = 2_000;

pub(super) struct Scatter {
    rng: ChaCha8Rng,
    pub(super) table: Rect,
    /// Roads, rivers and buildings, each with how far it reaches from its line.
    kept_clear: Vec<(LineString, f64)>,
    models_left: usize,
}

impl Scatter {
    pub(super) fn new(map: &Map) -> Self {
        let in_the_way =
            map.terrain.iter().filter(|feature| feature.width.is_some() || feature.kind == Terrain::Building);
        let kept_clear = in_the_way.map(|feature| {
            let mut line: LineString = feature.points.iter().copied().map(coord).collect();
            if feature.width.is_none() {
                line.close();
            }
            (line, feature.width.map_or(0.5, |width| width.as_inches() / 2.0))
        });
        let (rng, table) = (ChaCha8Rng::seed_from_u64(1), window::whole(map));
        Self { rng, table, kept_clear: kept_clear.collect(), models_left: MOST_MODELS }
    }

    fn anywhere(&mut self) -> Coord {
        Coord { x: self.rng.random_range(0.0..self.table.width()), y: self.rng.random_range(0.0..self.table.height()) }
    }

    pub(super) fn mottling(&mut self, colours: [&str; 2]) -> String {
        const LAYERS: usize = 6;
        const PATCHES: usize = 26;
        let mut drawn = String::new();
        for colour in colours.iter().cycle().take(LAYERS) {
            let mut patches = String::new();
            for _ in 0..PATCHES {
                let (Coord { x, y }, size) = (self.anywhere(), self.table.width() * self.rng.random_range(0.015..0.06));
                let (rise, half) = (size * self.rng.random_range(-0.4..0.4), size * self.rng.random_range(0.35..0.7));
                patches += &format!(
                    "M{x:.1} {y:.1}q0 {:.1} {size:.1} {:.1}t{size:.1} {half:.1}t{:.1} {half:.1}T{x:.1} {y:.1}",
                    -half,
                    rise - half,
                    -size * 0.9
                );
            }
            drawn += &format!(r#"<path d="{patches}" fill="{colour}" fill-opacity=".11"/>"#);
        }
        drawn
    }

    pub(super) fn tufts(&mut self, colours: [&str; 2]) -> String {
        let strew = |colour| {
            let marks = self.marks(700, "l-.1-.2m.1 .2v-.27m0 .27l.12-.2");
            format!(r#"<path d="{marks}" fill="none" stroke="{colour}" stroke-width=".05" stroke-opacity=".8"/>"#)
        };
        colours.map(strew).concat()
    }

    pub(super) fn waves(&mut self) -> String {
        let marks = self.marks(2600, "q1.2 .9 2.4 0q1.2 .9 2.4 0");
        format!(r##"<path d="{marks}" fill="none" stroke="#bfe3ee" stroke-width=".3" stroke-opacity=".4"/>"##)
    }

    fn marks(&mut self, count: usize, mark: &str) -> String {
        (0..count).map(|_| self.anywhere()).map(|Coord { x, y }| format!("M{x:.1} {y:.1}{mark}")).collect()
    }

    /// Models about `spacing` across, all over an area.
    pub(super) fn fill(&mut self, area: &Polygon, spacing: f64, symbols: &[&str]) -> String {
        let mut drawn = String::new();
        for spot in self.grid(area, spacing) {
            let spot =
                spot + Coord { x: self.rng.random_range(-0.35..0.35), y: self.rng.random_range(-0.35..0.35) } * spacing;
            let size = spacing * self.rng.random_range(0.55..0.8);
            if area.contains(&spot) && Euclidean.distance(&Point(spot), area.exterior()) > size * 0.2 {
                drawn += &self.model(symbols, spot, size, 0.0);
            }
        }
        drawn
    }

    pub(super) fn rows(&mut self, area: &Polygon, spacing: f64, symbol: &str) -> String {
        let is_inside = |spot: &Coord| area.contains(spot) && Euclidean.distance(&Point(*spot), area.exterior()) > 0.5;
        self.grid(area, spacing)
            .into_iter()
            .filter(is_inside)
            .map(|spot| self.model(&[symbol], spot, 1.0, 0.0))
            .collect()
    }

    /// Models in a row just inside an area's edge, which leaves the middle to the pieces.
    pub(super) fn border(&mut self, area: &Polygon, spacing: f64, symbols: &[&str]) -> String {
        let mut drawn = String::new();
        for side in area.exterior().lines() {
            let length = side.dx().hypot(side.dy());
            let (count, across) = ((length / spacing) as u32, Coord { x: -side.dy(), y: side.dx() } / length);
            for number in 1..count.min(MOST_MODELS as u32) {
                let on_edge = side.start + side.delta() * (f64::from(number) / f64::from(count));
                let spot =
                    if area.contains(&(on_edge + across)) { on_edge + across * 0.8 } else { on_edge - across * 0.8 };
                drawn += &self.model(symbols, spot, 1.0, side.dy().atan2(side.dx()).to_degrees());
            }
        }
        drawn
    }

    fn grid(&self, area: &Polygon, spacing: f64) -> Vec<Coord> {
        let Some(bounds) = area.bounding_rect().filter(|_| spacing > 0.0) else { return Vec::new() };
        let steps = |from: f64, to: f64| {
            (0..).map(move |count| from + spacing * (f64::from(count) + 0.5)).take_while(move |at| *at < to)
        };
        let rows = steps(bounds.min().y.max(-spacing), bounds.max().y.min(self.table.height() + spacing));
        let (west, east) = (bounds.min().x.max(-spacing), bounds.max().x.min(self.table.width() + spacing));
        rows.flat_map(|y| steps(west, east).map(move |x| Coord { x, y })).take(self.models_left * 4).collect()
    }

    fn model(&mut self, symbols: &[&str], Coord { x, y }: Coord, size: f64, turn: f64) -> String {
        let is_in_the_way =
            |(line, reach): &(LineString, f64)| Euclidean.distance(&Point::new(x, y), line) < reach + size * 0.7;
        match symbols.choose(&mut self.rng) {
            Some(symbol) if self.models_left > 0 && !self.kept_clear.iter().any(is_in_the_way) => {
                self.models_left -= 1;
                format!(
                    r##"<use href="#{symbol}" transform="translate({x:.2} {y:.2}) rotate({turn:.0}) scale({size:.2})"/>"##
                )
            }
            _ => String::new(),
        }
    }
}
