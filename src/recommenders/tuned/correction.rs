//! The part that is learnt on top of the base model: the most useful tensor, and the reranker.

use serde::{Deserialize, Serialize};

use super::examples::{Example, FeatureSource};
use super::reranker::Reranker;
use super::steps::{ScoreTest, Steps};
use super::tucker::Tucker;
use crate::Result;
use crate::collection::Dataset;
use crate::ids::{TagId, UserId};
use crate::parameters::Part;
use crate::pipeline::{Keyed, Store};
use crate::random::Random;
use crate::recommenders::validation::{Fold, Validation};
use crate::threads::parallel_map;

/// No correction is learnt if the folds average fewer validation queries than this.
const MIN_QUERIES_PER_FOLD: usize = 10;
const FIRST_EPOCHS: usize = 2;
const EPOCHS: usize = 8;
/// The size of the cache in which candidates for the three steps share intermediate results.
const CACHE_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct Correction<const N: usize> {
    tensor: Option<(Steps, Tucker)>,
    reranker: Reranker<N>,
    without: Part,
}

/// Chooses the three steps' parameters on the first fold, and fills in the tensor's feature in every example.
/// Returns those parameters, and the tensor that they give on the whole dataset.
fn add_tensor<const N: usize>(
    dataset: &Keyed<Dataset>,
    folds: Vec<Fold>,
    examples: &mut [Example<N>],
    &(Validation { seed, .. }, without): &(Validation, Part),
) -> Result<(Steps, Tucker)> {
    let store = Store::immediate(CACHE_BYTES);
    let first_reranker = Reranker::fit(examples, FIRST_EPOCHS, &mut Random::new(seed, "first blend"));
    let may_propagate = dataset.has_descriptors() && ![Part::Pictures, Part::Classes].contains(&without);
    let sizes: Vec<usize> = folds.iter().map(|fold| fold.queries.len()).collect();
    let training_sets: Vec<_> = folds.into_iter().map(|fold| fold.training).collect();
    let test = ScoreTest::new(&examples[..sizes[0]], &first_reranker);
    let (steps, first) = test.choose(&training_sets[0], may_propagate, seed, &store)?;

    let refit = |data| Ok(steps.fit(data, &store)?.truncated(first.ranks()));
    let refitted = parallel_map(training_sets[1..].iter().chain([dataset]), refit);
    let mut others = refitted.into_iter().collect::<Result<Vec<Tucker>>>()?;
    let whole = others.pop().expect("the whole dataset was fitted last");
    let per_fold = [&first].into_iter().chain(&others).zip(sizes);
    for (example, tucker) in
        examples.iter_mut().zip(per_fold.flat_map(|(tucker, size)| std::iter::repeat_n(tucker, size)))
    {
        let direction = tucker.direction(example.query.user, example.query.tag);
        for (row, &image) in example.features.iter_mut().zip(&example.images) {
            row[N - 1] = direction.feature(image);
        }
    }
    Ok((steps, whole))
}

impl<const N: usize> Correction<N> {
    /// Fits the correction to `examples`, which are in the order of the folds. Returns `None` if there are
    /// too few.
    pub fn fit(
        dataset: &Keyed<Dataset>,
        folds: Vec<Fold>,
        mut examples: Vec<Example<N>>,
        inputs: &(Validation, Part),
        random: &mut Random,
    ) -> Result<Option<Self>> {
        if examples.len() < MIN_QUERIES_PER_FOLD * folds.len().max(1) {
            return Ok(None);
        }
        let without = inputs.1;
        let tensor = (without != Part::Tensor)
            .then(|| add_tensor(dataset, folds, &mut examples, inputs))
            .transpose()?;
        Ok(Some(Self { tensor, reranker: Reranker::fit(&examples, EPOCHS, random), without }))
    }

    /// Returns a function that gives an image's final score: the log of its base score plus the correction.
    pub fn scorer(&self, user: UserId, tag: TagId, query: &impl FeatureSource<N>) -> impl Fn(usize) -> f64 {
        let direction = self.tensor.as_ref().map(|(_, tucker)| tucker.direction(user, tag));
        move |image| {
            let mut features = query.features(image);
            features[N - 1] = direction.as_ref().map_or(0.0, |direction| direction.feature(image));
            f64::from(features[0] + self.reranker.correction(&features))
        }
    }

    /// Describes what was chosen. `base_model` names the base model, which is used alone if there is no
    /// correction.
    pub fn notes(correction: Option<&Self>, base_model: &str) -> Vec<String> {
        let Some(Self { tensor, without, .. }) = correction else {
            return vec![format!(
                "There are too few triplets to train the reranker, so this model is the same as {base_model}."
            )];
        };
        let steps = tensor.iter().map(|(steps, tucker)| {
            let ([users, topics, images], count) = (tucker.ranks(), tucker.topics());
            format!("For the three steps, the tuned model chose {steps}, {count} topics, and ranks {users}, {topics} and {images}.")
        });
        steps
            .chain(
                (*without != Part::Nothing)
                    .then(|| format!("The model was fitted without its {without} part.")),
            )
            .collect()
    }
}
