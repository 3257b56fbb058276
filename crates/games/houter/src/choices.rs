//! Each piece's menu. An entry is offered only if the order checker accepts its example.

use crate::check::Checker;
use crate::*;

/// Charges are offered at enemies this far out of reach too, since they may come nearer.
const CHARGE_MARGIN: Length = Length::inches(6);

pub(crate) fn offer(table: &Table) -> Choices {
    let menus = Menus { table, setup: &table.board.setup, field: &table.seen.field, checker: Checker::new(table) };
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
    setup: &'a Setup,
    field: &'a Field,
    checker: Checker<'a>,
}

impl Menus<'_> {
    fn of_unit(&self, unit: &Unit) -> Vec<Choice> {
        match self.field.stage {
            Stage::Deploy if unit.is_on_table() => {
                [Some(deploy(&unit.id, unit.kind.shapes())), self.ammunition(unit)].into_iter().flatten().collect()
            }
            Stage::Entry => self.ammunition(unit).into_iter().collect(),
            _ if !unit.takes_orders() => Vec::new(),
            _ => {
                let mut menu = Vec::from_iter(self.hold(unit));
                menu.extend(if unit.kind == Kind::Train { self.drives(unit) } else { vec![march(unit)] });
                menu.extend(self.fire(unit).into_iter().chain(self.charge(unit)).chain(self.loads(unit)));
                menu.extend(self.entry(unit, rule::ORDERS, "Disengage", &Action::Disengage {}));
                menu.extend(self.entry(unit, rule::WORKS, "Dig hasty works", &Action::Dig {}));
                menu.extend(self.entry(unit, rule::CUT_RAILS, "Cut the rails", &Action::Cut {}));
                menu.extend(self.entry(unit, rule::REPAIR_RAILS, "Repair", &Action::Repair {}));
                let draw = self.entry(unit, rule::AMMUNITION, "Draw ammunition", &Action::Resupply { canister: None });
                menu.extend(draw.map(|draw| with_canister(draw, self.setup.params.rounds_a_turn)));
                menu
            }
        }
    }

    fn of_brigade(&self, brigade: &Brigade) -> Vec<Choice> {
        let field = self.field;
        let units = || brigade.units.iter().map(|id| &field.units[id]).filter(|unit| unit.kind != Kind::Train);
        let kinds = [Kind::Infantry, Kind::Cavalry, Kind::Gun]
            .into_iter()
            .filter(|kind| units().any(|unit| unit.kind == *kind));
        let shapes: Vec<Shape> = kinds.flat_map(Kind::shapes).copied().collect();
        let movers: Vec<&Unit> = units().filter(|unit| unit.takes_orders() && unit.can_move()).collect();
        match field.stage {
            Stage::Entry => vec![self.enter(brigade).one_of("shape", "Shape", word_picks(&shapes))],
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
        Pick::new(id.as_str(), capitalised(self.setup.mention(id)))
    }

    fn enter(&self, brigade: &Brigade) -> Choice {
        let points = &self.setup.entry_points;
        let usual = Action::Enter { at: points[brigade.entry.unwrap_or_default()].id.clone(), shape: None };
        let options = points
            .iter()
            .map(|point| Pick::new(point.id.as_str(), format!("{} (up to {})", point.name, point.brigades)));
        Choice::new(rule::ENTRY, "March on", Order::new(&brigade.id, &usual)).one_of("at", "Entry point", options)
    }

    fn ammunition(&self, unit: &Unit) -> Option<Choice> {
        let rounds = self.table.seen.known.rounds.get(&unit.id)?;
        let example = Order::new(&unit.id, &Action::Ammunition { canister: rounds.canister });
        Some(with_canister(Choice::new(rule::AMMUNITION, "Divide its rounds", example), rounds.shot + rounds.canister))
    }

    fn hold(&self, unit: &Unit) -> Option<Choice> {
        let hold = self.entry(unit, rule::ORDERS, "Hold", &Action::Hold { save_rounds: false })?;
        let is_gun = unit.kind == Kind::Gun;
        Some(if is_gun { hold.field("save_rounds", "Fire only at a charger", Takes::Flag) } else { hold })
    }

    fn fire(&self, unit: &Unit) -> Option<Choice> {
        let shots = Firer::of(self.table, unit, None).shots();
        let nearest = Action::Fire { target: Some(shots.first()?.target.clone()), round: None };
        let with = |round, shot: &Shot| Action::Fire { target: Some(shot.target.clone()), round: Some(round) };
        let reaches_all = |round: &Round| shots.iter().all(|shot| self.allows(unit, &with(*round, shot)));
        let rounds = [Round::Shot, Round::Canister].into_iter().filter(|_| unit.kind == Kind::Gun).filter(reaches_all);
        let fire = self.entry(unit, rule::FIRE, "Fire first", &nearest)?;
        let fire = fire.one_of("target", "Target", shots.iter().map(|shot| self.pick(&shot.target)));
        Some(fire.one_of("round", "Round", word_picks(&Vec::from_iter(rounds))))
    }

    fn charge(&self, unit: &Unit) -> Option<Choice> {
        let near = self.field.enemies_within(unit.charge_reach(&self.table.board) + CHARGE_MARGIN, unit);
        let mut targets: Vec<&Unit> =
            near.filter(|enemy| self.allows(unit, &Action::Charge { target: enemy.id.clone() })).collect();
        targets.sort_by_key(|enemy| unit.gap_to(enemy));
        let charge =
            self.entry(unit, rule::IMPACT, "Charge", &Action::Charge { target: targets.first()?.id.clone() })?;
        Some(charge.one_of("target", "Target", targets.iter().map(|enemy| self.pick(&enemy.id))))
    }

    fn loads(&self, unit: &Unit) -> Vec<Choice> {
        let (field, marches) = (self.field, &self.table.seen.known.marches);
        let load = |(from, store): (&PieceId, _)| {
            let near = field.vehicles_at(&self.setup.params, from, store);
            let vehicles: Vec<&Unit> = near.filter(|vehicle| !marches.contains_key(&vehicle.id)).collect();
            let action = Action::Load { onto: vehicles.first()?.id.clone(), from: Some(from.clone()) };
            let load = self.entry(unit, rule::LOADING, format!("Load from {}", self.setup.mention(from)), &action)?;
            Some(load.one_of("onto", "Vehicle", vehicles.iter().map(|vehicle| self.pick(&vehicle.id))))
        };
        field.stores().filter(|(_, store)| unit.base().touches(store)).filter_map(load).collect()
    }

    fn drives(&self, train: &Unit) -> Vec<Choice> {
        let (railway, is_at_rest) = (&self.setup.railway, self.field.train.speed == 0);
        let drive = |(throttle, rule, text): (Throttle, &str, &str)| {
            let drive =
                self.entry(train, rule, text, &Action::Move(Move { throttle: Some(throttle), ..Move::default() }))?;
            let branches = self.field.train.branches(railway).map(|line| &railway.lines[line]);
            let drive = drive.one_of("branch", "Line", branches.map(|line| Pick::new(line.id.as_str(), &line.name)));
            Some(match throttle {
                Throttle::Stop => drive.field("distance", "Inches to run first", up_to(self.setup.params.slow)),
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

fn up_to(most: u32) -> Takes {
    Takes::Number { min: 0, max: most as i32 }
}

fn with_canister(choice: Choice, most: u32) -> Choice {
    choice.field("canister", "Rounds of canister", up_to(most))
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
            march.field("facing", "Facing", Takes::Facing).one_of("shape", "Shape", word_picks(unit.kind.shapes()))
        }
        reach => placing(march, Some(reach), unit.kind.shapes()),
    }
}

fn placing(choice: Choice, reach: Option<Length>, shapes: &[Shape]) -> Choice {
    let choice = choice.field("to", "Where to", Takes::Point { reach }).field("facing", "Facing", Takes::Facing);
    choice.one_of("shape", "Shape", word_picks(shapes))
}

/// Variants of an enum as the options of a field.
fn word_picks(variants: &[impl Serialize]) -> impl Iterator<Item = Pick> {
    variants.iter().map(|variant| Pick::new(word(variant), capitalised(word(variant))))
}
