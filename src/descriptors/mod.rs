//! Image descriptors, which are feature vectors, and exact nearest-neighbour search among them.
//!
//! Each kind of descriptor, such as [`cedd`] or [`mobilenet`], is a module whose output becomes [`Features`].
//! The code that uses features makes no assumption about their number or sign.

pub mod cedd;
mod features;
mod gram;
pub mod mobilenet;
mod neighbours;
mod tiles;

pub use features::{Descriptors, Features};
pub use neighbours::{BATCH_SIZE, Distances, Mixture, NeighbourIndex, similarity};
