//! Reads a seat's orders: whom each is for, whether the seat may give it, and then whether the rules allow it.

use std::collections::BTreeMap;

use sandtable_api::{Destination, FormationId, Order, OrderError, PieceId, Place, Point, Subject};

use super::{Ruleset, Table};
use crate::ground::Ground;
use crate::prose::{one_of, quoted};

const MAX_PLACES_LISTED: usize = 20;

/// A piece that an order could name.
pub struct Member<S> {
    pub id: PieceId,
    pub side: S,
    pub formation: Option<FormationId>,
}

/// A well-formed order for pieces that the seat commands.
pub struct Directive<A> {
    index: usize,
    pub subject: Subject,
    pub action: A,
    /// The piece named, or the seat's in the formation that have no order of their own, in id order. Never empty.
    pub pieces: Vec<PieceId>,
}

impl<A> Directive<A> {
    /// Asks each piece to do its part. A formation leaves out those that cannot, and is refused only if none can.
    pub fn for_each<T>(&self, part: impl FnMut(&PieceId) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
        let mut first_refusal = None;
        let parts = self.pieces.iter().map(part);
        let parts: Vec<T> =
            parts.filter_map(|part| part.map_err(|why| _ = first_refusal.get_or_insert(why)).ok()).collect();
        first_refusal.filter(|_| parts.is_empty()).map_or(Ok(parts), Err)
    }
}

/// Why the rules forbid an order.
#[derive(Debug)]
pub struct Refusal {
    index: usize,
    field: Option<&'static str>,
    rule: &'static str,
    detail: String,
}

impl Refusal {
    /// `detail` says what is wrong and what would work.
    pub fn new(rule: &'static str, detail: impl Into<String>) -> Self {
        Self { index: 0, field: None, rule, detail: detail.into() }
    }

    /// Points at one field of the order.
    pub fn at(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Says which order is at fault. [`check_each`] does this for you.
    pub fn of<A>(self, order: &Directive<A>) -> Self {
        Self { index: order.index, ..self }
    }
}

impl Ground {
    /// The point that an order means. `piece` finds a piece by its id, and is asked before the map is.
    pub fn locate(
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
            let places = self.map().places.iter().take(MAX_PLACES_LISTED).map(|place| quoted(place.id.as_str()));
            let known = one_of(["a point".into(), "a piece's id".into()].into_iter().chain(places));
            Refusal::new(rule, format!("Nothing on the table is called {}. Give {known}.", quoted(id))).at("to")
        })
    }
}

/// Checks every order, so that all the faults are reported together.
pub fn check_each<A>(
    orders: &[Directive<A>],
    mut check: impl FnMut(&Directive<A>) -> Result<(), Refusal>,
) -> Result<(), Vec<Refusal>> {
    let refusals: Vec<Refusal> = orders.iter().filter_map(|order| Some(check(order).err()?.of(order))).collect();
    if refusals.is_empty() { Ok(()) } else { Err(refusals) }
}

/// A seat's orders, sorted into the sound and the faulty.
pub(super) struct Reviewed<R: Ruleset> {
    /// Made from the sound ones.
    pub(super) plan: R::Plan,
    /// The well-formed ones, written out again in one spelling and with no nulls.
    pub(super) tidied: Vec<Order>,
    pub(super) errors: Vec<OrderError>,
}

pub(super) fn review<R: Ruleset>(table: &Table<R>, orders: &[Order]) -> Reviewed<R> {
    let roster = R::roster(table);
    let mut errors = BTreeMap::new();
    let mut directives: Vec<Directive<R::Action>> = Vec::new();
    let mut tidied = Vec::new();
    for (index, order) in orders.iter().enumerate() {
        let read = order.read().and_then(|(subject, action)| {
            let refused = |detail| OrderError::new(format!("/{}", subject.field()), detail);
            let pieces = addressees(table, &roster, &subject).map_err(refused)?;
            let clashes = |other: &&Directive<R::Action>| {
                other.subject == subject && R::aspect(&other.action) == R::aspect(&action)
            };
            if let Some(other) = directives.iter().find(clashes) {
                let detail = already_ordered(&subject, &format!("at /orders/{}", other.index));
                return Err(OrderError { clashes_with: Some(other.index), ..refused(detail) });
            }
            Ok(Directive { index, subject, action, pieces })
        });
        match read {
            Ok(directive) => {
                tidied.push(Order::new(directive.subject.clone(), &directive.action));
                directives.push(directive);
            }
            Err(error) => _ = errors.insert(index, error),
        }
    }
    let_pieces_override_formations::<R>(&mut directives);

    let plan = loop {
        let refusals = match R::check(table, &directives) {
            Ok(plan) => break plan,
            Err(refusals) => refusals,
        };
        let before = directives.len();
        directives.retain(|order| refusals.iter().all(|refusal| refusal.index != order.index));
        assert!(directives.len() < before, "a refusal must name an order");
        for Refusal { index, field, rule, detail } in refusals {
            let pointer = field.map(|field| format!("/{field}")).unwrap_or_default();
            errors.entry(index).or_insert(OrderError { rule: Some(rule.into()), ..OrderError::new(pointer, detail) });
        }
    };
    let locate = |(index, error): (usize, OrderError)| OrderError {
        pointer: format!("/orders/{index}{}", error.pointer),
        ..error
    };
    Reviewed { plan, tidied, errors: errors.into_iter().map(locate).collect() }
}

