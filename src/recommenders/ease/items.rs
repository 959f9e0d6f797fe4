//! Steck's EASE: each image's column of X is predicted from the other columns by ridge regression.
//!
//! With P = (XᵀX + λI)⁻¹, the weights are B = I - P diag(1 / Pⱼⱼ), and a set of images x scores xB.
//! X stacks users' 0/1 rows on tags' log(1 + count) rows.
//!
//! P is dense, so only the most tagged images, the head H, act as predictors. Each other image is
//! still predicted from them, with weights P X_Hᵀ xⱼ that are never stored.

use serde::{Deserialize, Serialize};

use crate::linalg::{Matrix, Sparse, add_scaled, ridge_inverse};
use crate::recommenders::links::{Links, ones};
use crate::recommenders::top;

/// The most images in the head. Their matrix takes 32 MB.
pub const HEAD_LIMIT: usize = 2000;

#[derive(Serialize, Deserialize)]
pub struct ItemModel {
    /// Rising.
    head: Vec<usize>,
    inverse: Matrix,
    diagonal: Vec<f64>,
    /// The rows of X that reach beyond the head: their part in it, by its places, and the rest, by image.
    crossing: [Sparse; 2],
}

impl ItemModel {
    /// One model for each ridge.
    pub fn fit<const N: usize>(links: &Links, ridges: [f64; N], head_limit: usize) -> [Self; N] {
        let uses = links.tag_images.column_sums();
        let mut head = top(&uses, &vec![false; uses.len()], head_limit);
        head.sort_unstable();
        let mut places = vec![None; uses.len()];
        for (place, &image) in head.iter().enumerate() {
            places[image] = Some(place);
        }

        let mut within = Sparse::with_capacity(head.len(), 0);
        let mut crossing = [head.len(), uses.len()].map(|width| Sparse::with_capacity(width, 0));
        for part in [ones(&links.user_images), links.tag_images.mapped(|_, _, count| libm::log1p(count))] {
            for row in (0..part.height()).map(|row| part.row(row)) {
                let inside = row.clone().filter_map(|(image, value)| Some((places[image]?, value)));
                let outside = row.filter(|&(image, _)| places[image].is_none());
                within.push_row(inside.clone());
                if inside.clone().next().and(outside.clone().next()).is_some() {
                    crossing[0].push_row(inside);
                    crossing[1].push_row(outside);
                }
            }
        }
        let gram = within.lower_gram();
        ridges.map(|ridge| {
            let inverse = ridge_inverse(&gram, ridge);
            let diagonal = (0..head.len()).map(|place| inverse[(place, place)]).collect();
            Self { head: head.clone(), inverse, diagonal, crossing: crossing.clone() }
        })
    }

    /// How well each image goes with those given, or 0 where it goes against them.
    pub fn scores(&self, images: &[u32]) -> Vec<f64> {
        if images.is_empty() {
            return vec![0.0; self.crossing[1].width()];
        }
        let given = images.iter().filter_map(|&image| self.head.binary_search(&(image as usize)).ok());
        let mut chosen = vec![0.0; self.head.len()];
        let mut solved = vec![0.0; self.head.len()];
        for place in given {
            chosen[place] = 1.0;
            add_scaled(&mut solved, 1.0, self.inverse.column(place));
        }
        let mut scores = self.crossing[1].transposed_times(&self.crossing[0].times(&solved));
        for (place, &image) in self.head.iter().enumerate() {
            scores[image] = chosen[place] - solved[place] / self.diagonal[place];
        }
        for score in scores.iter_mut() {
            *score = score.max(0.0);
        }
        scores
    }

    /// Says so if some images are outside the head.
    pub fn limit_note(&self) -> Option<String> {
        let head = self.head.len();
        let images = self.crossing[1].width();
        (head < images).then(|| format!("EASE predicts all {images} images from the {head} most tagged."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::{Tensor, dot};
    use crate::random::Random;
    use crate::recommenders::links::dense_row;

    /// Ridge regression of one column on others, by coordinate descent.
    fn regress(columns: &[Vec<f64>], target: usize, predictors: &[usize], ridge: f64) -> Vec<f64> {
        let mut weights = vec![0.0; columns.len()];
        let mut residual = columns[target].clone();
        for _ in 0..2000 {
            for &image in predictors.iter().filter(|&&image| image != target) {
                let column = &columns[image];
                let step = (dot(column, &residual) - ridge * weights[image]) / (dot(column, column) + ridge);
                weights[image] += step;
                add_scaled(&mut residual, -step, column);
            }
        }
        weights
    }

    #[test]
    fn scores_are_those_of_one_regression_for_each_image() {
        let mut random = Random::new(1, "test");
        let mut triplets = Tensor::with_capacity([6, 4, 9], 0);
        for fibre in 0..24 {
            let images = (0..9).filter(|_| random.fraction() < 0.2);
            triplets.push_fibre(fibre / 4, fibre % 4, images.map(|image| (image, 1.0)));
        }
        let links = Links::new(&triplets);
        let logs = links.tag_images.mapped(|_, _, count| count.ln_1p());
        let by_image = ones(&links.user_images).transposed().hstack(&logs.transposed());
        let columns: Vec<Vec<f64>> = (0..9).map(|image| dense_row(&by_image, image)).collect();
        for head_limit in [9, 5] {
            let [model] = ItemModel::fit(&links, [3.0], head_limit);
            assert_eq!(model.limit_note().is_some(), head_limit < 9);
            let scores = model.scores(&[0, 3, 4, 8]);
            assert!(scores.iter().any(|&score| score > 0.1));
            for (image, score) in scores.into_iter().enumerate() {
                let weights = regress(&columns, image, &model.head, 3.0);
                let expected = (weights[0] + weights[3] + weights[4] + weights[8]).max(0.0);
                assert!((score - expected).abs() < 1e-9, "image {image}: {score} against {expected}");
            }
        }
    }
}
