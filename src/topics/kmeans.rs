//! The paper's adapted k-means: cosine distance (equation 6), with each centroid the mean of its
//! members' unit vectors.

use super::labels::{cluster_sums, cosines, reassign};
use super::{ClusteringOptions, Partition};
use crate::linalg::Sparse;

/// Clusters the rows of `links`.
pub fn cluster(links: &Sparse, wanted: usize, options: &ClusteringOptions) -> Partition {
    let vectors = links.unit_rows();
    let (labels, count) = options.start(links, &vectors, wanted);
    iterate(&vectors, labels, count, options.max_iterations)
}

pub(super) fn iterate(vectors: &Sparse, start: Vec<u32>, count: usize, max_iterations: usize) -> Partition {
    let mut history = vec![start];
    loop {
        let labels = &history[history.len() - 1];
        let closeness = cosines(vectors, &cluster_sums(vectors, labels, count));
        let next = reassign(&closeness, labels);
        if next == *labels || history.len() > max_iterations {
            return Partition::finish(history, &closeness, vectors);
        }
        history.push(next);
    }
}
