//! Seats: who has one, what each commands, and the names that people give.

use sandtable_api::{FormationId, Input, Settings};
use sandtable_rules::{Rejection, RejectionKind};
use serde_json::json;

use super::{CONFEDERATE, Sitting, UNION, brigades, hold, seated};

fn ids(side: &str) -> Vec<FormationId> {
    brigades(side).into_iter().map(|brigade| brigade.id).collect()
}

fn naming(mut settings: Settings, seat: usize, commands: &[FormationId]) -> Settings {
    settings.seats.as_mut().unwrap()[seat].commands = commands.into();
    settings
}

fn join(sitting: &mut Sitting, seat: &str, name: &str) -> Result<(), Rejection> {
    sitting.step(Input::Join { seat: seat.into(), name: name.into() })
}

#[test]
fn by_default_each_side_has_one_seat_that_commands_everything() {
    let seats = Sitting::new().view("").seats;
    assert_eq!(seats.keys().collect::<Vec<_>>(), [&CONFEDERATE, &UNION]);
    assert_eq!(seats[UNION].commands, ids(UNION));
    assert!(!seats[UNION].joined);
}

#[test]
fn formations_that_nobody_names_go_to_the_seat_with_fewest() {
    let all = ids(UNION);
    let settings = naming(seated(&[UNION, CONFEDERATE, UNION]), 2, &all[..2]);
    let view = Sitting::try_new(&settings).unwrap().view("");
    assert_eq!(view.seats["union-1"].commands[..3], all[2..5]);
    assert_eq!(view.seats["union-2"].commands[..3], [&all[..2], &all[5..6]].concat());
    assert_eq!(view.seats["union-1"].commands.len() + view.seats["union-2"].commands.len(), all.len());
    assert_eq!(view.pieces[&brigades(UNION)[0].pieces[0]].seat, Some("union-2".into()));
}

#[test]
fn a_seat_list_that_cannot_work_is_refused_at_its_fault() {
    let (union, three) = (ids(UNION), || seated(&[CONFEDERATE, UNION, UNION]));
    let crowd = [vec![CONFEDERATE], vec![UNION; 10_000]].concat();
    for (settings, pointer, hint) in [
        (seated(&[]), "/seats".into(), "has no seat"),
        (seated(&[CONFEDERATE]), "/seats".into(), "The side union has no seat"),
        (seated(&[CONFEDERATE, "prussia"]), "/seats/1/side".into(), "choose confederate or union"),
        (naming(three(), 0, &union[..1]), "/seats/0/commands".into(), "has no formation"),
        (naming(naming(three(), 1, &union[..1]), 2, &union[..1]), "/seats/2/commands".into(), "named twice"),
        (naming(three(), 1, &union), "/seats/2".into(), "No formation is left for the seat union-2"),
        (seated(&crowd), format!("/seats/{}/side", union.len() + 2), "too many seats"),
    ] {
        let rejection = Sitting::try_new(&settings).err().unwrap();
        assert_eq!((rejection.kind, &rejection.errors[0].pointer), (RejectionKind::InvalidField, &pointer));
        assert!(rejection.detail.contains(hint), "{rejection}");
    }
}

#[test]
fn only_the_first_seat_takes_a_decision_for_the_whole_side() {
    let mut sitting = Sitting::try_new(&seated(&[CONFEDERATE, UNION, UNION])).unwrap();
    sitting.send(CONFEDERATE, json!([])).unwrap();
    assert_eq!(sitting.game.waiting_for(), ["union-1"]);
    assert_eq!(sitting.send("union-2", json!([])).unwrap_err().kind, RejectionKind::NoPrompt);
    let choices = sitting.game.choices(&"union-1".into(), Default::default());
    assert_eq!(choices.formations.len(), ids(UNION).len());
}

#[test]
fn team_mates_see_each_others_orders_but_give_only_their_own() {
    let mut sitting = Sitting::on_turn_one(&seated(&[CONFEDERATE, CONFEDERATE, UNION]));
    let [first, second, ..] = &brigades(CONFEDERATE)[..] else { panic!("there are two brigades") };
    let refusal = sitting.send("confederate-2", json!([hold(first)])).unwrap_err();
    assert!(refusal.detail.contains("Another seat commands"), "{refusal}");
    let choices = sitting.game.choices(&"confederate-2".into(), Default::default());
    assert!(choices.pieces.contains_key(&second.pieces[0]) && !choices.pieces.contains_key(&first.pieces[0]));

    sitting.send("confederate-2", json!([hold(second)])).unwrap();
    sitting.send(UNION, json!([])).unwrap();
    assert_eq!(json!(sitting.view("confederate-1").orders), json!([hold(second)]));
    assert_eq!(sitting.game.waiting_for(), ["confederate-1"]);
    sitting.send("confederate-1", json!([hold(first)])).unwrap();
    assert_eq!(sitting.view("").turn, 2);
}

#[test]
fn a_seat_is_joined_once_until_it_is_reissued() {
    let mut sitting = Sitting::new();
    join(&mut sitting, UNION, "  Blue  ").unwrap();
    assert_eq!(sitting.told("")[0].text, "Blue takes the union seat.");
    assert_eq!(join(&mut sitting, UNION, "Other").unwrap_err().kind, RejectionKind::SeatTaken);
    sitting.step(Input::Reissue { seat: UNION.into() }).unwrap();
    assert!(!sitting.view("").seats[UNION].joined);
    join(&mut sitting, UNION, "Other").unwrap();
    assert_eq!(sitting.view("").seats[UNION].name.as_deref(), Some("Other"));
}

#[test]
fn a_claimed_seat_is_taken_from_the_start() {
    let mut settings = seated(&[CONFEDERATE, UNION]);
    settings.seats.as_mut().unwrap()[1].claim = true;
    let mut sitting = Sitting::try_new(&settings).unwrap();
    assert_eq!(join(&mut sitting, UNION, "Blue").unwrap_err().kind, RejectionKind::SeatTaken);
}

#[test]
fn an_unknown_seat_is_told_the_real_ones() {
    let rejection = join(&mut Sitting::new(), "prussia", "Blue").unwrap_err();
    assert_eq!(rejection.kind, RejectionKind::UnknownSeat);
    assert!(rejection.detail.contains("confederate and union"), "{rejection}");
}

#[test]
fn a_name_is_1_to_80_characters_of_plain_text() {
    for good in ["é".repeat(80), "<b>'; --".into(), "将軍 🚂".into()] {
        let mut sitting = Sitting::try_new(&Settings { name: Some(good.clone()), ..Settings::default() }).unwrap();
        join(&mut sitting, UNION, &good).unwrap();
        let view = sitting.view("");
        assert_eq!((view.name.as_ref(), view.seats[UNION].name.as_ref()), (Some(&good), Some(&good)));
    }
    for bad in ["é".repeat(81), "".into(), "   ".into(), "a\nb".into(), "a\0".into(), "a\u{202e}b".into()] {
        assert_eq!(join(&mut Sitting::new(), UNION, &bad).unwrap_err().errors[0].pointer, "/name", "{bad:?}");
        let game = Settings { name: Some(bad.clone()), ..Settings::default() };
        assert_eq!(Sitting::try_new(&game).err().unwrap().errors[0].pointer, "/name", "{bad:?}");
        let mut seat = seated(&[CONFEDERATE, UNION]);
        seat.seats.as_mut().unwrap()[1].name = Some(bad.clone());
        assert_eq!(Sitting::try_new(&seat).err().unwrap().errors[0].pointer, "/seats/1/name", "{bad:?}");
    }
}
