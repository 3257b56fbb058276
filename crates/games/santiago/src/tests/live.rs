//! Live gunnery: a real ten seconds, one shot an order.

use sandtable_rules::engine::RejectionKind;

use super::*;

/// The Spanish countdown has just begun, at time 0.
fn counting_down(waters: Waters) -> Play {
    let mut play = waters.live().start();
    play.until("spanish_fire");
    play
}

fn shot(ship: &str, aim: [f64; 2]) -> Value {
    salvo(ship, "brooklyn", &[aim])
}

/// `santiago.gunnery` and `santiago.fire`
#[test]
fn shots_count_only_in_the_ten_seconds_after_the_countdown() {
    let prompt = counting_down(duel()).view("spanish").prompt.unwrap();
    let period = (prompt.repeats, prompt.opens_at.unwrap().as_millis(), prompt.closes_at.unwrap().as_millis());
    assert_eq!(period, (true, 3_000, 13_000));
    let verdict = |millis| {
        counting_down(duel())
            .at_millis(millis)
            .try_orders("spanish", json!([shot("colon", HULL)]))
            .err()
            .map(|why| why.kind)
    };
    let refused = Some(RejectionKind::WrongTime);
    assert_eq!([2_999, 3_000, 12_999, 13_000].map(verdict), [refused, None, None, refused]);
}

/// `santiago.gunnery`
#[test]
fn a_gun_fires_one_shot_and_then_reloads_for_two_seconds() {
    let mut play = counting_down(duel());
    play.at_millis(3_000);
    assert_eq!(play.forbids("spanish", salvo("colon", "brooklyn", &[HULL; 2])), "santiago.gunnery");
    play.order("spanish", shot("colon", HULL));
    assert_eq!(play.ship_facts("colon").loaded_at, Some(Time::from_millis(5_000)));
    assert_eq!(play.at_millis(4_999).forbids("spanish", shot("colon", HULL)), "santiago.gunnery");
    assert_eq!(play.choices("spanish").pieces["colon"].len(), 1, "only holding fire is offered");
    assert_eq!(play.at_millis(5_000).order("spanish", shot("colon", HULL)).told("shot").len(), 2);
}

/// `santiago.turret`
#[test]
fn the_other_hand_takes_four_seconds_to_reload() {
    let mut play = counting_down(duel());
    play.at_millis(3_000).order("spanish", shot("colon", TURRET)).until("american_fire");
    let shot = salvo("brooklyn", "colon", &[HULL]);
    play.at_millis(16_000).order("american", shot.clone());
    assert_eq!(play.at_millis(19_999).forbids("american", shot.clone()), "santiago.gunnery");
    play.at_millis(20_000).order("american", shot);
}

/// `santiago.damage`
#[test]
fn holes_show_at_once_but_are_judged_when_the_period_is_over() {
    let mut play = counting_down(duel().watched());
    for millis in [3_000, 5_000, 7_000, 9_000] {
        play.at_millis(millis).order("spanish", shot("colon", WATERLINE));
    }
    assert_eq!(play.ship_facts("brooklyn").holes.len(), 4);
    assert_eq!((play.status("brooklyn").as_str(), play.speeds("brooklyn").1), (IN_ACTION, 63.0));
    assert_eq!(play.pass().status("brooklyn"), "sunk");
}

/// `santiago.gunnery`
#[test]
fn several_seats_fire_at_once_under_one_prompt() {
    let ships = duel().spanish("teresa", [260.0, 100.0], 90, 0);
    let mut play = counting_down(ships.seats(&["spanish", "spanish", "american"]));
    let prompt = play.view("spanish-2").prompt;
    play.at_millis(3_000).order("spanish-1", shot("colon", HULL));
    assert_eq!(play.view("spanish-2").prompt, prompt);
    play.order("spanish-2", shot("teresa", HULL));
    assert_eq!(play.pass().speeds("brooklyn").1, 54.0);
}

#[test]
fn a_game_reloaded_long_after_its_period_closed_judges_the_holes_and_goes_on() {
    let mut play = counting_down(duel());
    play.at_millis(3_000).order("spanish", shot("colon", HULL));
    play.game = Game::load(play.game.scenario(), &play.game.save()).unwrap();
    assert_eq!(play.game.period_closes_at(), Some(Time::from_millis(13_000)));
    play.at_millis(3_600_000).try_step(Input::TimeUp).unwrap();
    assert_eq!((play.phase().as_str(), play.ship_facts("brooklyn").hits_taken.unwrap().hull), ("american_move", 1));
    assert_eq!(play.pass().game.period_closes_at(), Some(Time::from_millis(3_613_000)));
}

/// `santiago.gunnery`
#[test]
fn a_pause_or_an_outage_moves_the_period_and_the_reloading_on() {
    let since = Time::from_millis(4_000);
    for (stop, restart) in [(Some(Input::Pause), Input::Resume), (None, Input::Outage { since })] {
        let mut play = counting_down(duel());
        play.at_millis(3_000).order("spanish", shot("colon", HULL));
        if let Some(stop) = stop {
            play.at_millis(4_000).try_step(stop).unwrap();
            assert!(play.at_millis(20_000).try_step(Input::TimeUp).is_err());
        }
        play.at_millis(64_000).try_step(restart).unwrap();
        assert_eq!(play.game.period_closes_at(), Some(Time::from_millis(73_000)));
        assert_eq!(play.at_millis(64_999).forbids("spanish", shot("colon", HULL)), "santiago.gunnery");
        play.at_millis(65_000).order("spanish", shot("colon", HULL));
    }
}
