//! Orders, written as a client would send them.

use super::*;

pub(super) trait With {
    fn with(self, field: &str, value: impl Into<Value>) -> Self;
}

impl With for Value {
    fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self[field] = value.into();
        self
    }
}

pub(super) fn order(piece: &str, kind: &str) -> Value {
    json!({"type": kind, "piece": piece})
}

pub(super) fn go(piece: &str, x: impl Into<f64>, y: impl Into<f64>) -> Value {
    order(piece, "move").with("to", [x.into(), y.into()])
}

pub(super) fn fire(piece: &str, target: &str) -> Value {
    order(piece, "fire").with("target", target)
}

pub(super) fn charge(piece: &str, target: &str) -> Value {
    order(piece, "charge").with("target", target)
}

pub(super) fn load(piece: &str, onto: &str) -> Value {
    order(piece, "load").with("onto", onto)
}

/// Digging makes no progress unless a test says so, which makes it the way to keep a unit from firing.
pub(super) fn dig(piece: &str) -> Value {
    order(piece, "dig")
}

pub(super) fn drive(throttle: &str) -> Value {
    order("train", "move").with("throttle", throttle)
}
