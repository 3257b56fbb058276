//! What is wrong with a table or a bye, as one number. Each aim outweighs all the later ones over the whole round.

use sandtable_api::PairingMethod;

use super::Contender;

/// The most that one table counts against one aim, which keeps a round's total within an `i128`.
const MAX_PENALTY: u64 = 1 << 16;

/// The aims, from the most important down.
#[derive(Default)]
struct Penalties {
    repeat: bool,
    /// How many players have a better claim to the bye.
    passed_over: u64,
    /// Squared, so that two small gaps are better than one wide one.
    points_gap: u64,
    /// The lean that could have been evened out and is not. Least in all means the least sum of squared leans.
    lean: u64,
    club_mates: bool,
}

pub(super) struct Costs<'a> {
    contenders: &'a [Contender],
    by_points: bool,
}

impl<'a> Costs<'a> {
    pub(super) fn new(contenders: &'a [Contender], method: PairingMethod) -> Self {
        Self { contenders, by_points: method != PairingMethod::Random }
    }

    pub(super) fn table(&self, one: usize, other: usize) -> i128 {
        let (a, b) = (&self.contenders[one], &self.contenders[other]);
        // Of two who are due the same side, one leans further still.
        let same_way = a.lean.signum() == b.lean.signum();
        self.weigh(Penalties {
            repeat: a.met.contains(&other),
            passed_over: 0,
            points_gap: u64::from(self.points(a).abs_diff(self.points(b))).pow(2),
            lean: if same_way { 2 * u64::from(a.lean.unsigned_abs().min(b.lean.unsigned_abs())) } else { 0 },
            club_mates: a.club.is_some() && a.club == b.club,
        })
    }

    pub(super) fn bye(&self, player: usize) -> i128 {
        let claim = |contender: &Contender| (contender.byes, self.points(contender));
        let player = &self.contenders[player];
        let passed_over = self.contenders.iter().filter(|other| claim(other) < claim(player)).count() as u64;
        let lean = player.lean.unsigned_abs().into();
        self.weigh(Penalties { repeat: player.byes > 0, passed_over, lean, ..Penalties::default() })
    }

    fn points(&self, contender: &Contender) -> u32 {
        if self.by_points { contender.points } else { 0 }
    }

    /// The flaws as digits, in a base so large that adding up a round never carries.
    fn weigh(&self, penalties: Penalties) -> i128 {
        let base = i128::from(MAX_PENALTY) * self.contenders.len() as i128;
        [
            penalties.repeat.into(),
            penalties.passed_over,
            penalties.points_gap,
            penalties.lean,
            penalties.club_mates.into(),
        ]
        .into_iter()
        .fold(0, |cost, penalty: u64| cost * base + i128::from(penalty.min(MAX_PENALTY)))
    }
}
