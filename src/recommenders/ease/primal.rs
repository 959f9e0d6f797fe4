//! EASE in its primal form, which stores the matrix P of `items`.
//!
//! P is dense, so only the most tagged images, called the head H, act as predictors. Each image j in the tail
//! is still predicted from the head, with weights P X_Hᵀ xⱼ that are never stored.

use serde::{Deserialize, Serialize};

use crate::linalg::{Matrix, Sparse, add_scaled, dot, ridge_inverse};
use crate::recommenders::links::weighted_row_sum;
use crate::recommenders::top;
use crate::threads::parallel_map;

/// The maximum number of images in the head. At this size, P takes 32 MB.
pub const HEAD_LIMIT: usize = 2000;

#[derive(Serialize, Deserialize)]
pub struct PrimalModel {
    /// The images in the head, in ascending order.
    head: Vec<usize>,
    /// P, which is head × head.
    inverse: Matrix,
    diagonal: Vec<f64>,
    /// The rows of X that have entries in both the head and the tail. The first matrix (row × head) holds
    /// their head entries, and the second (image × row) holds their tail entries.
    crossing: [Sparse; 2],
}

impl PrimalModel {
    /// Fits one model for each value of λ in `ridges`. `rows` is X, and `uses` counts the rows of each image.
    pub fn fit(rows: &Sparse, uses: &[f64], ridges: &[f64], head_limit: usize) -> Vec<Self> {
        let mut head = top(uses, &vec![false; uses.len()], head_limit);
        head.sort_unstable();
        let mut indices = vec![None; uses.len()];
        for (index, &image) in head.iter().enumerate() {
            indices[image] = Some(index);
        }

        let mut head_rows = Sparse::with_capacity(head.len(), 0);
        let mut crossing = [head.len(), uses.len()].map(|width| Sparse::with_capacity(width, 0));
        for row in (0..rows.height()).map(|row| rows.row(row)) {
            let in_head = row.clone().filter_map(|(image, value)| Some((indices[image]?, value)));
            let in_tail = row.filter(|&(image, _)| indices[image].is_none());
            head_rows.push_row(in_head.clone());
            if in_head.clone().next().and(in_tail.clone().next()).is_some() {
                crossing[0].push_row(in_head);
                crossing[1].push_row(in_tail);
            }
        }
        let gram = head_rows.lower_gram();
        crossing[1] = crossing[1].transposed();
        parallel_map(ridges.iter().copied(), |ridge| {
            let inverse = ridge_inverse(&gram, ridge);
            let diagonal = (0..head.len()).map(|index| inverse[(index, index)]).collect();
            Self { head: head.clone(), inverse, diagonal, crossing: crossing.clone() }
        })
    }

    /// Returns max(x B, 0) for each set of images x.
    pub fn scores(&self, sets: &[&[u32]]) -> Vec<Vec<f64>> {
        let head_indices = |images: &[u32]| -> Vec<usize> {
            images.iter().filter_map(|&image| self.head.binary_search(&(image as usize)).ok()).collect()
        };
        let inputs: Vec<Vec<usize>> = sets.iter().copied().map(head_indices).collect();
        let solve = |indices: &Vec<usize>| {
            let mut solved = vec![0.0; self.head.len()];
            for &index in indices {
                add_scaled(&mut solved, 1.0, self.inverse.column(index));
            }
            solved
        };
        let solved: Vec<Vec<f64>> = inputs.iter().map(solve).collect();
        let non_empty: Vec<Vec<f64>> = solved
            .iter()
            .zip(&inputs)
            .filter(|(_, inputs)| !inputs.is_empty())
            .map(|pair| pair.0.clone())
            .collect();
        let mut tails = self.crossing[1].times_each(&self.crossing[0].times_each(&non_empty)).into_iter();
        let mut tail = |inputs: &Vec<usize>| inputs.first().and_then(|_| tails.next());
        let mut all: Vec<_> = inputs
            .iter()
            .map(|inputs| tail(inputs).unwrap_or_else(|| vec![0.0; self.crossing[1].height()]))
            .collect();
        for ((scores, solved), inputs) in all.iter_mut().zip(solved).zip(inputs) {
            for (index, &image) in self.head.iter().enumerate() {
                scores[image] = -solved[index] / self.diagonal[index];
            }
            for index in inputs {
                scores[self.head[index]] += 1.0;
            }
            for score in scores.iter_mut() {
                *score = score.max(0.0);
            }
        }
        all
    }

    /// Returns an image's column of B, apart from its own entry.
    pub fn weights(&self, image: usize) -> Vec<f64> {
        // The column is P times this vector.
        let mut vector = weighted_row_sum(&self.crossing[0], self.crossing[1].row(image));
        if let Ok(index) = self.head.binary_search(&image) {
            vector[index] = -1.0 / self.diagonal[index];
        }
        let mut weights = vec![0.0; self.crossing[1].height()];
        for (&other, column) in self.head.iter().zip(self.inverse.columns()) {
            weights[other] = dot(column, &vector);
        }
        weights
    }

    /// Returns a note for the user if some images are outside the head.
    pub fn limit_note(&self) -> Option<String> {
        let head = self.head.len();
        let images = self.crossing[1].height();
        (head < images)
            .then(|| format!("EASE predicts all {images} images from the {head} most tagged ones."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::Tensor;
    use crate::random::Random;
    use crate::recommenders::links::{Links, binarised, dense_row};

    /// Regresses one column on others by ridge regression, solved by coordinate descent.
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
    fn scores_match_a_separate_regression_for_each_image() {
        let mut random = Random::new(1, "test");
        let mut triplets = Tensor::with_capacity([6, 4, 9], 0);
        for fibre in 0..24 {
            let images = (0..9).filter(|_| random.fraction() < 0.2);
            triplets.push_fibre(fibre / 4, fibre % 4, images.map(|image| (image, 1.0)));
        }
        let links = Links::new(&triplets);
        let logs = links.tag_images.mapped(|_, _, count| count.ln_1p());
        let by_image = binarised(&links.user_images).transposed().hstack(&logs.transposed());
        let columns: Vec<Vec<f64>> = (0..9).map(|image| dense_row(&by_image, image)).collect();
        for head_limit in [9, 5] {
            let model =
                PrimalModel::fit(&by_image.transposed(), &by_image.row_sums(), &[3.0], head_limit).remove(0);
            assert_eq!(model.limit_note().is_some(), head_limit < 9);
            let scores = model.scores(&[&[], &[0, 3, 4, 8], &[1]]).remove(1);
            assert!(scores.iter().any(|&score| score > 0.1));
            for (image, score) in scores.into_iter().enumerate() {
                let weights = regress(&columns, image, &model.head, 3.0);
                let expected = (weights[0] + weights[3] + weights[4] + weights[8]).max(0.0);
                assert!((score - expected).abs() < 1e-9, "image {image}: {score} against {expected}");
            }
        }
    }
}
