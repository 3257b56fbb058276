//! The Spanish artillery: three cotton balls, thrown from behind the table (`sanjuan.artillery`).

use std::cmp::{Ordering, Reverse};

use sandtable_api::{Length, Point};
use serde::Deserialize;
use utoipa::ToSchema;

use super::event::{Event, Losses};
use super::field::{Field, Figure};
use super::forces::Army;
use super::state::State;
use super::{Board, Context, Table, casualties, rule};
use sandtable_rules::engine::{Reading, Throw};
use sandtable_rules::ground::Geometry;

pub(super) const BALLS: usize = 3;
pub(super) const BURST: Length = Length::inches(3);
const BEHIND_THE_EDGE: Length = Length::inches(12);
const KILL: i32 = 4;
/// The total of 2D6 at which a throw does not stray.
const TRUE_THROW: i32 = 7;
/// Left to itself, the battery aims no nearer than this to a Spaniard.
const SAFE_DISTANCE: Length = Length::inches(7);

/// How far a ball strays for each pip that 2D6 are off 7, in hundredths of the length of the throw.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Scatter {
    /// Long or short, from 0 to 15.
    #[schema(maximum = 15)]
    pub(super) range: u8,
    /// To the side, from 0 to 15.
    #[schema(maximum = 15)]
    pub(super) line: u8,
}

/// One ball, from the thrower's hand toward its mark.
pub(super) struct Toss {
    from: Point,
    mark: Point,
    scatter: Scatter,
}

impl Toss {
    pub(super) fn at(field: Field, mark: Point) -> Self {
        Self { from: Point { x: -BEHIND_THE_EDGE, y: field.ground.centre().y }, mark, scatter: field.setup.scatter }
    }

    fn stray(&self, total: i32, hundredths: u8) -> Length {
        self.from.distance_to(self.mark) * ((total - TRUE_THROW) * i32::from(hundredths)) / 100
    }

    /// Where it comes down, given the totals rolled for range and for line.
    pub(super) fn lands(&self, range: i32, line: i32) -> Point {
        let (long, right) = (self.stray(range, self.scatter.range), self.stray(line, self.scatter.line));
        self.mark.offset(self.from.bearing_to(self.mark), long, right)
    }

    /// Every spot at which it can come down, with its chance.
    pub(super) fn landings(&self) -> Vec<(Point, f64)> {
        let totals = || (2..=12).map(|total: i32| (total, f64::from(6 - (total - TRUE_THROW).abs()) / 36.0));
        let throws = totals().flat_map(|range| totals().map(move |line| (range, line)));
        throws
            .map(|((range, range_chance), (line, line_chance))| (self.lands(range, line), range_chance * line_chance))
            .collect()
    }

    fn roll(&self, ball: usize, cx: &mut Context) -> Point {
        let mut roll = |rule, event, hundredths, [under, over]: [&'static str; 2]| {
            cx.roll(Throw::d6(rule, 2), event, |thrown| {
                let by = self.stray(thrown.total, hundredths).abs();
                match thrown.total.cmp(&TRUE_THROW) {
                    Ordering::Less => Reading::new(thrown.total, under, format!("{by} {under}.")),
                    Ordering::Equal => Reading::new(thrown.total, "true", "Dead on."),
                    Ordering::Greater => Reading::new(thrown.total, over, format!("{by} {over}.")),
                }
            })
        };
        let mark = self.mark;
        let range = roll(rule::ARTILLERY_RANGE, Event::Ranges { ball, mark }, self.scatter.range, ["short", "long"]);
        let line = roll(rule::ARTILLERY_LINE, Event::Drifts { ball, mark }, self.scatter.line, ["left", "right"]);
        self.lands(range, line)
    }
}

/// Every spot at which a ball aimed at `mark` can come down, with its chance.
pub fn landings(table: &Table, mark: Point) -> Vec<(Point, f64)> {
    Toss::at(table.seen.on(&table.board), mark).landings()
}

pub(super) fn shell(board: &Board, state: &mut State, marks: Option<&[Point]>, cx: &mut Context) {
    let marks = marks.map_or_else(|| likely_marks(state.on(board)), <[Point]>::to_vec);
    for (mark, ball) in marks.into_iter().zip(1..) {
        let at = Toss::at(state.on(board), mark).roll(ball, cx);
        if !board.ground.contains(at) {
            cx.tell(Event::ShellLost { ball });
            continue;
        }
        let mut losses = Losses::default();
        for figure in state.on(board).figures().filter(|figure| is_caught(figure, at)) {
            let (throw, caught) = (Throw::d6(rule::ARTILLERY, 1), Event::Caught { figure: figure.no, ball });
            let fate = cx.roll(throw, caught, |thrown| match thrown.total {
                KILL.. => Reading::new(&mut losses.killed, "kill", "Killed."),
                _ => Reading::new(&mut losses.pinned, "pin", "Stunned."),
            });
            fate.push(figure.no);
        }
        casualties::suffer(state, &losses);
        cx.tell(Event::ShellBursts { ball, at, losses });
    }
}

/// Shells make no distinction of side.
pub(super) fn is_caught(figure: &Figure, burst: Point) -> bool {
    figure.base.centre.may_be_within(BURST + figure.base.width, burst, burst)
        && figure.base.distance_to_point(burst) <= BURST
}

/// The marks of a battery with no orders: the thickest crowds of Americans that are well clear of the Spanish.
pub(super) fn likely_marks(field: Field) -> Vec<Point> {
    let spanish: Vec<Point> = field.army(Army::Spanish).map(|figure| figure.base.centre).collect();
    let americans: Vec<Figure> = field.army(Army::American).collect();
    let spots = americans.iter().map(|figure| figure.base.centre);
    let mut safe: Vec<Point> =
        spots.filter(|spot| spanish.iter().all(|friend| friend.distance_to(*spot) > SAFE_DISTANCE)).collect();
    safe.sort_by_cached_key(|spot| Reverse(americans.iter().filter(|figure| is_caught(figure, *spot)).count()));

    let mut marks: Vec<Point> = Vec::new();
    for spot in safe {
        if marks.iter().all(|mark| mark.distance_to(spot) > BURST * 2) {
            marks.push(spot);
        }
    }
    marks.into_iter().cycle().take(BALLS).collect()
}
