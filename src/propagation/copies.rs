//! Copies triplets along the links between images (equation 2).
//!
//! An original triplet has weight 1. For any other image j, the weight is the largest that it receives from
//! the images i to which user u gave tag t:
//!
//! ```text
//! weight[u, t, j] = max over originals (u, t, i) of  propagation_strength · links[i, j]
//! ```
//!
//! Copies are not copied again, and copies of weight 0 are not stored.

use crate::collection::{Dataset, Triplet};
use crate::linalg::{Sparse, Tensor};
use crate::{Error, Result};

/// The maximum number of triplets after propagation. Later steps copy the tensor, so a larger one would not
/// fit in a browser's 4 GB.
pub const MAX_TRIPLETS: usize = 30_000_000;

/// The lower limit for threshold propagation in a browser, where a small change to the threshold could
/// otherwise exhaust a laptop's memory.
pub const MAX_THRESHOLD_TRIPLETS: usize = 15_000_000;

pub(super) fn limit_exceeded(items: &str, limit: usize) -> Error {
    let scope = if limit < MAX_TRIPLETS { " in a browser" } else { "" };
    let limit = limit / 1_000_000;
    Error::TooLarge(format!(
        "Propagation would make more than {limit} million {items}, which is the limit{scope}. \
         Raise threshold, lower neighbours or use propagation=none."
    ))
}

/// A reusable dense buffer for one fibre of the tensor: the weight of each image for a fixed user and tag.
struct Fibre {
    weights: Vec<f64>,
    /// The indices of the images with a nonzero weight.
    nonzero: Vec<usize>,
}

impl Fibre {
    fn new(images: usize) -> Self {
        Self { weights: vec![0.0; images], nonzero: Vec::new() }
    }

    /// Replaces the contents with `originals`, which share a user and a tag, and their copies.
    fn fill(&mut self, originals: &[Triplet], links: &Sparse, strength: f64) {
        for image in self.nonzero.drain(..) {
            self.weights[image] = 0.0;
        }
        for source in originals.iter().map(|triplet| triplet.image.index()) {
            self.keep_max(source, 1.0);
            for (image, similarity) in links.row(source) {
                self.keep_max(image, strength * similarity);
            }
        }
    }

    fn keep_max(&mut self, image: usize, weight: f64) {
        if weight > self.weights[image] {
            if self.weights[image] == 0.0 {
                self.nonzero.push(image);
            }
            self.weights[image] = weight;
        }
    }
}

/// Counts the triplets that [`propagate`] would return, including the originals, without building the tensor.
/// Counting stops as soon as the total exceeds `limit`.
pub fn count_propagated(dataset: &Dataset, links: &Sparse, strength: f64, limit: usize) -> usize {
    let mut fibre = Fibre::new(dataset.images.len());
    let mut count = 0;
    for originals in dataset.fibres() {
        fibre.fill(originals, links, strength);
        count += fibre.nonzero.len();
        if count > limit {
            break;
        }
    }
    count
}

/// Returns the users × tags × images tensor of the original triplets and their copies, or an error if it
/// would have more than `limit` entries.
pub fn propagate(dataset: &Dataset, links: &Sparse, strength: f64, limit: usize) -> Result<Tensor> {
    let count = count_propagated(dataset, links, strength, limit);
    if count > limit {
        return Err(limit_exceeded("triplets", limit));
    }
    let mut tensor = Tensor::with_capacity(dataset.shape(), count);
    let mut fibre = Fibre::new(dataset.images.len());
    for originals in dataset.fibres() {
        fibre.fill(originals, links, strength);
        fibre.nonzero.sort_unstable();
        let entries = fibre.nonzero.iter().map(|&image| (image, fibre.weights[image]));
        tensor.push_fibre(originals[0].user.index(), originals[0].tag.index(), entries);
    }
    Ok(tensor)
}
