//! Committed dice. `docs/dice.md` gives the mapping from seed to die, which must never change.

use std::collections::BTreeMap;
use std::fmt;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The secret that fixes every die of a game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] [u8; 32]);

impl Seed {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub(super) fn from_hex(text: &str) -> Option<Self> {
        hex::FromHex::from_hex(text).ok().map(Self)
    }

    pub(super) fn to_hex(&self) -> String {
        hex::encode(self.0)
    }

    pub(super) fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }
}

// By hand, so that a seed cannot reach a log.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// A stream of dice for each rule id, so that a secret roll never shifts a public one.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Dice {
    pub(super) seed: Seed,
    /// The 32-bit words drawn so far from each stream.
    drawn: BTreeMap<String, u64>,
    /// Present only in a [`Trial`](super::trial::Trial).
    #[serde(skip)]
    pub(super) script: Option<super::trial::Script>,
}

impl Dice {
    pub(super) fn new(seed: Seed) -> Self {
        Self { seed, drawn: BTreeMap::new(), script: None }
    }

    pub(super) fn roll(&mut self, rule: &str, count: usize, sides: u32) -> Vec<u32> {
        if let Some(script) = &mut self.script {
            return (0..count).map(|_| script.next(rule, sides)).collect();
        }
        let drawn = self.drawn.entry(rule.into()).or_default();
        let key = Sha256::new().chain_update(self.seed.0).chain_update(rule).finalize();
        let mut stream = ChaCha20Rng::from_seed(key.into());
        stream.set_word_pos(u128::from(*drawn));
        let words = std::iter::repeat_with(|| {
            *drawn += 1;
            stream.next_u32()
        });
        words.filter_map(|word| face(word, sides)).take(count).collect()
    }
}

/// Words in the incomplete last block of `sides` are passed over, so that every face is equally likely.
fn face(word: u32, sides: u32) -> Option<u32> {
    const WORDS: u64 = 1 << 32;
    (u64::from(word) < WORDS - WORDS % u64::from(sides)).then(|| word % sides + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice() -> Dice {
        Dice::new(Seed(std::array::from_fn(|index| index as u8)))
    }

    /// These were worked out from `docs/dice.md` with OpenSSL's ChaCha20.
    #[test]
    fn the_published_vectors_hold() {
        let mut dice = dice();
        assert_eq!(dice.seed.commitment(), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
        assert_eq!(dice.roll("houter.fire", 10, 6), [4, 4, 3, 5, 5, 3, 1, 1, 3, 6]);
        assert_eq!(dice.roll("houter.wagon-breakdown", 5, 100), [81, 59, 29, 79, 74]);
    }

    #[test]
    fn a_stream_carries_on_where_it_stopped_whatever_else_is_rolled() {
        let unbroken = dice().roll("a", 40, 6);
        let mut dice = dice();
        let mut broken = dice.roll("a", 17, 6);
        dice.roll("b", 5, 4);
        let mut reloaded: Dice = serde_json::from_str(&serde_json::to_string(&dice).unwrap()).unwrap();
        broken.extend(reloaded.roll("a", 23, 6));
        assert_eq!(broken, unbroken);
    }

    #[test]
    fn the_last_four_words_are_not_a_d6() {
        assert_eq!([0, 5, 4_294_967_291, 4_294_967_292].map(|word| face(word, 6)), [Some(1), Some(6), Some(6), None]);
        assert_eq!(face(u32::MAX, 4), Some(4));
    }
}
