//! Aggregates the outcomes of runs: overall, by slice, and query by query.

mod aggregate;
mod long_tail;
mod queries;
mod slices;

pub use aggregate::{Aggregates, Contrast, Results, Scope};
pub use long_tail::long_tail_panel;
pub use queries::{Answer, Queries, QueryFilter, QueryRow};
pub use slices::{Dimension, Slices};
