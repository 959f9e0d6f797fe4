//! EASE, from Steck's "Embarrassingly Shallow Autoencoders for Sparse Data" (arXiv:1905.03375).
//!
//! X has a column for each image. Its rows are the users' binary rows, followed by the tags' rows of
//! tag weight × log(1 + count). Ridge regression predicts each column from the others, which has the closed form
//!
//! ```text
//! P = (XᵀX + λI)⁻¹,   B = I - P diag(1 / Pⱼⱼ),   scores = x B
//! ```
//!
//! where P and B are image × image, and x is the indicator of a set of images.

use serde::{Deserialize, Serialize};

use super::dual::DualModel;
use super::primal::{HEAD_LIMIT, PrimalModel};
use crate::recommenders::links::{Links, binarised};

/// The images that predict the others, in a collection of more than [`HEAD_LIMIT`].
#[derive(Clone, Copy, PartialEq)]
pub enum Predictors {
    All,
    /// Only the most tagged images. A query then takes about a tenth of the time.
    Head,
}

#[derive(Serialize, Deserialize)]
pub enum ItemModel {
    Primal(PrimalModel),
    Dual(DualModel),
}

impl ItemModel {
    /// Fits one model for each value of λ in `ridges`.
    pub fn fit(links: &Links, ridges: &[f64], tag_weight: f64, predictors: Predictors) -> Vec<Self> {
        let tags = links.tag_images.mapped(|_, _, count| tag_weight * libm::log1p(count));
        let columns = binarised(&links.user_images).transposed().hstack(&tags.transposed());
        if columns.height() > HEAD_LIMIT && predictors == Predictors::All {
            return ridges.iter().map(|&ridge| Self::Dual(DualModel::fit(columns.clone(), ridge))).collect();
        }
        let uses = links.tag_images.column_sums();
        PrimalModel::fit(&columns.transposed(), &uses, ridges, HEAD_LIMIT)
            .into_iter()
            .map(Self::Primal)
            .collect()
    }

    /// Returns max(x B, 0) for each set of images x.
    pub fn scores(&self, sets: &[&[u32]]) -> Vec<Vec<f64>> {
        match self {
            Self::Primal(model) => model.scores(sets),
            Self::Dual(model) => model.scores(sets),
        }
    }

    /// Returns an image's column of B, which holds the weight of every image in its score.
    pub fn weights(&self, image: usize) -> Vec<f64> {
        let mut weights = match self {
            Self::Primal(model) => model.weights(image),
            Self::Dual(model) => model.weights(image),
        };
        weights[image] = 0.0;
        weights
    }

    /// Whether the weights sum to a score only approximately.
    pub fn is_approximate(&self) -> bool {
        matches!(self, Self::Dual(_))
    }

    /// Returns a note for the user if some images are not predictors.
    pub fn limit_note(&self) -> Option<String> {
        if let Self::Primal(model) = self { model.limit_note() } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::{Sparse, dot};
    use crate::random::Random;

    fn long_tailed_rows(images: usize) -> Sparse {
        let mut random = Random::new(1, "test");
        let entry = |_| (random.below(200), (random.fraction().powi(3) * images as f64) as usize, 1.0);
        let rows = Sparse::from_entries(200, images, Vec::from_iter((0..4000).map(entry)).into_iter());
        binarised(&rows)
    }

    /// Returns the error of the dual form's scores relative to the primal form's.
    fn relative_error(images: usize, ridge: f64) -> f64 {
        let rows = long_tailed_rows(images);
        let sets: Vec<&[u32]> = (0..11).map(|row| rows.row_parts(row).0).chain([&[][..]]).collect();
        let exact = PrimalModel::fit(&rows, &rows.column_sums(), &[ridge], images)[0].scores(&sets).concat();
        let dual = DualModel::fit(rows.transposed(), ridge);
        let found = dual.scores(&sets);
        assert_eq!(found[9], dual.scores(&sets[9..10])[0], "a batch changes no score");
        let unseen = |scores: &[f64]| {
            let is_unseen = |index: &usize| !sets[index / images].contains(&((index % images) as u32));
            Vec::from_iter((0..scores.len()).filter(is_unseen).map(|index| scores[index]))
        };
        let (exact, found) = (unseen(&exact), unseen(&found.concat()));
        let errors = Vec::from_iter(exact.iter().zip(found).map(|(a, b)| a - b));
        (dot(&errors, &errors) / dot(&exact, &exact)).sqrt()
    }

    #[test]
    fn the_weights_of_each_form_sum_to_its_scores() {
        let rows = long_tailed_rows(100);
        let primal =
            |limit| ItemModel::Primal(PrimalModel::fit(&rows, &rows.column_sums(), &[10.0], limit).remove(0));
        let dual = ItemModel::Dual(DualModel::fit(rows.transposed(), 10.0));
        let set = rows.row_parts(0).0;
        for (model, tolerance) in [(primal(100), 1e-9), (primal(30), 1e-9), (dual, 0.01)] {
            // The dual form's score of an image in the set also has the error of its estimated leverage.
            let is_sum =
                |&(image, _): &(usize, f64)| !(model.is_approximate() && set.contains(&(image as u32)));
            for (image, score) in model.scores(&[set]).remove(0).into_iter().enumerate().filter(is_sum) {
                let weights = model.weights(image);
                let sum: f64 = set.iter().map(|&other| weights[other as usize]).sum();
                assert!((sum.max(0.0) - score).abs() < tolerance, "image {image}: {sum} against {score}");
            }
        }
    }

    #[test]
    fn the_dual_form_gives_the_primal_forms_scores() {
        for images in [100, 900] {
            for ridge in [10.0, 200.0] {
                let error = relative_error(images, ridge);
                assert!(error < 0.03, "{images} images, ridge {ridge}: {error}");
            }
        }
    }
}
