//! Small tables whose measurements can be worked out by hand.

mod base;
mod formation;
mod geometry;
mod placement;
mod route;
mod shortcuts;
mod terrain;
mod trip;

use sandtable_api::{Facing, Feature, Length, Map, Point, Terrain};

use super::{Base, Ground, Terrains};

fn at(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    Point::at(x, y)
}

fn inches(inches: impl Into<f64>) -> Length {
    Length::rounded(inches.into())
}

/// 4" wide and 2" deep, facing north.
fn regiment(x: impl Into<f64>, y: impl Into<f64>) -> Base {
    Base { centre: at(x, y), facing: Facing::NORTH, width: inches(4), depth: inches(2) }
}

fn area(kind: Terrain, north_west: Point, south_east: Point) -> Feature {
    let (north_east, south_west) = (Point { x: south_east.x, ..north_west }, Point { x: north_west.x, ..south_east });
    Feature { kind, id: None, name: None, points: vec![north_west, north_east, south_east, south_west], width: None }
}

fn strip(kind: Terrain, width: impl Into<f64>, points: &[Point]) -> Feature {
    Feature { kind, id: None, name: None, points: points.into(), width: Some(inches(width)) }
}

/// Six feet by four.
fn map(terrain: impl Into<Vec<Feature>>) -> Map {
    Map { width: inches(72), height: inches(48), terrain: terrain.into(), places: Vec::new() }
}

fn ground(terrain: impl Into<Vec<Feature>>) -> Ground {
    Ground::new(map(terrain))
}

/// 12" on a road or bridge, 3" in woods, never in a river, and otherwise 6".
fn wagon(over: Terrains) -> Option<Length> {
    match over {
        _ if over.has(Terrain::Road) || over.has(Terrain::Bridge) => Some(inches(12)),
        _ if over.has(Terrain::River) => None,
        _ if over.has(Terrain::Woods) => Some(inches(3)),
        _ => Some(inches(6)),
    }
}
