//! How good a clustering is: silhouettes, and purity against known classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::labels::{cluster_sums, sizes};
use crate::linalg::Sparse;

/// `value` is (b - a) / max(a, b), or 0 for a member that is alone or has no other cluster to compare with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Silhouette {
    pub value: f64,
    /// The mean distance to the rest of its own cluster.
    pub a: f64,
    /// The mean distance to the nearest other cluster.
    pub b: f64,
    pub nearest: Option<u32>,
}

/// Silhouettes under the distance 1 - x·y between rows.
///
/// The mean of x·y over a cluster is x's product with the cluster's sum, so no pair is ever visited.
pub fn silhouettes(vectors: &Sparse, labels: &[u32], count: usize) -> Vec<Silhouette> {
    let sizes = sizes(labels, count);
    let products = vectors.dense_times_transposed(&cluster_sums(vectors, labels, count));
    let squares = vectors.row_squares();
    // Identical vectors are a rounding error apart, and the ratio of two such errors could be anything.
    let distance =
        |sum: f64, members: usize| Some(1.0 - sum / members as f64).filter(|&d| d > 1e-12).unwrap_or(0.0);
    let of = |(member, sums): (usize, &[f64])| {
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
    products.columns().enumerate().map(of).collect()
}

/// The share of classed members that have their cluster's most common class. `None` if none has a class.
pub fn purity<C: Ord>(labels: &[u32], classes: impl IntoIterator<Item = Option<C>>) -> Option<f64> {
    let mut clusters: BTreeMap<u32, BTreeMap<C, usize>> = BTreeMap::new();
    for (&label, class) in labels.iter().zip(classes) {
        if let Some(class) = class {
            *clusters.entry(label).or_default().entry(class).or_default() += 1;
        }
    }
    let classed: usize = clusters.values().flat_map(BTreeMap::values).sum();
    let agreeing: usize = clusters.values().filter_map(|counts| counts.values().max()).sum();
    (classed > 0).then(|| agreeing as f64 / classed as f64)
}
