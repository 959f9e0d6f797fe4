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
    pub fn new(ranking: &Ranking, targets: &[Option<usize>]) -> Self {
        Self::of_ranks(Self::ranks(ranking, targets))
    }

    /// Collects the rank of each held-out item, which is `None` if the item was not listed.
    pub fn of_ranks(all: impl IntoIterator<Item = Option<usize>>) -> Self {
        let all = Vec::from_iter(all);
        let mut ranks: Vec<usize> = all.iter().flatten().copied().collect();
        ranks.sort_unstable();
        Self { relevant: all.len(), ranks }
    }

    /// Returns the rank of each target. A target is ranked after every other item with the same score, so a model
    /// gains nothing from ties.
    pub(super) fn ranks(ranking: &Ranking, targets: &[Option<usize>]) -> Vec<Option<usize>> {
        let Ranking { scores, left_out, tolerance } = ranking;
        let listed =
            |(index, target): (usize, &Option<usize>)| Some((index, target.filter(|&item| !left_out[item])?));
        let mut found: Vec<(usize, usize)> = targets.iter().enumerate().filter_map(listed).collect();
        found.sort_by(|a, b| scores[b.1].total_cmp(&scores[a.1]));
        let mut is_skipped = left_out.clone();
        for &(_, item) in &found {
            is_skipped[item] = true;
        }
        let others: Vec<f64> = scores
            .iter()
            .zip(is_skipped)
            .filter_map(|(&score, is_skipped)| (!is_skipped).then_some(score))
            .collect();
        let mut ranks = vec![None; targets.len()];
        for (earlier, &(index, item)) in found.iter().enumerate() {
            let beaten = others.iter().filter(|&&score| score < scores[item] - tolerance).count();
            ranks[index] = Some(1 + earlier + others.len() - beaten);
        }
        ranks
    }

    /// The metric over the top `n`, as trec_eval defines it.
    /// Returns `None` for coverage, novelty and Gini, which do not depend on hits.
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
                precisions.sum::<f64>() / self.relevant as f64
            }
        })
    }
}
