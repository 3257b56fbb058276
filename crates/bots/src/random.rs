//! The `random` player. It knows no game: it fills in a seat's choices by chance, and so can give every kind of order.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use sandtable_api::{Choice, Facing, Field, GameId, Length, Map, Order, OrderError, Point, SeatId, Takes, Time, You};
use sandtable_rules::ground::Geometry;
use sandtable_rules::{Game, Rejection};

const CHANCE_OF_FORMATION_ORDER: f64 = 0.4;
const CHANCE_OF_PIECE_ORDER: f64 = 0.7;
/// Lower, because a piece's own order takes it out of its formation's.
const CHANCE_OF_OVERRIDE: f64 = 0.15;
/// Some pieces take two orders at once, as a gun does when it is placed and given its rounds.
const CHANCE_OF_SECOND_ORDER: f64 = 0.1;
/// The chance that each field is changed from the example's, in each try at an order.
const CHANCES_OF_FILLING: [f64; 2] = [0.7, 0.4];
/// Where a choice does not say how far the piece can go, a near point is within this part of the table's width.
const NEAR_PARTS: i32 = 8;

/// Versions of one order, to be tried from the last to the first.
type Draft = Vec<Order>;

pub(crate) fn orders(game: &Game, seat: &SeatId, now: Time, rng: &mut impl Rng) -> Result<Vec<Order>, Rejection> {
    let choices = game.choices(seat, now);
    let pieces = game.view(GameId::default(), &player(game, seat)).pieces;
    let map = game.scenario().map();
    let mut drafts = Vec::new();

    let mut ordered = BTreeSet::new();
    for (id, menu) in &choices.formations {
        if rng.random_bool(CHANCE_OF_FORMATION_ORDER) {
            let members = pieces.values().filter(|piece| piece.formation.as_ref() == Some(id));
            let own = members.filter(|piece| piece.seat.as_ref() == Some(seat));
            let from = own.filter_map(|piece| piece.centre()).next();
            drafts.extend(Drafter { map, from, rng }.pick_from(menu));
            ordered.insert(id);
        }
    }
    for (id, menu) in &choices.pieces {
        let piece = pieces.get(id);
        let formation = piece.and_then(|piece| piece.formation.as_ref());
        let has_order = formation.is_some_and(|formation| ordered.contains(formation));
        if rng.random_bool(if has_order { CHANCE_OF_OVERRIDE } else { CHANCE_OF_PIECE_ORDER }) {
            drafts.extend(Drafter { map, from: piece.and_then(|piece| piece.centre()), rng }.pick_from(menu));
        }
    }
    // Where orders compete for something, the rules favour the earlier.
    drafts.shuffle(rng);
    drafts.truncate(Game::MAX_ORDERS);
    keep_legal(game, seat, now, drafts)
}

/// A seat as a viewer.
fn player(game: &Game, seat: &SeatId) -> You {
    let found = game.seats().find(|(id, _)| *id == seat);
    found.map_or(You::Spectator, |(seat, side)| You::Player { seat: seat.clone(), side: side.clone() })
}

/// Replaces each refused order with its next version, or drops it, until the rules accept them all.
fn keep_legal(game: &Game, seat: &SeatId, now: Time, mut drafts: Vec<Draft>) -> Result<Vec<Order>, Rejection> {
    loop {
        drafts.retain(|versions| !versions.is_empty());
        let orders: Vec<Order> = drafts.iter().filter_map(|versions| versions.last().cloned()).collect();
        let refused: BTreeSet<usize> =
            game.faults(seat, &orders, now)?.iter().filter_map(OrderError::order_index).collect();
        if refused.is_empty() {
            return Ok(orders);
        }
        for index in refused {
            drafts[index].pop();
        }
    }
}

/// Writes orders for one piece or formation.
struct Drafter<'a, R> {
    map: &'a Map,
    /// Where it stands, if it is on the table.
    from: Option<Point>,
    rng: &'a mut R,
}

impl<R: Rng> Drafter<'_, R> {
    fn pick_from(&mut self, menu: &[Choice]) -> Vec<Draft> {
        let count = if self.rng.random_bool(CHANCE_OF_SECOND_ORDER) { 2 } else { 1 };
        let picked: Vec<&Choice> = menu.sample(self.rng, count).collect();
        picked.into_iter().map(|choice| self.draft(choice)).collect()
    }

    fn draft(&mut self, choice: &Choice) -> Draft {
        let mut versions = vec![choice.example.clone()];
        versions.extend(CHANCES_OF_FILLING.into_iter().rev().map(|chance| self.vary(choice, chance)));
        versions.dedup();
        versions
    }

    fn vary(&mut self, choice: &Choice, chance: f64) -> Order {
        let fill = |order, field| if self.rng.random_bool(chance) { self.fill(order, field) } else { order };
        choice.fields.iter().fold(choice.example.clone(), fill)
    }

    fn fill(&mut self, order: Order, field: &Field) -> Order {
        let name = field.name.as_str();
        match &field.takes {
            Takes::Point { reach } => order.with(name, &self.point(*reach)),
            Takes::Facing => order.with(name, &self.facing()),
            Takes::Number { min, max } if min <= max => order.with(name, &self.rng.random_range(*min..=*max)),
            Takes::Flag => order.with(name, &self.rng.random::<bool>()),
            Takes::OneOf { options } => match options.choose(self.rng) {
                Some(pick) => order.with(name, &pick.value),
                None => order,
            },
            Takes::Points { fewest, most, min, max } => {
                let count = self.rng.random_range(*fewest..=*most.max(fewest));
                order.with(name, &(0..count).map(|_| self.within(*min, *max)).collect::<Vec<_>>())
            }
            _ => order,
        }
    }

    /// Half are near the piece. The rest are anywhere, at a named place, or on an edge of the table.
    fn point(&mut self, reach: Option<Length>) -> Point {
        let Map { width, height, places, .. } = self.map;
        let anywhere = self.within(Point::default(), Point { x: *width, y: *height });
        match (self.rng.random_range(1..=10), self.from) {
            (1..=5, Some(from)) => {
                let distance = self.between(Length::ZERO, reach.unwrap_or(*width / NEAR_PARTS));
                let near = from.offset(self.facing(), distance, Length::ZERO);
                Point { x: near.x.clamp(Length::ZERO, *width), y: near.y.clamp(Length::ZERO, *height) }
            }
            (6 | 7, _) => places.choose(self.rng).map_or(anywhere, |place| place.point()),
            (8, _) => match self.rng.random_range(1..=4) {
                1 => Point { y: Length::ZERO, ..anywhere },
                2 => Point { x: *width, ..anywhere },
                3 => Point { y: *height, ..anywhere },
                _ => Point { x: Length::ZERO, ..anywhere },
            },
            _ => anywhere,
        }
    }

    fn within(&mut self, min: Point, max: Point) -> Point {
        Point { x: self.between(min.x, max.x), y: self.between(min.y, max.y) }
    }

    fn between(&mut self, least: Length, most: Length) -> Length {
        Length::hundredths(self.rng.random_range(least.as_hundredths()..=most.max(least).as_hundredths()))
    }

    fn facing(&mut self) -> Facing {
        Facing::degrees(self.rng.random_range(0..360))
    }
}
