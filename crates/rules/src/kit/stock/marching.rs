//! The mover: how far each piece goes, where it stops, and in what order a side's pieces move.

use sandtable_api::{Event, Facing, Length, Point, Word};
use serde::{Deserialize, Serialize};

use super::StockRules;
use crate::engine::{Board, Context};
use crate::ground::placement::{alongside, last_fit, nearest_fit};
use crate::ground::{Base, Geometry, Polyline};
use crate::kit::{Battle, Field, Piece, PieceNo};

/// Less than the distance at which bases touch, so that a moving base meets an enemy before it overlaps one.
const STRIDE: Length = Length::hundredths(8);

/// One piece's order to move.
#[derive(Clone, Serialize, Deserialize)]
pub struct March {
    pub piece: PieceNo,
    /// Absent if it keeps the shape that it has.
    pub shape: Option<Word>,
    /// Points to go through in straight lines, before it finds its own way to any goal.
    pub path: Vec<Point>,
    pub goal: Option<Goal>,
    pub facing: Option<Facing>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Point(Point),
    Enemy(PieceNo),
}

impl March {
    /// One that goes nowhere.
    pub fn of(piece: PieceNo) -> Self {
        Self { piece, shape: None, path: Vec::new(), goal: None, facing: None }
    }
}

/// A move as the ground alone would have it.
struct Intent {
    piece: PieceNo,
    shape: Option<Word>,
    /// From where it stands to its goal.
    way: Vec<Point>,
    distance: Length,
    end: Base,
    quarry: Option<PieceNo>,
}

/// A move as it turns out.
pub(super) struct Course {
    pub(super) piece: PieceNo,
    pub(super) path: Vec<Point>,
    pub(super) end: Base,
    /// The shape that it changed to.
    pub(super) shape: Option<Word>,
    /// The rest of the way, if it fell short.
    pub(super) onward: Vec<Point>,
    /// The enemy that it ran into.
    pub(super) contact: Option<PieceNo>,
}

impl Course {
    fn direct<W: StockRules>(piece: Piece<W>, end: Base) -> Self {
        let mut path = vec![piece.base.centre, end.centre];
        path.dedup();
        Self { piece: piece.no, path, end, shape: None, onward: Vec::new(), contact: None }
    }
}

impl<W: StockRules> Battle<W> {
    /// Moves a side's pieces, and tells of it.
    pub fn march(&mut self, board: &Board<W>, marches: &[March], cx: &mut Context<Event>) {
        let courses = self.move_pieces(board, marches);
        self.on(board).narrate(courses, cx);
    }

    /// Those in front go first. Charges come last, when the rest have made room.
    pub(super) fn move_pieces(&mut self, board: &Board<W>, marches: &[March]) -> Vec<Course> {
        let field = self.on(board);
        let (mut charges, others): (Vec<&March>, Vec<&March>) =
            marches.iter().partition(|march| matches!(march.goal, Some(Goal::Enemy(_))));
        let mut waiting: Vec<Intent> = others.into_iter().map(|march| field.intent(march)).collect();
        waiting
            .sort_by_key(|intent| (!field.piece(intent.piece).is_unit(), Polyline(&intent.way).length(), intent.piece));
        charges.sort_by_cached_key(|march| (Polyline(&field.intent(march).way).length(), march.piece));

        let mut courses = Vec::new();
        while !waiting.is_empty() {
            let field = self.on(board);
            let is_clear = |intent: &Intent| {
                let others = waiting.iter().filter(|other| other.piece != intent.piece);
                !others
                    .map(|other| field.piece(other.piece))
                    .any(|other| other.is_unit() && other.base.overlaps(&intent.end))
            };
            let next = waiting.remove(waiting.iter().position(is_clear).unwrap_or_default());
            courses.push(self.follow(field.course(&next)));
        }
        for march in charges {
            let field = self.on(board);
            courses.push(self.follow(field.course(&field.intent(march))));
        }
        for aside in self.make_way(board) {
            match courses.iter_mut().find(|course| course.piece == aside.piece) {
                Some(course) => {
                    course.path.push(aside.end.centre);
                    course.end = aside.end;
                }
                None => courses.push(aside),
            }
        }
        courses
    }

    fn follow(&mut self, course: Course) -> Course {
        let piece = &mut self.pieces[course.piece];
        piece.base = course.end;
        piece.shape = course.shape.clone().or(piece.shape.take());
        piece.charged = course.contact;
        course
    }

