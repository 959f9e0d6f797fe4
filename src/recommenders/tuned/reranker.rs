//! The reranker, a small neural network whose output is added to the log of the base model's score.
//!
//! For a standardised feature vector x of length N, and one hidden layer of 16 units,
//!
//! ```text
//! correction(x) = a·x + v·relu(Wᵀx + b),   W is N × 16
//! ```
//!
//! Adam minimises the softmax cross-entropy of each example's target. The correction starts at 0, and a
//! Gaussian prior of fixed strength pulls it back towards 0, so with few examples the model stays close to
//! the base model. All sums have a fixed order, which makes training reproducible.

use serde::{Deserialize, Serialize};

use super::examples::{Example, FeatureSource};
use crate::collection::Dataset;
use crate::random::Random;
use crate::recommenders::breakdown::{Breakdown, ScorePart};

const HIDDEN_UNITS: usize = 16;
const EPOCHS: usize = 8;
const BATCH_SIZE: usize = 32;
const LEARNING_RATE: f32 = 0.03;
/// The precision of the Gaussian prior on each weight, when the examples' weights have a mean of 1.
const PRIOR_PRECISION: f32 = 20.0;

type Units = [f32; HIDDEN_UNITS];

#[derive(Clone, Serialize, Deserialize)]
struct Weights<const N: usize> {
    /// The weights a, from each feature directly to the output.
    linear: Vec<f32>,
    /// The weights W, from each feature to the hidden units.
    to_hidden: Vec<Units>,
    biases: Units,
    /// The weights v, from the hidden units to the output.
    to_output: Units,
}

#[derive(Serialize, Deserialize)]
pub struct Reranker<const N: usize> {
    means: Vec<f32>,
    /// The scale is 0 for a feature that was constant in training, since nothing was learnt about it.
    scales: Vec<f32>,
    weights: Weights<N>,
}

#[inline]
fn add_scaled(target: &mut [f32], factor: f32, source: &[f32]) {
    for (sum, term) in target.iter_mut().zip(source) {
        *sum += factor * term;
    }
}

impl<const N: usize> Default for Weights<N> {
    fn default() -> Self {
        let zeros = [0.0; HIDDEN_UNITS];
        Self { linear: vec![0.0; N], to_hidden: vec![zeros; N], biases: zeros, to_output: zeros }
    }
}

impl<const N: usize> Weights<N> {
    fn iter_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers =
            self.to_hidden.as_flattened_mut().iter_mut().chain(&mut self.biases).chain(&mut self.to_output);
        self.linear.iter_mut().chain(layers)
    }

    /// Returns the output and the hidden units' activations.
    fn forward(&self, inputs: &[f32; N]) -> (f32, Units) {
        let mut output = 0.0;
        let mut units = self.biases;
        for ((&input, to_hidden), linear) in inputs.iter().zip(&self.to_hidden).zip(&self.linear) {
            add_scaled(&mut units, input, to_hidden);
            output += input * linear;
        }
        let units = units.map(|unit| unit.max(0.0));
        (output + units.iter().zip(&self.to_output).map(|(unit, weight)| unit * weight).sum::<f32>(), units)
    }

    /// Adds `weight` times the gradient of the negative log-probability of the first row.
    fn add_gradient(&self, rows: &[[f32; N]], offsets: &[f32], weight: f32, gradient: &mut Self) {
        let passes: Vec<(f32, Units)> = rows.iter().map(|row| self.forward(row)).collect();
        let mut errors = softmax(passes.iter().zip(offsets).map(|(pass, offset)| pass.0 + offset));
        errors[0] -= 1.0;
        for ((row, (_, units)), error) in rows.iter().zip(&passes).zip(errors) {
            let error = weight * error;
            let hidden_gradient: Units =
                std::array::from_fn(|unit| if units[unit] > 0.0 { self.to_output[unit] } else { 0.0 });
            add_scaled(&mut gradient.linear, error, row);
            add_scaled(&mut gradient.to_output, error, units);
            add_scaled(&mut gradient.biases, error, &hidden_gradient);
            for (to_hidden, input) in gradient.to_hidden.iter_mut().zip(row) {
                add_scaled(to_hidden, error * input, &hidden_gradient);
            }
        }
    }
}

fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut probabilities: Vec<f32> = scores.collect();
    let highest = probabilities.iter().copied().fold(f32::MIN, f32::max);
    // The lower bound keeps products of probabilities out of the subnormal range, where arithmetic is slow.
    for score in probabilities.iter_mut() {
        *score = libm::expf((*score - highest).max(-30.0));
    }
    let total: f32 = probabilities.iter().sum();
    for probability in probabilities.iter_mut() {
        *probability /= total;
    }
    probabilities
}

/// Adam's running means of the gradient and of its square.
#[derive(Default)]
struct Adam<const N: usize> {
    moments: [Weights<N>; 2],
    steps: usize,
}

impl<const N: usize> Adam<N> {
    fn step(&mut self, weights: &mut Weights<N>, mut gradient: Weights<N>, decay: f32, rate: f32) {
        self.steps += 1;
        let bias_corrections = [0.9, 0.99].map(|beta| 1.0 - libm::powf(beta, self.steps as f32));
        let [means, squares] = self.moments.each_mut().map(Weights::iter_mut);
        for ((weight, derivative), (mean, square)) in
            weights.iter_mut().zip(gradient.iter_mut()).zip(means.zip(squares))
        {
            let derivative = *derivative + decay * *weight;
            *mean = 0.9 * *mean + 0.1 * derivative;
            *square = 0.99 * *square + 0.01 * derivative * derivative;
            *weight -= rate * (*mean / bias_corrections[0]) / ((*square / bias_corrections[1]).sqrt() + 1e-6);
            if weight.abs() < 1e-12 {
                *weight = 0.0;
            }
        }
    }
}

