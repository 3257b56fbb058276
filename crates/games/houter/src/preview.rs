//! What a plan would do if the enemy stood still: where each piece would stop, and the odds of each roll.

use sandtable_api::PlannedMove;
use sandtable_rules::ground::outline::ring;

use crate::fire::{Salvo, join_salvo};
use crate::movement::Stride;
use crate::odds::Onset;
use crate::train::overspeed_throw;
use crate::*;

pub(crate) fn preview(table: &Table, plan: &Plan) -> Preview {
    let mut previewer = Previewer { table, salvos: Vec::new(), preview: Preview::default() };
    let field = &table.seen.field;
    if field.stage == Stage::Deploy {
        let keep_out =
            |entry: &EntryPoint| ring("No deploying here", entry.point, table.board.setup.params.clear_of_entry);
        previewer.preview.areas.extend(table.board.setup.entry_points.iter().map(keep_out));
    }
    if !plan.placings.is_empty() {
        let deployed = deployment::placed(&table.board, field, plan);
        let moved = deployed.units.values().zip(field.units.values()).filter(|(now, was)| now.base() != was.base());
        previewer.preview.moves.extend(moved.map(|(now, was)| planned(now, vec![was.centre, now.centre])));
    }
    for unit in field.on_table().filter(|unit| table.commands(&unit.id)) {
        match (plan.tasks.get(&unit.id), table.seen.known.marches.get(&unit.id)) {
            (Some(task), _) => previewer.task(unit, task),
            (None, Some(march)) => previewer.march(unit, &march.resumed()),
            (None, None) if unit.kind == Kind::Train && field.train.speed > 0 => {
                previewer.drive(unit, &Drive { reverse: field.train.reverse, ..Drive::STEADY })
            }
            (None, None) => {}
        }
    }
    previewer.preview.odds.extend(previewer.salvos.iter().map(|salvo| odds_of_salvo(field, salvo)));
    previewer.preview
}

struct Previewer<'a> {
    table: &'a Table,
    salvos: Vec<Salvo>,
    preview: Preview,
}

