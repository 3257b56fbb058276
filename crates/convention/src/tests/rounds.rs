//! Pairing, starting and ruling, and what each refuses.

use std::collections::HashSet;

use sandtable_api::RoundStatus;

use super::*;

#[test]
fn five_players_meet_each_other_once_and_have_one_bye_each_in_five_rounds() {
    let mut event = Event::of_five();
    for round in 1..=5 {
        event.draft("swiss".into()).unwrap();
        event.start(round).unwrap();
        (1..=2).for_each(|table| event.rule(round, table, won(SIDES[0])).unwrap());
    }
    let view = event.view();
    assert!(view.rounds.iter().flat_map(|round| &round.tables).all(|table| !table.rematch));
    assert_eq!(view.rounds.iter().flat_map(|round| &round.byes).collect::<HashSet<_>>().len(), 5);

    event.draft("swiss".into()).unwrap();
    assert!(event.view().rounds[5].tables.iter().all(|table| table.rematch));
}

#[test]
fn winners_meet_winners_and_everyone_changes_sides() {
    let mut event = Event::with("Name\nAnn\nBea\nCy\nDi");
    event.play(&[("p1", "p2", won("p1")), ("p3", "p4", won("p4"))]);
    event.draft("swiss".into()).unwrap();
    let tables: Vec<_> = event.convention.rounds[1].tables.iter().map(|table| table.players.clone()).collect();
    assert_eq!(tables, [["p4", "p1"], ["p2", "p3"]]);
}

#[test]
fn tables_by_hand_take_the_sides_named_or_else_those_that_are_due() {
    let mut event = Event::of_five();
    event.play(&[("p1", "p2", drawn()), ("p3", "p4", drawn())]);
    let named = json!({"players": [{"id": "p2"}, {"id": "p3", "side": "blue"}]});
    event.draft(json!([{"players": [{"id": "p1"}, {"id": "p4"}]}, named])).unwrap();
    let round = &event.convention.rounds[1];
    assert_eq!([&round.tables[0].players, &round.tables[1].players], [&["p4", "p1"], &["p3", "p2"]]);
    assert_eq!(round.byes, ["p5"]);
}

#[test]
fn a_faulty_table_is_refused_where_the_fault_is() {
    let mut event = Event::of_five();
    event.change("p5", json!({"dropped": true})).unwrap();
    let sided = |first, second| json!({"players": [{"id": "p3", "side": first}, {"id": "p4", "side": second}]});
    for (second_table, parts) in [
        (table("p3", "p9"), ["/pairing/1/players/1/id", "no such player"]),
        (table("p3", "p5"), ["/pairing/1/players/1/id", "Ed has dropped out"]),
        (table("p2", "p3"), ["/pairing/1/players/0/id", "Bea has a seat"]),
        (table("p3", "p3"), ["/pairing/1/players/1/id", "Cy has a seat"]),
        (sided("grey", "grey"), ["/pairing/1/players/1/side", "one each"]),
        (sided("red", "grey"), ["/pairing/1/players/0/side", "blue and grey"]),
        (json!({"players": [{"id": "p3"}]}), ["/pairing/1/players", "two players"]),
    ] {
        assert_refused(event.draft(json!([table("p1", "p2"), second_table])), &parts);
    }
    assert_refused(event.draft(json!([table("p1", "p2")])), &["Cy and Di have no table"]);
}

#[test]
fn a_round_goes_through_its_stages_in_order() {
    assert_refused(Event::with("Name\nAnn").draft("swiss".into()), &["WrongStage", "two players"]);
    let mut event = Event::of_five();
    assert_refused(event.start(1), &["UnknownRound"]);
    event.draft("swiss".into()).unwrap();
    assert_refused(event.draft("swiss".into()), &["WrongStage", "draft"]);
    assert_refused(event.rule(1, 1, drawn()), &["WrongStage", "draft"]);
    assert_eq!(event.convention.itinerary(&event.view(), &"p1".into()).unwrap().now, None);
    assert!(event.view().standings.iter().all(|standing| standing.points == 0), "a draft's bye is worth nothing");

    event.change("p1", json!({"dropped": true})).unwrap();
    assert_refused(event.start(1), &["WrongStage", "Ann dropped out"]);
    event.change("p1", json!({"dropped": false})).unwrap();
    event.start(1).unwrap();
    assert_refused(event.start(1), &["WrongStage", "already"]);
    assert_refused(event.rule(1, 3, drawn()), &["UnknownTable", "1 to 2"]);
    assert_refused(event.rule(1, 1, won("p9")), &["/winner", "blue or grey"]);
    assert_refused(event.rule(1, 1, json!({"winner": "blue", "both_lose": true})), &["/both_lose"]);

    event.rule(1, 1, drawn()).unwrap();
    assert_refused(event.draft("swiss".into()), &["WrongStage", "table 2"]);
    event.rule(1, 2, drawn()).unwrap();
    assert_eq!(event.view().rounds[0].status, RoundStatus::Finished);
    event.draft("swiss".into()).unwrap();
    assert_refused(event.convention.delete_round(1, Time::default()), &["WrongStage", "last round"]);
}
