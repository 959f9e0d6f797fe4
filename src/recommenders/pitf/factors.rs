//! The factors of PITF, and their training by Bayesian personalised ranking (BPR).
//!
//! A user and a context are given, and items are ranked. Either the context is a tag and the items are
//! images, or the reverse. Each user has a vector f, each context a vector g, and each item two vectors p and
//! q:
//!
//! ```text
//! score(user, context, item) = f·p + g·q
//! ```
//!
//! BPR maximises log σ(the score of an observed item − the score of a sampled negative item), with an L2
//! penalty, by stochastic gradient ascent.

use serde::{Deserialize, Serialize};

use crate::linalg::raw;
use crate::random::Random;

/// The length of each factor vector.
pub const FACTORS: usize = 64;
const LANES: usize = 8;
const INITIAL_SCALE: f32 = 0.05;
const INITIAL_LEARNING_RATE: f32 = 0.15;
/// Each step trains on the highest scoring of this many negative samples, since easy negatives have almost no
/// gradient. Only one sample is replaced per step, so the others are still in the processor's cache.
const NEGATIVE_SAMPLES: usize = 4;

type Vector = [f32; FACTORS];

/// The indices of a user, a context and an item.
pub type Sample = [u32; 3];

#[derive(Clone, Serialize, Deserialize)]
pub struct Factors {
    #[serde(with = "raw")]
    users: Vec<Vector>,
    #[serde(with = "raw")]
    contexts: Vec<Vector>,
    #[serde(with = "raw")]
    items: Vec<[Vector; 2]>,
}

/// Sums in a fixed order, so that every processor trains the same model.
#[inline(always)]
fn dot(first: &Vector, second: &Vector) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

impl Factors {
    fn initialise(shape: [usize; 3], random: &mut Random) -> Self {
        let mut draw = |_| [(); FACTORS].map(|()| INITIAL_SCALE * (2.0 * random.fraction() as f32 - 1.0));
        Self {
            users: (0..shape[0]).map(&mut draw).collect(),
            contexts: (0..shape[1]).map(&mut draw).collect(),
            items: (0..shape[2]).map(|_| [0, 1].map(&mut draw)).collect(),
        }
    }

