//! The Spanish artillery: three cotton balls, thrown from behind the table (`sanjuan.artillery`).

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use utoipa::ToSchema;

use crate::casualties::Losses;
use crate::units::BATTERY;
use crate::*;

/// The total of 2D6 at which a throw does not stray.
const TRUE_THROW: i32 = 7;
/// Left to itself, the battery aims no nearer than this to a Spaniard.
const SAFE_DISTANCE: Length = Length::inches(7);

/// How far a ball strays for each pip that 2D6 are off 7, in hundredths of the length of the throw.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scatter {
    /// Long or short, from 0 to 15.
    #[schema(maximum = 15)]
    pub(crate) range: u8,
    /// To the side, from 0 to 15.
    #[schema(maximum = 15)]
    pub(crate) line: u8,
}

/// One ball, from the thrower's hand toward its mark.
pub(crate) struct Toss {
    from: Point,
    mark: Point,
    scatter: Scatter,
}

impl Toss {
    pub(crate) fn at(field: Field, mark: Point) -> Self {
        let from = Point { x: -field.params.battery_distance, y: field.ground.centre().y };
        Self { from, mark, scatter: field.params.scatter }
    }

    fn stray(&self, total: i32, hundredths: u8) -> Length {
        self.from.distance_to(self.mark) * ((total - TRUE_THROW) * i32::from(hundredths)) / 100
    }

    /// Where it comes down, given the totals rolled for range and for line.
    fn lands(&self, range: i32, line: i32) -> Point {
        let (long, right) = (self.stray(range, self.scatter.range), self.stray(line, self.scatter.line));
        self.mark.offset(self.from.bearing_to(self.mark), long, right)
    }

    /// Every spot at which it can come down, with its chance.
    pub(crate) fn landings(&self) -> Vec<(Point, f64)> {
        let [ranges, lines] = Self::throws().map(|throw| {
            (2..=12).map(|total| (total, throw.chance(|thrown| thrown.total == total))).collect::<Vec<_>>()
        });
        let landing =
            |(range, long): (i32, f64)| lines.iter().map(move |&(line, wide)| (self.lands(range, line), long * wide));
        ranges.into_iter().flat_map(landing).collect()
    }

    /// For range, and for line.
    fn throws() -> [Throw; 2] {
        [rule::ARTILLERY_RANGE, rule::ARTILLERY_LINE].map(|rule| Throw::d6(rule, 2))
    }

    fn roll(&self, ground: &Ground, ball: usize, cx: &mut Context) -> Point {
        let mut roll = |throw, text, hundredths, [under, over]: [&'static str; 2]| {
            cx.roll(throw, by_battery("roll", text).point(self.mark), |thrown| {
                let by = self.stray(thrown.total, hundredths).abs();
                match thrown.total.cmp(&TRUE_THROW) {
                    Ordering::Less => Reading::new(thrown.total, under, format!("{by} {under}.")),
                    Ordering::Equal => Reading::new(thrown.total, "true", "Dead on."),
                    Ordering::Greater => Reading::new(thrown.total, over, format!("{by} {over}.")),
                }
            })
        };
        let ([range, line], aim) = (Self::throws(), ground.whereabouts(self.mark));
        let range =
            roll(range, format!("Shell {ball}, aimed {aim}, rolls for range"), self.scatter.range, ["short", "long"]);
        let line = roll(line, format!("Shell {ball} rolls for line"), self.scatter.line, ["left", "right"]);
        self.lands(range, line)
    }
}

fn by_battery(kind: &str, text: String) -> Event {
    Event { side: Some(Army::Spanish.id()), ..Event::new(kind, text).rule(rule::ARTILLERY).piece(&BATTERY.into()) }
}

