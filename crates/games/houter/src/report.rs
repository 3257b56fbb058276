//! Puts events into words. Who is told which is settled in `event`.

use sandtable_api::houter::{GunFired, Round, Shape};
use sandtable_api::{self as api, FormationId, Length, Move, PieceId};

use super::event::{ChargeEnd, Event, Gait, LoadResult, Phase, TrainNews, TrainRoll};
use super::field::COUNTY_SEAT;
use super::unit::Job;
use super::victory::OLD_GLORY_POINTS;
use super::{Board, rule};
use sandtable_rules::ground::{Geometry, Polyline, compass_word, mean};
use sandtable_rules::prose::{all_of, capitalised, counted};

/// A retreat shorter than this got nowhere.
const HEMMED_IN: Length = Length::hundredths(25);

pub(super) fn word(board: &Board, event: &Event) -> api::Event {
    let told = Narrator { board }.tell(event);
    api::Event { text: capitalised(&told.text), ..told }
}

struct Narrator<'a> {
    board: &'a Board,
}

impl Narrator<'_> {
    /// An event whose sentence begins with the piece that it is about.
    fn about(&self, kind: &str, piece: &PieceId, predicate: impl AsRef<str>) -> api::Event {
        api::Event::new(kind, format!("{} {}", self.name(piece), predicate.as_ref())).piece(piece)
    }

    /// An event about one piece or several, given a verb in the plural and the rest of the sentence.
    fn about_all(&self, kind: &str, pieces: &[PieceId], (verb, rest): (&str, &str)) -> api::Event {
        let names = all_of(pieces.iter().map(|piece| self.name(piece)));
        let text = format!("{names} {verb}{}{rest}.", if pieces.len() == 1 { "s" } else { "" });
        api::Event { pieces: pieces.to_vec(), ..api::Event::new(kind, text) }
    }

    /// The words that lead up to a roll.
    fn rolls(&self, piece: &PieceId, predicate: impl AsRef<str>) -> api::Event {
        self.about("roll", piece, predicate)
    }

    fn name(&self, piece: &PieceId) -> String {
        self.board.setup.called(piece)
    }

    fn brigade(&self, id: &FormationId) -> &str {
        &self.board.setup.brigade(id).name
    }

    fn tell(&self, event: &Event) -> api::Event {
        let entry_point = |index: &usize| &self.board.setup.entry_points[*index];
        match event {
            Event::DrawsRounds { unit, .. } => self.rolls(unit, "draws its rounds"),
            Event::Deployed { brigade, around } => {
                let text = format!("{} takes post {}.", self.brigade(brigade), self.board.ground.whereabouts(*around));
                api::Event::new("deployed", text).point(*around)
            }
            Event::WillEnter { brigade, entry, turn } => {
                let text =
                    format!("{} will march on at {} on turn {turn}.", self.brigade(brigade), entry_point(entry).name);
                api::Event::new("entry_planned", text).rule(rule::ENTRY)
            }
            Event::Turn { turn, union_score } => {
                let score = if *union_score == 0 {
                    String::new()
                } else {
                    format!(" The Union has {}.", counted(*union_score, "point"))
                };
                let text = format!("Turn {turn} of {}.{score}", self.board.setup.turns.last);
                api::Event { turn: Some(*turn), ..api::Event::new("turn", text) }
            }
            Event::Phase(phase) => api::Event::new(
                "phase",
                match phase {
                    Phase::FirstFire => "Those who stood ready fire first.",
                    Phase::MovingFire => "With the moves made, the rest open fire.",
                    Phase::Impact => "The charges go in.",
                },
            ),
            Event::Enters { brigade, entry } => {
                let text = format!("{} marches on at {}.", self.brigade(brigade), entry_point(entry).name);
                api::Event::new("entered", text).rule(rule::ENTRY).point(entry_point(entry).point)
            }

            Event::Forms { units, shape } => self.about_all("shape", units, forms(*shape)),
            Event::Moves { gait, brigade, moves } => self.moves(*gait, brigade.as_ref(), moves),
            Event::Leaves(unit) => self.about("left", unit, "gets away.").rule(rule::VICTORY),
            Event::Delivers { vehicle, cargo } => {
                self.about("delivered", vehicle, format!("delivers {cargo} cargo.")).count(*cargo)
            }
            Event::LeavesRoad(wagon) => self.rolls(wagon, "jolts across country"),
            Event::WagonRepairs(wagon) => self.rolls(wagon, "lies broken, and its crew reckon the turns to mend it"),
            Event::WagonMended(wagon) => self.about("repaired", wagon, "is mended, and can move next turn."),
            Event::Train(train, news) => self.train(train, news),

            Event::Loads { units, from } => {
                self.about_all("loading", units, ("load", &format!(" cargo at {}", self.name(from)))).target(from)
            }
            Event::LoadingRoll { unit, onto } => {
                self.rolls(unit, format!("rolls to load {}", self.name(onto))).target(onto)
            }
            Event::Loaded { onto, from, result } => self.loaded(onto, from, result),
            Event::Works { unit, job: Job::Dig } => self.rolls(unit, "digs in"),
            Event::Works { unit, job: Job::Cut } => self.rolls(unit, "tears at the rails"),
            Event::WorkDone { unit, job, piece, point } => {
                let (kind, deed) =
                    if *job == Job::Dig { ("works", "finishes its works") } else { ("cut", "cuts the line") };
                self.about(kind, unit, format!("{deed} {}.", self.board.ground.whereabouts(*point)))
                    .target(piece)
                    .point(*point)
            }
            Event::Resupplied { gun, taken, left, .. } => {
                let text = format!("draws {} from the wagon, which has {left} left.", counted(*taken, "round"));
                self.about("resupplied", gun, text).count(*taken)
            }

            Event::Fires { unit, guns, target, firepower, range, into_flank } => {
                let at = if *into_flank { "into the flank of" } else { "at" };
                let text = format!("{} {at} {} from {}", self.firers(unit, guns), self.name(target), paced(*range));
                let mut told = api::Event::new("roll", text).piece(unit).target(target);
                told.facts.houter = api::houter::EventFacts { guns: guns.clone(), firepower: Some(*firepower) };
                told
            }
            Event::IsHit(unit) => self.rolls(unit, "is hit"),
            Event::LosesStands { unit, lost, left } => self
                .about("stand_lost", unit, format!("loses {}, and has {left} left.", counted(*lost, "stand")))
                .count(*lost),
            Event::Drops { team, heap, cargo } => {
                self.about("dropped", team, format!("drops {cargo} cargo.")).target(heap).count(*cargo)
            }
            Event::CargoAtRisk(train) => self.rolls(train, "may lose cargo"),
            Event::CargoLost { train, lost, left } => {
                self.about("cargo_lost", train, format!("loses {lost} cargo, and has {left} aboard.")).count(*lost)
            }
            Event::Abandoned(vehicle) => self.about("abandoned", vehicle, "is abandoned."),
            Event::Destroyed { unit, cargo } => with_cargo(self.about("destroyed", unit, "is destroyed"), *cargo),

            Event::TestsMorale(unit) => self.rolls(unit, "tests its nerve"),
            Event::Rallies(unit) => self.rolls(unit, "tries to rally"),
            Event::Routs(unit) => self.about("routed", unit, "routs.").rule(rule::MORALE),
            Event::Flees(unit) => self.about("fled", unit, "flees the field.").rule(rule::MORALE),

            Event::Charges { charge, target, end } => {
                let end = match end {
                    ChargeEnd::Home => "and strikes home",
                    ChargeEnd::Short => "but falls short",
                    ChargeEnd::Caught => "but is itself attacked on the way",
                };
                let told = self.about("charge", &charge.piece, format!("charges {}, {end}.", self.name(target)));
                told.target(target).moves(vec![charge.clone()])
            }
            Event::ChargeStopped(unit) => {
                self.about("charge_stopped", unit, "falters under fire, and its charge fails.")
            }
            Event::Rams { train, unit } => self
                .about("ram", train, format!("ploughs into {}!", self.name(unit)))
                .target(unit)
                .rule(rule::TRAIN_RAM),
            Event::Impact { unit, enemy } => self.rolls(unit, format!("meets {}", self.name(enemy))).target(enemy),
            Event::Melee { unit, enemy } => {
                self.rolls(unit, format!("fights {} hand to hand", self.name(enemy))).target(enemy)
            }
            Event::Overruns { unit, target } => {
                self.about("overrun", unit, format!("cuts down {} as it runs.", self.name(target))).target(target)
            }
            Event::Beaten { unit, figures, routs } => {
                let fate = if *routs { "is overwhelmed" } else { "is beaten back, shaken" };
                self.about("beaten", unit, format!("{fate}, and loses {}.", counted(*figures, "figure")))
                    .count(*figures)
                    .rule(rule::IMPACT)
            }

            Event::Captures { unit, prize, cargo } => {
                let told = api::Event::new("captured", format!("{} captures {}", self.name(unit), self.name(prize)));
                with_cargo(told.piece(prize).target(unit).rule(rule::CAPTURE), *cargo)
            }
            Event::OldGlory { unit, in_time } => {
                let worth =
                    if *in_time { format!("for {OLD_GLORY_POINTS} points") } else { "too late to score".into() };
                let seat = self.name(&COUNTY_SEAT.into());
                self.about("old_glory", unit, format!("raises Old Glory over {seat}, {worth}.")).rule(rule::OLD_GLORY)
            }
        }
    }

    fn moves(&self, gait: Gait, brigade: Option<&FormationId>, moves: &[Move]) -> api::Event {
        let (starts, ends) =
            (moves.iter().filter_map(|each| each.path.first()), moves.iter().filter_map(|each| each.path.last()));
        let (from, to) = (mean(starts.copied()), mean(ends.copied()));
        let farthest = moves.iter().map(|each| Polyline(&each.path).length()).max().unwrap_or_default();
        let who = brigade
            .map_or_else(|| all_of(moves.iter().map(|each| self.name(&each.piece))), |id| self.brigade(id).into());
        let s = if brigade.is_some() || moves.len() == 1 { "s" } else { "" };
        let verb = match gait {
            Gait::March | Gait::Charge => format!("move{s}"),
            Gait::Disengage => format!("withdraw{s}"),
            Gait::FallBack => format!("fall{s} back"),
            Gait::Run => format!("run{s}"),
        };
        let (up_to, way) = (if moves.len() > 1 { "up to " } else { "" }, compass_word(from.bearing_to(to)));
        let place = self.board.ground.whereabouts(to);
        let text = match gait {
            Gait::Run | Gait::FallBack if farthest < HEMMED_IN => format!("{who} is hemmed in {place}."),
            _ => format!("{who} {verb} {up_to}{} {way}, ending {place}.", paced(farthest)),
        };
        api::Event::new("move", text).moves(moves.to_vec())
    }

    fn firers(&self, unit: &PieceId, guns: &[GunFired]) -> String {
        let has = |round| guns.iter().any(|gun| gun.round == round);
        let rounds =
            [(Round::Shot, "shot"), (Round::Canister, "canister")].into_iter().filter(|(round, _)| has(*round));
        let rounds = all_of(rounds.map(|(_, word)| word));
        match guns {
            [] => format!("{} fires", self.name(unit)),
            [_] => format!("{} fires {rounds}", self.name(unit)),
            _ => format!("{} fire {rounds}", all_of(guns.iter().map(|gun| self.name(&gun.piece)))),
        }
    }

    fn loaded(&self, onto: &PieceId, from: &PieceId, result: &LoadResult) -> api::Event {
        let (text, count) = match result {
            LoadResult::Loaded { taken, aboard, left } => {
                (format!("takes on {taken} and has {aboard} aboard; {} has {left} left.", self.name(from)), *taken)
            }
            LoadResult::Full => ("is full, and takes nothing.".into(), 0),
            LoadResult::Gone => ("is no longer standing by, and takes nothing.".into(), 0),
        };
        self.about("loaded", onto, text).target(from).count(count)
    }

    fn train(&self, train: &PieceId, news: &TrainNews) -> api::Event {
        match news {
            TrainNews::Roll(roll) => self.rolls(
                train,
                match roll {
                    TrainRoll::Starts => "gets up steam, and rolls for its speed".into(),
                    TrainRoll::Accelerates => "gathers speed".into(),
                    TrainRoll::Overspeed(over) => format!("is driven {over}\" past its top speed"),
                    TrainRoll::Hit => "is hit".into(),
                    TrainRoll::LosesSpeed => "loses speed".into(),
                    TrainRoll::LosesTopSpeed => "loses top speed".into(),
                    TrainRoll::RunsDown => "slows for want of coal".into(),
                    TrainRoll::Mending => "has stopped at a cut, and its crew reckon the turns to mend it".into(),
                },
            ),
            TrainNews::Brakes(speed) => {
                self.about("brake", train, format!("brakes to {speed}\" a turn.")).rule(rule::TRAIN_BRAKE)
            }
            TrainNews::Runs { distance, path } => {
                let (from, to) = (path[0], path[path.len() - 1]);
                let text = format!(
                    "steams {} {}, and is {}.",
                    paced(*distance),
                    compass_word(from.bearing_to(to)),
                    self.board.ground.whereabouts(to)
                );
                self.about("move", train, text).moves(vec![Move { piece: train.clone(), path: path.clone() }])
            }
            TrainNews::Halts => self.about("halted", train, "comes to a stand."),
            TrainNews::DerailedAtCut => {
                self.about("derailed", train, "runs onto cut track, and is derailed!").rule(rule::TRAIN_DERAIL)
            }
            TrainNews::DerailedByImpact => {
                self.about("derailed", train, "is thrown off the rails!").rule(rule::TRAIN_RAM)
            }
            TrainNews::Mending(turns) => self
                .about(
                    "mending",
                    train,
                    format!("waits while its crew mend the line: {} to go.", counted(*turns, "turn")),
                )
                .count(*turns),
            TrainNews::CannotMend => {
                self.about("mending", train, "waits, for the enemy are too near for its crew to work.")
            }
            TrainNews::Mended => self.about("repaired", train, "has a clear line again: its crew have mended the cut."),
        }
    }
}

/// A length as a teller would give it: to the inch, or to a tenth if it is under two.
fn paced(length: Length) -> Length {
    let grain = if length < Length::inches(2) { 0.1 } else { 1.0 };
    Length::rounded((length.as_inches() / grain).round().max(1.0) * grain)
}

fn forms(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Line => ("form", " line"),
        Shape::Column => ("form", " column"),
        Shape::Skirmish => ("spread", " out to skirmish"),
        Shape::Mounted => ("mount", ""),
        Shape::Dismounted => ("dismount", ""),
        Shape::Limbered => ("limber", " up"),
        Shape::Unlimbered => ("unlimber", ""),
    }
}

/// Ends a sentence about a capture or a wreck with what the holder turns out to have had.
fn with_cargo(told: api::Event, cargo: Option<u32>) -> api::Event {
    let ending = match cargo {
        None => ".".into(),
        Some(0) => ", but it was empty: 0 cargo.".into(),
        Some(cargo) => format!(", and {cargo} cargo with it."),
    };
    api::Event { text: told.text + &ending, count: cargo, ..told }
}
