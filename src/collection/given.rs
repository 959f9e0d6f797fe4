//! The held-out part of a published split.

use serde::{Deserialize, Serialize};

/// The names of a user and an image. Neither need occur in the collection's rows.
pub type Pair = (String, String);

/// The pairs that a published split holds out. The collection's rows are its training set.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(Vec<Pair>, Vec<Pair>)", into = "(Vec<Pair>, Vec<Pair>)")]
pub struct GivenSplit {
    validation: Vec<Pair>,
    test: Vec<Pair>,
}

impl GivenSplit {
    /// Merges repeated pairs, and removes the test pairs from the validation set, so that no model is tuned on them.
    pub fn new(mut validation: Vec<Pair>, mut test: Vec<Pair>) -> Self {
        for pairs in [&mut validation, &mut test] {
            pairs.sort_unstable();
            pairs.dedup();
        }
        validation.retain(|pair| test.binary_search(pair).is_err());
        Self { validation, test }
    }

    /// The validation pairs, sorted.
    pub fn validation(&self) -> &[Pair] {
        &self.validation
    }

    /// The test pairs, sorted.
    pub fn test(&self) -> &[Pair] {
        &self.test
    }

    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.validation.iter().chain(&self.test)
    }

    pub fn is_empty(&self) -> bool {
        self.pairs().next().is_none()
    }
}

impl From<(Vec<Pair>, Vec<Pair>)> for GivenSplit {
    fn from((validation, test): (Vec<Pair>, Vec<Pair>)) -> Self {
        Self::new(validation, test)
    }
}

impl From<GivenSplit> for (Vec<Pair>, Vec<Pair>) {
    fn from(split: GivenSplit) -> Self {
        (split.validation, split.test)
    }
}
