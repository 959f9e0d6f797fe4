//! The result of the three steps.

use crate::hosvd::{Factor, Kept, Reconstruction};
use crate::keyed::Keyed;
use crate::linalg::Tensor;
use crate::parameters::RankParameters;
use crate::topics::Topics;

/// The fitted three-step model.
#[derive(Debug, Clone)]
pub struct Tfc {
    pub topics: Keyed<Topics>,
    pub tensor: Keyed<Tensor>,
    /// The factors of users, topics and images, in that order.
    pub factors: [Keyed<Factor>; 3],
    pub ranks: RankParameters,
    pub kept: [Kept; 3],
    /// The mean share of a top 10 that is estimated to differ from the exact model's.
    pub(super) estimated_error: f64,
    reconstruction: Reconstruction,
}

impl Tfc {
    pub(super) fn new(
        topics: Keyed<Topics>,
        tensor: Keyed<Tensor>,
        factors: [Keyed<Factor>; 3],
        ranks: RankParameters,
    ) -> Self {
        let kept = [0, 1, 2].map(|mode| factors[mode].kept(ranks.wanted()[mode], ranks.rank_basis));
        let reconstruction =
            Reconstruction::cut(tensor.shared(), &factors.each_ref().map(Keyed::shared), ranks);
        Self { topics, tensor, factors, ranks, kept, estimated_error: 0.0, reconstruction }
    }

    /// The same model at other ranks. Nothing is refitted, and the accuracy at those ranks is not checked.
    pub fn at(&self, ranks: RankParameters) -> Self {
        Self::new(self.topics.clone(), self.tensor.clone(), self.factors.clone(), ranks)
    }

    /// Whether a rank cuts a block that is too large to solve exactly.
    pub fn is_approximate(&self) -> bool {
        self.kept.iter().any(|kept| kept.approximate)
    }

    /// How many images of a top 10 the model estimates that it shares with the exact model, on average.
    pub fn estimated_overlap(&self) -> f64 {
        10.0 * (1.0 - self.estimated_error).max(0.0)
    }

    pub fn reconstruction(&self) -> &Reconstruction {
        &self.reconstruction
    }
}
