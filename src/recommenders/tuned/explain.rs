//! Splits the tuned model's score into its base model's score and the network's correction.

use super::examples::FeatureSource;
use super::features::{QueryFeatures, map_features};
use super::reranker::correction_breakdown;
use super::{NOT_RANKED, Tuned};
use crate::collection::Dataset;
use crate::ids::ImageId;
use crate::recommenders::breakdown::{Breakdown, ScorePart};
use crate::recommenders::{Query, Recommender};

impl Tuned {
    /// It has the same cases as [`Tuned::scores`].
    pub(super) fn breakdown(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        let (user, index) = (query.0, image.index());
        let base_model: &dyn Recommender = match self {
            Self::Warm(store, _) => &store.base_model,
            Self::Cold(store, _) => &store.base_model,
            Self::NoTag(model) => &model.store.ease,
            Self::ColdNoTag(model) => &**model,
        };
        let mut base = base_model.explain(data, query, image);
        let mut breakdown = match (self, query.1) {
            (Self::Warm(store, Some(reranker)), Some(tag)) => {
                let explain = |_, features: &QueryFeatures| {
                    let score = reranker.score(&features.features(index));
                    correction_breakdown("EASE × tag evidence", features, data, index, score)
                };
                map_features(store, &[(user, tag)], explain).remove(0)
            }
            (Self::Cold(store, Some(_)), Some(_)) if !store.untagged[index] => {
                let part = ScorePart::new("constant", "The score of every picture that has tags", NOT_RANKED);
                return Breakdown::new("The model was fitted to rank only untagged pictures.", [part]);
            }
            (Self::Cold(store, Some(reranker)), Some(tag)) => {
                let tag_features = store.for_tag(tag);
                let features = tag_features.for_user(user);
                let score = reranker.score(&features.features(index));
                correction_breakdown("the content model", &features, data, index, score)
            }
            (Self::NoTag(model), None) => model.breakdown(data, user, index),
            _ => {
                base.summary.insert_str(0, "No network corrects this score, so it is the simpler model’s. ");
                return base;
            }
        };
        let largest = base.parts.into_iter().filter(|part| part.value > 0.0).flat_map(|part| part.sources);
        breakdown.parts[0].set_sources(largest);
        breakdown
    }
}
