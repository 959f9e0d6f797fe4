//! A clustering's outcome, and the assignment step that both methods share.

use serde::{Deserialize, Serialize};

use super::labels::sizes;
use super::{Silhouette, silhouettes};
use crate::linalg::{Matrix, Sparse};

/// Clusters are numbered from 0 by falling size; the one with the lowest member wins a tie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    pub count: usize,
    pub labels: Vec<u32>,
    /// 1 minus each member's distance from its centroid.
    pub similarities: Vec<f64>,
    pub silhouettes: Vec<Silhouette>,
    /// The labels at the start and after each iteration that changed any. The last is `labels`.
    pub history: Vec<Vec<u32>>,
}

impl Partition {
    pub fn singletons(count: usize) -> Self {
        let labels: Vec<u32> = (0..count as u32).collect();
        let silhouettes = vec![Silhouette::default(); count];
        Self { count, history: vec![labels.clone()], labels, similarities: vec![1.0; count], silhouettes }
    }

    /// `cosines` is clusters × members for the last labels; the dot product of `vectors` is the similarity.
    pub(super) fn finish(mut history: Vec<Vec<u32>>, cosines: &Matrix, vectors: &Sparse) -> Self {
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
        let mut numbers = vec![0; count];
        for (number, &label) in order.iter().enumerate() {
            numbers[label as usize] = number as u32;
        }
        for label in history.iter_mut().flatten() {
            *label = numbers[*label as usize];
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
