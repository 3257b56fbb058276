//! The dice, with odds worked out from the faces.

use serde_json::{Value, json};

use super::Finished;

fn roll(piece: Option<&str>, rule: &str, dice: &[u32], compare: &str, needs: i32) -> Value {
    let rule = format!("game.{rule}");
    json!({"type": "roll", "text": "", "piece": piece, "rule": rule, "dice": dice, "sides": 6, "needs": needs, "compare": compare})
}

fn modified(mut roll: Value, by: i32) -> Value {
    roll["modifiers"] = json!([{"why": "cover", "value": by}]);
    roll
}

#[test]
fn each_kind_of_roll_has_its_own_odds() {
    let opposed = |piece: &str, die: u32, outcome: &str| {
        let (rule, dice) = ("game.impact", [die]);
        json!({"type": "roll", "text": "", "piece": piece, "target": "x", "rule": rule, "dice": dice, "sides": 6, "outcome": outcome})
    };
    let rolls = [
        // Two dice make 9 or more in 10 ways of 36.
        vec![modified(roll(Some("8-ga"), "morale", &[4, 5], "at_least", 8), -1); 18],
        // Each die hits in 2 ways of 6.
        vec![roll(Some("5-nh"), "melee", &[5, 1, 6], "each_at_least", 5); 2],
        // A die is 2 or less in 2 ways of 6.
        vec![roll(None, "spirit", &[1], "at_most", 2); 3],
        // With +1, a die beats another in 21 ways of 36, and loses in 10.
        [0; 18].map(|_| [modified(opposed("8-ga", 1, "lost"), 1), opposed("5-nh", 3, "won")]).concat(),
    ];
    let read = Finished::made_up("houter-junction", json!(rolls.concat())).read();
    read.must_have_row(&["Confederates", "Morale", "18", "18", "5.0"]);
    read.must_have_row(&["Union", "Melee", "6", "4", "2.0"]);
    read.must_have_row(&["No side", "Spirit", "3", "3", "1.0"]);
    read.must_have_row(&["Confederates", "Impact (opposed)", "18", "0", "10.5"]);
    read.must_have_row(&["Union", "Impact (opposed)", "18", "18", "5.0"]);
    read.must_have_row(&["Confederates", "D6", "54", "3.33", "3.50", "18", "0", "0", "18", "18", "0"]);
    read.must_say("The 3 dice rolled for no one piece");
}

/// 100 even chances have a standard deviation of 5 successes, and the sum of 100 dice has one of 17 pips.
#[test]
fn only_a_wide_gap_is_called_luck() {
    let verdict = |hits: usize, tries: usize, [hit, miss]: [u32; 2]| {
        let die = |face: u32| roll(Some("8-ga"), "fire", &[face], "at_least", 4);
        let rolls = [vec![die(hit); hits], vec![die(miss); tries - hits]].concat();
        let read = Finished::made_up("houter-junction", json!(rolls)).read();
        read.paragraphs.into_iter().find(|text| text.starts_with("Confederates. ")).unwrap()
    };
    for (hits, tries, faces, average, judgement) in [
        (59, 100, [4, 3], "an ordinary average", "59 came off against 50.0 expected: within ordinary chance."),
        (62, 100, [5, 2], "ran high. Fair dice do that now and then", "somewhat better than the odds"),
        (66, 100, [6, 1], "ran high. Fair dice seldom", "truly lucky"),
        (34, 100, [6, 1], "ran low. Fair dice seldom", "truly unlucky"),
        (5, 5, [6, 1], "5 dice, too few to judge", "expected: too few to judge"),
    ] {
        let verdict = verdict(hits, tries, faces);
        assert!(verdict.contains(average) && verdict.contains(judgement), "{verdict}");
    }
    Finished::made_up("houter-junction", json!([])).read().must_say("No dice were rolled.");
}

/// Warriors may come and die between two views. The rules' own outcomes say how each roll went.
#[test]
fn every_shot_and_spirit_test_of_a_simulated_last_stand_is_counted_as_the_rules_judged_it() {
    counts_agree_with_outcomes(&Finished::simulated("last-stand-hill", 3));
}

#[test]
fn rolls_stored_without_a_comparison_are_judged_by_their_rule() {
    counts_agree_with_outcomes(&Finished::stored("last-stand-hill"));
}

fn counts_agree_with_outcomes(game: &Finished) {
    let read = game.read();
    for (side, what, success) in
        [("Warriors", "Snipe", "hit"), ("Cavalry", "Carbine", "hit"), ("No side", "Spirit", "stays")]
    {
        let rule = Some(format!("laststand.{}", what.to_lowercase()).into());
        let rolls: Vec<_> = game.events().filter(|event| event.kind == "roll" && event.rule == rule).collect();
        let successes = rolls.iter().filter(|roll| roll.outcome == Some(success.into())).count();
        let row = read.rows.iter().find(|row| row[0] == side && row[1] == what).unwrap();
        assert_eq!(row[2..4], [rolls.len().to_string(), successes.to_string()], "{what}");
    }
}
