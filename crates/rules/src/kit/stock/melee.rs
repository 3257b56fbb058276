//! Who fights whom hand to hand, and where a beaten unit goes.

use sandtable_api::{Event, Point};

use super::marching::distance_to_contact;
use super::narration::stride;
use super::{Attack, StockRules};
use crate::engine::{Board, Context};
use crate::ground::placement::last_fit;
use crate::ground::{Base, Geometry, Polyline, compass_word};
use crate::kit::{Battle, Field, Piece, PieceNo};

/// Why a unit cannot fall back.
pub enum Trapped {
    ByTheEdge,
    WithNoRoom,
}

impl<'a, W: StockRules> Field<'a, W> {
    /// The enemy that a unit rolls against: the one that it charged, or else the nearest that it touches, centre to centre.
    pub fn opponent(self, unit: Piece<'a, W>) -> Option<Piece<'a, W>> {
        let rank = |enemy: &Piece<W>| (unit.charged != Some(enemy.no), unit.base.centre.distance_to(enemy.base.centre));
        self.contacts(unit).min_by_key(rank)
    }

    pub fn blows(self, unit: Piece<W>, enemy: Piece<W>) -> Attack {
        Attack::new(unit, enemy, &unit.unit.melee, W::melee_modifiers(self, unit, enemy))
    }

    /// Each group of units that are joined by contact with the enemy.
    pub fn melees(self) -> Vec<Vec<Piece<'a, W>>> {
        let mut melees: Vec<Vec<Piece<W>>> = Vec::new();
        let is_in = |melee: &[Piece<W>], unit: &Piece<W>| melee.iter().any(|member| member.no == unit.no);
        for unit in self.units().filter(|unit| self.is_in_melee(*unit)) {
            if melees.iter().any(|melee| is_in(melee, &unit)) {
                continue;
            }
            let mut melee = vec![unit];
            while let Some(joined) =
                { melee.iter().flat_map(|member| self.contacts(*member)).find(|next| !is_in(&melee, next)) }
            {
                melee.push(joined);
            }
            melee.sort_by_key(|member| member.no);
            melees.push(melee);
        }
        melees
    }

    /// The rolls of every melee on the table.
    pub fn fighting(self) -> Vec<Attack> {
        self.melees().into_iter().flatten().filter_map(|unit| Some(self.blows(unit, self.opponent(unit)?))).collect()
    }

    fn retreat(self, unit: Piece<'a, W>, threat: Point) -> Result<Base, Trapped> {
        let (start, full, least) = (unit.base.centre, unit.stance().pace, W::scale(self.params) / 3);
        let way = [start, start.toward(threat, -full)];
        let enemies = self.enemies_of(unit.side).map(|enemy| enemy.base);
        let distance = distance_to_contact(unit.base, Polyline(&way), self.distance_covered(unit, &way, full), enemies);
        let end = unit.base.at(Polyline(&way).point_at(distance));
        if !self.ground.holds(&end) {
            return Err(Trapped::ByTheEdge);
        }
        let is_clear = |base: &Base| base.centre.distance_to(start) >= least && self.keeps_clear(unit, base);
        let beside_friends = || self.room_near(end, is_clear).filter(|_| distance >= least);
        last_fit(end, &[start, end.centre], distance, is_clear).or_else(beside_friends).ok_or(Trapped::WithNoRoom)
    }
}

impl<W: StockRules> Battle<W> {
    /// Sends a unit a whole move straight away from `threat`, and tells of it.
    pub fn fall_back(
        &mut self,
        board: &Board<W>,
        no: PieceNo,
        threat: Point,
        cx: &mut Context<Event>,
    ) -> Result<(), Trapped> {
        let field = self.on(board);
        let unit = field.piece(no);
        let end = field.retreat(unit, threat)?;
        let path = [unit.base.centre, end.centre];
        let deed = format!("falls back {} to the {}.", stride(&path), compass_word(path[0].bearing_to(path[1])));
        cx.tell(unit.does("retreat", W::MELEE, deed).moves(unit.trail(&path)));
        self.pieces[no].base = end;
        Ok(())
    }

    /// Call it once a round's losers have gone. Leaders step aside for any that fell back onto them.
    pub fn end_melees(&mut self, board: &Board<W>, cx: &mut Context<Event>) {
        self.forget_spent_charges(board);
        for course in self.make_way(board) {
            self.on(board).narrate(vec![course], cx);
        }
    }

    /// A charge counts only for as long as the unit stays in melee.
    pub fn forget_spent_charges(&mut self, board: &Board<W>) {
        for no in 0..self.pieces.len() {
            let field = self.on(board);
            if !field.is_in_melee(field.piece(no)) {
                self.pieces[no].charged = None;
            }
        }
    }
}
