//! Where a clustering starts.

use std::collections::BTreeSet;

use super::Embedding;
use super::labels::{cosines, reassign};
use crate::linalg::{Matrix, Sparse};
use crate::parameters::Init;
use crate::random::Random;

#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ClusteringOptions {
    pub init: Init,
    pub max_iterations: usize,
    pub seed: u64,
}

/// The first row of each distinct direction. There can be no more clusters than these.
pub(super) fn distinct_rows(unit_rows: &Sparse) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    let rounded = |row: usize| -> Vec<(usize, i64)> {
        unit_rows
            .row(row)
            .map(|(column, value)| (column, (value * 1e11).round() as i64))
            .filter(|at| at.1 != 0)
            .collect()
    };
    (0..unit_rows.height()).filter(|&row| seen.insert(rounded(row))).collect()
}

impl ClusteringOptions {
    /// The first labels and the number of clusters. `vectors` are the unit rows of `links`.
    pub(super) fn start(&self, links: &Sparse, vectors: &Sparse, wanted: usize) -> (Vec<u32>, usize) {
        let mut distinct = distinct_rows(vectors);
        let count = wanted.min(distinct.len());
        let mut random = Random::new(self.seed, "clustering");
        if self.init == Init::Spectral {
            return (Embedding::of(links, count).labels(count, &mut random), count);
        }
        random.shuffle(&mut distinct);
        let mut seeds = Matrix::zeros(count, vectors.width());
        for (cluster, &row) in distinct[..count].iter().enumerate() {
            for (feature, value) in vectors.row(row) {
                seeds[(cluster, feature)] = value;
            }
        }
        (reassign(&cosines(vectors, &seeds), &vec![0; vectors.height()]), count)
    }
}
