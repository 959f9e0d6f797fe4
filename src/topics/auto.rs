//! Chooses the number of topics for `topics=auto`. The paper leaves this as future work.
//!
//! The mean silhouette rises with the number of clusters k even on noise. So, as in the gap statistic, each
//! candidate is compared with a null model, which is the same tags × images matrix with its entries shuffled:
//!
//! ```text
//! excess(k) = silhouette(data, k) − silhouette(shuffled data, k)
//! ```
//!
//! The candidate with the largest excess is chosen, provided that it is a clear peak. If the excess is small,
//! or is nearly as large at the largest k, the data has no clear number of topics.

use super::init::distinct_rows;
use super::{Embedding, kmeans};
use crate::linalg::Sparse;
use crate::random::Random;

const MAX_COUNT: usize = 60;
const GRID: [usize; 9] = [2, 3, 5, 8, 12, 18, 25, 35, 50];
/// The counts at this many of the widest gaps between singular values are added to the grid of candidates.
const SPECTRAL_GAPS: usize = 3;
const ITERATIONS: usize = 10;
/// The smallest excess that counts as a peak.
const MIN_PEAK: f64 = 0.03;
/// The excess at the largest count may be at most this fraction of the peak.
const MAX_TAIL_RATIO: f64 = 0.9;

/// Returns the number of topics in the tags × images matrix `links`, or `None` if there is no clear number.
pub(super) fn choose_count(links: &Sparse, seed: u64) -> Option<usize> {
    let max_count = MAX_COUNT.min(links.height() / 2).max(2);
    let [real, shuffled] =
        [links, &shuffled(links, seed)].map(|links| CountScorer::new(links, max_count + 1, seed));
    let singular = |rank: usize| real.embedding.singular_values.get(rank).copied().unwrap_or(0.0);
    let gap = |count: usize| singular(count - 1) - singular(count);
    let mut candidates: Vec<usize> = (2..=max_count).collect();
    candidates.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));
    candidates.truncate(SPECTRAL_GAPS);
    candidates.extend(GRID.iter().filter(|&&count| count <= max_count));
    candidates.sort_unstable();
    candidates.dedup();
    let excess = |count: usize| real.silhouette(count) - shuffled.silhouette(count);
    let (best, peak) =
        candidates.into_iter().map(|count| (count, excess(count))).min_by(|a, b| b.1.total_cmp(&a.1))?;
    (peak >= MIN_PEAK && (max_count == 2 || excess(max_count) <= MAX_TAIL_RATIO * peak)).then_some(best)
}

/// Permutes the entries' column indices, which links tags to images at random but keeps their frequencies.
fn shuffled(links: &Sparse, seed: u64) -> Sparse {
    let mut columns: Vec<usize> = links.entries().map(|(_, column, _)| column).collect();
    Random::new(seed, "shuffled links").shuffle(&mut columns);
    let entries = links.entries().zip(&columns).map(|((row, _, value), &column)| (row, column, value));
    Sparse::from_entries(links.height(), links.width(), entries)
}

/// Scores several cluster counts on one matrix, reusing its spectral embedding.
struct CountScorer {
    vectors: Sparse,
    distinct: usize,
    embedding: Embedding,
    seed: u64,
}

impl CountScorer {
    fn new(links: &Sparse, dimensions: usize, seed: u64) -> Self {
        let vectors = links.unit_rows();
        Self {
            distinct: distinct_rows(&vectors).len(),
            vectors,
            embedding: Embedding::of(links, dimensions),
            seed,
        }
    }

    fn silhouette(&self, count: usize) -> f64 {
        let count = count.min(self.distinct);
        let initial = self.embedding.labels(count, &mut Random::new(self.seed, "clustering"));
        kmeans::iterate(&self.vectors, initial, count, ITERATIONS).mean_silhouette()
    }
}