    /// Trains on `samples`, which must be sorted. The learning rate decays linearly to 0.
    pub fn train(shape: [usize; 3], samples: &[Sample], penalty: f32, steps: usize, seed: u64) -> Self {
        let mut random = Random::new(seed, "pitf");
        let mut factors = Self::initialise(shape, &mut random);
        let mut shuffled = Vec::with_capacity(samples.len());
        for positives in samples.chunk_by(|a, b| a[..2] == b[..2]) {
            shuffled.extend(positives.iter().map(|&sample| (sample, positives)));
        }
        random.shuffle(&mut shuffled);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut negatives = [0; NEGATIVE_SAMPLES];
                for (step, &(sample, positives)) in shuffled.iter().cycle().take(steps).enumerate() {
                    negatives[step % NEGATIVE_SAMPLES] = random.below(shape[2]) as u32;
                    let positive = factors.score(sample);
                    let mut hardest = (f32::MIN, 0);
                    for other in negatives {
                        let score = factors.score([sample[0], sample[1], other]);
                        if score > hardest.0
                            && positives.binary_search_by_key(&other, |sample| sample[2]).is_err()
                        {
                            hardest = (score, other);
                        }
                    }
                    if hardest.0 > f32::MIN {
                        factors.gradient_step(
                            sample,
                            hardest.1,
                            positive - hardest.0,
                            INITIAL_LEARNING_RATE * (1.0 - step as f32 / steps as f32),
                            penalty,
                        );
                    }
                }
            },
        );
        factors
    }

    #[inline(always)]
    fn score(&self, [user, context, item]: Sample) -> f32 {
        let [p, q] = &self.items[item as usize];
        dot(&self.users[user as usize], p) + dot(&self.contexts[context as usize], q)
    }

    /// Takes one gradient ascent step on log σ(margin) − penalty / 2 × the squared norms of the vectors
    /// involved. The margin is the positive item's score minus the negative item's.
    #[inline(always)]
    fn gradient_step(&mut self, sample: Sample, negative: u32, margin: f32, rate: f32, penalty: f32) {
        let (step_size, shrinkage) = (rate / (1.0 + libm::expf(margin)), 1.0 - rate * penalty);
        let Ok([positive, negative]) = self.items.get_disjoint_mut([sample[2] as usize, negative as usize])
        else {
            return;
        };
        let sides = [&mut self.users[sample[0] as usize], &mut self.contexts[sample[1] as usize]];
        for ((side, positive), negative) in sides.into_iter().zip(positive).zip(negative) {
            for factor in 0..FACTORS {
                let (f, p, n) = (side[factor], positive[factor], negative[factor]);
                side[factor] = shrinkage * f + step_size * (p - n);
                positive[factor] = shrinkage * p + step_size * f;
                negative[factor] = shrinkage * n - step_size * f;
            }
        }
    }

    fn products(&self, vector: &Vector, set: usize) -> Vec<f32> {
        let mut products = vec![0.0; self.items.len()];
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (product, sets) in products.iter_mut().zip(&self.items) {
                    *product = dot(vector, &sets[set]);
                }
            },
        );
        products
    }

    /// Returns f·p for every item.
    pub fn by_user(&self, user: usize) -> Vec<f32> {
        self.products(&self.users[user], 0)
    }

    /// Returns g·q for every item.
    pub fn by_context(&self, context: usize) -> Vec<f32> {
        self.products(&self.contexts[context], 1)
    }

    /// Returns the products of two items' vectors p, and of their vectors q.
    pub fn item_products(&self, item: usize, other: usize) -> [f64; 2] {
        [0, 1].map(|set| dot(&self.items[item][set], &self.items[other][set]).into())
    }

    /// Returns g·q for every item, where g is the weighted mean of the contexts' vectors.
    pub fn by_mean_context(&self, weights: impl Iterator<Item = (usize, f64)> + Clone) -> Vec<f32> {
        let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
        let mut mean = [0.0; FACTORS];
        for (context, weight) in weights {
            for (sum, value) in mean.iter_mut().zip(&self.contexts[context]) {
                *sum += (weight / total) as f32 * value;
            }
        }
        self.products(&mean, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parameters(factors: &mut Factors) -> Vec<&mut f32> {
        let Factors { users, contexts, items } = factors;
        users.iter_mut().chain(contexts).chain(items.as_flattened_mut()).flatten().collect()
    }

    #[test]
    fn a_step_follows_the_numerical_gradient() {
        const PENALTY: f64 = 0.3;
        let mut before = Factors::initialise([1, 1, 2], &mut Random::new(3, "test"));
        parameters(&mut before).into_iter().for_each(|value| *value *= 10.0);
        let mut after = before.clone();
        after.gradient_step(
            [0, 0, 1],
            0,
            before.score([0, 0, 1]) - before.score([0, 0, 0]),
            1.0,
            PENALTY as f32,
        );
        let start: Vec<f64> = parameters(&mut before).into_iter().map(|value| f64::from(*value)).collect();
        let objective = |values: &[f64]| {
            let (sides, items) = values.split_at(2 * FACTORS);
            let (negative, positive) = items.split_at(2 * FACTORS);
            let margin: f64 =
                (0..2 * FACTORS).map(|factor| sides[factor] * (positive[factor] - negative[factor])).sum();
            -(-margin).exp().ln_1p() - PENALTY / 2.0 * values.iter().map(|value| value * value).sum::<f64>()
        };
        for (index, updated) in parameters(&mut after).into_iter().enumerate() {
            let [up, down] = [1e-5, -1e-5].map(|shift| {
                let mut values = start.clone();
                values[index] += shift;
                objective(&values)
            });
            assert!(
                (f64::from(*updated) - start[index] - (up - down) / 2e-5).abs() < 1e-6,
                "parameter {index}"
            );
        }
    }
}
