//! The paper's adapted k-means, also known as spherical k-means.
//!
//! A tag is its row x of the tags × images matrix of term frequencies. The paper's equation 6 is the cosine
//! similarity, so the distance to a centroid c is
//!
//! ```text
//! distance(x, c) = 1 − x·c / (|x| |c|)
//! ```
//!
//! Each iteration sets every centroid to the mean of its members' unit vectors, and then assigns every row to
//! the nearest centroid. It stops when no label changes, or after `max_iterations`.

use super::labels::{cluster_sums, cosines, reassign};
use super::{ClusteringOptions, Embedder, Partition};
use crate::Result;
use crate::linalg::Sparse;

/// Clusters the rows of `links` into at most `requested` clusters.
pub fn cluster(
    links: &Sparse,
    requested: usize,
    options: &ClusteringOptions,
    embed: Embedder,
) -> Result<Partition> {
    let vectors = links.unit_rows();
    let (labels, count) = options.initial_labels(links, &vectors, requested, embed)?;
    Ok(iterate(&vectors, labels, count, options.max_iterations))
}

/// Runs k-means from the `initial` labels. The rows of `vectors` must have unit length.
pub(super) fn iterate(vectors: &Sparse, initial: Vec<u32>, count: usize, max_iterations: usize) -> Partition {
    let mut history = vec![initial];
    loop {
        let labels = &history[history.len() - 1];
        let similarities = cosines(vectors, &cluster_sums(vectors, labels, count));
        let next = reassign(&similarities, labels);
        if next == *labels || history.len() > max_iterations {
            return Partition::from_history(history, &similarities, vectors);
        }
        history.push(next);
    }
}
