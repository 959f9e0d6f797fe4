//! Splits a dataset into training data and held-out queries, for both testing and validation.
//!
//! A [`Scenario`] specifies what is held out and which images a ranking excludes. [`draw`] samples the rows to remove
//! and the target triplets to predict. A [`Split`] holds the remaining training data and one query per target. A
//! user's queries without a tag are all answered by the same list.

mod cold;
mod given;
mod holdout;
mod protocol;
mod sampling;
mod split;

pub use cold::fifth_of;
pub use holdout::{HoldoutSample, RemovedRows, Sampling};
pub use protocol::{HoldoutUnit, Protocol, Scenario};
pub use sampling::draw;
pub use split::{HeldOutQuery, Split};
