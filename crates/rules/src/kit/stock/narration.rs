//! The events that tell of moves.

use sandtable_api::{Event, Point};

use super::StockRules;
use super::going::SHORT;
use super::marching::Course;
use crate::engine::{Context, Side};
use crate::ground::{Geometry, Polyline, compass_word};
use crate::kit::Field;

impl<W: StockRules> Field<'_, W> {
    /// One event for each formation that moved, and then one for each unit that came into contact.
    pub(super) fn narrate(self, courses: Vec<Course>, cx: &mut Context<Event>) {
        let formation = |course: &Course| &self.forces[course.piece].formation;
        let (mut groups, mut charges): (Vec<Vec<Course>>, Vec<Event>) = Default::default();
        for course in courses {
            match (course.contact, groups.iter_mut().find(|group| formation(&group[0]) == formation(&course))) {
                (Some(enemy), _) => {
                    let (unit, enemy) = (&self.forces[course.piece], &self.forces[enemy]);
                    let deed = format!("charges {}{}.", enemy.name, self.near(course.end.centre));
                    charges.push(unit.does("charge", W::MOVE, deed).target(&enemy.id).moves(unit.trail(&course.path)));
                }
                (None, Some(group)) => group.push(course),
                (None, None) => groups.push(vec![course]),
            }
        }
        groups.iter().map(|group| self.marched(group)).chain(charges).for_each(|event| cx.tell(event));
    }

    fn marched(self, courses: &[Course]) -> Event {
        let who = |course: &Course| &self.forces[course.piece];
        let sentences: Vec<_> = courses.iter().map(|each| format!("{} {}.", who(each).name, self.deed(each))).collect();
        let moves = courses.iter().flat_map(|course| who(course).trail(&course.path)).collect();
        let side = courses.first().map(|course| who(course).side.id());
        let farthest = courses.iter().zip(&sentences).max_by_key(|(each, _)| each.path[0].distance_to(each.end.centre));
        let brief = farthest.filter(|_| courses.len() > 1).map(|(_, sentence)| sentence.clone());
        Event { side, brief, ..Event::new("move", sentences.join(" ")).rule(W::MOVE).moves(moves) }
    }

    fn deed(self, course: &Course) -> String {
        let (start, end) = (course.path[0], course.end.centre);
        let motion = if Polyline(&course.path).length() < W::scale(self.params) / 10 {
            let barrier = |next: &Point| W::barrier(self.ground.at(end.toward(*next, SHORT * 2)));
            let stance = match course.onward.first().map(barrier) {
                None => "stands".into(),
                Some(Some(barrier)) => format!("is held up by {barrier},"),
                Some(None) => "is held up,".into(),
            };
            format!("{stance} facing {}", compass_word(course.end.facing))
        } else {
            let place = self.near(end);
            let halt = if place.is_empty() { place } else { format!(", to halt{place}") };
            format!("moves {} {}{halt}", stride(&course.path), compass_word(start.bearing_to(end)))
        };
        course.shape.as_ref().map_or_else(String::new, |shape| format!("forms {shape} and ")) + &motion
    }

    /// " near the gate", if a named place is close by.
    fn near(self, point: Point) -> String {
        let place = self.ground.nearest_place(point);
        let close = place.filter(|place| place.point().distance_to(point) <= W::scale(self.params) * 2);
        close.map(|place| format!(" near {}", place.name)).unwrap_or_default()
    }
}

/// A path's length to a tenth of an inch.
pub(super) fn stride(path: &[Point]) -> String {
    format!("{}\"", (Polyline(path).length().as_inches() * 10.0).round() / 10.0)
}