    /// A leader steps aside for any unit that has stopped where he stands.
    pub(super) fn make_way(&mut self, board: &Board<W>) -> Vec<Course> {
        let mut courses = Vec::new();
        for no in 0..self.pieces.len() {
            let field = self.on(board);
            let leader = field.piece(no);
            if leader.is_on_table() && !leader.is_unit() && !field.has_room(leader, &leader.base) {
                let end = nearest_fit(leader.base, |base| field.has_room(leader, base));
                courses.push(self.follow(Course::direct(leader, end)));
            }
        }
        courses
    }
}

impl<'a, W: StockRules> Field<'a, W> {
    /// Whether a unit that charged now would come into contact with `enemy`.
    pub fn can_reach(self, unit: Piece<W>, enemy: Piece<W>) -> bool {
        let charge = March { goal: Some(Goal::Enemy(enemy.no)), ..March::of(unit.no) };
        unit.unit.can_charge
            && unit.base.is_within(unit.stance().pace, &enemy.base)
            && self.course(&self.intent(&charge)).contact == Some(enemy.no)
    }

    /// A piece as it would stand after a move, if no friend were in the way and it met no enemy.
    pub fn after_moving(self, march: &March) -> Option<Piece<'a, W>> {
        let piece = Piece { base: self.intent(march).end, ..self.formed(march).0 };
        let can_stand = self.ground.holds(&piece.base) && self.can_stand(piece, piece.base.centre);
        (can_stand && !self.touches_enemy(piece, &piece.base)).then_some(piece)
    }

    /// A unit as it would stand after a straight charge, if that would reach. Either may be only supposed to be there.
    pub fn after_charging(self, unit: Piece<'a, W>, enemy: Piece<W>) -> Option<Piece<'a, W>> {
        let full = unit.stance().pace;
        if !unit.unit.can_charge || !unit.base.is_within(full, &enemy.base) {
            return None;
        }
        let (from, nearest) = (unit.base.centre, enemy.base.nearest_to(unit.base.centre));
        let run = (from.distance_to(nearest) - unit.base.depth / 2).max(Length::ZERO);
        let to = from.toward(nearest, run);
        let arrives = run <= full && self.distance_covered(unit, &[from, to], full) >= from.distance_to(to);
        let base = unit.base.at(to).facing(from.bearing_to(nearest));
        arrives.then_some(Piece { base, charged: Some(enemy.no), ..unit })
    }

    /// Whether a piece could stand here. Units take no notice of leaders.
    pub fn has_room(self, piece: Piece<W>, base: &Base) -> bool {
        let mut others = self.pieces().filter(|other| other.no != piece.no);
        self.ground.holds(base)
            && self.can_stand(piece, base.centre)
            && !others.any(|other| (other.is_unit() || !piece.is_unit()) && other.base.overlaps(base))
    }

    fn touches_enemy(self, piece: Piece<W>, base: &Base) -> bool {
        self.enemies_of(piece.side).any(|enemy| enemy.base.touches(base))
    }

    /// Whether a piece could stand here, and be out of melee.
    pub fn keeps_clear(self, piece: Piece<W>, base: &Base) -> bool {
        self.has_room(piece, base) && !self.touches_enemy(piece, base)
    }

    /// The piece in the shape that it will move in, and what is left of its move.
    pub(super) fn formed(self, march: &March) -> (Piece<'a, W>, Length) {
        let piece = self.piece(march.piece);
        let Some(shape) = &march.shape else { return (piece, piece.stance().pace) };
        let piece = piece.shaped(shape.as_str());
        (piece, piece.stance().pace - W::scale(self.params))
    }

    fn intent(self, march: &March) -> Intent {
        let (piece, allowance) = self.formed(march);
        let mut way: Vec<Point> = [piece.base.centre].into_iter().chain(march.path.iter().copied()).collect();
        let last = way[way.len() - 1];
        let (goal, berth, quarry) = match march.goal {
            Some(Goal::Point(point)) => (Some(point), None, None),
            Some(Goal::Enemy(no)) => {
                let enemy = self.piece(no);
                let berth = alongside(piece.base.at(last), &enemy.base, |base| self.has_room(piece, base));
                let berth = berth.filter(|_| enemy.is_on_table());
                (Some(berth.unwrap_or(enemy.base).centre), berth, Some(no))
            }
            None => (None, None, None),
        };
        let arrives = |way: &[Point]| self.distance_covered(piece, way, allowance) >= Polyline(way).length();
        if let Some(goal) = goal {
            way.push(goal);
            if !arrives(&way) {
                way.pop();
                way.extend(self.route(piece, last, goal));
            }
        }
        way.dedup();

        let distance = self.distance_covered(piece, &way, allowance);
        let mut path = Polyline(&way).section(Length::ZERO, distance);
        path.dedup();
        let heading = Polyline(&path).segments().last().map(|(from, to)| from.bearing_to(to));
        let against_enemy = berth.filter(|_| arrives(&way)).map(|berth| berth.facing);
        let facing = against_enemy.or(march.facing).or(heading).unwrap_or(piece.base.facing);
        let end = piece.base.at(Polyline(&way).point_at(distance)).facing(facing);
        Intent { piece: piece.no, shape: march.shape.clone(), way, distance, end, quarry }
    }

    /// A piece passes through friends, stops at an enemy, and draws back along its path until there is room for it.
    fn course(self, intent: &Intent) -> Course {
        let (piece, way, shape) = (self.piece(intent.piece), Polyline(&intent.way), intent.shape.clone());
        // A charger that can get to its place against the enemy wheels round a corner of the enemy's base to do it.
        let is_skirted = |enemy: &Piece<W>| {
            Some(enemy.no) == intent.quarry
                && intent.distance >= way.length()
                && !way.segments().any(|(from, to)| enemy.base.blocks(from, to))
        };
        let enemies = self.enemies_of(piece.side).filter(|enemy| !is_skirted(enemy));
        let distance = distance_to_contact(intent.end, way, intent.distance, enemies.map(|enemy| enemy.base));
        let keeps_clear = |base: &Base| self.keeps_clear(piece, base);
        let fits = |base: &Base| if piece.unit.can_charge { self.has_room(piece, base) } else { keeps_clear(base) };

        let on_path = last_fit(intent.end, &way.section(Length::ZERO, distance), distance, fits);
        let shuffled = || self.room_near(intent.end.at(piece.base.centre), keeps_clear);
        let mut course = match on_path.ok_or_else(shuffled) {
            Ok(end) => {
                let gone = way.nearest_to(end.centre).1.min(distance);
                let gone = if end.centre == way.point_at(distance) { distance } else { gone };
                let mut path = way.section(Length::ZERO, gone);
                path.pop();
                path.push(end.centre);
                path.dedup();
                let onward = if gone < way.length() { way.section(gone, way.length()).split_off(1) } else { vec![] };
                Course { path, onward, shape, ..Course::direct(piece, end) }
            }
            Err(Some(end)) => Course { shape, ..Course::direct(piece, end) },
            Err(None) => Course::direct(piece, piece.base),
        };
        let met = self.contacts(Piece { base: course.end, ..piece });
        course.contact = met.map(|enemy| enemy.no).min_by_key(|no| Some(*no) != intent.quarry);
        if course.contact.is_some() {
            course.onward.clear();
        }
        course
    }

    /// A spot close by at which a base `fits`.
    pub(super) fn room_near(self, base: Base, fits: impl Fn(&Base) -> bool) -> Option<Base> {
        let fits = |spot: &Base| spot.centre.distance_to(base.centre) <= W::scale(self.params) / 2 && fits(spot);
        Some(nearest_fit(base, fits)).filter(fits)
    }
}

/// How far a base goes along `way`, up to `most`, before it runs into an enemy. It may leave one that it touches.
pub(super) fn distance_to_contact(
    base: Base,
    way: Polyline,
    most: Length,
    enemies: impl Iterator<Item = Base>,
) -> Length {
    let start = base.at(way.point_at(Length::ZERO));
    let near: Vec<Base> = enemies.filter(|enemy| start.is_within(most + STRIDE * 2, enemy)).collect();
    let runs_into = |here: Base, enemy: &Base| {
        let is_closing = || enemy.distance_to_point(here.centre) + STRIDE / 2 < enemy.distance_to_point(start.centre);
        here.touches(enemy) && (!start.touches(enemy) || is_closing())
    };
    let mut strides = (1..).map(|count| STRIDE * count).take_while(|distance| *distance < most);
    let meets = |distance: &Length| near.iter().any(|enemy| runs_into(base.at(way.point_at(*distance)), enemy));
    strides.find(meets).unwrap_or(most)
}
