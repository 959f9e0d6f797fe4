//! Kernel ridge regression from the tagged images to the images that are ranked.
//!
//! ```text
//! K[i, j]     = exp(sharpness (cosine(i, j) − 1)) (1 + s) / 2 + 0.1 s,   s = 1 for the same class, else 0
//! predictions = y (K_tagged + ridge I)⁻¹ K_tagged,ranked
//! ```
//!
//! Here y has a value for each tagged image. The product of the last two factors does not depend on y, so it
//! is stored as one tagged × ranked matrix of weights. That matrix is dense, so a large collection is
//! partitioned into groups of similar images, with a separate regression for each.

use serde::{Deserialize, Serialize};

use super::points::Points;
use crate::collection::{Dataset, Hide};
use crate::linalg::{Arithmetic, Matrix, raw, ridge_inverse};
use crate::threads::parallel_map;

/// The limit on a group's size is chosen to keep the total number of weights below this (64 MB).
const MAX_WEIGHTS: usize = 16_000_000;
/// That limit is then clamped between these two values.
const MIN_SIZE_LIMIT: usize = 250;
const MAX_SIZE_LIMIT: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub sharpness: f64,
    pub ridge: f64,
}

#[derive(Serialize, Deserialize)]
struct Group {
    tagged: Vec<usize>,
    ranked: Vec<usize>,
    /// The tagged × ranked matrix of weights, in row-major order.
    #[serde(with = "raw")]
    weights: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Regression {
    images: usize,
    groups: Vec<Group>,
}

fn fit_group<const N: usize>(
    points: &Points,
    tagged: Vec<usize>,
    ranked: Vec<usize>,
    kernels: [Kernel; N],
) -> [Group; N] {
    let cosines = [&tagged, &ranked].map(|rows| points.cosines(rows, &tagged));
    kernels.map(|Kernel { sharpness, ridge }| {
        let kernel = |cosines: &Matrix, rows: &[usize]| {
            Matrix::from_fn(rows.len(), tagged.len(), |row, column| {
                let similarity = libm::exp(sharpness * (cosines[(row, column)] - 1.0));
                let is_same_class = points.classes[rows[row]] == points.classes[tagged[column]];
                if is_same_class { similarity + 0.1 } else { similarity / 2.0 }
            })
        };
        let inverse = ridge_inverse(&kernel(&cosines[0], &tagged), ridge);
        let weights = kernel(&cosines[1], &ranked).times(&inverse, Arithmetic::Fastest);
        Group {
            tagged: tagged.clone(),
            ranked: ranked.clone(),
            weights: weights.iter().map(|&weight| weight as f32).collect(),
        }
    })
}

impl Regression {
    /// Fits one regression for each kernel. With [`Hide::ByAnyone`], only the untagged images are predicted.
    pub fn fit<const N: usize>(
        dataset: &Dataset,
        points: &Points,
        hide: Hide,
        kernels: [Kernel; N],
    ) -> [Self; N] {
        let is_ranked: Vec<bool> =
            dataset.untagged.iter().map(|&is_untagged| is_untagged || hide != Hide::ByAnyone).collect();
        Self::between(points, &dataset.has_rows(), &is_ranked, kernels)
    }

    /// Fits one regression for each kernel, from the images in one mask to those in the other.
    pub fn between<const N: usize>(
        points: &Points,
        has_rows: &[bool],
        is_ranked: &[bool],
        kernels: [Kernel; N],
    ) -> [Self; N] {
        let images = has_rows.len();
        let max_size = (MAX_WEIGHTS / images.max(1)).clamp(MIN_SIZE_LIMIT, MAX_SIZE_LIMIT);
        let fitted = parallel_map(points.partition((0..images).collect(), max_size), |members| {
            let tagged: Vec<usize> = members.iter().copied().filter(|&image| has_rows[image]).collect();
            let mut ranked = members;
            ranked.retain(|&image| is_ranked[image]);
            (!tagged.is_empty() && !ranked.is_empty()).then(|| fit_group(points, tagged, ranked, kernels))
        });
        let mut regressions = kernels.map(|_| Self { images, groups: Vec::new() });
        for groups in fitted.into_iter().flatten() {
            for (regression, group) in regressions.iter_mut().zip(groups) {
                regression.groups.push(group);
            }
        }
        regressions
    }

    /// Takes a value for every image, and returns a prediction for every image. Images that are not ranked
    /// get 0.
    pub fn predict(&self, values: &[f64]) -> Vec<f64> {
        let mut predictions = vec![0.0; self.images];
        for Group { tagged, ranked, weights } in &self.groups {
            let mut sums = vec![0.0_f32; ranked.len()];
            for (&image, row) in tagged.iter().zip(weights.chunks(ranked.len())) {
                let value = values[image] as f32;
                if value != 0.0 {
                    for (sum, weight) in sums.iter_mut().zip(row) {
                        *sum += value * weight;
                    }
                }
            }
            for (&image, sum) in ranked.iter().zip(sums) {
                predictions[image] = sum.into();
            }
        }
        predictions
    }

    /// Iterates over the ranked images, each with the weight of every tagged image in its prediction.
    pub fn weights(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = (usize, f64)>)> {
        self.groups.iter().flat_map(|Group { tagged, ranked, weights }| {
            ranked.iter().enumerate().map(move |(column, &image)| {
                let column = weights[column..].iter().step_by(ranked.len());
                (image, tagged.iter().zip(column).map(|(&other, &weight)| (other, weight.into())))
            })
        })
    }

    /// Returns a note for the user if the collection is too large for a single group.
    pub fn limit_note(&self) -> Option<String> {
        let count = self.groups.len();
        (self.images > MAX_SIZE_LIMIT)
            .then(|| format!("Pictures are compared only within {count} groups of similar pictures."))
    }
}
