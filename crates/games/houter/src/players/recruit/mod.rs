//! The recruit. It has no plan beyond this turn, but it goes for the objective.

pub(super) mod confederate;
pub(super) mod union;
