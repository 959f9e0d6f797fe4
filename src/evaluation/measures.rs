//! What can be measured, and the metrics of one ranking.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::parameters::choices;
use crate::recommenders::Ranking;

choices! {
    /// Of the top N, on hidden triplets.
    Metric {
        Recall = "recall",
        Precision = "precision",
        F1 = "f1",
        Ndcg = "ndcg",
        Mrr = "mrr",
        Map = "map",
        /// The share of the catalogue that stands in anyone's list.
        Coverage = "coverage",
        /// The mean of −log₂ of the share of users who tagged a listed image.
        Novelty = "novelty",
        /// How unevenly the lists' places fall on the catalogue: 0 if evenly, and near 1 if on a few.
        Gini = "gini",
    }

    /// Of a model fitted to all the data.
    Quantity {
        Silhouette = "silhouette",
        UserSilhouette = "user-silhouette",
        ImageSilhouette = "image-silhouette",
        Purity = "purity",
        Propagated = "propagated",
        Seconds = "seconds",
        PropagateSeconds = "propagate-seconds",
        ClusterSeconds = "cluster-seconds",
        FactoriseSeconds = "factorise-seconds",
    }
}

impl Metric {
    pub const ALL: [Self; 9] = [
        Self::Recall,
        Self::Precision,
        Self::F1,
        Self::Ndcg,
        Self::Mrr,
        Self::Map,
        Self::Coverage,
        Self::Novelty,
        Self::Gini,
    ];

    pub fn title(self) -> &'static str {
        ["Recall", "Precision", "F1", "nDCG", "MRR", "MAP", "Coverage", "Novelty", "Gini"][self as usize]
    }

    /// Whether each user has a value. Coverage and Gini do not, so they have no confidence interval or test.
    pub fn is_per_user(self) -> bool {
        !matches!(self, Self::Coverage | Self::Gini)
    }

    /// Says what the metric's intervals are, for a caption.
    pub(super) fn intervals(self) -> &'static str {
        if self.is_per_user() { "95% confidence intervals over users" } else { "ranges over splits" }
    }

    /// 1 if more is better, and −1 if less is.
    pub(super) fn sign(self) -> f64 {
        if self == Self::Gini { -1.0 } else { 1.0 }
    }

    pub fn at(self, n: impl fmt::Display) -> String {
        format!("{}@{n}", self.title())
    }
}

impl Quantity {
    /// Those offered for a sweep.
    pub const MAIN: [Self; 6] = [
        Self::Silhouette,
        Self::UserSilhouette,
        Self::ImageSilhouette,
        Self::Purity,
        Self::Propagated,
        Self::Seconds,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Silhouette => "Mean silhouette of tags",
            Self::UserSilhouette => "Mean silhouette of users",
            Self::ImageSilhouette => "Mean silhouette of images",
            Self::Purity => "Purity of image clusters",
            Self::Propagated => "Propagated triplets",
            Self::Seconds => "Seconds to fit",
            Self::PropagateSeconds => "Seconds to propagate",
            Self::ClusterSeconds => "Seconds to cluster",
            Self::FactoriseSeconds => "Seconds to factorise",
        }
    }

    pub(super) fn is_time(self) -> bool {
        matches!(self, Self::Seconds | Self::PropagateSeconds | Self::ClusterSeconds | Self::FactoriseSeconds)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Measure {
    Metric(Metric),
    Quantity(Quantity),
}

impl Measure {
    pub fn all() -> impl Iterator<Item = Self> {
        Metric::ALL.map(Self::Metric).into_iter().chain(Quantity::MAIN.map(Self::Quantity))
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Metric(metric) => metric.title(),
            Self::Quantity(quantity) => quantity.title(),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Metric(metric) => metric.fmt(out),
            Self::Quantity(quantity) => quantity.fmt(out),
        }
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self::Metric).or_else(|_| text.parse().map(Self::Quantity)).map_err(|_| {
            let names: Vec<String> = Self::all().map(|measure| measure.to_string()).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

/// Where a model put the things that were hidden from it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    /// How many things were hidden, whether or not the model could rank them.
    pub relevant: usize,
    /// From 1, rising.
    pub ranks: Vec<usize>,
}

impl Hits {
    /// Ranks the `targets` among all that may be listed. A target stands behind everything else
    /// that ties with it, so a model gains nothing by not deciding. One that is `None` is a miss.
    pub fn new(ranking: &Ranking, targets: &[Option<usize>]) -> Self {
        let Ranking { scores, left_out, tolerance } = ranking;
        let mut found: Vec<usize> = targets.iter().flatten().copied().filter(|&at| !left_out[at]).collect();
        found.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let others: Vec<f64> = (0..scores.len())
            .filter(|at| !left_out[*at] && !found.contains(at))
            .map(|at| scores[at])
            .collect();
        let rank = |(earlier, &target): (usize, &usize)| {
            let beaten = others.iter().filter(|&&score| score < scores[target] - tolerance).count();
            1 + earlier + others.len() - beaten
        };
        Self { relevant: targets.len(), ranks: found.iter().enumerate().map(rank).collect() }
    }

    pub fn missed() -> Self {
        Self { relevant: 1, ranks: Vec::new() }
    }

    /// Returns `None` for coverage, novelty and Gini, which do not depend on the ranks of held-out items.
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
