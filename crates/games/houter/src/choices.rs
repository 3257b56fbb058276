//! Each piece's menu. An entry is offered only if the order checker accepts its example.

use crate::aim::Firer;
use sandtable_api::houter::{Action, Move, Round, Shape, Throttle};
use sandtable_api::{Choice, Choices, Length, Order, Pick, PieceId, Subject, Takes};

use super::check::Checker;
use super::labour::ROUNDS_A_TURN;
use super::train::SLOW;
use super::unit::shape_word;
use super::{Brigade, Kind, Stage, Table, Unit, rule};
use sandtable_rules::ground::mean;
use sandtable_rules::prose::capitalised;

/// Charges are offered at enemies this far out of reach too, since they may come nearer.
const CHARGE_MARGIN: Length = Length::inches(6);

pub(super) fn offer(table: &Table) -> Choices {
    let menus = Menus { table, checker: Checker::new(table) };
    let own = table.seen.field.units.values().filter(|unit| table.commands(&unit.id));
    let pieces = own.map(|unit| (unit.id.clone(), menus.of_unit(unit)));
    let brigades = table.board.setup.brigades.iter().filter(|brigade| table.commands(&brigade.units[0]));
    let formations = brigades.map(|brigade| (brigade.id.clone(), menus.of_brigade(brigade)));
    Choices {
        pieces: pieces.filter(|(_, menu)| !menu.is_empty()).collect(),
        formations: formations.filter(|(_, menu)| !menu.is_empty()).collect(),
        ..Choices::default()
    }
}

struct Menus<'a> {
    table: &'a Table,
    checker: Checker<'a>,
}

