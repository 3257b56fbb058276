//! The table and what is fixed on it. A scenario file describes its map with these same types.

use sandtable_api_macros::{open, two_way};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::{Length, PlaceId, Point};

/// Table size, terrain and named places, none of which ever changes.
#[open]
#[two_way]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Map {
    /// West to east.
    pub width: Length,
    /// North to south.
    pub height: Length,
    /// In the order in which to draw it. Anything not covered is open ground, or open sea.
    #[serde(default)]
    pub terrain: Vec<Feature>,
    #[serde(default)]
    pub places: Vec<Place>,
}

/// One piece of terrain: a strip along `points` if it has a `width`, and otherwise the area that they enclose.
#[open]
#[two_way]
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Feature {
    pub kind: Terrain,
    /// Present where orders or rules name the feature, as they do a branch of a railway.
    pub id: Option<PlaceId>,
    pub name: Option<String>,
    pub points: Vec<Point>,
    pub width: Option<Length>,
}

/// A kind of ground. Each game's rule page says what it does there.
#[open]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Terrain {
    Breastwork,
    Bridge,
    Broken,
    Building,
    Ford,
    Hill,
    Jungle,
    Land,
    Obstacle,
    Ravine,
    River,
    Road,
    Summit,
    Town,
    Track,
    Trench,
    Wire,
    Woods,
}

/// A spot that orders and reports can call by name.
#[open]
#[two_way]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub x: Length,
    pub y: Length,
}

impl Place {
    pub fn point(&self) -> Point {
        Point { x: self.x, y: self.y }
    }
}
