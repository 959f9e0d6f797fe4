//! The tuned model: the three steps, combined with what the rivals know.
//!
//! Fitting sees only its own data. On validation folds carved from that, it
//!
//! 1. tunes the strongest rival, EASE times tag evidence, whose score it then corrects;
//! 2. reads the other `features` for each question, and fits a first `reranker` of them;
//! 3. chooses the `steps` and ranks whose tensor best explains what that reranker gets wrong;
//! 4. fits the reranker anew, with the tensor's feature.
//!
//! The features are then read from all the data.

mod examples;
mod feature_store;
mod features;
mod reranker;
mod spelling;
mod steps;
mod tucker;
mod visual_index;

use serde::{Deserialize, Serialize};

use self::examples::{Example, examples};
use self::feature_store::FeatureStore;
use self::features::{RIVAL, TENSOR, TagFeatures};
use self::reranker::Reranker;
use self::steps::{ScoreTest, Steps};
use self::tucker::Tucker;
use super::Recommender;
use super::ease::{self, Ease, EaseFold};
use super::fitting::Method;
use super::validation::{Fold, Validation};
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{TagId, UserId};
use crate::parameters::{Parameters, Part};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::random::Random;
use crate::splits::Scenario;
use crate::threads::side_by_side;

/// With fewer validation questions than this in a fold, the model is the rival.
const FEWEST_QUESTIONS: usize = 10;
const FIRST_EPOCHS: usize = 2;
const EPOCHS: usize = 8;
/// What the steps tried may keep of each other's stages.
const CACHE_BYTES: usize = 64 << 20;

/// Learning to rank: a small network corrects the log of EASE's score from 36 features of the query and
/// the image, one of which is the three steps' own score.
#[derive(Serialize, Deserialize)]
pub struct Tuned {
    tables: FeatureStore,
    tensor: Option<(Steps, Tucker)>,
    reranker: Option<Reranker>,
}

/// Chooses the steps on the first fold, writes their feature into every example, and fits them to all the data.
fn add_tensor(
    dataset: &Keyed<Dataset>,
    folds: Vec<Fold>,
    examples: &mut [Example],
    &(Validation { seed, .. }, without): &(Validation, Part),
) -> Result<(Steps, Tucker)> {
    let store = Store::immediate(CACHE_BYTES);
    let first_reranker = Reranker::fit(examples, FIRST_EPOCHS, &mut Random::new(seed, "first blend"));
    let may_propagate = dataset.has_pictures() && ![Part::Pictures, Part::Classes].contains(&without);
    let sizes: Vec<usize> = folds.iter().map(|fold| fold.questions.len()).collect();
    let trainings: Vec<_> = folds.into_iter().map(|fold| fold.training).collect();
    let test = ScoreTest::new(&examples[..sizes[0]], &first_reranker);
    let (steps, first) = test.choose(&trainings[0], may_propagate, seed, &store)?;

    let refit = |data| Ok(steps.fit(data, &store)?.cut(first.ranks()));
    let refitted = side_by_side(trainings[1..].iter().chain([dataset]), refit);
    let mut others = refitted.into_iter().collect::<Result<Vec<Tucker>>>()?;
    let whole = others.pop().expect("all the data came last");
    let of_folds = [&first].into_iter().chain(&others).zip(sizes);
    for (example, tucker) in
        examples.iter_mut().zip(of_folds.flat_map(|(tucker, size)| std::iter::repeat_n(tucker, size)))
    {
        let direction = tucker.direction(example.question.user, example.question.tag);
        for (row, &image) in example.features.iter_mut().zip(&example.images) {
            row[TENSOR] = direction.feature(image);
        }
    }
    Ok((steps, whole))
}

impl Method for Tuned {
    type Inputs = (Validation, Part);

    fn groups(_: &Parameters) -> &'static [&'static str] {
        &["chance"]
    }

    fn inputs(pipeline: &Pipeline, scenario: Scenario) -> Result<Self::Inputs> {
        Ok((Validation::new(pipeline, scenario), pipeline.parameters.tuned.tuned_without))
    }

    fn fit(dataset: &Keyed<Dataset>, inputs: &Self::Inputs) -> Result<Self> {
        let &(validation, without) = inputs;
        let folds = validation.folds(dataset);
        let ease_folds = side_by_side(&folds, EaseFold::new);
        let constants = ease::choose(&ease_folds, validation.scenario);

        let mut random = Random::new(validation.seed, "blend");
        let mut training = Vec::new();
        for ease_fold in ease_folds {
            let fold = ease_fold.fold;
            let tables = FeatureStore::new(&fold.training, ease_fold.into_model(constants), without);
            training.extend(examples(fold, &tables, validation.scenario, &mut random));
        }
        let learns = training.len() >= FEWEST_QUESTIONS * folds.len().max(1);
        let tensor =
            (learns && without != Part::Tensor).then(|| add_tensor(dataset, folds, &mut training, inputs));
        Ok(Self {
            tensor: tensor.transpose()?,
            reranker: learns.then(|| Reranker::fit(&training, EPOCHS, &mut random)),
            tables: FeatureStore::new(dataset, Ease::new(dataset, constants, training.len()), without),
        })
    }
}

impl Recommender for Tuned {
    /// The log of the rival's score, corrected. The reranker learns from queries with a tag, so it corrects no other.
    fn scores(&self, user: UserId, tag: Option<TagId>) -> Vec<f64> {
        let (Some(tag), Some(reranker)) = (tag, &self.reranker) else {
            return self.tables.rival.scores(user, tag);
        };
        let asked = TagFeatures::new(&self.tables, tag);
        let query = asked.for_user(user);
        let direction = self.tensor.as_ref().map(|(_, tucker)| tucker.direction(user, tag));
        let score = |image: usize| {
            let mut features = query.features(image);
            features[TENSOR] = direction.as_ref().map_or(0.0, |direction| direction.feature(image));
            f64::from(features[RIVAL] + reranker.correction(&features))
        };
        (0..self.tables.rival.links.user_images.width()).map(score).collect()
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.tables.rival.notes();
        if let Some((steps, tucker)) = &self.tensor {
            let ([users, topics, images], count) = (tucker.ranks(), tucker.topics());
            notes.push(format!("For the three steps it chose {steps}, {count} topics, and ranks {users}, {topics} and {images}."));
        }
        if self.reranker.is_none() {
            notes.push(
                "There are too few triplets to learn a blend from, so this is EASE times tag evidence."
                    .into(),
            );
        } else if self.tables.without != Part::Nothing {
            notes.push(format!("One part is left out: {}.", self.tables.without));
        }
        notes
    }
}
