//! Chooses the parameters of the three steps by a greedy search that changes one at a time.
//!
//! Retraining the reranker for each candidate would be slow. Candidates are instead compared by a score test,
//! which measures how well the tensor's feature explains the errors of a reranker that was trained without
//! it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::examples::Example;
use super::reranker::Reranker;
use super::tucker::{MAX_RANK, Tucker};
use crate::Result;
use crate::collection::Dataset;
use crate::parameters::{ClusterCount, OrAuto, Parameters, Weighting};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::propagation::MAX_TRIPLETS;

/// The candidates for the user rank and the image rank.
const RANKS: [usize; 3] = [6, 18, MAX_RANK];
/// The candidates for the topic rank, as percentages of the number of topics.
const TOPIC_RANKS: [usize; 2] = [90, 50];

/// The parameters of the three steps that the search varies.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    /// The propagation strength, where 0 turns propagation off.
    strength: f64,
    weighting: Weighting,
    neighbours: usize,
    /// The maximum number of topics. A small dataset gets fewer.
    topics: usize,
    damping: f64,
    seed: u64,
}

impl Steps {
    /// Runs steps 1 and 2, and factorises the resulting tensor.
    pub fn fit(&self, dataset: &Keyed<Dataset>, store: &Store) -> Result<Tucker> {
        let mut parameters = Parameters::default();
        parameters.spreading.propagation_strength = self.strength;
        parameters.feedback.neighbours = self.neighbours;
        parameters.topics.topics = OrAuto::Given(ClusterCount::Default(self.topics));
        (parameters.weights.weighting, parameters.weights.damping) = (self.weighting, self.damping);
        parameters.random.seed = self.seed;
        store.next_round();
        let pipeline = Pipeline { store, dataset: dataset.clone(), parameters };
        Ok(Tucker::new(&*pipeline.tensor()?, pipeline.topics()?.tags.labels.clone()))
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { strength, weighting, neighbours, damping, .. } = self;
        if *strength == 0.0 {
            write!(formatter, "no propagation, weight damping {damping}")
        } else {
            write!(formatter, "propagation of strength {strength} to {neighbours} neighbours, ")?;
            write!(formatter, "{weighting} weighting, weight damping {damping}")
        }
    }
}

/// The examples, with the probabilities predicted by a reranker that was trained without the tensor's
/// feature.
pub struct ScoreTest<'a, const N: usize> {
    examples: &'a [Example<N>],
    probabilities: Vec<Vec<f32>>,
}

impl<'a, const N: usize> ScoreTest<'a, N> {
    pub fn new(examples: &'a [Example<N>], reranker: &Reranker<N>) -> Self {
        Self {
            examples,
            probabilities: examples.iter().map(|example| reranker.probabilities(example)).collect(),
        }
    }

    /// Returns the score test's statistic for adding the tensor's feature. This is the derivative of the
    /// log-likelihood with respect to the feature's weight, divided by its standard error.
    fn z_score(&self, tucker: &Tucker) -> f64 {
        let mut derivative = 0.0;
        let mut variance = f64::MIN_POSITIVE;
        for (example, probabilities) in self.examples.iter().zip(&self.probabilities) {
            let direction = tucker.direction(example.query.user, example.query.tag);
            let expected: f32 = example
                .images
                .iter()
                .zip(probabilities)
                .map(|(&image, probability)| probability * direction.feature(image))
                .sum();
            let residual = example.query.weight * f64::from(direction.feature(example.images[0]) - expected);
            derivative += residual;
            variance += residual * residual;
        }
        derivative / variance.sqrt()
    }

    /// Returns the highest z-score, and the ranks that give it, among the given pairs of user and image ranks
    /// and the given topic ranks.
    fn best_ranks(
        &self,
        untruncated: &Tucker,
        candidates: &[[usize; 2]],
        topic_percents: &[usize],
    ) -> (f64, [usize; 3]) {
        let mut best = (f64::MIN, untruncated.ranks());
        for percent in topic_percents {
            for &[users, images] in candidates {
                let truncated =
                    untruncated.truncated([users, (untruncated.topics() * percent).div_ceil(100), images]);
                let z_score = self.z_score(&truncated);
                if z_score > best.0 {
                    best = (z_score, truncated.ranks());
                }
            }
        }
        best
    }

    /// Returns the best parameters, and their tensor for the fold's training data, truncated to the best
    /// ranks.
    pub fn choose(
        &self,
        training: &Keyed<Dataset>,
        may_propagate: bool,
        seed: u64,
        store: &Store,
    ) -> Result<(Steps, Tucker)> {
        let evaluate = |steps: Steps| -> Result<(f64, Steps, Tucker)> {
            let untruncated = steps.fit(training, store)?;
            Ok((
                self.best_ranks(&untruncated, &RANKS.map(|rank| [rank; 2]), &TOPIC_RANKS[..1]).0,
                steps,
                untruncated,
            ))
        };
        let changes: [fn(Steps) -> Steps; 5] = [
            |steps| Steps { topics: 12, ..steps },
            |steps| Steps { damping: 0.6, ..steps },
            |steps| Steps { strength: 0.3, weighting: Weighting::Scaled, ..steps },
            |steps| Steps { strength: 1.0, weighting: Weighting::Paper, ..steps },
            |steps| Steps { neighbours: if steps.strength > 0.0 { 4 } else { steps.neighbours }, ..steps },
        ];
        let start = Steps {
            strength: 0.0,
            weighting: Weighting::Paper,
            neighbours: 10,
            topics: 35,
            damping: 0.25,
            seed,
        };
        // The factor of 2 is a margin, because the chosen parameters must also work on the whole dataset.
        let may_propagate =
            may_propagate && 2 * training.triplets.len() * (1 + start.neighbours) <= MAX_TRIPLETS;
        let mut best = evaluate(start)?;
        for change in changes {
            let steps = change(best.1);
            if steps != best.1 && (may_propagate || steps.strength == 0.0) {
                let other = evaluate(steps)?;
                best = if other.0 > best.0 { other } else { best };
            }
        }
        let (_, steps, untruncated) = best;
        let pairs = RANKS.map(|users| RANKS.map(|images| [users, images]));
        Ok((
            steps,
            untruncated.truncated(self.best_ranks(&untruncated, pairs.as_flattened(), &TOPIC_RANKS).1),
        ))
    }
}