impl Menus<'_> {
    fn of_unit(&self, unit: &Unit) -> Vec<Choice> {
        match self.table.seen.field.stage {
            Stage::Deploy if unit.is_on_table() => {
                [Some(deploy(&unit.id, unit.kind.shapes())), self.ammunition(unit)].into_iter().flatten().collect()
            }
            Stage::Entry => self.ammunition(unit).into_iter().collect(),
            _ if !unit.takes_orders() => Vec::new(),
            _ => {
                let moves = if unit.kind == Kind::Train { self.drives(unit) } else { vec![march(unit)] };
                let work = [
                    self.entry(unit, rule::ORDERS, "Disengage", &Action::Disengage {}),
                    self.entry(unit, rule::WORKS, "Dig hasty works", &Action::Dig {}),
                    self.entry(unit, rule::CUT_RAILS, "Cut the rails", &Action::Cut {}),
                    self.entry(unit, rule::REPAIR_RAILS, "Repair", &Action::Repair {}),
                    self.entry(unit, rule::AMMUNITION, "Draw ammunition", &Action::Resupply { canister: None }).map(
                        |choice| {
                            choice.field(
                                "canister",
                                "Rounds of canister",
                                Takes::Number { min: 0, max: ROUNDS_A_TURN as i32 },
                            )
                        },
                    ),
                ];
                let fighting = [self.fire(unit), self.charge(unit)].into_iter().flatten();
                self.hold(unit)
                    .into_iter()
                    .chain(moves)
                    .chain(fighting)
                    .chain(self.loads(unit))
                    .chain(work.into_iter().flatten())
                    .collect()
            }
        }
    }

    fn of_brigade(&self, brigade: &Brigade) -> Vec<Choice> {
        let field = &self.table.seen.field;
        let units = || brigade.units.iter().map(|id| &field.units[id]).filter(|unit| unit.kind != Kind::Train);
        let kinds = [Kind::Infantry, Kind::Cavalry, Kind::Gun]
            .into_iter()
            .filter(|kind| units().any(|unit| unit.kind == *kind));
        let shapes: Vec<Shape> = kinds.flat_map(Kind::shapes).copied().collect();
        let movers: Vec<&Unit> = units().filter(|unit| unit.takes_orders() && unit.can_move()).collect();
        match field.stage {
            Stage::Entry => vec![self.enter(brigade).one_of("shape", "Shape", picks(&shapes))],
            _ if movers.is_empty() => Vec::new(),
            Stage::Deploy => vec![deploy(&brigade.id, &shapes)],
            _ => {
                let here = Move { to: Some(mean(movers.iter().map(|unit| unit.centre)).into()), ..Move::default() };
                let reach = movers.iter().map(|unit| unit.best_pace()).min();
                let march = Choice::new(rule::MOVEMENT, "Move", Order::new(&brigade.id, &Action::Move(here)));
                let together = [
                    (rule::ORDERS, "Hold", Action::Hold { save_rounds: false }),
                    (rule::FIRE, "Fire at the nearest enemy", Action::Fire { target: None, round: None }),
                    (rule::ORDERS, "Disengage", Action::Disengage {}),
                    (rule::WORKS, "Dig hasty works", Action::Dig {}),
                ];
                let possible =
                    together.into_iter().filter(|(.., action)| units().any(|unit| self.allows(unit, action)));
                let possible =
                    possible.map(|(rule, text, action)| Choice::new(rule, text, Order::new(&brigade.id, &action)));
                [placing(march, reach, &shapes)].into_iter().chain(possible).collect()
            }
        }
    }

    fn allows(&self, unit: &Unit, action: &Action) -> bool {
        self.checker.task(&unit.id, action).is_ok()
    }

    fn entry(&self, unit: &Unit, rule: &str, text: impl Into<String>, action: &Action) -> Option<Choice> {
        self.allows(unit, action).then(|| Choice::new(rule, text, Order::new(&unit.id, action)))
    }

    fn pick(&self, id: &PieceId) -> Pick {
        Pick::new(id.as_str(), capitalised(&self.table.board.setup.called(id)))
    }

    fn enter(&self, brigade: &Brigade) -> Choice {
        let points = &self.table.board.setup.entry_points;
        let usual = Action::Enter { at: points[brigade.entry.unwrap_or_default()].id.clone(), shape: None };
        let options = points
            .iter()
            .map(|point| Pick::new(point.id.as_str(), format!("{} (up to {})", point.name, point.brigades)));
        Choice::new(rule::ENTRY, "March on", Order::new(&brigade.id, &usual)).one_of("at", "Entry point", options)
    }

    fn ammunition(&self, unit: &Unit) -> Option<Choice> {
        let rounds = self.table.seen.known.rounds.get(&unit.id)?;
        let example = Order::new(&unit.id, &Action::Ammunition { canister: rounds.canister });
        let takes = Takes::Number { min: 0, max: (rounds.shot + rounds.canister) as i32 };
        Some(Choice::new(rule::AMMUNITION, "Divide its rounds", example).field("canister", "Rounds of canister", takes))
    }

    fn hold(&self, unit: &Unit) -> Option<Choice> {
        let hold = self.entry(unit, rule::ORDERS, "Hold", &Action::Hold { save_rounds: false })?;
        Some(if unit.kind == Kind::Gun {
            hold.field("save_rounds", "Fire only at a charger", Takes::Flag)
        } else {
            hold
        })
    }

    fn fire(&self, unit: &Unit) -> Option<Choice> {
        let shots = Firer::of(self.table, unit, None).shots();
        let nearest = Action::Fire { target: Some(shots.first()?.target.clone()), round: None };
        let reaches_all = |round| {
            shots
                .iter()
                .all(|shot| self.allows(unit, &Action::Fire { target: Some(shot.target.clone()), round: Some(round) }))
        };
        let rounds = [(Round::Shot, "shot", "Shot"), (Round::Canister, "canister", "Canister")];
        let rounds = rounds.into_iter().filter(|(round, ..)| unit.kind == Kind::Gun && reaches_all(*round));
        let fire = self.entry(unit, rule::FIRE, "Fire first", &nearest)?;
        let fire = fire.one_of("target", "Target", shots.iter().map(|shot| self.pick(&shot.target)));
        Some(fire.one_of("round", "Round", rounds.map(|(_, value, text)| Pick::new(value, text))))
    }

    fn charge(&self, unit: &Unit) -> Option<Choice> {
        let (base, reach) = (unit.base(), unit.charge_reach(&self.table.board.ground) + CHARGE_MARGIN);
        let near = self
            .table
            .seen
            .field
            .on_table()
            .filter(|other| other.side != unit.side && base.is_within(reach, &other.base()));
        let mut targets: Vec<&Unit> =
            near.filter(|enemy| self.allows(unit, &Action::Charge { target: enemy.id.clone() })).collect();
        targets.sort_by_key(|enemy| base.distance_to(&enemy.base()));
        let charge =
            self.entry(unit, rule::IMPACT, "Charge", &Action::Charge { target: targets.first()?.id.clone() })?;
        Some(charge.one_of("target", "Target", targets.iter().map(|enemy| self.pick(&enemy.id))))
    }

    fn loads(&self, unit: &Unit) -> Vec<Choice> {
        let (field, marches) = (&self.table.seen.field, &self.table.seen.known.marches);
        let load = |(from, store): (&PieceId, _)| {
            let vehicles: Vec<&Unit> =
                field.vehicles_at(from, store).filter(|vehicle| !marches.contains_key(&vehicle.id)).collect();
            let action = Action::Load { onto: vehicles.first()?.id.clone(), from: Some(from.clone()) };
            let load =
                self.entry(unit, rule::LOADING, format!("Load from {}", self.table.board.setup.called(from)), &action)?;
            Some(load.one_of("onto", "Vehicle", vehicles.iter().map(|vehicle| self.pick(&vehicle.id))))
        };
        field.stores().filter(|(_, store)| unit.base().touches(store)).filter_map(load).collect()
    }

    fn drives(&self, train: &Unit) -> Vec<Choice> {
        let (lines, is_at_rest) = (&self.table.board.setup.railway.lines, self.table.seen.field.train.speed == 0);
        let drive = |(throttle, rule, text): (Throttle, &str, &str)| {
            let drive =
                self.entry(train, rule, text, &Action::Move(Move { throttle: Some(throttle), ..Move::default() }))?;
            let branches =
                self.checker.open_branches().map(|line| Pick::new(lines[line].id.as_str(), &lines[line].name));
            let drive = drive.one_of("branch", "Line", branches);
            Some(match throttle {
                Throttle::Stop => {
                    drive.field("distance", "Inches to run first", Takes::Number { min: 0, max: SLOW as i32 })
                }
                _ if is_at_rest => drive.field("reverse", "Backward", Takes::Flag),
                _ => drive,
            })
        };
        let moving = [
            (Throttle::Accelerate, rule::TRAIN_SPEED, "Accelerate"),
            (Throttle::Overspeed, rule::TRAIN_OVERSPEED, "Accelerate, even past top speed"),
            (Throttle::Steady, rule::TRAIN_SPEED, "Hold its speed"),
            (Throttle::Brake, rule::TRAIN_BRAKE, "Brake to half speed"),
            (Throttle::Stop, rule::TRAIN_BRAKE, "Stop"),
        ];
        let throttles = if is_at_rest { &[(Throttle::Accelerate, rule::TRAIN_START, "Start")][..] } else { &moving };
        throttles.iter().copied().filter_map(drive).collect()
    }
}

fn deploy(subject: impl Into<Subject>, shapes: &[Shape]) -> Choice {
    let stay = Action::Deploy { to: None, facing: None, shape: None };
    placing(Choice::new(rule::DEPLOY, "Deploy", Order::new(subject, &stay)), None, shapes)
}

fn march(unit: &Unit) -> Choice {
    let stay = Action::Move(Move { facing: Some(unit.facing), ..Move::default() });
    let march = Choice::new(rule::MOVEMENT, "Move", Order::new(&unit.id, &stay));
    match unit.best_pace() {
        Length::ZERO => {
            march.field("facing", "Facing", Takes::Facing).one_of("shape", "Shape", picks(unit.kind.shapes()))
        }
        reach => placing(march, Some(reach), unit.kind.shapes()),
    }
}

fn placing(choice: Choice, reach: Option<Length>, shapes: &[Shape]) -> Choice {
    choice.field("to", "Where to", Takes::Point { reach }).field("facing", "Facing", Takes::Facing).one_of(
        "shape",
        "Shape",
        picks(shapes),
    )
}

fn picks(shapes: &[Shape]) -> impl Iterator<Item = Pick> {
    shapes.iter().map(|&shape| Pick::new(shape_word(shape), capitalised(shape_word(shape))))
}
