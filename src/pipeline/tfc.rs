//! What the three steps give.

use crate::hosvd::{Factor, Kept, Projector, Reconstruction};
use crate::keyed::Keyed;
use crate::linalg::Tensor;
use crate::parameters::RankParameters;
use crate::topics::Topics;

/// The fitted three-step model.
#[derive(Debug, Clone)]
pub struct Tfc {
    pub topics: Keyed<Topics>,
    pub tensor: Keyed<Tensor>,
    /// For users, topics and images.
    pub factors: [Keyed<Factor>; 3],
    pub ranks: RankParameters,
    pub kept: [Kept; 3],
    reconstruction: Reconstruction,
}

impl Tfc {
    pub(super) fn new(
        topics: Keyed<Topics>,
        tensor: Keyed<Tensor>,
        factors: [Keyed<Factor>; 3],
        ranks: RankParameters,
    ) -> Self {
        let wanted = [ranks.user_rank, ranks.topic_rank, ranks.image_rank];
        let kept = [0, 1, 2].map(|mode| factors[mode].kept(wanted[mode], ranks.rank_basis));
        let projectors = [0, 1, 2].map(|mode| Projector::new(factors[mode].shared(), kept[mode].count));
        let reconstruction = Reconstruction::new(tensor.shared(), projectors);
        Self { topics, tensor, factors, ranks, kept, reconstruction }
    }

    /// The same model at other ranks. Nothing is fitted anew.
    pub fn at(&self, ranks: RankParameters) -> Self {
        Self::new(self.topics.clone(), self.tensor.clone(), self.factors.clone(), ranks)
    }

    /// Whether a rank cuts a block that is too large to solve exactly.
    pub fn is_approximate(&self) -> bool {
        self.kept.iter().any(|kept| kept.approximate)
    }

    pub fn reconstruction(&self) -> &Reconstruction {
        &self.reconstruction
    }
}
