//! `belmont.move`: how far a piece goes, where it stops, and in what order a side's pieces move.

use sandtable_api::belmont::Shape;
use sandtable_api::{Length, Point};
use sandtable_rules::engine::Side as _;

use super::field::{Field, Piece};
use super::plan::{Goal, March};
use super::state::Battle;
use super::units::Kind;
use super::{Belmont, terrain};
use sandtable_rules::engine::Board;
use sandtable_rules::ground::placement::{alongside, last_fit, nearest_fit};
use sandtable_rules::ground::{Base, Geometry, Polyline};

/// Less than the distance at which bases touch, so that a moving base meets an enemy before it overlaps one.
const STRIDE: Length = Length::hundredths(8);

/// A move as it turns out.
pub struct Course {
    pub(super) piece: usize,
    pub(super) path: Vec<Point>,
    pub(super) end: Base,
    /// The shape that it changed to.
    pub(super) shape: Option<Shape>,
    /// The rest of the way, if it fell short.
    pub(super) onward: Vec<Point>,
    /// The enemy that it ran into.
    pub(super) contact: Option<usize>,
}

/// A move as the ground alone would have it.
struct Intent {
    piece: usize,
    shape: Option<Shape>,
    /// From where it stands to its goal.
    way: Vec<Point>,
    distance: Length,
    end: Base,
    quarry: Option<usize>,
}

