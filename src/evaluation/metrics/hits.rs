//! The accuracy of one ranked list.

use serde::{Deserialize, Serialize};

use super::Metric;
use crate::recommenders::Ranking;

/// The ranks that a model gave to the held-out items of one query.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    /// The number of held-out items, including any that the model could not rank.
    pub relevant: usize,
    /// The ranks of those that it listed, from 1 and in increasing order.
    pub ranks: Vec<usize>,
}

impl Hits {
    /// Ranks the `targets` among the candidates. A target that is `None` is a miss.
    ///
    /// A target is ranked after every other item with the same score, so a model gains nothing from ties.
    pub fn new(ranking: &Ranking, targets: &[Option<usize>]) -> Self {
        let Ranking { scores, left_out, tolerance } = ranking;
        let mut found: Vec<usize> =
            targets.iter().flatten().copied().filter(|&item| !left_out[item]).collect();
        found.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let others: Vec<f64> = (0..scores.len())
            .filter(|item| !left_out[*item] && !found.contains(item))
            .map(|item| scores[item])
            .collect();
        let rank = |(earlier, &target): (usize, &usize)| {
            let beaten = others.iter().filter(|&&score| score < scores[target] - tolerance).count();
            1 + earlier + others.len() - beaten
        };
        Self { relevant: targets.len(), ranks: found.iter().enumerate().map(rank).collect() }
    }

    /// The result of a query for which the model gave no list.
    pub fn missed() -> Self {
        Self { relevant: 1, ranks: Vec::new() }
    }

    /// The metric over the top `n`. Returns `None` for coverage, novelty and Gini, which do not depend on hits.
    pub fn score(&self, metric: Metric, n: usize) -> Option<f64> {
        let hits = &self.ranks[..self.ranks.partition_point(|&rank| rank <= n)];
        let count = hits.len() as f64;
        let possible = self.relevant.min(n);
        let gain = |rank: usize| 1.0 / libm::log2(rank as f64 + 1.0);
        Some(match metric {
            Metric::Coverage | Metric::Novelty | Metric::Gini => return None,
            _ if hits.is_empty() => 0.0,
            Metric::Recall => count / self.relevant as f64,
            Metric::Precision => count / n as f64,
            Metric::F1 => 2.0 * count / (self.relevant + n) as f64,
            Metric::Ndcg => {
                hits.iter().copied().map(gain).sum::<f64>() / (1..=possible).map(gain).sum::<f64>()
            }
            Metric::Mrr => 1.0 / hits[0] as f64,
            Metric::Map => {
                let precisions = hits.iter().zip(1u32..).map(|(&rank, hit)| f64::from(hit) / rank as f64);
                precisions.sum::<f64>() / possible as f64
            }
        })
    }
}
