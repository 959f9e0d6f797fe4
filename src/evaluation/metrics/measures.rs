//! The metrics of ranked lists, and the other quantities that an experiment can measure.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::parameters::choices;

/// The greatest list length N at which metrics are measured.
pub const MAX_TOP: usize = 100;

choices! {
    /// A metric of top-N lists on held-out data.
    Metric {
        /// The share of the held-out items that are in the list.
        Recall = "recall",
        /// The number of held-out items in the list, divided by N.
        Precision = "precision",
        /// The harmonic mean of precision and recall.
        F1 = "f1",
        /// Normalised discounted cumulative gain, with binary relevance.
        Ndcg = "ndcg",
        /// The mean reciprocal rank of the first hit.
        Mrr = "mrr",
        /// Mean average precision.
        Map = "map",
        /// The share of the candidates that appear in at least one list.
        Coverage = "coverage",
        /// The mean over a list of −log₂ of the share of users who tagged each item.
        Novelty = "novelty",
        /// The Gini index of how often each candidate is listed: 0 if all equally often, and near 1 if only a few are.
        Gini = "gini",
    }

    /// A property of a model that is fitted to all the data.
    Quantity {
        /// The mean silhouette of the tag clusters.
        Silhouette = "silhouette",
        /// The mean silhouette of the user clusters.
        UserSilhouette = "user-silhouette",
        /// The mean silhouette of the image clusters.
        ImageSilhouette = "image-silhouette",
        /// The purity of the image clusters with respect to the images' classes.
        Purity = "purity",
        /// The number of triplets that step 1 adds.
        Propagated = "propagated",
        /// The time to fit the whole model.
        Seconds = "seconds",
        /// The time of step 1.
        PropagateSeconds = "propagate-seconds",
        /// The time of step 2.
        ClusterSeconds = "cluster-seconds",
        /// The time of step 3.
        FactoriseSeconds = "factorise-seconds",
    }
}

impl Metric {
    /// Every metric.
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

    /// The name that is shown to users.
    pub fn title(self) -> &'static str {
        ["Recall", "Precision", "F1", "nDCG", "MRR", "MAP", "Coverage", "Novelty", "Gini"][self as usize]
    }

    /// Whether each user has a value. Coverage and Gini do not, so they have no confidence interval or test.
    pub fn is_per_user(self) -> bool {
        !matches!(self, Self::Coverage | Self::Gini)
    }

    /// Says what the metric's intervals are, for a caption.
    pub(in crate::evaluation) fn intervals(self) -> &'static str {
        if self.is_per_user() { "95% confidence intervals over users" } else { "ranges over splits" }
    }

    /// Returns 1 if higher values are better, and −1 if lower values are.
    pub(in crate::evaluation) fn sign(self) -> f64 {
        if self == Self::Gini { -1.0 } else { 1.0 }
    }

    /// The title at a list length, such as "Recall@10".
    pub fn at(self, n: impl fmt::Display) -> String {
        format!("{}@{n}", self.title())
    }
}

impl Quantity {
    /// The quantities that are offered for a sweep.
    pub const MAIN: [Self; 6] = [
        Self::Silhouette,
        Self::UserSilhouette,
        Self::ImageSilhouette,
        Self::Purity,
        Self::Propagated,
        Self::Seconds,
    ];

    /// The name that is shown to users.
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

    pub(in crate::evaluation) fn is_time(self) -> bool {
        matches!(self, Self::Seconds | Self::PropagateSeconds | Self::ClusterSeconds | Self::FactoriseSeconds)
    }
}

/// Anything that `--measure` can name.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Measure {
    /// A metric of ranked lists.
    Metric(Metric),
    /// A property of a fitted model.
    Quantity(Quantity),
}

impl Measure {
    /// Every measure that is offered to users.
    pub fn all() -> impl Iterator<Item = Self> {
        Metric::ALL.map(Self::Metric).into_iter().chain(Quantity::MAIN.map(Self::Quantity))
    }

    /// The name that is shown to users.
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
