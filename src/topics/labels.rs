//! Operations on cluster labels that all the clustering methods share.
//!
//! `labels[i]` is the cluster of row i, and `count` is the number of clusters.

use crate::collection::TagMove;
use crate::linalg::{Matrix, Sparse};

/// Returns the number of members of each cluster.
pub(super) fn sizes(labels: &[u32], count: usize) -> Vec<usize> {
    let mut sizes = vec![0; count];
    for &label in labels.iter() {
        sizes[label as usize] += 1;
    }
    sizes
}

/// Renumbers the clusters so that none is empty, and returns the labels with the number of clusters.
pub(super) fn compacted(labels: &[u32]) -> (Vec<u32>, usize) {
    let mut used = labels.to_vec();
    used.sort_unstable();
    used.dedup();
    (labels.iter().map(|label| used.partition_point(|other| other < label) as u32).collect(), used.len())
}

/// Returns the sum of each cluster's rows, as a clusters × features matrix.
pub(super) fn cluster_sums(rows: &Sparse, labels: &[u32], count: usize) -> Matrix {
    let mut sums = Matrix::zeros(count, rows.width());
    for (member, feature, value) in rows.entries() {
        sums[(labels[member] as usize, feature)] += value;
    }
    sums
}

/// Returns the clusters × members matrix of cosine similarities between `centroids` (clusters × features) and
/// `unit_rows` (members × features).
pub(super) fn cosines(unit_rows: &Sparse, centroids: &Matrix) -> Matrix {
    let mut squares = vec![0.0; centroids.height()];
    for feature in centroids.columns() {
        for (sum, value) in squares.iter_mut().zip(feature) {
            *sum += value * value;
        }
    }
    let scales: Vec<f64> =
        squares.iter().map(|&square| if square > 0.0 { 1.0 / square.sqrt() } else { 0.0 }).collect();
    let mut cosines = unit_rows.dense_times_transposed(centroids);
    for member in 0..cosines.width() {
        for (value, scale) in cosines.column_mut(member).iter_mut().zip(&scales) {
            *value *= scale;
        }
    }
    cosines
}

/// The assignment step: moves each member to its most similar cluster, given a clusters × members matrix. A
/// member keeps its label in a tie. An empty cluster takes the member that fits its own cluster worst.
pub(super) fn reassign(similarities: &Matrix, labels: &[u32]) -> Vec<u32> {
    let closest = |(values, &current): (&[f64], &u32)| {
        let mut best = current;
        let mut highest = values[current as usize] + 1e-12;
        for (cluster, &value) in values.iter().enumerate() {
            if value > highest {
                (best, highest) = (cluster as u32, value);
            }
        }
        best
    };
    let mut labels: Vec<u32> = similarities.columns().zip(labels).map(closest).collect();
    let mut sizes = sizes(&labels, similarities.height());
    for empty in 0..sizes.len() {
        if sizes[empty] > 0 {
            continue;
        }
        let fit = |member: usize| similarities[(labels[member] as usize, member)];
        let movable = (0..labels.len()).filter(|&member| sizes[labels[member] as usize] > 1);
        if let Some(worst) = movable.min_by(|&a, &b| fit(a).total_cmp(&fit(b))) {
            sizes[labels[worst] as usize] -= 1;
            (labels[worst], sizes[empty]) = (empty as u32, 1);
        }
    }
    labels
}

/// Applies the moves in order.
pub(super) fn moved(mut labels: Vec<u32>, moves: &[TagMove]) -> Vec<u32> {
    for TagMove { tag, beside } in moves {
        labels[tag.index()] = labels[beside.index()];
    }
    labels
}
