//! The example game of `docs/rulesets.md` compiles and plays.

#![allow(unreachable_pub, reason = "the guide's code is a library's")]

use sandtable_conformance::{Matchup, Simulation};

macro_rules! module_of_the_guide {
    ($ruleset:ty, $($files:tt)*) => {
        GameModule::new::<$ruleset>(
            &[("border-raid", include_str!(concat!(env!("OUT_DIR"), "/border-raid.toml")))],
            &[],
        )
    };
}

include!(concat!(env!("OUT_DIR"), "/raid.rs"));

#[test]
fn each_side_of_border_raid_can_win_on_points() {
    let scenario = MODULE.check("border-raid".into(), MODULE.scenarios[0].1).unwrap();
    let play = |seed| Simulation::new(&Matchup::of(&scenario), seed).unwrap().into_record().unwrap().result;
    let results: Vec<GameResult> = (1..=30).map(play).collect();
    for side in Clan::ALL {
        let win = results.iter().find(|result| result.winner == Some(side.id())).unwrap();
        assert!(win.text.contains("for enemies routed"), "{}", win.text);
    }
}
