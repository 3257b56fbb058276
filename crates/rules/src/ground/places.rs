//! Named places: how orders point at them, and how reports speak of them.

use sandtable_api::{Destination, Length, Place, Point};

use super::{Geometry, Ground, compass_word};
use crate::engine::Refusal;
use crate::prose::{one_of, quoted};

/// A report puts anything this near a place at it.
const AT_A_PLACE: Length = Length::inches(3);
const MOST_PLACES_LISTED: usize = 20;

impl Ground {
    pub fn place(&self, id: &str) -> Option<&Place> {
        self.map().places.iter().find(|place| place.id == id)
    }

    pub(crate) fn nearest_place(&self, point: Point) -> Option<&Place> {
        self.map().places.iter().min_by_key(|place| place.point().distance_to(point))
    }

    /// The point that an order means. `piece` finds a piece by its id, and is asked before the map is.
    pub(crate) fn locate(
        &self,
        to: &Destination,
        rule: &'static str,
        piece: impl FnOnce(&str) -> Option<Point>,
    ) -> Result<Point, Refusal> {
        let id = match to {
            Destination::Point(point) => return Ok(*point),
            Destination::Named(id) => id.as_str(),
        };
        piece(id).or_else(|| self.place(id).map(Place::point)).ok_or_else(|| {
            let places = self.map().places.iter().take(MOST_PLACES_LISTED).map(|place| quoted(place.id.as_str()));
            let known = one_of(["a point".into(), "a piece's id".into()].into_iter().chain(places));
            Refusal::new(rule, format!("Nothing on the table is called {}. Give {known}.", quoted(id))).at("to")
        })
    }

    /// Such as "at Miller's Ford" or "north of Signal Hill".
    pub(crate) fn whereabouts(&self, point: Point) -> String {
        match self.nearest_place(point) {
            Some(place) if place.point().distance_to(point) <= AT_A_PLACE => format!("at {}", place.name),
            Some(place) => format!("{} of {}", compass_word(place.point().bearing_to(point)), place.name),
            None => format!("at {point}"),
        }
    }

    /// Such as " near Morro Castle", to end a sentence with. Empty on a map with no places.
    pub(crate) fn near(&self, point: Point) -> String {
        self.nearest_place(point).map(|place| format!(" near {}", place.name)).unwrap_or_default()
    }
}
