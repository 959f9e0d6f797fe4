//! Chooses the initial labels of a clustering.
//!
//! `init=spectral` clusters a [spectral embedding](Embedding). `init=random` draws distinct rows at random as
//! the centroids, and assigns every row to the nearest one.

use std::collections::BTreeSet;

use super::Embedding;
use super::labels::{cosines, reassign};
use crate::Result;
use crate::keyed::Keyed;
use crate::linalg::{Matrix, Sparse};
use crate::parameters::Init;
use crate::random::Random;

/// Returns [`Embedding::of`] its arguments, which the caller may have cached.
pub type Embedder<'a> = &'a dyn Fn(&Sparse, usize) -> Result<Keyed<Embedding>>;

/// The options that k-means and tripartite clustering share.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ClusteringOptions {
    pub init: Init,
    pub max_iterations: usize,
    pub seed: u64,
}

/// Returns the index of the first row with each distinct direction. There cannot be more clusters than that.
pub(super) fn distinct_rows(unit_rows: &Sparse) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    let rounded = |row: usize| -> Vec<(usize, i64)> {
        unit_rows
            .row(row)
            .map(|(column, value)| (column, (value * 1e11).round() as i64))
            .filter(|entry| entry.1 != 0)
            .collect()
    };
    (0..unit_rows.height()).filter(|&row| seen.insert(rounded(row))).collect()
}

impl ClusteringOptions {
    /// Returns the initial labels and the number of clusters, which may be less than `requested`. `vectors`
    /// holds the rows of `links` scaled to unit length.
    pub(super) fn initial_labels(
        &self,
        links: &Sparse,
        vectors: &Sparse,
        requested: usize,
        embed: Embedder,
    ) -> Result<(Vec<u32>, usize)> {
        let mut distinct = distinct_rows(vectors);
        let count = requested.min(distinct.len());
        let mut random = Random::new(self.seed, "clustering");
        if self.init == Init::Spectral {
            return Ok((embed(links, count)?.labels(count, &mut random), count));
        }
        random.shuffle(&mut distinct);
        let mut centroids = Matrix::zeros(count, vectors.width());
        for (cluster, &row) in distinct[..count].iter().enumerate() {
            for (feature, value) in vectors.row(row) {
                centroids[(cluster, feature)] = value;
            }
        }
        Ok((reassign(&cosines(vectors, &centroids), &vec![0; vectors.height()]), count))
    }
}
