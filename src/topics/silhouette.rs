//! Measures of a clustering's quality: the silhouette coefficient, and purity against known classes.
//!
//! A member's silhouette is (b − a) / max(a, b), where a is its mean distance to the rest of its cluster and
//! b is its mean distance to the nearest other cluster. It ranges from −1 to 1, and higher is better. The
//! paper's equation 11 has the sign reversed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::labels::{cluster_sums, sizes};
use crate::linalg::Sparse;

/// The silhouette of one member.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Silhouette {
    /// The coefficient. It is 0 if the member is alone in its cluster, or if there is only one cluster.
    pub value: f64,
    /// The mean distance to the rest of its own cluster.
    pub a: f64,
    /// The mean distance to the nearest other cluster.
    pub b: f64,
    /// The label of the nearest other cluster, if there is one.
    pub nearest: Option<u32>,
}

/// Computes the silhouette of each row of `vectors`, with 1 − x·y as the distance between rows x and y.
///
/// The sum of x·y over a cluster equals the dot product of x with the cluster's sum, so pairwise distances
/// are never computed.
pub fn silhouettes(vectors: &Sparse, labels: &[u32], count: usize) -> Vec<Silhouette> {
    let sizes = sizes(labels, count);
    let products = vectors.dense_times_transposed(&cluster_sums(vectors, labels, count));
    let squares = vectors.row_squares();
    // Distances up to 1e-12 count as zero, because a ratio of two rounding errors would be arbitrary.
    let distance =
        |sum: f64, members: usize| Some(1.0 - sum / members as f64).filter(|&d| d > 1e-12).unwrap_or(0.0);
    let silhouette_of = |(member, sums): (usize, &[f64])| {
        let own = labels[member] as usize;
        let others = (0..count).filter(|&cluster| cluster != own && sizes[cluster] > 0);
        let nearest = others
            .map(|cluster| (distance(sums[cluster], sizes[cluster]), cluster as u32))
            .min_by(|x, y| x.0.total_cmp(&y.0));
        let a = if sizes[own] > 1 { distance(sums[own] - squares[member], sizes[own] - 1) } else { 0.0 };
        let b = nearest.map_or(0.0, |(b, _)| b);
        let value =
            if sizes[own] > 1 && nearest.is_some() && a.max(b) > 0.0 { (b - a) / a.max(b) } else { 0.0 };
        Silhouette { value, a, b, nearest: nearest.map(|(_, cluster)| cluster) }
    };
    products.columns().enumerate().map(silhouette_of).collect()
}

/// Returns the fraction of members that belong to the most common class of their cluster. Members without a
/// class are ignored, and the result is `None` if no member has one.
pub fn purity<C: Ord>(labels: &[u32], classes: impl IntoIterator<Item = Option<C>>) -> Option<f64> {
    let mut clusters: BTreeMap<u32, BTreeMap<C, usize>> = BTreeMap::new();
    for (&label, class) in labels.iter().zip(classes) {
        if let Some(class) = class {
            *clusters.entry(label).or_default().entry(class).or_default() += 1;
        }
    }
    let with_class: usize = clusters.values().flat_map(BTreeMap::values).sum();
    let in_majority: usize = clusters.values().filter_map(|counts| counts.values().max()).sum();
    (with_class > 0).then(|| in_majority as f64 / with_class as f64)
}
