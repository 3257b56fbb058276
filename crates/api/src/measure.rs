//! Lengths, points, facings and times. All are integers inside, so that a game plays the same on any platform.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use sandtable_api_macros::two_way;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Inches, held to 0.01.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "f64", into = "f64")]
#[schema(value_type = f64)]
pub struct Length(i32);

impl Length {
    pub const ZERO: Self = Self(0);
    /// Larger than any table, and small enough that sums of lengths cannot overflow.
    const LIMIT: f64 = 10_000.0;

    #[inline]
    pub const fn inches(inches: i32) -> Self {
        Self(inches * 100)
    }

    #[inline]
    pub const fn hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// The nearest length to a number of inches.
    #[inline]
    pub fn rounded(inches: f64) -> Self {
        // The same as `round`, which is a slow call on most machines, and the rules' commonest.
        const JUST_UNDER_A_HALF: f64 = 0.5 - f64::EPSILON / 4.0;
        let hundredths = inches * 100.0;
        Self((hundredths + JUST_UNDER_A_HALF.copysign(hundredths)) as i32)
    }

    #[inline]
    pub const fn as_hundredths(self) -> i32 {
        self.0
    }

    #[inline]
    pub fn as_inches(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(inches: f64) -> Result<Self, String> {
        if inches.abs() <= Self::LIMIT {
            Ok(Self::rounded(inches))
        } else {
            Err(format!("a length is a number of inches from -{0} to {0}", Self::LIMIT))
        }
    }
}

impl From<Length> for f64 {
    fn from(length: Length) -> f64 {
        length.as_inches()
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.as_inches())
    }
}

impl Add for Length {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Length {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Length {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Length {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i32> for Length {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times)
    }
}

impl Div<i32> for Length {
    type Output = Self;
    #[inline]
    fn div(self, parts: i32) -> Self {
        Self(self.0 / parts)
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

/// A spot on the table. The origin is the north-west corner; `x` runs east and `y` south.
#[two_way]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    /// The nearest point to a position in inches.
    pub fn at(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { x: Length::rounded(x.into()), y: Length::rounded(y.into()) }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x.as_inches(), self.y.as_inches())
    }
}

/// Whole degrees clockwise from north, 0 to 359. Any number is accepted, and brought into that range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(from = "f64", into = "u16")]
#[schema(value_type = f64)]
pub struct Facing(u16);

impl Facing {
    pub const NORTH: Self = Self(0);
    pub const EAST: Self = Self(90);
    pub const SOUTH: Self = Self(180);
    pub const WEST: Self = Self(270);

    pub const fn degrees(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }

    #[inline]
    pub const fn as_degrees(self) -> i32 {
        self.0 as i32
    }

    /// Turned clockwise, or the other way for a negative angle.
    pub const fn turned(self, degrees: i32) -> Self {
        Self::degrees(self.as_degrees() + degrees)
    }

    pub const fn reversed(self) -> Self {
        self.turned(180)
    }

    /// The shorter turn that leads to `other`, from -180 to 179 degrees.
    pub const fn turn_to(self, other: Self) -> i32 {
        (other.as_degrees() - self.as_degrees() + 180).rem_euclid(360) - 180
    }
}

impl From<f64> for Facing {
    fn from(degrees: f64) -> Self {
        Self::degrees((degrees % 360.0).round() as i32)
    }
}

impl From<Facing> for u16 {
    fn from(facing: Facing) -> u16 {
        facing.0
    }
}

/// A moment, in RFC 3339 and UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(transparent)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(jiff::Timestamp);

impl Time {
    /// From milliseconds since 1970, stopping at the ends of the calendar.
    pub fn from_millis(millis: i64) -> Self {
        let end = if millis < 0 { jiff::Timestamp::MIN } else { jiff::Timestamp::MAX };
        Self(jiff::Timestamp::from_millisecond(millis).unwrap_or(end))
    }

    pub fn as_millis(self) -> i64 {
        self.0.as_millisecond()
    }

    pub fn plus_millis(self, millis: i64) -> Self {
        Self::from_millis(self.as_millis().saturating_add(millis))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_str, to_string};

    use super::*;

    #[test]
    fn a_length_is_held_to_a_hundredth_however_it_is_written() {
        assert_eq!(from_str::<Length>("6").unwrap(), from_str("6.001").unwrap());
        assert_eq!(to_string(&from_str::<Length>("14.499").unwrap()).unwrap(), "14.5");
    }

    #[test]
    fn rounding_takes_a_half_away_from_zero_and_nothing_less() {
        for half in (-2000..2000).map(|hundredths| (f64::from(hundredths) + 0.5) / 100.0) {
            for inches in [half.next_down(), half, half.next_up()] {
                assert_eq!(Length::rounded(inches).as_hundredths(), (inches * 100.0).round() as i32, "{inches}");
            }
        }
    }

    #[test]
    fn a_length_beyond_any_table_is_refused() {
        assert!(from_str::<Length>("1e300").unwrap_err().to_string().contains("from -10000 to 10000"));
    }

    #[test]
    fn any_angle_is_a_facing() {
        let facings: Vec<Facing> = from_str("[-90, 450, 359.7, 44.6]").unwrap();
        assert_eq!(to_string(&facings).unwrap(), "[270,90,0,45]");
    }

    #[test]
    fn a_turn_takes_the_shorter_way_round() {
        assert_eq!(Facing::degrees(350).turn_to(Facing::degrees(10)), 20);
        assert_eq!(Facing::NORTH.turn_to(Facing::WEST), -90);
    }
}