impl Previewer<'_> {
    fn task(&mut self, unit: &Unit, task: &Task) {
        let (ground, field) = (&self.table.board.ground, &self.table.seen.field);
        match task {
            Task::Move(heading) => self.march(unit, heading),
            Task::Disengage => {
                let (trip, facing) = movement::withdrawal(ground, field, unit);
                let mut stride = Stride::new(trip).facing(facing);
                let facing = stride.finish(ground, field, unit).facing;
                self.preview.moves.push(PlannedMove { facing, ..planned(unit, stride.path()) });
            }
            Task::Drive(drive) => self.drive(unit, drive),
            Task::Fire { target, round } => self.fire(unit, target.as_ref(), *round),
            Task::Charge(target) => self.charge(unit, &field.units[target]),
            Task::Load { onto, .. } => {
                let expected = unit.loading_throw().map(|throw| throw.mean(|thrown| thrown.total.into()));
                let loading = odds(unit, rule::LOADING, "Cargo loaded");
                self.preview.odds.push(Odds { target: Some(onto.clone()), expected, ..loading });
            }
            Task::Work(job) => {
                self.chance(unit, job.rule(), "Progress this turn", unit.work_throw(*job).chance_to_pass())
            }
            Task::Hold { .. } | Task::Recoil | Task::Repair | Task::Resupply { .. } => {}
        }
    }

    fn chance(&mut self, unit: &Unit, rule: &str, text: &str, chance: f64) {
        self.preview.odds.push(Odds { chance: Some(chance), ..odds(unit, rule, text) });
    }

    fn march(&mut self, unit: &Unit, heading: &Heading) {
        let (ground, field) = (&self.table.board.ground, &self.table.seen.field);
        let (shaped, march, trip) = movement::set_out(ground, unit, heading);
        if movement::risks_breakdown(unit, &trip) {
            let breaks = movement::breakdown_test(&self.table.board.setup.params).chance(|breaks| breaks);
            self.chance(unit, rule::WAGON_BREAKDOWN, "A breakdown off the road", breaks);
        }
        let mut stride = Stride::new(trip);
        let stop = stride.finish(ground, field, &shaped);
        let onward = if unit.repair_turns.is_some() { march.waypoints } else { stride.onward(&march.waypoints) };
        let facing = heading.facing.filter(|_| onward.is_empty()).unwrap_or(stop.facing);
        let mut path = stride.path();
        path.pop();
        path.push(stop.centre);
        self.preview.moves.push(PlannedMove { facing, onward, ..planned(&shaped, path) });
    }

    /// The path is as far as the train is sure to go, and `onward` is the rest of its line.
    fn drive(&mut self, unit: &Unit, drive: &Drive) {
        let (Setup { railway, params, .. }, train) = (&self.table.board.setup, &self.table.seen.field.train);
        let die = Throw::d6(rule::TRAIN_SPEED, 1);
        let speed = |thrown: &Thrown| train.speed_foreseen(drive.throttle, thrown.total as u32);
        let is_stopping = drive.throttle == Throttle::Stop;
        let run = |thrown: &Thrown| if is_stopping { drive.distance } else { Length::inches(speed(thrown) as i32) };
        if !is_stopping {
            let over = |thrown: &Thrown| speed(thrown).saturating_sub(train.top_speed);
            let failure = die.mean(|thrown| 1.0 - overspeed_throw(params, over(thrown)).chance_to_pass());
            if failure > 0.0 {
                self.chance(unit, rule::TRAIN_OVERSPEED, "A failure from overspeed", failure);
            }
            let expected = Some(die.mean(|thrown| speed(thrown).into()));
            self.preview.odds.push(Odds { expected, ..odds(unit, rule::TRAIN_SPEED, "Inches run this turn") });
        }
        let line = train.course(railway, drive.branch.or(self.table.seen.known.branch));
        let way = if drive.reverse { -1 } else { 1 };
        let to_cut = self.table.seen.field.run_to_cut(railway, line, way);
        let derailing = die.chance(|thrown| to_cut.is_some_and(|clear| run(thrown) > clear));
        if derailing > 0.0 {
            self.chance(unit, rule::TRAIN_DERAIL, "Derailing at a cut", derailing);
        }
        let runs = (1..=6).map(|die| run(&Thrown { dice: vec![die], total: die as i32 }));
        let distance = runs.chain(to_cut).min().unwrap_or_default();
        let [stop, end] =
            [distance, railway.path(line).length()].map(|run| railway.within_ends(line, train.along + run * way));
        let (path, onward) =
            (railway.path(line).section(train.along, stop), railway.path(line).section(stop, end).split_off(1));
        self.preview.moves.push(PlannedMove { onward, ..railway.train_base(line, stop).planned(&unit.id, path) });
    }

    fn fire(&mut self, unit: &Unit, target: Option<&PieceId>, round: Option<Round>) {
        let shots = Firer::of(self.table, unit, round).shots();
        if let Some(shot) = shots.into_iter().find(|shot| target.is_none_or(|target| *target == shot.target)) {
            join_salvo(&self.table.seen.field, &mut self.salvos, unit, shot);
        }
    }

    fn charge(&mut self, unit: &Unit, enemy: &Unit) {
        let onset = Onset::of(self.table, unit, enemy);
        self.preview.moves.push(planned(&onset.charger, vec![unit.centre, onset.charger.centre]));
        let wins = if enemy.takes_orders() { onset.chance_of_winning() } else { 1.0 };
        let (text, chance) = match onset.reaches {
            true => ("Winning the impact, before any losses to fire", wins),
            false => ("Reaching the target, unless it comes nearer", 0.0),
        };
        let (target, modifiers) = (Some(enemy.id.clone()), onset.attack.modifiers);
        self.preview.odds.push(Odds { target, modifiers, chance: Some(chance), ..odds(unit, rule::IMPACT, text) });
    }
}

/// A move that leaves a unit facing and formed as it is given.
fn planned(unit: &Unit, path: Vec<Point>) -> PlannedMove {
    PlannedMove { shape: unit.shape.map(|shape| word(&shape).into()), ..unit.base().planned(&unit.id, path) }
}

fn odds_of_salvo(field: &Field, Salvo { firers, shot }: &Salvo) -> Odds {
    Odds {
        chance: Some(shot.chance_of_a_hit()),
        expected: Some(shot.expected_hits()),
        target: Some(shot.target.clone()),
        modifiers: shot.modifiers.clone(),
        ..odds(&field.units[&firers[0].0], rule::FIRE, format!("Hits, with firepower {}", shot.firepower))
    }
}

fn odds(unit: &Unit, rule: &str, text: impl Into<String>) -> Odds {
    Odds { piece: unit.id.clone(), rule: rule.into(), text: text.into(), ..Odds::default() }
}
