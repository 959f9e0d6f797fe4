//! The result of clustering one set of members: tags, users or images.

use serde::{Deserialize, Serialize};

use super::labels::sizes;
use super::{Silhouette, silhouettes};
use crate::linalg::{Matrix, Sparse};

/// An assignment of members to clusters. Clusters are numbered from 0 in order of decreasing size, and ties
/// are broken by the lowest member index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    /// The number of clusters.
    pub count: usize,
    /// The cluster of each member.
    pub labels: Vec<u32>,
    /// Each member's similarity to its centroid, which is 1 minus the distance.
    pub similarities: Vec<f64>,
    pub silhouettes: Vec<Silhouette>,
    /// The initial labels, and the labels after each iteration that changed them. The last equals `labels`.
    pub history: Vec<Vec<u32>>,
}

impl Partition {
    /// Puts each of `count` members in a cluster of its own.
    pub fn singletons(count: usize) -> Self {
        let labels: Vec<u32> = (0..count as u32).collect();
        let silhouettes = vec![Silhouette::default(); count];
        Self { count, history: vec![labels.clone()], labels, similarities: vec![1.0; count], silhouettes }
    }

    /// Renumbers the clusters by size and computes the silhouettes. `cosines` is the clusters × members
    /// matrix for the final labels. The dot product of two rows of `vectors` must be their similarity.
    pub(super) fn from_history(mut history: Vec<Vec<u32>>, cosines: &Matrix, vectors: &Sparse) -> Self {
        let count = cosines.height();
        let last = &history[history.len() - 1];
        let similarities = last
            .iter()
            .enumerate()
            .map(|(member, &label)| cosines[(label as usize, member)].min(1.0))
            .collect();
        let sizes = sizes(last, count);
        let mut order: Vec<u32> = (0..count as u32).collect();
        order.sort_by_cached_key(|&label| {
            (std::cmp::Reverse(sizes[label as usize]), last.iter().position(|&other| other == label))
        });
        let mut new_labels = vec![0; count];
        for (new_label, &label) in order.iter().enumerate() {
            new_labels[label as usize] = new_label as u32;
        }
        for label in history.iter_mut().flatten() {
            *label = new_labels[*label as usize];
        }
        let labels = history[history.len() - 1].clone();
        Self { count, silhouettes: silhouettes(vectors, &labels, count), labels, similarities, history }
    }

    pub fn sizes(&self) -> Vec<usize> {
        sizes(&self.labels, self.count)
    }

    pub fn mean_silhouette(&self) -> f64 {
        self.silhouettes.iter().map(|silhouette| silhouette.value).sum::<f64>() / self.labels.len() as f64
    }
}
