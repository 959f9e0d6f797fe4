//! Equation 7: a triplet's weight in the user × topic × image tensor.

use serde::Serialize;
use tsify::Tsify;

use super::Partition;
use crate::linalg::{Matrix, Tensor};
use crate::parameters::Weighting;

/// The three factors of equation 7.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Factors {
    /// tf(U, K) / tf(U)
    pub interest: f64,
    /// tf(I, K) / tf(I)
    pub relation: f64,
    /// 1 - distance(T, centroid of K)
    pub similarity: f64,
}

impl Factors {
    /// The value of a triplet whose own weight after step 1 is `weight`.
    pub fn value(&self, weight: f64, weighting: Weighting) -> f64 {
        let product = self.interest * self.relation * self.similarity;
        if weighting == Weighting::Scaled { product * weight } else { product }
    }
}

/// How each user's and each image's tagging divides among the topics.
#[derive(Debug, Clone, Serialize, serde::Deserialize)]
pub struct Shares {
    /// Topics × users.
    pub users: Matrix,
    /// Topics × images.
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

/// The user × topic × image tensor. Where several tags give the same cell, the largest value stands.
pub fn weigh(triplets: &Tensor, tags: &Partition, weighting: Weighting) -> Tensor {
    let [users, _, images] = triplets.shape();
    let shares = Shares::new(triplets, tags);
    let mut tensor = Tensor::with_capacity([users, tags.count, images], 0);
    let mut values = vec![0.0; images];
    let mut reached = Vec::new();
    let tag_of = |fibre: usize| triplets.fibres()[fibre][1] as usize;
    for user in 0..users {
        let mut fibres: Vec<usize> = triplets.fibres_of(user).collect();
        fibres.sort_by_key(|&fibre| tags.labels[tag_of(fibre)]);
        for same_topic in fibres.chunk_by(|&a, &b| tags.labels[tag_of(a)] == tags.labels[tag_of(b)]) {
            for &fibre in same_topic {
                for (image, weight) in triplets.cells().row(fibre) {
                    let value = shares.factors(tags, [user, tag_of(fibre), image]).value(weight, weighting);
                    if value > values[image] {
                        reached.extend((values[image] == 0.0).then_some(image));
                        values[image] = value;
                    }
                }
            }
            reached.sort_unstable();
            let entries = reached.drain(..).map(|image| (image, std::mem::take(&mut values[image])));
            tensor.push_fibre(user, tags.labels[tag_of(same_topic[0])] as usize, entries);
        }
    }
    tensor
}