impl<const N: usize> Reranker<N> {
    /// Returns a reranker whose correction is 0, with the features' means and scales estimated from the
    /// examples.
    fn initialise(examples: &[Example<N>], random: &mut Random) -> Self {
        let mut count = 0.0;
        let mut sums = [0.0; N];
        let mut squares = [0.0; N];
        for row in examples.iter().flat_map(|example| &example.features) {
            count += 1.0;
            for (index, value) in row.map(f64::from).into_iter().enumerate() {
                sums[index] += value;
                squares[index] += value * value;
            }
        }
        let deviation = |index: usize| {
            (squares[index] / count - sums[index] * sums[index] / (count * count)).max(0.0).sqrt()
        };
        let scale = |deviation: f64| if deviation < 1e-3 { 0.0 } else { 1.0 / (deviation + 0.1) as f32 };
        let scales = (0..N).map(deviation).map(scale).collect();
        let mut draw = |bound: f64| (bound * (2.0 * random.fraction() - 1.0)) as f32;
        let to_hidden = (0..N).map(|_| [(); HIDDEN_UNITS].map(|()| draw(0.25))).collect();
        let weights =
            Weights { to_hidden, biases: [(); HIDDEN_UNITS].map(|()| draw(0.5)), ..Weights::default() };
        Self { means: sums.map(|sum| (sum / count) as f32).into(), scales, weights }
    }

    fn inputs(&self, features: &[f32; N]) -> [f32; N] {
        let means = &self.means[..N];
        let scales = &self.scales[..N];
        std::array::from_fn(|index| (features[index] - means[index]) * scales[index])
    }

    /// Trains the reranker. There must be at least one example.
    pub fn fit(examples: &[Example<N>], random: &mut Random) -> Self {
        let mut reranker = Self::initialise(examples, random);
        let total_weight: f64 = examples.iter().map(|example| example.weight).sum();
        let steps = EPOCHS * examples.len().div_ceil(BATCH_SIZE);
        let (mut order, mut adam): (Vec<&Example<N>>, _) = (examples.iter().collect(), Adam::default());
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH_SIZE) {
                let mut gradient = Weights::default();
                for example in batch {
                    let rows: Vec<[f32; N]> =
                        example.features.iter().map(|row| reranker.inputs(row)).collect();
                    let weight = example.weight * examples.len() as f64 / total_weight / BATCH_SIZE as f64;
                    reranker.weights.add_gradient(&rows, &example.offsets, weight as f32, &mut gradient);
                }
                let rate = LEARNING_RATE * (1.0 - adam.steps as f32 / steps as f32);
                adam.step(&mut reranker.weights, gradient, PRIOR_PRECISION / examples.len() as f32, rate);
            }
        }
        reranker
    }

    /// Returns an image's final score: the log of its base score plus the correction.
    pub fn score(&self, features: &[f32; N]) -> f64 {
        f64::from(features[0] + self.weights.forward(&self.inputs(features)).0)
    }
}

/// Splits an image's reranked `score` into the log of its base score, which is the first part, and the correction.
pub fn correction_breakdown<const N: usize>(
    base_model: &str,
    source: &impl FeatureSource<N>,
    data: &Dataset,
    image: usize,
    score: f64,
) -> Breakdown {
    let base_scores = Vec::from_iter((0..data.images.len()).map(|image| source.base_score(image)));
    let base = libm::log(base_scores[image]);
    let parts = [
        ScorePart::new("base-model", format!("The logarithm of its score under {base_model}"), base),
        ScorePart::new("correction", "The network’s correction", score - base),
    ];
    let summary = "A small neural network corrects a simpler model. The scores are logarithms, so they can be negative.";
    let caveat = "The network mixes many signals, so its correction cannot be traced to single pictures, tags or users.";
    Breakdown {
        base_scores: Some(base_scores),
        caveat: Some(caveat.into()),
        ..Breakdown::new(summary, parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = Random::new(3, "test");
        let mut draw = || random.fraction() as f32 - 0.5;
        let mut weights = Weights::default();
        for weight in weights.iter_mut() {
            *weight = draw();
        }
        let rows = [(); 4].map(|()| [(); 36].map(|()| draw()));
        let offsets = [0.3, -0.2, 0.0, 1.0];
        let mut gradient = Weights::default();
        weights.add_gradient(&rows, &offsets, 1.0, &mut gradient);
        assert!(gradient.iter_mut().filter(|derivative| derivative.abs() > 0.01).count() > 100);
        for (index, derivative) in gradient.iter_mut().enumerate() {
            let loss = |shift: f32| {
                let mut shifted = weights.clone();
                *shifted.iter_mut().nth(index).unwrap() += shift;
                -softmax(rows.iter().zip(offsets).map(|(row, offset)| shifted.forward(row).0 + offset))[0]
                    .ln()
            };
            let expected = (loss(1e-3) - loss(-1e-3)) / 2e-3;
            assert!((*derivative - expected).abs() < 1e-3, "weight {index}: {derivative} against {expected}");
        }
    }
}