pub(crate) fn shell(board: &Board, battle: &mut Battle, marks: Option<Vec<Point>>, cx: &mut Context) {
    for (mark, ball) in marks.unwrap_or_else(|| likely_marks(battle.on(board))).into_iter().zip(1..) {
        let field = battle.on(board);
        let at = Toss::at(field, mark).roll(field.ground, ball, cx);
        if !field.ground.contains(at) {
            cx.tell(by_battery("shell", format!("Shell {ball} falls off the table.")));
            continue;
        }
        let mut losses = Losses::default();
        for figure in field.pieces().filter(|figure| is_caught(field, &figure.base, at)) {
            let caught = figure.does("roll", rule::ARTILLERY, format!("is caught by shell {ball}"));
            let fate = cx.roll(Throw::d6(rule::ARTILLERY, 1), caught, |thrown| match thrown.total {
                die if die >= field.params.shell_kill => Reading::new(&mut losses.killed, "kill", "Killed."),
                _ => Reading::new(&mut losses.pinned, "pin", "Stunned."),
            });
            fate.push(figure.no);
        }
        let text = format!("Shell {ball} bursts {}, {}.", field.ground.whereabouts(at), harm(field, &losses));
        cx.tell(by_battery("shell", text).point(at).count(losses.killed.len() as u32));
        losses.apply(board, battle);
    }
}

fn harm(field: Field, losses: &Losses) -> String {
    let caught = losses.killed.iter().chain(&losses.pinned).map(|&no| &field.forces[no]);
    let units: BTreeSet<(UnitNo, Army)> = caught.map(|figure| (figure.traits.unit, figure.side)).collect();
    if units.is_empty() {
        return "and harms nobody".into();
    }
    let name = |(unit, side)| match side {
        Army::American => format!("the {}", field.unit(unit).name),
        Army::Spanish => format!("its own side's {}", field.unit(unit).name),
    };
    format!("among {}: {}", all_of(units.into_iter().map(name)), losses.toll(field))
}

/// Shells make no distinction of side.
fn is_caught(field: Field, base: &Base, at: Point) -> bool {
    let burst = field.params.burst;
    base.centre.may_be_within(burst + base.width, at, at) && base.distance_to_point(at) <= burst
}

/// The figures of each side that a ball would catch, over every way in which it can scatter.
pub(crate) fn odds(field: Field, mark: Point) -> [Odds; 2] {
    let mut landings = Toss::at(field, mark).landings();
    landings.retain(|(at, _)| field.ground.contains(*at));
    [(Army::American, "Americans"), (Army::Spanish, "Spaniards")].map(|(side, who)| {
        let bases: Vec<Base> = field.army(side).map(|figure| figure.base).collect();
        let (mut chance, mut expected) = (0.0, 0.0);
        for (at, share) in &landings {
            let caught = bases.iter().filter(|base| is_caught(field, base, *at)).count();
            chance += if caught > 0 { *share } else { 0.0 };
            expected += share * caught as f64;
        }
        Odds {
            piece: BATTERY.into(),
            rule: rule::ARTILLERY.into(),
            text: format!("{who} caught by the shell aimed {}.", field.ground.whereabouts(mark)),
            chance: Some(f64::min(chance, 1.0)),
            expected: Some(expected),
            ..Odds::default()
        }
    })
}

/// The marks of a battery with no orders: the thickest crowds of Americans that are well clear of the Spanish.
pub(crate) fn likely_marks(field: Field) -> Vec<Point> {
    let spanish: Vec<Point> = field.army(Army::Spanish).map(|figure| figure.base.centre).collect();
    let americans: Vec<Base> = field.army(Army::American).map(|figure| figure.base).collect();
    let spots = americans.iter().map(|base| base.centre);
    let mut safe: Vec<Point> =
        spots.filter(|spot| spanish.iter().all(|friend| friend.distance_to(*spot) > SAFE_DISTANCE)).collect();
    safe.sort_by_cached_key(|spot| Reverse(americans.iter().filter(|base| is_caught(field, base, *spot)).count()));

    let mut marks: Vec<Point> = Vec::new();
    for spot in safe {
        if marks.iter().all(|mark| mark.distance_to(spot) > field.params.burst * 2) {
            marks.push(spot);
        }
    }
    marks.into_iter().cycle().take(field.params.shells).collect()
}
