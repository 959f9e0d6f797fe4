//! Step 1, tag propagation: copies tags between pictures that look alike, to make the data less sparse.
//!
//! The input is a set of (user, tag, image) triplets and a descriptor for each picture. The output is a
//! sparse users × tags × images tensor of weights. There are two stages:
//!
//! 1. [`feedback`] or [`threshold`] builds a sparse images × images matrix of *links*. Row i holds the
//!    pictures j that receive the tags of picture i, with the value below, where d is the Euclidean distance
//!    between descriptors and d_max is the largest such distance in the collection.
//! 2. [`propagate`] copies every triplet along the links of its image (the paper's equation 2).
//!
//! ```text
//! links[i, j] = 1 − d(i, j) / d_max
//! ```

mod copies;
pub mod feedback;
mod relevance;
pub mod threshold;

pub use copies::{MAX_THRESHOLD_TRIPLETS, MAX_TRIPLETS, count_propagated, propagate};
pub use relevance::Relevance;
