//! Arithmetic that stays between -1 and 1: the nearer a value is to an end, the less it moves.
//!
//! The order of the steps is fixed, because each rounds, and stories must repeat exactly.

/// The greatest size that a bounded result can have.
pub const LIMIT: f32 = 0.9999;

// Both halves of each curve are one formula, since a branch on the sign would often be mispredicted.

/// Stretches -1..1 over all the numbers.
#[inline]
pub fn unbounded(value: f32) -> f32 {
    (1.0 / (1.0 - at_most(value.abs(), LIMIT)) - 1.0).copysign(value)
}

/// Squeezes any number into -1..1.
#[inline]
pub fn bounded(value: f32) -> f32 {
    (1.0 - 1.0 / (1.0 + at_most(value.abs(), 9999.0))).copysign(value) + 0.0
}

#[inline]
fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

pub fn plus(left: f32, right: f32) -> f32 {
    bounded(unbounded(left) + unbounded(right))
}

pub fn minus(left: f32, right: f32) -> f32 {
    bounded(unbounded(left) - unbounded(right))
}

pub fn times(left: f32, right: f32) -> f32 {
    bounded(unbounded(left) * unbounded(right))
}

/// All of `from` at a weight of -1, half of each at 0, and all of `to` at 1.
pub fn blend(from: f32, to: f32, weight: f32) -> f32 {
    let share = 1.0 - (1.0 - weight.clamp(-1.0, 1.0)) / 2.0;
    to * share + from * (1.0 - share)
}
