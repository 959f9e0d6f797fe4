//! The tuned model, which learns to rerank a base model's results with the three steps and other signals.
//!
//! ```text
//! score = log(the base model's score) + network(features of the query and the image)
//! ```
//!
//! Fitting uses only the training data. On validation folds drawn from that data, it
//!
//! 1. tunes the base model, which is EASE times tag evidence, or the content model for untagged pictures;
//! 2. computes the other `features` for each validation query, and fits a first `reranker` to them;
//! 3. chooses the parameters and ranks of the three `steps` whose tensor best explains that reranker's
//!    errors;
//! 4. fits the reranker again, with the tensor's score as one more feature.
//!
//! For prediction, the features are then computed from all the training data.

mod cold;
mod correction;
mod examples;
mod feature_store;
mod features;
mod reranker;
mod spelling;
mod steps;
mod tucker;
mod visual_index;

use serde::{Deserialize, Serialize};

use self::cold::ColdStore;
use self::correction::Correction;
use self::examples::Example;
use self::feature_store::FeatureStore;
use self::features::map_features;
use super::ease::{self, Ease, EaseFold};
use super::fitting::Method;
use super::validation::Validation;
use super::{QUERY_BATCH, Query, Recommender, content};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{TagId, UserId};
use crate::parameters::{Parameters, Part};
use crate::pipeline::{Keyed, Pipeline};
use crate::random::Random;
use crate::splits::Scenario;
use crate::threads::{join, parallel_map};

/// The score of an image that is not ranked. It is lower than any score that the reranker gives.
const NOT_RANKED: f64 = -100.0;

/// The data from which features are computed, and the learnt correction if there were enough validation
/// queries.
#[derive(Serialize, Deserialize)]
pub enum Tuned {
    /// Ranks all images, with EASE times tag evidence as the base model.
    Warm(Box<FeatureStore>, Option<Correction<{ features::FEATURES }>>),
    /// Ranks only untagged pictures (item cold start), with the content model as the base model.
    Cold(Box<ColdStore>, Option<Correction<{ cold::FEATURES }>>),
}

fn fit_warm(dataset: &Keyed<Dataset>, inputs: &(Validation, Part), random: &mut Random) -> Result<Tuned> {
    let &(validation, without) = inputs;
    let folds = validation.folds(dataset);
    let ease_folds = parallel_map(&folds, EaseFold::new);
    let hyperparameters = ease::grid_search(&ease_folds, validation.scenario);
    let mut examples = Vec::new();
    for ease_fold in ease_folds {
        let fold = ease_fold.fold;
        let store = FeatureStore::new(&fold.training, ease_fold.into_model(hyperparameters), without);
        let per_batch = parallel_map(fold.queries.chunks(QUERY_BATCH).enumerate(), |(batch_index, batch)| {
            let mut random = random.skipping(batch_index * QUERY_BATCH * examples::MAX_DRAWS);
            let queries: Vec<_> = batch.iter().map(|query| (query.user, query.tag)).collect();
            map_features(&store, &queries, |index, features| {
                Example::new(
                    batch[index],
                    &fold.hidden(&batch[index], validation.scenario.hide),
                    features,
                    &mut random,
                )
            })
        });
        *random = random.skipping(fold.queries.len() * examples::MAX_DRAWS);
        examples.extend(per_batch.into_iter().flatten());
    }
    let count = examples.len();
    let (correction, store) = join(
        || Correction::fit(dataset, folds, examples, inputs, random),
        || FeatureStore::new(dataset, Ease::new(dataset, hyperparameters, count), without),
    );
    Ok(Tuned::Warm(Box::new(store), correction?))
}

fn fit_cold(dataset: &Keyed<Dataset>, inputs: &(Validation, Part), random: &mut Random) -> Result<Tuned> {
    let &(validation, without) = inputs;
    let hide = validation.scenario.hide;
    let mut folds = validation.folds(dataset);
    for fold in &mut folds {
        fold.training = cold::ablated(&fold.training, without);
    }
    let dataset = &cold::ablated(dataset, without);
    let hyperparameters = content::grid_search(&folds, hide);
    let stores = parallel_map(&folds, |fold| ColdStore::new(&fold.training, hyperparameters, 0, without));
    let mut examples = Vec::new();
    for (fold, store) in folds.iter().zip(stores) {
        for queries in fold.by_tag() {
            let tag_features = store.for_tag(queries[0].tag);
            for &query in queries {
                let hidden = fold.hidden(&query, hide);
                examples.push(Example::new(query, &hidden, &tag_features.for_user(query.user), random));
            }
        }
    }
    let count = examples.len();
    let correction = Correction::fit(dataset, folds, examples, inputs, random)?;
    Ok(Tuned::Cold(Box::new(ColdStore::new(dataset, hyperparameters, count, without)), correction))
}

impl Method for Tuned {
    type Inputs = (Validation, Part);

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["random", "pictures"]
    }

    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Self::Inputs> {
        Ok((Validation::new(pipeline, scenario), pipeline.parameters.tuned.tuned_without))
    }

    fn fit(dataset: &Keyed<Dataset>, inputs: &Self::Inputs) -> Result<Self> {
        let fit = if inputs.0.scenario.is_cold() { fit_cold } else { fit_warm };
        fit(dataset, inputs, &mut Random::new(inputs.0.seed, "blend"))
    }
}

impl Recommender for Tuned {
    /// The reranker is trained on queries with a tag, so a query without one gets the base model's scores.
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        match (self, tag) {
            (Self::Warm(_, Some(_)), Some(_)) => self.batch_scores(&[(user, tag)]).remove(0),
            (Self::Cold(store, Some(correction)), Some(tag)) => {
                let tag_features = store.for_tag(tag);
                let features = tag_features.for_user(user);
                let score = correction.scorer(user, tag, &features);
                let images = store.untagged.iter().enumerate();
                images.map(|(image, &is_ranked)| if is_ranked { score(image) } else { NOT_RANKED }).collect()
            }
            (Self::Warm(store, _), _) => store.base_model.scores(user, tag),
            (Self::Cold(store, _), _) => store.base_model.scores(user, tag),
        }
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let tagged: Option<Vec<_>> = queries.iter().map(|&(user, tag)| Some((user, tag?))).collect();
        match (self, tagged) {
            (Self::Warm(store, Some(correction)), Some(queries)) => {
                map_features(store, &queries, |index, features| {
                    let (user, tag) = queries[index];
                    (0..store.image_uses.len()).map(correction.scorer(user, tag, features)).collect()
                })
            }
            _ => queries.iter().map(|&(user, tag)| self.scores(user, tag)).collect(),
        }
    }

    fn notes(&self) -> Vec<String> {
        match self {
            Self::Warm(store, correction) => {
                [store.base_model.notes(), Correction::notes(correction.as_ref(), "EASE times tag evidence")]
                    .concat()
            }
            Self::Cold(store, correction) => {
                [store.base_model.notes(), Correction::notes(correction.as_ref(), "the content model")]
                    .concat()
            }
        }
    }
}
