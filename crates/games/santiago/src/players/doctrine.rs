//! What each navy's veteran cares about. The weights were fitted to simulated games.

use crate::Navy;

pub(super) struct Doctrine {
    /// The power of a target's share of full speed: above 1, the sound ships are much preferred.
    pub(super) fast_targets: f64,
    /// What these are worth, where slowing a sound cruiser by a unit is 1.
    pub(super) sinking: f64,
    pub(super) bridge: f64,
    pub(super) turret: f64,
    /// The least that all the pellets left, fired like this one, must promise.
    pub(super) thrift: f64,
    /// In inches of the chase: a unit of speed, and a pellet's worth of harm each way.
    pub(super) speed: f64,
    pub(super) suffered: f64,
    pub(super) dealt: f64,
}

const SPANISH: Doctrine = Doctrine {
    fast_targets: 1.42,
    sinking: 17.8,
    bridge: 9.9,
    turret: 0.71,
    thrift: 0.94,
    speed: 17.3,
    suffered: 98.0,
    dealt: 75.0,
};
const AMERICAN: Doctrine = Doctrine {
    fast_targets: 0.86,
    sinking: 2.4,
    bridge: 0.75,
    turret: 0.28,
    thrift: 0.8,
    speed: 9.4,
    suffered: 32.0,
    dealt: 117.0,
};

impl Doctrine {
    pub(super) fn of(navy: Navy) -> &'static Self {
        match navy {
            Navy::Spanish => &SPANISH,
            Navy::American => &AMERICAN,
        }
    }
}
