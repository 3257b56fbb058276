//! What holds for every round of a simulated convention. A failure prints the seed.

use sandtable_api::PairingMethod::{self, Random, Swiss};

use super::oracle::{best, marks};
use super::simulated::Simulated;
use super::{Contender, Pairs, pair};
use crate::roster::MAX_PLAYERS;

const ROUNDS: u64 = 5;
/// The oracle tries 30,240 seatings for this many.
const SMALL_FIELD: usize = 10;
/// Repeats and points come before sides, so this is a bound on these simulated rounds and not on every history.
const MAX_LEAN: i32 = 3;

fn first_seed() -> u64 {
    std::env::var("SANDTABLE_TEST_SEED").map_or(0, |seed| seed.parse().unwrap())
}

/// Pairs a round, and checks what holds however long the convention has run.
fn checked_round(field: &[Contender], method: PairingMethod, seed: u64, case: &str) -> Pairs {
    let pairs = pair(field, method, seed);
    let mut seated: Vec<usize> = pairs.tables.iter().flatten().copied().chain(pairs.bye).collect();
    seated.sort_unstable();
    assert_eq!(seated, Vec::from_iter(0..field.len()), "everyone appears once: {case}");
    let leaders = pairs.tables.iter().map(|&[one, other]| field[one].points.max(field[other].points));
    assert!(leaders.rev().is_sorted(), "the top table is first: {case}");

    let got = marks(field, &pairs, method == Swiss);
    if field.len() <= SMALL_FIELD {
        assert_eq!(got, best(field, method == Swiss), "{case}");
    } else if field.iter().all(|player| 2 * (player.met.len() + player.byes as usize + 1) <= field.len()) {
        // By Dirac's theorem there is a round with no repeat while everyone may still meet half of the field.
        assert_eq!(got.repeats, 0, "{case}");
    }
    pairs
}

/// Compares Swiss with pairing straight down the standings, which is the closest there is but ignores rematches.
fn check_like_with_like(field: &[Contender], pairs: &Pairs, case: &str) {
    let mut points: Vec<u32> = pairs.tables.iter().flatten().map(|&player| field[player].points).collect();
    let gaps = |points: &[u32]| points.chunks(2).map(|two| two[0].abs_diff(two[1])).sum::<u32>();
    let got = gaps(&points);
    points.sort_unstable();
    assert!(got <= gaps(&points) + 6, "gaps of {got} points in all are over two wins more than the least: {case}");
    if let Some(bye) = pairs.bye {
        let lowest = field.iter().filter(|player| player.byes == 0).map(|player| player.points).min();
        assert_eq!(Some(field[bye].points), lowest, "the bye: {case}");
    }
}

fn run(players: usize, method: PairingMethod, seed: u64) {
    let mut convention = Simulated::new(players, seed + players as u64);
    for round in 1..=ROUNDS {
        let case = format!("seed {seed}, {players} players, {method:?}, round {round}");
        let pairs = checked_round(&convention.field, method, seed + round, &case);
        if method == Swiss && players >= 20 {
            check_like_with_like(&convention.field, &pairs, &case);
        }
        convention.play(&pairs);
        let lean = convention.field.iter().map(|player| player.lean.abs()).max().unwrap();
        assert!(lean <= MAX_LEAN, "a player has had one side {lean} times more than the other: {case}");
        convention.come_and_go();
    }
}

#[test]
fn swiss_rounds_are_fair_for_2_to_200_players() {
    (2..=200).for_each(|players| run(players, Swiss, first_seed()));
}

#[test]
fn random_rounds_are_fair_for_2_to_200_players() {
    (2..=200).for_each(|players| run(players, Random, first_seed()));
}

#[test]
fn swiss_rounds_are_fair_for_a_full_roster() {
    run(MAX_PLAYERS, Swiss, first_seed());
}

#[test]
fn a_small_field_gets_the_best_round_there_is_up_to_and_past_a_round_robin() {
    for seed in first_seed()..first_seed() + 4 {
        for (players, method) in (2..=SMALL_FIELD).flat_map(|players| [(players, Swiss), (players, Random)]) {
            let mut convention = Simulated::new(players, seed);
            for round in 1..=players as u64 + 3 {
                let case = format!("seed {seed}, {players} players, {method:?}, round {round}");
                let pairs = checked_round(&convention.field, method, seed + round, &case);
                convention.play(&pairs);
                if seed % 2 == 1 {
                    convention.come_and_go();
                }
            }
        }
    }
}

#[test]
fn the_one_round_left_of_a_large_round_robin_is_found() {
    for players in [51, 200] {
        // Each has met everyone but a mirror image, and only the one in the middle has had no bye.
        let mirror = |player: usize| players - 1 - player;
        let field = Vec::from_iter((0..players).map(|player| Contender {
            points: player as u32,
            byes: u32::from(mirror(player) != player),
            met: (0..players).filter(|&other| other != player && other != mirror(player)).collect(),
            ..Contender::default()
        }));
        assert_eq!(marks(&field, &pair(&field, Swiss, first_seed()), true).repeats, 0, "{players} players");
    }
}