/// Moves a side's pieces, those in front first. Charges come last, when the rest have made room.
pub(super) fn march(board: &Board<Belmont>, battle: &mut Battle, marches: &[March]) -> Vec<Course> {
    let field = Field::new(board, battle);
    let (mut charges, others): (Vec<&March>, Vec<&March>) =
        marches.iter().partition(|march| matches!(march.goal, Some(Goal::Enemy(_))));
    let mut waiting: Vec<Intent> = others.into_iter().map(|march| field.intent(march)).collect();
    waiting.sort_by_key(|intent| (!field.piece(intent.piece).is_unit(), Polyline(&intent.way).length(), intent.piece));
    charges.sort_by_cached_key(|march| (Polyline(&field.intent(march).way).length(), march.piece));

    let mut courses = Vec::new();
    while !waiting.is_empty() {
        let field = Field::new(board, battle);
        let is_clear = |intent: &Intent| {
            let others = waiting.iter().filter(|other| other.piece != intent.piece);
            !others
                .map(|other| field.piece(other.piece))
                .any(|other| other.is_unit() && other.base.overlaps(&intent.end))
        };
        let next = waiting.remove(waiting.iter().position(is_clear).unwrap_or_default());
        courses.push(follow(field.course(&next), battle));
    }
    for march in charges {
        let field = Field::new(board, battle);
        courses.push(follow(field.course(&field.intent(march)), battle));
    }
    for aside in make_way(board, battle) {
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

fn follow(course: Course, battle: &mut Battle) -> Course {
    let piece = &mut battle.pieces[course.piece];
    piece.base = course.end;
    piece.shape = course.shape.or(piece.shape);
    piece.charged = course.contact;
    course
}

/// A general is in nobody's way: he steps aside for any unit that stops where he stands.
pub(super) fn make_way(board: &Board<Belmont>, battle: &mut Battle) -> Vec<Course> {
    let mut courses = Vec::new();
    for number in 0..battle.pieces.len() {
        let field = Field::new(board, battle);
        let general = field.piece(number);
        if general.on_table && !general.is_unit() && !field.has_room(general, &general.base) {
            let end = nearest_fit(general.base, |base| field.has_room(general, base));
            courses.push(follow(Course::direct(general, end), battle));
        }
    }
    courses
}

impl Course {
    fn direct(piece: Piece, end: Base) -> Self {
        let mut path = vec![piece.base.centre, end.centre];
        path.dedup();
        Self { piece: piece.number, path, end, shape: None, onward: Vec::new(), contact: None }
    }
}

impl<'a> Field<'a> {
    /// A piece's whole move over open ground.
    pub fn full_move(self, piece: Piece) -> Length {
        self.lengths(match (piece.kind, piece.shape) {
            (Kind::Infantry, Some(Shape::Column | Shape::Skirmish)) => 3,
            (Kind::Infantry | Kind::Gun, _) => 2,
            (Kind::Cavalry | Kind::General, _) => 4,
        })
    }

    /// Whether a unit that charged now would come into contact with `enemy`.
    pub fn can_reach(self, unit: Piece, enemy: Piece) -> bool {
        let goal = Some(Goal::Enemy(enemy.number));
        let charge = March { piece: unit.number, shape: None, path: Vec::new(), goal, facing: None };
        unit.kind.can_charge()
            && unit.base.is_within(self.full_move(unit), &enemy.base)
            && self.course(&self.intent(&charge)).contact == Some(enemy.number)
    }

    /// Where a move would end if nobody were in the way.
    pub(super) fn unhindered(self, march: &March) -> Base {
        self.intent(march).end
    }

    /// Whether a piece could stand here. Units take no notice of generals.
    pub(super) fn has_room(self, piece: Piece, base: &Base) -> bool {
        let mut others = self.pieces().filter(|other| other.number != piece.number);
        self.ground.holds(base)
            && terrain::can_stand(piece.kind, self.ground.at(base.centre))
            && !others.any(|other| (other.is_unit() || !piece.is_unit()) && other.base.overlaps(base))
    }

    pub(super) fn touches_enemy(self, piece: Piece, base: &Base) -> bool {
        self.units_of(piece.army.enemy()).any(|enemy| enemy.base.touches(base))
    }

    /// The piece in the shape that it will move in, and what is left of its move.
    fn formed(self, march: &March) -> (Piece<'a>, Length) {
        let mut piece = self.piece(march.piece);
        if march.shape.is_none() {
            return (piece, self.full_move(piece));
        }
        piece.shape = march.shape;
        piece.base = piece.footprint(march.shape, self.setup.length, piece.base.centre, piece.base.facing);
        (piece, self.full_move(piece) - self.lengths(1))
    }

    fn intent(self, march: &March) -> Intent {
        let (piece, allowance) = self.formed(march);
        let mut way: Vec<Point> = [piece.base.centre].into_iter().chain(march.path.iter().copied()).collect();
        let last = way[way.len() - 1];
        let (goal, berth, quarry) = match march.goal {
            Some(Goal::Point(point)) => (Some(point), None, None),
            Some(Goal::Enemy(number)) => {
                let enemy = self.piece(number);
                let berth = alongside(piece.base.at(last), &enemy.base, |base| self.has_room(piece, base));
                let berth = berth.filter(|_| enemy.on_table);
                (Some(berth.unwrap_or(enemy.base).centre), berth, Some(number))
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
        Intent { piece: piece.number, shape: march.shape, way, distance, end, quarry }
    }

    /// A piece passes through friends, stops at an enemy, and draws back along its path until there is room for it.
    fn course(self, intent: &Intent) -> Course {
        let (piece, way) = (self.piece(intent.piece), Polyline(&intent.way));
        // A charger that can get to its place against the enemy wheels round a corner of the enemy's base to do it.
        let is_skirted = |enemy: &Piece| {
            Some(enemy.number) == intent.quarry
                && intent.distance >= way.length()
                && !way.segments().any(|(from, to)| enemy.base.blocks(from, to))
        };
        let enemies = self.units_of(piece.army.enemy()).filter(|enemy| !is_skirted(enemy));
        let distance = distance_to_contact(intent.end, way, intent.distance, enemies);
        let keeps_clear = |base: &Base| self.has_room(piece, base) && !self.touches_enemy(piece, base);
        let fits = |base: &Base| if piece.kind.can_charge() { self.has_room(piece, base) } else { keeps_clear(base) };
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
                Course { path, onward, shape: intent.shape, ..Course::direct(piece, end) }
            }
            Err(Some(end)) => Course { shape: intent.shape, ..Course::direct(piece, end) },
            Err(None) => Course::direct(piece, piece.base),
        };
        let met = self.units_of(piece.army.enemy()).filter(|enemy| piece.is_unit() && enemy.base.touches(&course.end));
        course.contact = met.map(|enemy| enemy.number).min_by_key(|number| Some(*number) != intent.quarry);
        if course.contact.is_some() {
            course.onward.clear();
        }
        course
    }

    /// A spot within half a length at which a base `fits`.
    pub(super) fn room_near(self, base: Base, fits: impl Fn(&Base) -> bool) -> Option<Base> {
        let fits = |spot: &Base| spot.centre.distance_to(base.centre) <= self.lengths(1) / 2 && fits(spot);
        Some(nearest_fit(base, fits)).filter(fits)
    }
}

/// How far a base goes along `way`, up to `most`, before it runs into an enemy. It may leave one that it touches.
pub(super) fn distance_to_contact<'a>(
    base: Base,
    way: Polyline,
    most: Length,
    enemies: impl Iterator<Item = Piece<'a>>,
) -> Length {
    let start = base.at(way.point_at(Length::ZERO));
    let near: Vec<Base> =
        enemies.map(|enemy| enemy.base).filter(|enemy| start.is_within(most + STRIDE * 2, enemy)).collect();
    let runs_into = |here: Base, enemy: &Base| {
        let is_closing = || enemy.distance_to_point(here.centre) + STRIDE / 2 < enemy.distance_to_point(start.centre);
        here.touches(enemy) && (!start.touches(enemy) || is_closing())
    };
    let mut strides = (1..).map(|count| STRIDE * count).take_while(|distance| *distance < most);
    let meets = |distance: &Length| near.iter().any(|enemy| runs_into(base.at(way.point_at(*distance)), enemy));
    strides.find(meets).unwrap_or(most)
}
