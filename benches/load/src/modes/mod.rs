//! A file for each measurement, and the `hall` and `audience` that make their traffic.

pub(crate) mod audience;
pub(crate) mod crash;
pub(crate) mod crowd;
mod hall;
pub(crate) mod idle;
pub(crate) mod load;
pub(crate) mod stored;
