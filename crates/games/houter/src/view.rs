//! Turns what an audience has seen into the pieces and score of a view.

use sandtable_api::Piece;
use sandtable_api::houter::PieceFacts;

use crate::*;

pub(crate) fn show(table: &Table, is_wanted: impl Fn(&PieceId) -> bool) -> RulesView {
    let (setup, field) = (&table.board.setup, &table.seen.field);
    let units =
        field.units.values().filter(|each| is_wanted(&each.id)).map(|each| (each.id.clone(), unit(table, each)));
    let fixtures = field.fixtures.iter().filter(|(id, _)| is_wanted(id));
    let fixtures = fixtures.map(|(id, each)| (id.clone(), fixture(table, id, each)));
    // Collecting would sort them first, and a piece is large to move.
    let mut pieces = BTreeMap::new();
    pieces.extend(units.chain(fixtures));
    let mut score = BTreeMap::from([(Army::Union.id(), victory::union_score(setup, field))]);
    score.extend(table.seen.delivered.map(|delivered| (Army::Confederate.id(), delivered)));
    RulesView { turn: field.turn, last_turn: Some(setup.turns.last), phase: word(&field.stage), pieces, score }
}

/// The pieces for which nothing that is shown has changed. The train and those yet to come depend on too much.
pub(crate) fn unchanged<'a>(before: &Seen, after: &'a Seen) -> Vec<&'a PieceId> {
    let is_settled = |unit: &Unit| {
        let mut arrivals = before.known.arrivals.iter().chain(&after.known.arrivals);
        unit.kind != Kind::Train && arrivals.all(|arrival| arrival.brigade != unit.brigade)
    };
    let pairs = before.field.units.values().zip(after.field.units.values());
    let same = pairs.filter(|(old, new)| old == new && is_settled(new)).map(|(_, unit)| &unit.id);
    let is_as_it_was = |(id, fixture): &(&PieceId, &Fixture)| {
        before.field.fixtures.get(*id) == Some(*fixture) && before.field.old_glory == after.field.old_glory
    };
    let same = same.chain(after.field.fixtures.iter().filter(is_as_it_was).map(|(id, _)| id));
    let (old, new) = (&before.known, &after.known);
    let changed: Vec<&PieceId> = changed_secrets(old, new).chain(changed_secrets(new, old)).collect();
    same.filter(|id| !changed.contains(id)).collect()
}

/// The pieces that have a secret in `one` which is not the same in `other`.
fn changed_secrets<'a>(one: &'a Secrets, other: &'a Secrets) -> impl Iterator<Item = &'a PieceId> {
    fn changed<'a, T: PartialEq>(
        one: &'a BTreeMap<PieceId, T>,
        other: &'a BTreeMap<PieceId, T>,
    ) -> impl Iterator<Item = &'a PieceId> {
        one.iter().filter(|(id, secret)| other.get(*id) != Some(secret)).map(|(id, _)| id)
    }
    let Secrets { cargo, rounds, stock, saving_rounds, marches, arrivals: _, branch: _ } = one;
    let stores = changed(cargo, &other.cargo).chain(changed(rounds, &other.rounds)).chain(changed(stock, &other.stock));
    stores.chain(changed(marches, &other.marches)).chain(saving_rounds.difference(&other.saving_rounds))
}

fn unit(table: &Table, unit: &Unit) -> Piece {
    let (setup, known, id) = (&table.board.setup, &table.seen.known, &unit.id);
    let is_crewed = unit.kind != Kind::Train;
    let arrival = known.arrivals.iter().position(|arrival| arrival.brigade == unit.brigade);
    let mut piece = Piece {
        kind: word(&unit.kind).into(),
        name: setup.name(id).unwrap_or_default().into(),
        side: Some(unit.side.id()),
        formation: Some(unit.brigade.clone()),
        status: status(table, unit).map(Into::into),
        shape: unit.shape.map(|shape| word(&shape).into()),
        weapon: unit.weapon.map(|weapon| word(&weapon).into()),
        figures: is_crewed.then_some(unit.figures),
        full_figures: is_crewed.then(|| unit.full_figures()),
        ..unit.base().piece(unit.is_on_table())
    };
    piece.facts.houter = PieceFacts {
        cargo: known.cargo.get(id).copied(),
        capacity: setup.capacity.get(id).copied(),
        stands: unit.kind.is_troops().then(|| unit.stands()),
        bmp: Some(unit.bmp),
        morale: is_crewed.then_some(unit.morale),
        horses: unit.has_wheels().then_some(unit.animals),
        mules: (unit.kind == Kind::Mules).then_some(unit.animals),
        rounds: known.rounds.get(id).copied(),
        stock: known.stock.get(id).copied(),
        save_rounds: known.saving_rounds.contains(id),
        route: known.marches.get(id).map(|march| march.waypoints.clone()).unwrap_or_default(),
        work: unit.work.map(|work| work.pips),
        repair_turns: unit.repair_turns,
        entry: arrival.map(|index| setup.entry_points[known.arrivals[index].entry].id.clone()),
        entry_turn: arrival.map(|index| table.seen.field.turn + deployment::turns_until(&known.arrivals, index)),
        ..PieceFacts::default()
    };
    if unit.kind == Kind::Train {
        let train = &table.seen.field.train;
        [piece.speed, piece.top_speed] =
            [train.speed, train.top_speed].map(|inches| Some(Length::inches(inches as i32)));
        piece.facts.houter.reverse = train.reverse && train.speed > 0;
        piece.facts.houter.repair_turns = train.mending.as_ref().map(|(_, turns)| *turns);
        piece.facts.houter.branch = known.branch.map(|line| setup.railway.lines[line].id.clone());
    }
    piece
}

fn status(table: &Table, unit: &Unit) -> Option<&'static str> {
    let condition = table.seen.field.train.condition;
    match unit.presence {
        Presence::OnTable if unit.kind == Kind::Train => (condition != Condition::Sound).then(|| word(&condition)),
        Presence::OnTable => unit.repair_turns.map(|_| "broken_down"),
        presence => Some(word(&presence)),
    }
}

fn fixture(table: &Table, id: &PieceId, fixture: &Fixture) -> Piece {
    let marker_name = match fixture.kind {
        FixtureKind::Cut => "Cut track",
        FixtureKind::Works => "Hasty works",
        _ => "Dropped cargo",
    };
    let mut piece = Piece {
        kind: word(&fixture.kind).into(),
        name: table.board.setup.name(id).unwrap_or(marker_name).into(),
        side: fixture.kind.holds_cargo().then(|| Army::Confederate.id()),
        status: fixture.destroyed.then_some("destroyed").or(fixture.captured.then_some("captured")).map(Into::into),
        ..fixture.base.piece(fixture.is_on_table())
    };
    piece.facts.houter.cargo = table.seen.known.cargo.get(id).copied();
    piece.facts.houter.old_glory = fixture.kind == FixtureKind::CountySeat && table.seen.field.old_glory.is_some();
    piece
}
