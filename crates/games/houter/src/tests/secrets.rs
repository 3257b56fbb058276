//! The Secrets table. Twin games that differ in one secret look the same to the enemy until the rules reveal it.

use super::*;

const SPECTATOR: &str = "nobody";

/// All that a seat can learn: its view, events and choices, and the check of each order that it might try.
fn all_seen_by(game: &Game, seat: &str) -> String {
    let view = game.view(seat);
    let mut checks = Vec::new();
    if view.prompt.is_some() {
        let (own, others): (Vec<_>, Vec<_>) =
            view.pieces.iter().partition(|(_, piece)| piece.side == Some(seat.into()));
        for (id, _) in own {
            for other in others.iter().map(|(other, _)| other.as_str()) {
                let id = id.as_str();
                let tries = [fire(id, other), charge(id, other), load(id, other), order(id, "move").with("to", other)];
                checks.extend(tries.map(|order| game.check(seat, json!([order]))));
            }
        }
    }
    let choices = (seat != SPECTATOR).then(|| game.choices(seat));
    json!([view, game.events(seat), choices, checks]).to_string()
}

#[track_caller]
fn assert_hidden(twins: &[Game; 2], enemy: &str) {
    for seat in [enemy, SPECTATOR] {
        assert_eq!(all_seen_by(&twins[0], seat), all_seen_by(&twins[1], seat));
    }
    let owner = if enemy == UNION { CONFEDERATE } else { UNION };
    assert_ne!(twins[0].view(owner), twins[1].view(owner), "the twins do not differ");
}

#[track_caller]
fn assert_revealed(twins: &[Game; 2], enemy: &str) {
    assert_ne!(twins[0].view(enemy).pieces, twins[1].view(enemy).pieces);
}

/// Two games from one position, which `play` makes differ by a secret.
fn twins<T>(start: impl Fn() -> Game, secrets: [T; 2], play: impl Fn(&mut Game, T) -> &mut Game) -> [Game; 2] {
    secrets.map(|secret| {
        let mut game = start();
        play(&mut game, secret);
        game
    })
}

fn both<const N: usize>(twins: &mut [Game; 2], orders: [Value; N]) -> &mut [Game; 2] {
    twins.iter_mut().for_each(|game| _ = game.play(orders.clone()));
    twins
}

/// A regiment and a wagon stand at the depot with the train, in sight of the enemy's horse.
fn depot() -> Game {
    table([infantry("reb", "column").at(7.5, 5.5), wagon("wagon").at(14, 8), cavalry("fed", "mounted").at(24, 6)])
}

/// `houter.loading`
#[test]
fn the_union_sees_neither_the_loading_roll_nor_the_vehicle() {
    let mut twins = twins(depot, [(1, "train"), (4, "wagon")], |game, (die, vehicle)| {
        game.dice("houter.loading", [die]).play([load("reb", vehicle)])
    });
    assert_hidden(&twins, UNION);
    assert!(twins[0].events(UNION).iter().any(|event| event.kind == "loading"));

    twins.iter_mut().for_each(|game| _ = game.wait_for_turn(17));
    assert_eq!(twins[1].view(UNION).pieces["wagon"].facts.houter.cargo, Some(4));
}

/// `houter.loading`
#[test]
fn loading_from_an_empty_depot_or_onto_a_full_wagon_looks_like_any_other() {
    for (vehicle, cargo) in [("train", 55), ("wagon", 8)] {
        let twins = twins(depot, [0, cargo], |game, cargo| {
            game.stow(vehicle, cargo).dice("houter.loading", [3]).play([load("reb", "wagon")])
        });
        assert_hidden(&twins, UNION);
        assert_eq!(twins[1].rolls("houter.loading").len(), 1);
    }
}

/// `houter.train-hit`
#[test]
fn a_cargo_hit_on_an_empty_train_looks_like_any_other() {
    let under_fire = || table([gun("fed", "unlimbered").at(10, 20)]);
    let twins = twins(under_fire, [(0, 1), (20, 6)], |game, (cargo, die)| {
        game.stow("train", cargo).dice("houter.fire", [2, 2]).dice("houter.train-hit", [2, 2]);
        game.dice("houter.train-hit.cargo", [die]).play([])
    });
    assert_hidden(&twins, UNION);
    assert_eq!(twins[0].rolls("houter.train-hit.cargo").len(), 1);
}

/// `houter.victory`
#[test]
fn what_was_delivered_is_secret_until_the_end() {
    let mut twins = twins(|| table([]), [0, 40], |game, cargo| game.stow("train", cargo).at_speed(24).wait_for_turn(8));
    assert_hidden(&twins, UNION);
    assert_eq!(both(&mut twins, [])[1].view(UNION).score[CONFEDERATE], 40);
}

