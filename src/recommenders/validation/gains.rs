//! Chooses among candidate hyperparameters by their ranks on validation queries.

/// A smooth surrogate for recall in a short list. It is 1 at rank 1, and 0.5 at rank 11.
pub(super) fn gain(rank: usize) -> f64 {
    10.0 / (9 + rank) as f64
}

/// The results of a grid search. For each candidate, it holds the sum and the sum of squares of its weighted
/// gains over the first candidate, which is the default.
pub struct Gains(Vec<(f64, f64)>);

impl Gains {
    pub fn new(candidates: usize) -> Self {
        Self(vec![(0.0, 0.0); candidates])
    }

    /// Adds one query, given its weight and its target's rank (from 1) under each candidate.
    pub fn record(&mut self, weight: f64, ranks: &[usize]) {
        self.add(ranks.iter().map(|&rank| weight * (gain(rank) - gain(ranks[0]))));
    }

    fn add(&mut self, differences: impl Iterator<Item = f64>) {
        for ((sum, squares), difference) in self.0.iter_mut().zip(differences) {
            *sum += difference;
            *squares += difference * difference;
        }
    }

    /// Returns the index of the [best](Self::best) candidate, given each one's gain for every query.
    pub fn best_of(candidates: &[Vec<f64>]) -> usize {
        let mut gains = Self::new(candidates.len());
        for (query, default) in candidates[0].iter().enumerate() {
            gains.add(candidates.iter().map(|own| own[query] - default));
        }
        Self::best(&[gains])
    }

    /// Returns the index of the candidate whose total gain minus its standard error is largest, so the
    /// default wins when there is little data. The choice depends only on ranks, so rounding errors do not
    /// affect it.
    pub fn best(per_fold: &[Self]) -> usize {
        let lower_bound = |index: usize| {
            let parts = per_fold.iter().map(|gains| gains.0[index]);
            parts.clone().map(|(sum, _)| sum).sum::<f64>()
                - parts.map(|(_, squares)| squares).sum::<f64>().sqrt()
        };
        let candidates = per_fold.first().map_or(0, |gains| gains.0.len());
        (0..candidates)
            .fold(0, |best, index| if lower_bound(index) > lower_bound(best) { index } else { best })
    }
}
