//! A file for each measurement, and the `workload` and `audience` that make their traffic.

pub(crate) mod audience;
pub(crate) mod crash;
pub(crate) mod crowd;
pub(crate) mod idle;
pub(crate) mod load;
pub(crate) mod stored;
mod workload;
