//! Computes metrics from ranked lists.

mod exposure;
mod hits;
mod long_tail;
mod measures;
mod outcome;
mod task;

pub use exposure::Exposure;
pub use hits::Hits;
pub use long_tail::{Spread, TAIL_GROUPS};
pub use measures::{MAX_TOP, Measure, Metric, Quantity};
pub use outcome::{HEAD_LENGTH, Outcome, QueryKey, QueryOutcome, measure};
pub use task::Task;
