//! In games as they are played, every order and every choice's example can be given as text.

use std::collections::BTreeSet;

use sandtable_api::{Choice, Input, Level, Order, OrderError, PromptId, SeatId, Time};
use sandtable_rules::Game;

use super::{kind_of, order_types};
use crate::Suite;
use crate::cases::{Played, examine_games, matchup, option_settings, seeds};

/// Choices are slow to list. It is odd so that seats that alternate all have their turn.
const STEPS_BETWEEN_CHOICES: usize = 3;
const MAX_EXTRA_SEEDS: usize = 10;

/// A seat that is about to answer.
struct Turn<'a> {
    game: &'a Game,
    seat: &'a SeatId,
    prompt: &'a PromptId,
    now: Time,
}

impl Turn<'_> {
    fn read(&self, text: &str) -> Vec<Order> {
        let read = self.game.read_text(self.seat, self.prompt, text, self.now);
        read.unwrap_or_else(|refusal| panic!("step {}: {:?}", self.game.seq(), refusal.errors))
    }

    /// Examples from different menus may clash, and those that do are read alone.
    fn read_examples(&self, choices: Vec<&Choice>) {
        let examples = |choices: &[&Choice]| choices.iter().map(|choice| choice.example.clone()).collect::<Vec<_>>();
        let faults = self.game.faults(self.seat, &examples(&choices), self.now).unwrap();
        let clashing: BTreeSet<usize> = faults.iter().filter_map(OrderError::order_index).collect();
        let sound = choices.iter().enumerate().filter(|(index, _)| !clashing.contains(index)).map(|(_, each)| *each);
        for batch in clashing.iter().map(|index| vec![choices[*index]]).chain([sound.collect()]) {
            let text: Vec<&str> = batch.iter().map(|choice| choice.example_text.as_str()).collect();
            assert_eq!(self.read(&text.join(";")), examples(&batch), "step {}", self.game.seq());
        }
    }
}

/// Gives the type of each order that was read back.
fn all_orders_read_back(played: &Played) -> BTreeSet<String> {
    let mut kinds = BTreeSet::new();
    for (index, (game, step)) in played.moves().enumerate() {
        let Input::Orders { seat, prompt, orders: Some(orders), ready } = &step.input else { continue };
        let turn = Turn { game, seat, prompt, now: step.at };
        let text = game.check(seat, prompt, Some(orders), step.at).unwrap().text.unwrap();
        let read = turn.read(&text);
        // A player's own spelling may have `false` for a flag, or 4 for 4.0, so the two are compared as they are saved.
        let saved = |orders: &[Order]| {
            let input = Input::Orders {
                seat: seat.clone(),
                prompt: prompt.clone(),
                orders: Some(orders.into()),
                ready: !ready,
            };
            game.step(&input, step.at).unwrap().game.save()
        };
        assert!(read == *orders || saved(&read) == saved(orders), "step {}: {text}", game.seq());
        kinds.extend(read.iter().filter_map(Order::kind).map(String::from));

        if index % STEPS_BETWEEN_CHOICES == 0 {
            let choices = game.choices_with_text(seat, step.at);
            for menus in [choices.pieces.values().collect::<Vec<_>>(), choices.formations.values().collect()] {
                for place in 0..menus.iter().map(|menu| menu.len()).max().unwrap_or_default() {
                    turn.read_examples(menus.iter().filter_map(|menu| menu.get(place)).collect());
                }
                kinds.extend(menus.into_iter().flatten().map(|choice| choice.kind.to_string()));
            }
        }
    }
    kinds
}

pub fn every_order_that_is_given_or_offered_reads_back_from_its_text(suite: &Suite) {
    let schemas = suite.module().order_schemas();
    for scenario in suite.scenarios() {
        let settings = option_settings(scenario);
        let levels = [[Level::Random, Level::Recruit], [Level::Recruit, Level::Random]];
        let cases = settings.iter().cycle().zip(levels.iter().cycle()).take(settings.len().max(levels.len()));
        let matchups: Vec<_> = cases.map(|(settings, levels)| matchup(scenario, settings, levels)).collect();

        let kinds = order_types(&schemas).iter().map(kind_of);
        let mut unseen: Vec<&str> = kinds.filter(|kind| !suite.rare_orders.contains(kind)).collect();

        let extra = (seeds(1).end..).take(MAX_EXTRA_SEEDS).map(|seed| seed..seed + 1);
        for seeds in [seeds(1)].into_iter().chain(extra) {
            let seen = examine_games(&matchups, seeds, all_orders_read_back);
            unseen.retain(|kind| seen.iter().all(|kinds| !kinds.contains(*kind)));
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "nobody gives or is offered {unseen:?} in {}", scenario.id());
    }
}
