//! The numbers of the rules, and the four optional rules. A table that dice are read on is with its rule.

use crate::*;

pub(crate) struct Params {
    /// How far from the edge snipers arrive.
    pub(crate) snipers_set_in: Length,
    pub(crate) highest_for_a_bow: u32,
    pub(crate) snipe_needs: i32,
    pub(crate) restless_needs: i32,
    pub(crate) max_opponents: usize,
    /// For the number in each of the two groups that come with Crazy Horse.
    pub(crate) escort_dice: u32,
    pub(crate) save_needs: i32,
    pub(crate) dismay_needs: u32,
    /// Added to the first event roll after Crazy Horse's death, and to each later one.
    pub(crate) mourning: [i32; 2],
    pub(crate) stray_dice: u32,
    /// A man must be this close to a stray horse to try for it.
    pub(crate) grasp: Length,
    pub(crate) mount_needs: i32,
    pub(crate) panic_needs: u32,
    pub(crate) escape_needs: i32,
    /// A man must be this close to his horse to remount or shoot it.
    pub(crate) beside_horse: Length,
    pub(crate) horses_a_holder: u32,
    /// A holder takes the horses of his company that are this close to him.
    pub(crate) holds_within: Length,
    pub(crate) highest_to_hit_a_horse: i32,
    pub(crate) covers_within: Length,
    pub(crate) cover_needs: i32,
}

impl Params {
    pub(crate) const STANDARD: Self = Self {
        snipers_set_in: Length::inches(6),
        highest_for_a_bow: 3,
        snipe_needs: 6,
        restless_needs: 6,
        max_opponents: 4,
        escort_dice: 3,
        save_needs: 4,
        dismay_needs: 5,
        mourning: [-3, -1],
        stray_dice: 2,
        grasp: Length::inches(1),
        mount_needs: 6,
        panic_needs: 6,
        escape_needs: 6,
        beside_horse: Length::inches(1),
        horses_a_holder: 6,
        holds_within: Length::inches(6),
        highest_to_hit_a_horse: 3,
        covers_within: Length::inches(2),
        cover_needs: 4,
    };
}

const fn flag(name: &'static str, text: &'static str) -> OptionSpec {
    OptionSpec { name, text, words: &[] }
}

const MORALE: OptionSpec = flag("morale", "Each turn, each trooper runs for the table edge on a 6.");
const SNIPERS_CLOSE_IN: OptionSpec = flag("snipers_close_in", "Snipers attack once the cavalry have no ammunition.");
const RESTLESS_SNIPERS: OptionSpec = flag("restless_snipers", "Each turn, each group of snipers attacks on a 6.");
const MOUNTED: OptionSpec = flag("mounted", "The cavalry start mounted, and may shoot their horses for cover.");

pub(crate) const OPTIONS: &[OptionSpec] = &[MORALE, SNIPERS_CLOSE_IN, RESTLESS_SNIPERS, MOUNTED];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct OptionalRules {
    pub(crate) morale: bool,
    pub(crate) snipers_close_in: bool,
    pub(crate) restless_snipers: bool,
    pub(crate) mounted: bool,
}

impl From<&Options> for OptionalRules {
    fn from(options: &Options) -> Self {
        Self {
            morale: options.is_on(MORALE.name),
            snipers_close_in: options.is_on(SNIPERS_CLOSE_IN.name),
            restless_snipers: options.is_on(RESTLESS_SNIPERS.name),
            mounted: options.is_on(MOUNTED.name),
        }
    }
}
