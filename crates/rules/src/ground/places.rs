//! Named places: how reports speak of them.

use sandtable_api::{Length, Place, Point};

use super::{Geometry, Ground, compass_word};

/// A report puts anything this near a place at it.
const AT_A_PLACE: Length = Length::inches(3);

impl Ground {
    pub fn place(&self, id: &str) -> Option<&Place> {
        self.map().places.iter().find(|place| place.id == id)
    }

    pub fn nearest_place(&self, point: Point) -> Option<&Place> {
        self.map().places.iter().min_by_key(|place| place.point().distance_to(point))
    }

    /// Such as "at Miller's Ford" or "north of Signal Hill".
    pub fn whereabouts(&self, point: Point) -> String {
        match self.nearest_place(point) {
            Some(place) if place.point().distance_to(point) <= AT_A_PLACE => format!("at {}", place.name),
            Some(place) => format!("{} of {}", compass_word(place.point().bearing_to(point)), place.name),
            None => format!("at {point}"),
        }
    }

    /// Such as " near Morro Castle", to end a sentence with. Empty on a map with no places.
    pub fn near(&self, point: Point) -> String {
        self.nearest_place(point).map(|place| format!(" near {}", place.name)).unwrap_or_default()
    }
}
