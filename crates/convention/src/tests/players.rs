//! Rosters sent again, latecomers and drop-outs.

use super::*;

impl Event {
    /// Each as "id name", with a mark if they have dropped out.
    fn players(&self) -> Vec<String> {
        let show =
            |each: &sandtable_api::Player| format!("{} {}{}", each.id, each.name, if each.dropped { "†" } else { "" });
        self.view().players.iter().map(show).collect()
    }
}

#[test]
fn a_roster_sent_again_keeps_the_ids_of_those_it_matches() {
    let mut event = Event::with("Name,Club\nAnn Lee,Leeds\nJo Day,York\nJo Day,Hull\nCy,");
    event.send("Name,Club\nJo Day,hull\nDi,\nANN  LEE,Bath\nJo Day,Ely").unwrap();
    assert_eq!(event.players(), ["p3 Jo Day", "p5 Di", "p1 ANN LEE", "p2 Jo Day"]);
}

#[test]
fn namesakes_who_cannot_be_told_apart_are_refused() {
    let mut event = Event::with("Name,Club\nJo Day,York\nJo Day,Hull");
    assert_refused(event.send("Name\nJo Day"), &["Roster", "Jo Day"]);
    assert_refused(event.add(json!({"name": "jo day", "club": "York"})), &["/name", "already"]);
    assert_refused(event.change("p2", json!({"club": "York"})), &["/name", "already"]);
}

#[test]
fn the_wrong_file_loses_nobodys_link_or_results() {
    let mut event = Event::with("Name\nAnn\nBea");
    event.convention.reissue(&"p2".into(), Time::default()).unwrap();
    event.play(&[("p1", "p2", won("p1"))]);
    event.add(json!({"name": "Cy"})).unwrap();
    let (links, standings) = (event.convention.links(), event.view().standings);

    event.send("Name\nXan").unwrap();
    assert_eq!(event.players(), ["p4 Xan", "p1 Ann†", "p2 Bea†"]);
    assert_refused(event.change("p3", json!({})), &["UnknownPlayer"]);
    event.send("Name\nAnn\nBea\nCy").unwrap();
    assert_eq!((event.convention.links(), event.view().standings), (links, standings));
}

#[test]
fn a_drop_out_is_not_paired_until_they_come_back_and_a_latecomer_is() {
    let mut event = Event::of_five();
    event.change("p2", json!({"dropped": true})).unwrap();
    event.send("Name\nAnn\nBea\nCy\nDi\nEd").unwrap();
    assert_eq!(event.add(json!({"name": " Flo "})), Ok("p6".into()));
    let paired = |event: &mut Event| {
        event.draft("random".into()).unwrap();
        let mut ids: Vec<_> = event.convention.rounds[0].players().map(ToString::to_string).collect();
        event.convention.delete_round(1, Time::default()).unwrap();
        ids.sort();
        ids
    };
    assert_eq!(paired(&mut event), ["p1", "p3", "p4", "p5", "p6"]);
    event.change("p2", json!({"dropped": false})).unwrap();
    assert_eq!(paired(&mut event), ["p1", "p2", "p3", "p4", "p5", "p6"]);
}

#[test]
fn an_old_roster_neither_drops_a_renamed_player_nor_undoes_the_change() {
    let sheet = "Name,Club\nEd,York\nann lee,\nJo Day,York\nJo Day,Hull";
    let mut event = Event::with(sheet);
    for name in (1..20).map(|number| format!("Edward {number}")) {
        event.change("p1", json!({"name": name})).unwrap();
    }
    event.change("p2", json!({"name": "Ann Lee", "club": "Bath"})).unwrap();
    event.change("p3", json!({"name": "Joanna Day"})).unwrap();
    let players = event.view().players;
    event.send(sheet).unwrap();
    assert_eq!(event.view().players, players);

    event.send("Name,Club\nED,\nJo Day,York").unwrap();
    assert_eq!(event.players(), ["p1 Edward 19", "p3 Joanna Day"]);
    event.send("Name\nEd\nEdward 19").unwrap();
    assert_eq!(event.players(), ["p5 Ed", "p1 Edward 19"]);
}

#[test]
fn a_slip_that_is_opened_without_end_keeps_its_count_its_first_opening_and_its_latest() {
    let (mut event, player) = (Event::of_five(), "p1".into());
    (0..500).for_each(|_| event.convention.open_slip(&player, Time::default()).unwrap());
    let openings = event.convention.itinerary(&event.view(), &player).unwrap().openings;
    assert!(openings.iter().map(|opening| opening.number).eq([1].into_iter().chain(452..=500)));
}