/// `houter.capture`
#[test]
fn a_capture_or_a_wreck_reveals_that_holders_count_and_no_other() {
    let captured = twins(depot, [0, 9], |game, cargo| {
        game.stow("train", cargo).stow("wagon", 6).play([order("fed", "move").with("to", "wagon")])
    });
    assert_hidden(&captured, UNION);
    assert_eq!(captured[0].view(UNION).pieces["wagon"].facts.houter.cargo, Some(6));

    let mut game = table([gun("fed", "unlimbered").at(10, 20)]);
    game.stow("train", 9).dice("houter.fire", [2, 2]).dice("houter.train-hit", [6, 6]).play([]);
    assert_eq!(["train", "depot"].map(|id| game.view(UNION).pieces[id].facts.houter.cargo), [Some(9), None]);
}

/// `houter.mule-hit`
#[test]
fn dropped_cargo_is_public_and_what_the_team_still_carries_is_not() {
    let under_fire = || face_off("", line("fed"), mules("reb"), 4.0);
    let twins = twins(under_fire, [4, 6], |game, cargo| {
        game.stow("reb", cargo).dice("houter.fire", [2, 3]).dice("houter.mule-hit", [6]).play([])
    });
    assert_hidden(&twins, UNION);
    assert_eq!(twins[0].view(UNION).pieces["dropped-cargo-1"].facts.houter.cargo, Some(2));
}

/// `houter.sequence`
#[test]
fn marked_orders_are_secret() {
    let orders = [go("reb", 30, 30), load("reb", "wagon")];
    let twins = twins(depot, orders, |game, order| game.order(CONFEDERATE, order));
    assert_hidden(&twins, UNION);
}

/// `houter.orders`
#[test]
fn only_the_part_of_a_march_already_made_is_public() {
    let mut twins = [[[20, 28], [10, 28]], [[20, 29], [30, 40]]].map(|path| {
        let mut game = table([line("reb").at(20, 20), cavalry("fed", "mounted").at(30, 44)]);
        game.play([order("reb", "move").with("path", path).with("facing", path[1][0])]);
        game
    });
    assert_hidden(&twins, UNION);
    assert_revealed(both(&mut twins, []), UNION);
}

/// `houter.train-start`
#[test]
fn the_chosen_branch_is_secret_until_the_train_reaches_the_junction() {
    // On a slanting line, the same point measured along two lines could round differently.
    let slanting = scenario("", &[])
        .replace("[[2, 10], [72, 10]]", "[[2, 10], [14, 10], [72, 17]]")
        .replace("[40, 10]", "[41, 13.26]");
    let mut twins = ["east", "south"].map(|branch| {
        let mut game = before_deployment(&slanting);
        game.play([]).play([]).at_speed(3).play([drive("steady").with("branch", branch)]);
        game
    });
    for _ in 0..8 {
        assert_hidden(both(&mut twins, []), UNION);
    }
    assert_revealed(both(both(&mut twins, []), []), UNION);
}

/// `houter.entry`
#[test]
fn the_entry_plan_is_revealed_a_brigade_at_a_time() {
    let brigades = [line("fed-1").of("first"), line("fed-2").of("second"), line("fed-3").of("third"), line("reb")];
    let mut twins = [["first", "second", "third"], ["first", "third", "second"]].map(|plan| {
        let mut game = before_deployment(&scenario("", &brigades));
        let shape = |brigade| if brigade == plan[2] { "column" } else { "line" };
        game.play([]).play(
            plan.map(|brigade| json!({"type": "enter", "formation": brigade, "at": "b", "shape": shape(brigade)})),
        );
        game
    });
    assert_hidden(&twins, CONFEDERATE);
    assert_revealed(both(&mut twins, []), CONFEDERATE);
}

/// `houter.ammunition`
#[test]
fn rounds_left_are_secret_and_each_round_fired_is_public() {
    let toml = scenario("", &[gun("gun", "unlimbered"), ammunition_wagon("ordnance"), cavalry("fed", "mounted")]);
    let mut twins = [(2, 1, 0), (6, 4, 5)].map(|(rounds, stock, canister)| {
        let script = Script::default().always("houter.ammunition", rounds).dice("houter.ammunition.stock", [1, stock]);
        let mut game = Game::new(&toml, &Default::default(), script.always("houter.fire", 1));
        let deploy = |id, x| order(id, "deploy").with("to", [x, 30]);
        game.play([deploy("gun", 10), deploy("ordnance", 12), order("gun", "ammunition").with("canister", canister)])
            .play([]);
        game
    });
    assert_hidden(&twins, UNION);
    for order in [fire("gun", "fed"), order("gun", "resupply"), order("gun", "resupply")] {
        assert_hidden(both(&mut twins, [order]), UNION);
    }
    let fired: Vec<_> = twins[0].events(UNION).into_iter().flat_map(|event| event.facts.houter.guns).collect();
    assert_eq!(json!(fired), json!([{"piece": "gun", "round": "shot"}]));
}

/// `houter.orders`
#[test]
fn an_order_to_save_rounds_is_secret() {
    let alone = || table([gun("fed", "unlimbered").at(60, 30).facing(90)]);
    let twins = twins(alone, [false, true], |game, saves| game.play([order("fed", "hold").with("save_rounds", saves)]));
    assert_hidden(&twins, CONFEDERATE);
}
