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

    /// Returns the error of the dual form's scores relative to the primal form's, on long-tailed data.
    fn relative_error(images: usize, ridge: f64) -> f64 {
        let mut random = Random::new(1, "test");
        let entry = |_| (random.below(200), (random.fraction().powi(3) * images as f64) as usize, 1.0);
        let rows = Sparse::from_entries(200, images, Vec::from_iter((0..4000).map(entry)).into_iter());
        let rows = binarised(&rows);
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
    fn the_dual_form_gives_the_primal_forms_scores() {
        for images in [100, 900] {
            for ridge in [10.0, 200.0] {
                let error = relative_error(images, ridge);
                assert!(error < 0.03, "{images} images, ridge {ridge}: {error}");
            }
        }
    }
}
