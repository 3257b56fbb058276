//! Two seats that share a unit.

use sandtable_api::{Assignment, Input, Time, You};
use sandtable_rules::engine::{self, Rejection, Seed};

use super::*;

/// These two share `t`, which has four figures.
const EARLIER: &str = "spanish-2";
const LATER: &str = "spanish-5";

fn class(settings: &Settings) -> Result<engine::Game, Rejection> {
    Ok(engine::Game::create(built_in(), settings, Seed::from_bytes([1; 32]), Time::default())?.game)
}

/// A phase of turn 1 with only the unit `t` and one American on the table.
fn shared(phase: Phase) -> Game {
    let unit = [("t-1", 20.0, 4.0), ("t-2", 20.0, 6.0), ("t-3", 20.0, 14.0), ("t-4", 20.0, 16.0)];
    arranged(&seated(1, 5), phase, &[&unit[..], &[("a-1", 60.0, 10.0)]].concat())
}

fn hand(game: &mut Game, seat: &str, to: &str) {
    game.try_step(Input::Assign { seat: seat.into(), to: Assignment::ToSeat(to.into()) }).unwrap();
}

fn pieces_of(game: &Game, seat: &str) -> Vec<String> {
    let pieces = game.view("").pieces.into_iter();
    pieces.filter(|(_, piece)| piece.seat == Some(seat.into())).map(|(id, _)| id.to_string()).collect()
}

/// `sanjuan.halves`
#[test]
fn a_class_of_24_all_have_a_command_and_no_more_units_are_halved_than_need_be() {
    for (american, spanish) in [(20, 4), (18, 6)] {
        let view = class(&seated(american, spanish)).unwrap().view(Default::default(), &You::Spectator);
        let mut sizes = Vec::new();
        for (id, seat) in &view.seats {
            let own: Vec<_> = view.pieces.values().filter(|piece| piece.seat.as_ref() == Some(id)).collect();
            assert_eq!(seat.commands.len(), 1, "{id}");
            assert!(own.iter().all(|piece| piece.formation.as_ref() == seat.commands.first()), "{id}");
            sizes.push(own.len());
        }
        let count = |size| sizes.iter().filter(|each| **each == size).count();
        assert_eq!([count(8), count(4), count(3), count(1)], [9, 12, 2, 1], "{american} against {spanish}");
    }
}

/// `sanjuan.halves`
#[test]
fn the_limit_is_26_americans_and_7_spanish() {
    assert_eq!(class(&seated(26, 7)).unwrap().seats().count(), 33);
    for (settings, pointer, hint) in [
        (seated(27, 1), "/seats/26/side", "14 formations, 12 of which two seats can share. Give it 26 or fewer."),
        (seated(1, 8), "/seats/8/side", "4 formations, 3 of which two seats can share. Give it 7 or fewer."),
    ] {
        let rejection = class(&settings).err().unwrap();
        assert!(rejection.detail.ends_with(hint) && rejection.errors[0].pointer == pointer, "{rejection:?}");
    }
}

/// `sanjuan.halves`
#[test]
fn a_unit_that_a_seat_names_stays_whole() {
    let naming_s = |spanish| {
        let mut settings = seated(1, spanish);
        settings.seats.as_mut().unwrap()[1].commands = vec!["s".into()];
        settings
    };
    let game: Game = Trial::new(TABLE, &naming_s(4), Script::default());
    assert_eq!(pieces_of(&game, "spanish-1").len(), 8);
    assert_eq!(pieces_of(&game, "spanish-4"), ["t-3", "t-4"]);
    let too_many = engine::Game::create(game.game.scenario(), &naming_s(5), Seed::from_bytes([1; 32]), game.now);
    assert!(too_many.err().unwrap().detail.contains("No formation is left for the seat spanish-5"));
}

/// `sanjuan.halves`
#[test]
fn an_order_for_the_unit_moves_only_the_seats_own_half() {
    let mut game = shared(Phase::SpanishMove);
    let choices = game.choices(LATER);
    assert_eq!(choices.pieces.keys().collect::<Vec<_>>(), [&"t-3", &"t-4"]);
    assert_eq!(choices.formations.keys().collect::<Vec<_>>(), [&"t"]);
    assert!(game.refusal(LATER, json!([go("t-1", 15.0, 4.0)])).detail.contains("Another seat commands"));

    let back = json!([{"type": "move", "formation": "t", "to": [15, 15]}]);
    assert_eq!(game.check(LATER, back.clone()).preview.moves.len(), 2);
    game.orders(LATER, back).orders(EARLIER, json!([{"type": "move", "formation": "t", "to": [10, 5]}]));
    assert_eq!(["t-1", "t-2", "t-3", "t-4"].map(|id| game.xy(id)), [(10., 4.), (10., 6.), (15., 14.), (15., 16.)]);
}

/// `sanjuan.halves`
#[test]
fn each_half_is_shown_the_odds_of_its_own_rifles_and_may_hold_its_fire() {
    let mut game = shared(Phase::SpanishFire);
    for (seat, first) in [(EARLIER, "t-1"), (LATER, "t-3")] {
        let odds = game.check(seat, json!([])).preview.odds;
        assert_eq!((odds.len(), odds[0].piece.as_str()), (1, first));
        assert!((odds[0].expected.unwrap() - 2.0 / 3.0).abs() < 1e-9, "{odds:?}");
    }
    game.dice("sanjuan.spanish-fire", [1, 1]);
    game.orders(EARLIER, json!([{"type": "hold", "formation": "t"}])).orders(LATER, json!([]));
    let firers: Vec<_> = game.rolls("sanjuan.spanish-fire").into_iter().filter_map(|roll| roll.piece).collect();
    assert_eq!(firers, ["t-3", "t-4"]);
}

/// `sanjuan.halves`
#[test]
fn a_seat_is_asked_only_if_one_of_its_own_figures_can_act() {
    for (pinned, asked) in [
        (["t-1", "t-2"], vec![LATER]),
        (["t-3", "t-4"], vec![EARLIER]),
        (["t-1", "t-4"], vec![EARLIER, LATER]),
        (["t-2", "t-3"], vec![EARLIER, LATER]),
    ] {
        let mut game = shared(Phase::SpanishMove);
        pinned.into_iter().for_each(|id| game.figure(id).condition.pinned = true);
        assert_eq!(game.game.waiting_for(), asked, "{pinned:?}");
    }
}

/// `sanjuan.halves`
#[test]
fn a_half_is_lent_with_its_saved_orders_and_handed_back() {
    for (heir, commands) in [(EARLIER, vec!["t"]), ("spanish-3", vec!["artillery", "t"])] {
        let mut game = shared(Phase::SpanishMove);
        game.try_step(Input::Join { seat: LATER.into(), name: "Red".into() }).unwrap();
        let (before, orders) = (game.view(""), json!([go("t-4", 15.0, 16.0)]));
        game.orders(LATER, orders);
        let saved = game.view(LATER).orders;

        hand(&mut game, LATER, heir);
        assert_eq!(game.view("").seats[heir].commands, commands);
        assert!(pieces_of(&game, LATER).is_empty() && pieces_of(&game, heir).contains(&"t-4".into()));
        assert!(game.game.waiting_for().contains(&heir.into()) && game.choices(heir).pieces.contains_key("t-3"));
        assert_eq!(game.view(heir).orders, saved);

        hand(&mut game, LATER, LATER);
        let after = game.view("");
        assert_eq!((after.seats, after.pieces, after.waiting_for), (before.seats, before.pieces, before.waiting_for));
        assert_eq!(game.view(LATER).orders, saved);
    }
}
