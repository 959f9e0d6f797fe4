//! Weights the triplets to build the users × topics × images tensor (equation 7).
//!
//! A triplet (U, T, I) whose tag T is in topic K gives the cell (U, K, I) the value
//!
//! ```text
//! tf(U, K) / tf(U)  ×  tf(I, K) / tf(I)  ×  (1 − distance(T, centroid of K))
//! ```
//!
//! Here tf(U, K) is the total weight of the user's triplets in the topic, and tf(U) is the total weight of
//! all the user's triplets. tf(I, K) and tf(I) are the same sums for the image.

use serde::Serialize;
use tsify::Tsify;

use super::Partition;
use crate::linalg::{Matrix, Tensor};
use crate::parameters::Weighting;

/// The three factors of equation 7.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Factors {
    /// The user's interest in the topic, tf(U, K) / tf(U).
    pub interest: f64,
    /// The image's relation to the topic, tf(I, K) / tf(I).
    pub relation: f64,
    /// The tag's similarity to the topic, 1 − distance(T, centroid of K).
    pub similarity: f64,
}

impl Factors {
    /// Multiplies the factors. `weighting=scaled` also multiplies by `weight`, the triplet's weight after
    /// step 1.
    pub fn value(&self, weight: f64, weighting: Weighting) -> f64 {
        let product = self.interest * self.relation * self.similarity;
        if weighting == Weighting::Scaled { product * weight } else { product }
    }
}

/// The distribution over topics of each user and each image. A column sums to 1 unless it has no triplets.
#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct Shares {
    /// The topics × users matrix of tf(U, K) / tf(U).
    pub users: Matrix,
    /// The topics × images matrix of tf(I, K) / tf(I).
    pub images: Matrix,
}

impl Shares {
    pub fn new(triplets: &Tensor, tags: &Partition) -> Self {
        let [users, _, images] = triplets.shape();
        let mut shares =
            Self { users: Matrix::zeros(tags.count, users), images: Matrix::zeros(tags.count, images) };
        for ([user, tag, image], weight) in triplets.entries() {
            shares.users[(tags.labels[tag] as usize, user)] += weight;
            shares.images[(tags.labels[tag] as usize, image)] += weight;
        }
        for sums in [&mut shares.users, &mut shares.images] {
            for index in 0..sums.width() {
                let total = sums.column(index).iter().sum::<f64>().max(f64::MIN_POSITIVE);
                for sum in sums.column_mut(index).iter_mut() {
                    *sum /= total;
                }
            }
        }
        shares
    }

    pub fn factors(&self, tags: &Partition, [user, tag, image]: [usize; 3]) -> Factors {
        let topic = tags.labels[tag] as usize;
        Factors {
            interest: self.users[(topic, user)],
            relation: self.images[(topic, image)],
            similarity: tags.similarities[tag],
        }
    }
}

/// Builds the users × topics × images tensor from the users × tags × images tensor `triplets`. If several
/// tags of a topic give a value to the same cell, the largest is kept.
pub fn topic_tensor(triplets: &Tensor, tags: &Partition, weighting: Weighting) -> Tensor {
    let [users, _, images] = triplets.shape();
    let shares = Shares::new(triplets, tags);
    let mut tensor = Tensor::with_capacity([users, tags.count, images], 0);
    let mut values = vec![0.0; images];
    let mut nonzero = Vec::new();
    let tag_of = |fibre: usize| triplets.fibres()[fibre][1] as usize;
    for user in 0..users {
        let mut fibres: Vec<usize> = triplets.fibres_of(user).collect();
        fibres.sort_by_key(|&fibre| tags.labels[tag_of(fibre)]);
        for same_topic in fibres.chunk_by(|&a, &b| tags.labels[tag_of(a)] == tags.labels[tag_of(b)]) {
            for &fibre in same_topic {
                for (image, weight) in triplets.cells().row(fibre) {
                    let value = shares.factors(tags, [user, tag_of(fibre), image]).value(weight, weighting);
                    if value > values[image] {
                        nonzero.extend((values[image] == 0.0).then_some(image));
                        values[image] = value;
                    }
                }
            }
            nonzero.sort_unstable();
            let entries = nonzero.drain(..).map(|image| (image, std::mem::take(&mut values[image])));
            tensor.push_fibre(user, tags.labels[tag_of(same_topic[0])] as usize, entries);
        }
    }
    tensor
}