/// An order in one spelling and with no nulls, if it is well formed.
pub(super) fn tidy<R: Ruleset>(order: &Order) -> Option<Order> {
    order.read::<R::Action>().ok().map(|(subject, action)| Order::new(subject, &action))
}

fn addressees<R: Ruleset>(
    table: &Table<R>,
    roster: &[Member<R::Side>],
    subject: &Subject,
) -> Result<Vec<PieceId>, String> {
    let is_named = |member: &&Member<R::Side>| match subject {
        Subject::Piece(id) => member.id == *id,
        Subject::Formation(id) => member.formation.as_ref() == Some(id),
    };
    let mut named: Vec<&Member<R::Side>> = roster.iter().filter(is_named).collect();
    named.sort_by_key(|member| &member.id);
    let (what, id) = (subject.field(), quoted(subject.id()));
    let Some(first) = named.first() else {
        let is_formation =
            |member: &Member<R::Side>| member.formation.as_ref().is_some_and(|each| *each == subject.id());
        if roster.iter().any(is_formation) {
            return Err(format!("{id} is a formation, not a piece. Name it as the order's `formation`."));
        }
        return Err(format!("No {what} {id} takes orders. {}", suggest(table, roster, subject)));
    };
    if Some(first.side) != table.side {
        return Err(format!("The {what} {id} is not on your side. {}", suggest(table, roster, subject)));
    }
    // Where two seats share a formation, its name means the seat's own half.
    named.retain(|member| table.commands(&member.id));
    if named.is_empty() {
        return Err(format!("Another seat commands the {what} {id}. {}", suggest(table, roster, subject)));
    }
    Ok(named.into_iter().map(|member| member.id.clone()).collect())
}

/// `place` says where the earlier order is.
pub(super) fn already_ordered(subject: &Subject, place: &str) -> String {
    format!("The {} {} already has an order, {place}; give it only one.", subject.field(), quoted(subject.id()))
}

/// Names a few things that the seat could order instead.
fn suggest<R: Ruleset>(table: &Table<R>, roster: &[Member<R::Side>], subject: &Subject) -> String {
    const EXAMPLES: usize = 3;
    let own = roster.iter().filter(|member| table.commands(&member.id));
    let mut ids: Vec<&str> = match subject {
        Subject::Piece(_) => own.map(|member| member.id.as_str()).collect(),
        Subject::Formation(_) => own.filter_map(|member| Some(member.formation.as_ref()?.as_str())).collect(),
    };
    ids.sort_unstable();
    ids.dedup();
    if ids.is_empty() {
        return "Your choices list what you can order.".into();
    }
    format!("Name one of your own by its id, such as {}.", one_of(ids.into_iter().take(EXAMPLES).map(quoted)))
}

fn let_pieces_override_formations<R: Ruleset>(directives: &mut Vec<Directive<R::Action>>) {
    let own_order = |order: &Directive<R::Action>| match &order.subject {
        Subject::Piece(id) => Some((id.clone(), R::aspect(&order.action))),
        Subject::Formation(_) => None,
    };
    let own_orders: Vec<_> = directives.iter().filter_map(own_order).collect();
    for order in directives.iter_mut().filter(|order| matches!(order.subject, Subject::Formation(_))) {
        let aspect = R::aspect(&order.action);
        order.pieces.retain(|piece| !own_orders.iter().any(|(id, own)| id == piece && *own == aspect));
    }
    directives.retain(|order| !order.pieces.is_empty());
}
