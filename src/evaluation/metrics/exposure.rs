//! Coverage and the Gini index, which describe all the lists of a split together.

use serde::{Deserialize, Serialize};

use super::{MAX_TOP, Metric};

/// How widely and how evenly a split's top-N lists spread over the candidate items.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Exposure {
    coverage: f64,
    gini: f64,
}

impl Exposure {
    /// The exposure at each N from 1 to [`MAX_TOP`]. `is_candidate` says which items could have been listed.
    pub fn by_length(lists: &[Vec<usize>], is_candidate: &[bool]) -> Vec<Self> {
        let mut counts = vec![0_u32; is_candidate.len()];
        let add_position = |position: usize| {
            for &item in lists.iter().filter_map(|list| list.get(position)) {
                counts[item] += 1;
            }
            let mut sorted: Vec<u32> =
                counts.iter().zip(is_candidate).filter_map(|(&count, keep)| keep.then_some(count)).collect();
            sorted.sort_unstable();
            let size = sorted.len().max(1) as f64;
            let total = sorted.iter().copied().map(f64::from).sum::<f64>();
            let weighted: f64 = sorted
                .iter()
                .zip(1_u32..)
                .map(|(&count, rank)| (2.0 * f64::from(rank) - size - 1.0) * f64::from(count))
                .sum();
            Self {
                coverage: sorted.iter().filter(|&&count| count > 0).count() as f64 / size,
                // A model that lists nothing must not look perfectly even.
                gini: if total > 0.0 { weighted / (size * total) } else { 1.0 },
            }
        };
        (0..MAX_TOP).map(add_position).collect()
    }

    /// Returns `None` for a [per-user metric](Metric::is_per_user).
    pub fn of(self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Coverage => Some(self.coverage),
            Metric::Gini => Some(self.gini),
            _ => None,
        }
    }
}
