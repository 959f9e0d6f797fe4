//! Pairwise counts of users, tags and images, and helpers for working with them.

use serde::{Deserialize, Serialize};

use super::breakdown::{Breakdown, ScorePart, tag_count_part};
use crate::collection::Dataset;
use crate::ids::{ImageId, TagId};
use crate::linalg::{Mode, Sparse, Tensor};

/// The user × tag × image tensor summed over each mode in turn. Most recommenders use only these matrices.
#[derive(Clone, Serialize, Deserialize)]
pub struct Links {
    /// User × image: the number of tags that the user gave the image.
    pub user_images: Sparse,
    /// Tag × image: the number of users who gave the tag to the image.
    pub tag_images: Sparse,
    /// User × tag: the number of images that the user gave the tag.
    pub user_tags: Sparse,
}

impl Links {
    pub fn new(triplets: &Tensor) -> Self {
        Self {
            user_images: triplets.links(Mode::User, Mode::Image),
            tag_images: triplets.links(Mode::Label, Mode::Image),
            user_tags: triplets.links(Mode::User, Mode::Label),
        }
    }

    /// Returns the number of users who tagged each image.
    pub fn popularity(&self) -> Vec<f64> {
        binarised(&self.user_images).column_sums()
    }

    /// Returns each tag's inverse document frequency, with images as documents. It is at least 0.1.
    pub fn idf(&self) -> Vec<f64> {
        let tags = self.tag_images.height();
        let images = self.tag_images.width() as f64;
        let document_frequency = |tag| self.tag_images.row(tag).len() as f64;
        (0..tags).map(|tag| libm::log(images / (1.0 + document_frequency(tag))).max(0.1)).collect()
    }

    /// Returns the user × tag matrix of weights √count × IDF, with users as documents and rows of unit length.
    pub fn user_profiles(&self) -> Sparse {
        let (users, tag_users) = (self.user_tags.height() as f64, binarised(&self.user_tags).column_sums());
        let idf = |tag: usize| libm::log(users / (1.0 + tag_users[tag])).max(0.1);
        self.user_tags.mapped(|_, tag, count| count.sqrt() * idf(tag)).unit_rows()
    }

    /// Returns the image × tag matrix of TF-IDF weights, log(1 + count) × IDF, with rows of unit length.
    pub fn image_profiles(&self) -> Sparse {
        let idf = self.idf();
        self.tag_images.mapped(|tag, _, count| libm::log1p(count) * idf[tag]).transposed().unit_rows()
    }
}

const SCORE_OFFSET: f64 = 0.05;

fn tag_factor(count: f64) -> f64 {
    libm::log1p(count) + 0.1
}

/// Applies the query's tag to the non-negative scores of a model that considers only the user.
///
/// The scores are scaled to a maximum of 1 and become (score + 0.05) × (log(1 + the tag's count) + 0.1).
/// The offsets let each factor order the images for which the other factor is 0.
pub fn weighted_by_tag(mut scores: Vec<f64>, tag_images: &Sparse, tag: Option<TagId>) -> Vec<f64> {
    let Some(tag) = tag else { return scores };
    scale_by_max(&mut scores);
    let factors = dense_row(tag_images, tag.index()).into_iter().map(tag_factor);
    scores.into_iter().zip(factors).map(|(score, factor)| (score + SCORE_OFFSET) * factor).collect()
}

/// Does to the breakdown of one of the `scores` what [`weighted_by_tag`] does to the score.
pub fn explain_weighted_by_tag(
    mut breakdown: Breakdown,
    scores: &[f64],
    data: &Dataset,
    tag: Option<TagId>,
    image: ImageId,
) -> Breakdown {
    let Some(tag) = tag else { return breakdown };
    let largest = scores.iter().copied().fold(0.0, f64::max);
    if largest > 0.0 {
        breakdown.parts.iter_mut().for_each(|part| part.value /= largest);
    }
    breakdown.parts.push(ScorePart::minimum(SCORE_OFFSET));
    breakdown.summary += " The sum is multiplied by ln(1 + n) + 0.1, where n users gave the picture the tag.";
    let count = tag_count_part(data, tag, image);
    Breakdown { multiplier: Some(ScorePart { value: tag_factor(count.value), ..count }), ..breakdown }
}

/// Replaces every stored entry with 1.
pub fn binarised(matrix: &Sparse) -> Sparse {
    matrix.mapped(|_, _, _| 1.0)
}

pub fn dense_row(matrix: &Sparse, row: usize) -> Vec<f64> {
    let mut dense = vec![0.0; matrix.width()];
    for (column, value) in matrix.row(row) {
        dense[column] = value;
    }
    dense
}

/// Returns the weighted sum of rows of `matrix`, given pairs of a row index and a weight.
pub fn weighted_row_sum(matrix: &Sparse, weights: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut sum = vec![0.0; matrix.width()];
    for (row, weight) in weights {
        for (column, value) in matrix.row(row) {
            sum[column] += weight * value;
        }
    }
    sum
}

/// Divides the values by their maximum, if it is positive.
pub fn scale_by_max(values: &mut [f64]) {
    let largest = values.iter().copied().fold(0.0, f64::max);
    if largest > 0.0 {
        for value in values.iter_mut() {
            *value /= largest;
        }
    }
}
