//! What images look like, as vectors, and exact search among them.
//!
//! A descriptor, such as [`cedd`], is a module that makes [`Features`]. Nothing that uses them knows
//! their width or sign.

pub mod cedd;
mod features;
mod neighbours;

pub use features::{Descriptors, Features, Metric};
pub use neighbours::{BATCH, NeighbourIndex, farthest, similarity};
