//! EASE in its dual form, in which every image is a predictor however many there are.
//!
//! With X and λ as in `items`, Woodbury's identity gives
//!
//! ```text
//! H = Xᵀ (X Xᵀ + λI)⁻¹ X = I - λP,   scoreⱼ = ((H x)ⱼ - Hⱼⱼ xⱼ) / (1 - Hⱼⱼ)
//! ```
//!
//! H is never stored. Each H x takes one sparse solve, with an unknown for each user and tag. The diagonal of H is
//! estimated by probing: the images are divided into groups, and one solve with random signs covers a whole group.

use serde::{Deserialize, Serialize};

use crate::linalg::{RidgeSystem, Sparse};
use crate::random::Random;
use crate::recommenders::links::weighted_row_sum;
use crate::recommenders::{QUERY_BATCH, top};
use crate::threads::parallel_map;

const PROBES: usize = 256;
const TOLERANCE: f64 = 1e-3;

#[derive(Serialize, Deserialize)]
pub struct DualModel {
    /// Xᵀ, which has a row for each image.
    columns: Sparse,
    system: RidgeSystem,
    /// The diagonal of H.
    leverages: Vec<f64>,
}

impl DualModel {
    /// `columns` is Xᵀ.
    pub fn fit(columns: Sparse, ridge: f64) -> Self {
        let squares = columns.row_squares();
        let mut model =
            Self { system: RidgeSystem::new(&columns, ridge), columns, leverages: vec![0.0; squares.len()] };
        // An estimate's error comes from the other images of its group, and matters most for much tagged images. So
        // the groups have equal sums of squares, and the most tagged images are alone in theirs.
        let capacity = squares.iter().sum::<f64>() / PROBES as f64;
        let (mut groups, mut filled) = (Vec::<Vec<_>>::new(), f64::INFINITY);
        let mut random = Random::new(0, "probes");
        for image in top(&squares, &vec![false; squares.len()], squares.len()) {
            if filled >= capacity {
                groups.push(Vec::new());
                filled = 0.0;
            }
            filled += squares[image];
            groups.last_mut().expect("a group is open").push((image, [-1.0, 1.0][random.below(2)]));
        }
        let estimates = parallel_map(groups.chunks(QUERY_BATCH), |batch| {
            let of_group = |(group, product): (&Vec<(usize, f64)>, Vec<f64>)| {
                Vec::from_iter(group.iter().map(|&(image, sign)| (image, sign * product[image])))
            };
            Vec::from_iter(batch.iter().zip(model.smoothed(batch)).flat_map(of_group))
        });
        for (image, estimate) in estimates.into_iter().flatten() {
            // The upper bound is the leverage of an image that shares no user or tag with any other.
            model.leverages[image] = estimate.clamp(0.0, squares[image] / (squares[image] + ridge));
        }
        model
    }

    /// Returns H x for each sparse vector x.
    fn smoothed(&self, vectors: &[Vec<(usize, f64)>]) -> Vec<Vec<f64>> {
        let side = |vector: &Vec<(usize, f64)>| weighted_row_sum(&self.columns, vector.iter().copied());
        self.columns.times_each(&self.system.solve(&Vec::from_iter(vectors.iter().map(side)), TOLERANCE))
    }

    /// Returns an image's column of B, apart from its own entry. H is symmetric, so this takes one solve.
    pub fn weights(&self, image: usize) -> Vec<f64> {
        let column = self.smoothed(&[vec![(image, 1.0)]]).remove(0);
        column.into_iter().map(|entry| entry / (1.0 - self.leverages[image])).collect()
    }

    /// Returns max(x B, 0) for each set of images x.
    pub fn scores(&self, sets: &[&[u32]]) -> Vec<Vec<f64>> {
        let indicator = |set: &&[u32]| Vec::from_iter(set.iter().map(|&image| (image as usize, 1.0)));
        let mut all = self.smoothed(&Vec::from_iter(sets.iter().map(indicator)));
        for (scores, set) in all.iter_mut().zip(sets) {
            for &image in *set {
                scores[image as usize] -= self.leverages[image as usize];
            }
            for (score, leverage) in scores.iter_mut().zip(&self.leverages) {
                *score = (*score / (1.0 - leverage)).max(0.0);
            }
        }
        all
    }
}
