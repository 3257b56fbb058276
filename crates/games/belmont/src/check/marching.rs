//! Checks an order to move or charge, and gives each piece of a formation its own place to make for.

use sandtable_api::belmont::{Action, Shape};
use sandtable_api::{Destination, Facing, PieceId, Point, Subject};

use super::{enemy_unit, free};
use crate::field::{Field, Piece};
use crate::plan::{Goal, March};
use crate::rule;
use crate::units::Kind;
use sandtable_rules::engine::{Directive, Refusal};
use sandtable_rules::ground::formation::{abreast, keep_shape};
use sandtable_rules::ground::{Base, Geometry, mean};

const MAX_WAYPOINTS: usize = 20;

/// What an order asks for besides its destination.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish<'a> {
    pub(super) path: &'a [Point],
    pub(super) shape: Option<Shape>,
    pub(super) facing: Option<Facing>,
}

pub(super) fn charges(
    field: Field,
    order: &Directive<Action>,
    target: &PieceId,
    shape: Option<Shape>,
) -> Result<Vec<March>, Refusal> {
    attack(field, order, (target.as_str(), "target"), Wish { shape, ..Wish::default() })
}

pub(super) fn moves(
    field: Field,
    order: &Directive<Action>,
    to: Option<&Destination>,
    wish: Wish,
) -> Result<Vec<March>, Refusal> {
    if wish.path.len() > MAX_WAYPOINTS {
        let detail = format!("The path has {} points. Give at most {MAX_WAYPOINTS}.", wish.path.len());
        return Err(Refusal::new(rule::MOVE, detail).at("path"));
    }
    let to = match to {
        None if wish.path.is_empty() && wish.shape.is_none() && wish.facing.is_none() => {
            return Err(Refusal::new(rule::MOVE, "A move needs a `to`, a `path`, a `shape` or a `facing`."));
        }
        None => None,
        Some(Destination::Point(point)) => Some(*point),
        Some(to @ Destination::Named(id)) => match field.find(id.as_str()).filter(|piece| piece.on_table) {
            Some(piece) if piece.army != field.battle.active => return attack(field, order, (id.as_str(), "to"), wish),
            Some(friend) => Some(friend.base.centre),
            None => Some(field.ground.locate(to, rule::MOVE, |_| None)?),
        },
    };
    let mut marches = order.for_each(|id| march(field, order, free(field, id)?, wish))?;
    let Some(end) = to.or(wish.path.last().copied()) else { return Ok(marches) };
    let stations = stations(field, &marches, end, wish);
    for (march, station) in marches.iter_mut().zip(stations) {
        let shifted = |point: Point| Point { x: point.x + station.x - end.x, y: point.y + station.y - end.y };
        march.path = wish.path.iter().map(|point| field.ground.clamp(shifted(*point))).collect();
        march.goal = to.map(|_| Goal::Point(field.ground.clamp(station)));
    }
    Ok(marches)
}

/// `named` is the target's id and the field of the order that gives it.
fn attack(
    field: Field,
    order: &Directive<Action>,
    named: (&str, &'static str),
    wish: Wish,
) -> Result<Vec<March>, Refusal> {
    order.for_each(|id| {
        let piece = free(field, id)?;
        if !piece.kind.can_charge() {
            let detail = format!("{} cannot charge; only infantry and cavalry can. Move it to a point.", piece.name);
            return Err(Refusal::new(rule::MOVE, detail));
        }
        let enemy = enemy_unit(field, piece, named.0, rule::MOVE).map_err(|why| why.at(named.1))?;
        let path = wish.path.iter().map(|point| field.ground.clamp(*point)).collect();
        Ok(March { path, goal: Some(Goal::Enemy(enemy.number)), ..march(field, order, piece, wish)? })
    })
}

/// A march that goes nowhere yet. In a formation, a piece that cannot take the shape keeps its own.
fn march(field: Field, order: &Directive<Action>, piece: Piece, wish: Wish) -> Result<March, Refusal> {
    let can_take = |piece: Piece, shape| piece.shapes().contains(&shape);
    if let Some(shape) = wish.shape.filter(|shape| !can_take(piece, *shape)) {
        let mut fellows = field.pieces().filter(|other| other.formation == piece.formation);
        if matches!(order.subject, Subject::Piece(_)) || !fellows.any(|other| can_take(other, shape)) {
            let detail = match piece.kind {
                Kind::Infantry => "is not light infantry, and cannot skirmish. It may form `line` or `column`.",
                _ => "is not infantry, and has no shape to change. Leave `shape` out.",
            };
            return Err(Refusal::new(rule::MOVE, format!("{} {detail}", piece.name)).at("shape"));
        }
    }
    let shape = wish.shape.filter(|shape| can_take(piece, *shape) && piece.shape != Some(*shape));
    Ok(March { piece: piece.number, shape, path: Vec::new(), goal: None, facing: wish.facing })
}

/// Columns follow one another to the same point. Units told to deploy come up abreast. Others keep their places.
fn stations(field: Field, marches: &[March], to: Point, wish: Wish) -> Vec<Point> {
    let shape = |march: &March| march.shape.or(field.piece(march.piece).shape);
    if marches.len() == 1 || marches.iter().all(|march| matches!(shape(march), None | Some(Shape::Column))) {
        return vec![to; marches.len()];
    }
    let formed = |march: &March| {
        let piece = field.piece(march.piece);
        piece.footprint(shape(march), field.setup.length, piece.base.centre, piece.base.facing)
    };
    let bases: Vec<Base> = marches.iter().map(formed).collect();
    let placed = if wish.shape.is_some() {
        let facing = wish.facing.unwrap_or_else(|| mean(bases.iter().map(|base| base.centre)).bearing_to(to));
        abreast(&bases, to, facing, field.lengths(1) / 6)
    } else {
        keep_shape(&bases, to, wish.facing)
    };
    placed.into_iter().map(|base| base.centre).collect()
}
