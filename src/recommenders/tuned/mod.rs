//! The tuned model, which learns to rerank a base model's results with Soft TFC and other signals.
//!
//! ```text
//! score = log(the base model's score) + network(features of the query and the image)
//! ```
//!
//! Fitting uses only the training data. On validation folds drawn from that data, it
//!
//! 1. tunes the base model, which is EASE times tag evidence, or the content model for untagged pictures;
//! 2. computes the `features` of each validation query, of which Soft TFC's score is one;
//! 3. fits the `reranker` to them.
//!
//! For prediction, the features are then computed from all the training data. Queries without a tag have their own
//! base model and features (see `no_tag`).

mod cold;
mod examples;
mod explain;
mod feature_store;
mod features;
mod no_tag;
mod reranker;
mod signals;
mod spelling;
mod visual_index;

use serde::{Deserialize, Serialize};

use self::cold::ColdStore;
use self::examples::{Example, FeatureSource};
use self::feature_store::FeatureStore;
use self::features::map_features;
use self::no_tag::NoTagModel;
use self::reranker::Reranker;
use super::content::Content;
use super::ease::{self, Ease, EaseFold};
use super::fitting::Method;
use super::validation::Validation;
use super::{Breakdown, QUERY_BATCH, Query, Recommender, Soft, content};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId, UserId};
use crate::parameters::{Parameters, Part};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::random::Random;
use crate::splits::Scenario;
use crate::threads::{join, parallel_map};

/// The score of an image that is not ranked. It is lower than any score that the reranker gives.
const NOT_RANKED: f64 = -100.0;
/// No reranker is fitted if the folds average fewer validation queries than this.
const MIN_QUERIES_PER_FOLD: usize = 10;

/// The data from which features are computed, and the reranker if there were enough validation
/// queries.
#[derive(Serialize, Deserialize)]
pub enum Tuned {
    /// Ranks all images, with EASE times tag evidence as the base model.
    Warm(Box<FeatureStore>, Option<Reranker<{ features::FEATURES }>>),
    /// Ranks only untagged pictures (item cold start), with the content model as the base model.
    Cold(Box<ColdStore>, Option<Reranker<{ cold::FEATURES }>>),
    /// Ranks all images for queries without a tag.
    NoTag(Box<NoTagModel>),
    /// Ranks only untagged pictures for queries without a tag. This is the content model alone.
    ColdNoTag(Box<Content>),
}

/// Fits Soft TFC without the part that is left out, unless that part is Soft TFC itself. Datasets with the same pictures share
/// their look-alikes through `store`.
fn fit_soft(
    dataset: &Keyed<Dataset>,
    &(validation, without): &(Validation, Part),
    store: &Store,
) -> Result<Option<Soft>> {
    let mut parameters = Parameters::default();
    if without == Part::UserUser {
        parameters.soft.user_blur = 0.0;
    }
    let pipeline = Pipeline { store, dataset: cold::ablated(dataset, without), parameters };
    (without != Part::Tensor).then(|| Soft::fit(&pipeline, validation.scenario)).transpose()
}

fn fit_reranker<const N: usize>(
    examples: &[Example<N>],
    folds: usize,
    random: &mut Random,
) -> Option<Reranker<N>> {
    (examples.len() >= MIN_QUERIES_PER_FOLD * folds.max(1)).then(|| Reranker::fit(examples, random))
}

