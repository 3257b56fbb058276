//! The orders to move and to charge: their checks and their menus.

use sandtable_api::{Choice, Destination, Facing, Length, Order, Pick, Point, Subject, Takes};

use super::{Goal, March, StockAction, StockRules};
use crate::engine::{Directive, Refusal};
use crate::ground::formation::{abreast, keep_shape};
use crate::ground::{Base, Geometry, mean};
use crate::kit::{Field, Piece, picks};
use crate::prose::{capitalised, one_of};

const MAX_WAYPOINTS: usize = 20;

/// What an order asks for besides its destination.
#[derive(Clone, Copy)]
pub(super) struct Wish<'a> {
    pub(super) path: &'a [Point],
    pub(super) shape: Option<&'a str>,
    pub(super) facing: Option<Facing>,
}

impl<'a, W: StockRules> Field<'a, W> {
    /// Gives each piece of a formation its own place to make for.
    pub(super) fn check_move(
        self,
        order: &Directive<W::Action>,
        to: Option<&Destination>,
        wish: Wish,
    ) -> Result<Vec<March>, Refusal> {
        if wish.path.len() > MAX_WAYPOINTS {
            let detail = format!("The path has {} points. Give at most {MAX_WAYPOINTS}.", wish.path.len());
            return Err(Refusal::new(W::MOVE, detail).at("path"));
        }
        let side = self.find(order.pieces[0].as_str()).map(|own| own.side);
        let to = match to {
            None if wish.path.is_empty() && wish.shape.is_none() && wish.facing.is_none() => {
                return Err(Refusal::new(W::MOVE, "A move needs a `to`, a `path`, a `shape` or a `facing`."));
            }
            None => None,
            Some(Destination::Point(point)) => Some(*point),
            Some(to @ Destination::Named(id)) => match self.find(id.as_str()).filter(Piece::is_on_table) {
                Some(piece) if Some(piece.side) != side => {
                    return self.check_charge(order, (id.as_str(), "to"), wish);
                }
                Some(friend) => Some(friend.base.centre),
                None => Some(self.ground.locate(to, W::MOVE, |_| None)?),
            },
        };
        let mut marches = order.for_each(|id| self.setting_out(order, self.free(id)?, wish))?;
        let Some(end) = to.or(wish.path.last().copied()) else { return Ok(marches) };

        let stations = self.stations(&marches, end, wish);
        for (march, station) in marches.iter_mut().zip(stations) {
            let shifted = |point: Point| Point { x: point.x + station.x - end.x, y: point.y + station.y - end.y };
            march.path = wish.path.iter().map(|point| self.ground.clamp(shifted(*point))).collect();
            march.goal = to.map(|_| Goal::Point(self.ground.clamp(station)));
        }
        Ok(marches)
    }

    /// `named` is the target's id and the field of the order that gives it.
    pub(super) fn check_charge(
        self,
        order: &Directive<W::Action>,
        named: (&str, &'static str),
        wish: Wish,
    ) -> Result<Vec<March>, Refusal> {
        order.for_each(|id| {
            let piece = self.free(id)?;
            if !piece.unit.can_charge {
                return Err(Refusal::new(W::MOVE, format!("{} cannot charge. Move it to a point.", piece.name)));
            }
            let enemy = self.enemy_unit(piece, named.0, W::MOVE).map_err(|why| why.at(named.1))?;
            let path = wish.path.iter().map(|point| self.ground.clamp(*point)).collect();
            Ok(March { path, goal: Some(Goal::Enemy(enemy.no)), ..self.setting_out(order, piece, wish)? })
        })
    }

    /// A march that goes nowhere yet. In a formation, a piece that cannot take the shape keeps its own.
    fn setting_out(self, order: &Directive<W::Action>, piece: Piece<W>, wish: Wish) -> Result<March, Refusal> {
        let can_take = |piece: Piece<W>, shape| piece.unit.shapes().any(|own| own == shape);
        if let Some(shape) = wish.shape.filter(|shape| !can_take(piece, *shape)) {
            let mut fellows = self.pieces().filter(|other| other.formation == piece.formation);
            if matches!(order.subject, Subject::Piece(_)) || !fellows.any(|other| can_take(other, shape)) {
                let detail = match one_of(piece.unit.shapes().map(|shape| format!("`{shape}`"))) {
                    shapes if shapes.is_empty() => "has no shape to change. Leave `shape` out.".into(),
                    shapes => format!("cannot take that shape. It may form {shapes}."),
                };
                return Err(Refusal::new(W::MOVE, format!("{} {detail}", piece.name)).at("shape"));
            }
        }
        let shape = wish.shape.filter(|shape| can_take(piece, *shape) && piece.shape != Some(*shape));
        Ok(March { shape: shape.map(Into::into), facing: wish.facing, ..March::of(piece.no) })
    }

    /// Columns follow one another to the same point. Units told to deploy come up abreast. Others keep their places.
    fn stations(self, marches: &[March], to: Point, wish: Wish) -> Vec<Point> {
        let formed: Vec<Piece<W>> = marches.iter().map(|march| self.formed(march).0).collect();
        if formed.len() == 1 || formed.iter().all(|piece| piece.stance().in_file) {
            return vec![to; formed.len()];
        }
        let bases: Vec<Base> = formed.iter().map(|piece| piece.base).collect();
        let placed = if wish.shape.is_some() {
            let facing = wish.facing.unwrap_or_else(|| mean(bases.iter().map(|base| base.centre)).bearing_to(to));
            abreast(&bases, to, facing, W::scale(self.params) / 6)
        } else {
            keep_shape(&bases, to, wish.facing)
        };
        placed.into_iter().map(|base| base.centre).collect()
    }

    pub(super) fn move_choice(self, subject: &Subject, movers: &[Piece<W>]) -> Choice {
        let reach = movers.iter().map(|piece| piece.stance().pace).max();
        let middle = mean(movers.iter().map(|piece| piece.base.centre));
        let ahead = self.ground.clamp(middle.offset(movers[0].base.facing, W::scale(self.params), Length::ZERO));
        let example = StockAction::Move { to: Some(ahead.into()), path: Vec::new(), shape: None, facing: None };
        let supplest = movers.iter().max_by_key(|piece| piece.unit.shapes().count());
        let shapes = supplest.into_iter().flat_map(|piece| piece.unit.shapes());
        let shaping = format!("Change shape first, for {} of the move", W::scale(self.params));
        Choice::new(W::MOVE, "Move", Order::new(subject.clone(), &example))
            .field("to", "Where to", Takes::Point { reach })
            .one_of("shape", shaping, shapes.map(|shape| Pick::new(shape, capitalised(shape))))
            .field("facing", "The way to face at the end", Takes::Facing)
    }

    /// Offers the enemies within the unit's move as the crow flies, nearest first.
    pub(super) fn charge_choice(self, unit: Piece<W>) -> Option<Choice> {
        let is_near = |enemy: &Piece<W>| unit.unit.can_charge && unit.base.is_within(unit.stance().pace, &enemy.base);
        let mut enemies: Vec<Piece<W>> = self.enemies_of(unit.side).filter(is_near).collect();
        enemies.sort_by_key(|enemy| unit.base.distance_to(&enemy.base));
        let example = Order::new(&unit.id, &StockAction::Charge { target: enemies.first()?.id.clone(), shape: None });
        Some(Choice::new(W::MELEE, "Charge", example).one_of("target", "Whom to charge", picks(&enemies)))
    }
}
