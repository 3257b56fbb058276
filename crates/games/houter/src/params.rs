//! The numbers of the rules. Those of each kind of unit are in `unit_types`.

use crate::*;

/// `houter.sequence`
pub(crate) const IMPULSES: u32 = 10;
/// `houter.orders`: the part of a move that a change of shape takes.
pub(crate) const CHANGE_OF_SHAPE: f64 = 0.5;
/// `houter.orders`: how near a unit may come to an enemy regiment or gun without charging.
pub(crate) const KEEP_OFF: Length = Length::inches(1);
/// `houter.wagon-breakdown`: a route that shaves this much off a bend has not left the road.
pub(crate) const VERGE: Length = Length::hundredths(25);
/// `houter.repair-rails`: how near an end of the train a cut must be for its crew to mend it.
pub(crate) const NEXT_TO_CUT: Length = Length::inches(1);

pub(crate) struct Params {
    /// `houter.deploy`
    pub(crate) clear_of_entry: Length,
    /// `houter.loading`: at each store.
    pub(crate) max_loaders: usize,
    /// `houter.loading`: from a vehicle to what it is loaded from.
    pub(crate) loading_reach: Length,
    /// `houter.train-speed`
    pub(crate) top_speed: u32,
    /// `houter.train-overspeed`: the chance of failure for each inch over top speed.
    pub(crate) overspeed_percent: i32,
    /// `houter.train-brake`: slower than this, the train may run up to this many inches and stop.
    pub(crate) slow: u32,
    /// `houter.train-assault`
    pub(crate) fastest_charged: u32,
    /// `houter.repair-rails`: the crew cannot work with an enemy this near.
    pub(crate) too_near_to_mend: Length,
    /// `houter.wagon-breakdown`
    pub(crate) breakdown_percent: i32,
    /// `houter.old-glory`
    pub(crate) old_glory_points: u32,
    /// `houter.ammunition`: from a gun to its wagon, and what it may draw.
    pub(crate) resupply_reach: Length,
    pub(crate) rounds_a_turn: u32,
    /// `houter.orders`: what a charge adds to a move, and how far a shaken charger falls back.
    pub(crate) charge_bonus: Length,
    pub(crate) recoil: Length,
    /// `houter.fire`: sight reaches through this much woods.
    pub(crate) into_woods: Length,
    /// `houter.morale`: a rout within this distance shakes friends, and an enemy within it prevents a rally.
    pub(crate) morale_reach: Length,
    /// `houter.impact`
    pub(crate) support_reach: Length,
    pub(crate) max_supports: usize,
    pub(crate) fall_back: Length,
    /// `houter.melee`
    pub(crate) melee_needs: u32,
}

impl Params {
    pub(crate) const STANDARD: Self = Self {
        clear_of_entry: Length::inches(15),
        max_loaders: 3,
        loading_reach: Length::inches(1),
        top_speed: 24,
        overspeed_percent: 20,
        slow: 10,
        fastest_charged: 10,
        too_near_to_mend: Length::inches(12),
        breakdown_percent: 20,
        old_glory_points: 10,
        resupply_reach: Length::inches(2),
        rounds_a_turn: 4,
        charge_bonus: Length::inches(3),
        recoil: Length::inches(1),
        into_woods: Length::inches(2),
        morale_reach: Length::inches(6),
        support_reach: Length::inches(2),
        max_supports: 2,
        fall_back: Length::inches(4),
        melee_needs: 5,
    };
}