fn fit_warm(dataset: &Keyed<Dataset>, inputs: &(Validation, Part), random: &mut Random) -> Result<Tuned> {
    let &(validation, without) = inputs;
    let folds = validation.folds(dataset);
    let ease_folds = parallel_map(&folds, EaseFold::new);
    let hyperparameters = ease::grid_search(&ease_folds, validation.scenario);
    let cache = Store::default();
    let mut examples = Vec::new();
    for ease_fold in ease_folds {
        let fold = ease_fold.fold;
        let soft = fit_soft(&fold.training, inputs, &cache)?;
        let store = FeatureStore::new(&fold.training, ease_fold.into_model(hyperparameters), soft, without);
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
    let (reranker, (base_model, soft)) = join(
        || fit_reranker(&examples, folds.len(), random),
        || (Ease::new(dataset, hyperparameters, examples.len()), fit_soft(dataset, inputs, &cache)),
    );
    Ok(Tuned::Warm(Box::new(FeatureStore::new(dataset, base_model, soft?, without)), reranker))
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
    let store_of = |dataset: &Keyed<Dataset>, query_count| -> Result<ColdStore> {
        let soft = fit_soft(dataset, inputs, &Store::default())?;
        Ok(ColdStore::new(dataset, hyperparameters, query_count, soft, without))
    };
    let stores = parallel_map(&folds, |fold| store_of(&fold.training, 0));
    let mut examples = Vec::new();
    for (fold, store) in folds.iter().zip(stores) {
        let store = store?;
        for queries in fold.by_tag() {
            let tag_features = store.for_tag(queries[0].tag);
            for &query in queries {
                let hidden = fold.hidden(&query, hide);
                examples.push(Example::new(query, &hidden, &tag_features.for_user(query.user), random));
            }
        }
    }
    Ok(Tuned::Cold(
        Box::new(store_of(dataset, examples.len())?),
        fit_reranker(&examples, folds.len(), random),
    ))
}

fn fit_without_tag(dataset: &Keyed<Dataset>, inputs: &(Validation, Part)) -> Result<Tuned> {
    let &(validation, without) = inputs;
    if validation.scenario.is_cold() {
        let dataset = cold::ablated(dataset, without);
        let model =
            Content::without_tag(&dataset, &validation.user_folds(&dataset), validation.scenario.hide);
        return Ok(Tuned::ColdNoTag(Box::new(model)));
    }
    let cache = Store::default();
    Ok(Tuned::NoTag(Box::new(NoTagModel::fit(dataset, inputs, |data| fit_soft(data, inputs, &cache))?)))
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
        if !inputs.0.scenario.has_tag {
            return fit_without_tag(dataset, inputs);
        }
        let fit = if inputs.0.scenario.is_cold() { fit_cold } else { fit_warm };
        fit(dataset, inputs, &mut Random::new(inputs.0.seed, "blend"))
    }
}

impl Recommender for Tuned {
    /// A reranker is trained on queries with a tag or on those without one. The other kind gets the base model's scores.
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        match (self, tag) {
            (Self::Warm(_, Some(_)), Some(_)) => self.batch_scores(&[(user, tag)]).remove(0),
            (Self::Cold(store, Some(reranker)), Some(tag)) => {
                let tag_features = store.for_tag(tag);
                let features = tag_features.for_user(user);
                let score = |image| reranker.score(&features.features(image));
                let images = store.untagged.iter().enumerate();
                images.map(|(image, &is_ranked)| if is_ranked { score(image) } else { NOT_RANKED }).collect()
            }
            (Self::NoTag(model), None) => model.scores(&[user]).remove(0),
            (Self::NoTag(model), Some(_)) => model.store.ease.scores(user, tag),
            (Self::ColdNoTag(model), _) => model.scores(user, tag),
            (Self::Warm(store, _), _) => store.base_model.scores(user, tag),
            (Self::Cold(store, _), _) => store.base_model.scores(user, tag),
        }
    }

    fn batch_scores(&self, queries: &[Query]) -> Vec<Vec<f64>> {
        let tagged: Option<Vec<_>> = queries.iter().map(|&(user, tag)| Some((user, tag?))).collect();
        match (self, tagged) {
            (Self::Warm(store, Some(reranker)), Some(queries)) => {
                map_features(store, &queries, |_, features| {
                    (0..store.image_uses.len())
                        .map(|image| reranker.score(&features.features(image)))
                        .collect()
                })
            }
            (Self::NoTag(model), _) if queries.iter().all(|(_, tag)| tag.is_none()) => {
                model.scores(&Vec::from_iter(queries.iter().map(|&(user, _)| user)))
            }
            _ => queries.iter().map(|&(user, tag)| self.scores(user, tag)).collect(),
        }
    }

    fn explain(&self, data: &Dataset, query: Query, image: ImageId) -> Breakdown {
        self.breakdown(data, query, image)
    }

    fn tunes_itself(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        let (mut notes, base_model, is_reranked, without) = match self {
            Self::Warm(store, reranker) => {
                (store.base_model.notes(), "EASE times tag evidence", reranker.is_some(), store.without)
            }
            Self::NoTag(model) => {
                let NoTagModel { store, rerankers } = &**model;
                (
                    store.ease.notes(),
                    "a fixed blend of EASE and other models",
                    !rerankers.is_empty(),
                    store.without,
                )
            }
            Self::ColdNoTag(model) => return model.notes(),
            Self::Cold(store, reranker) => {
                (store.base_model.notes(), "the content model", reranker.is_some(), store.without)
            }
        };
        if !is_reranked {
            notes.push(format!(
                "There are too few triplets to train the reranker, so this model is the same as {base_model}."
            ));
        } else if without != Part::Nothing {
            notes.push(format!("The model was fitted without its {without} part."));
        }
        notes
    }
}
