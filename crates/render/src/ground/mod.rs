//! The ground: a cloth, and the terrain laid on it. One unit is an inch.

mod areas;
mod scatter;
mod strips;

use geo::{Coord, LineString};
use sandtable_api::{Feature, Length, Map, Terrain};
use serde::Deserialize;

use self::scatter::Scatter;
use crate::markup::{coord, definitions};

const SCENERY: &str = include_str!("scenery.svg");

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cloth {
    #[default]
    Meadow,
    Savanna,
    Prairie,
    Sea,
}

impl Cloth {
    /// The cloth itself, and its lighter and darker patches.
    fn colours(self) -> [&'static str; 3] {
        match self {
            Self::Meadow => ["#7f9a51", "#a3b263", "#587c3e"],
            Self::Savanna => ["#8fa352", "#bdb968", "#62863f"],
            Self::Prairie => ["#b0a867", "#d2c382", "#879455"],
            Self::Sea => ["#2f6f92", "#4a93ad", "#22557a"],
        }
    }
}

pub(crate) fn draw(map: &Map, cloth: Cloth) -> String {
    let mut scatter = Scatter::new(map);
    let [colour, light, dark] = cloth.colours();
    let (width, height) = (map.width.as_inches(), map.height.as_inches());
    let mut drawn =
        format!(r#"<defs>{}</defs><rect width="{width}" height="{height}" fill="{colour}"/>"#, definitions(SCENERY));
    drawn += &scatter.mottling([light, dark]);
    drawn += &if cloth == Cloth::Sea { scatter.waves() } else { scatter.tufts([light, dark]) };

    // Strips of one kind that follow each other are drawn together, so that roads and rails run into each other.
    let mut models = String::new();
    for run in map.terrain.chunk_by(|one, next| one.kind == next.kind && one.width.is_some() && next.width.is_some()) {
        if run[0].width.is_some() {
            let lines: Vec<_> =
                run.iter().map(|strip| (line_of(map, strip), strip.width.unwrap_or_default().as_inches())).collect();
            drawn += &strips::draw(run[0].kind, &lines);
        } else {
            let area = areas::Area::new(&run[0], line_of(map, &run[0]));
            drawn += &area.ground(cloth);
            models += &area.models(&mut scatter);
        }
    }
    drawn + &models
}

/// What reaches the table's edge is carried on past it, so that it has no border there.
fn line_of(map: &Map, feature: &Feature) -> LineString {
    let is_strip = feature.width.is_some();
    let beyond = map.width.as_inches() / if is_strip { 200.0 } else { 10.0 };
    let out = |at: Length, edge: Length| match feature.kind {
        Terrain::Building => 0.0,
        _ => beyond * (f64::from(at == edge) - f64::from(at == Length::ZERO)),
    };
    let carried = |point: &sandtable_api::Point| {
        coord(*point) + Coord { x: out(point.x, map.width), y: out(point.y, map.height) }
    };
    feature.points.iter().map(carried).collect()
}
