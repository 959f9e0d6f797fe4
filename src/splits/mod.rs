//! One splitter, for tests and for validation.
//!
//! A [`Scenario`] says what is held out and what a list leaves out. [`draw`] picks the triplets to ask
//! about, and a [`Split`] is the training data without them, its candidates, and the queries.

mod protocol;
mod sampling;
mod split;

pub use protocol::{HeldOut, Protocol, Scenario};
pub use sampling::{Sampling, draw};
pub use split::{HeldOutQuery, Split};
