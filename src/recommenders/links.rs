//! The triplets counted pair by pair, which is all that most recommenders see of them.

use serde::{Deserialize, Serialize};

use crate::ids::TagId;
use crate::linalg::{Mode, Sparse, Tensor};

#[derive(Clone, Serialize, Deserialize)]
pub struct Links {
    /// How many tags each user gave each image.
    pub user_images: Sparse,
    /// How many users gave each tag to each image.
    pub tag_images: Sparse,
    /// How many images each user gave each tag.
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

    /// How many users tagged each image.
    pub fn popularity(&self) -> Vec<f64> {
        ones(&self.user_images).column_sums()
    }

    /// Each tag's inverse document frequency among images. It is above 0 even for a tag on all of them.
    pub fn rarity(&self) -> Vec<f64> {
        let tags = self.tag_images.height();
        let images = self.tag_images.width() as f64;
        let reach = |tag| self.tag_images.row(tag).len() as f64;
        (0..tags).map(|tag| libm::log(images / (1.0 + reach(tag))).max(0.1)).collect()
    }

    /// Image × tag: unit vectors of log(1 + count) × rarity.
    pub fn image_profiles(&self) -> Sparse {
        let rarity = self.rarity();
        self.tag_images.mapped(|tag, _, count| libm::log1p(count) * rarity[tag]).transposed().unit_rows()
    }
}

/// How a method made for a user alone takes a query tag: its scores, which are not negative, are
/// multiplied by log(1 + the tag's count on the image). Small floors let either factor order the
/// images for which the other is 0.
pub fn narrowed(mut scores: Vec<f64>, tag_images: &Sparse, tag: Option<TagId>) -> Vec<f64> {
    let Some(tag) = tag else { return scores };
    scale_to_one(&mut scores);
    let factors = dense_row(tag_images, tag.index()).into_iter().map(|count| libm::log1p(count) + 0.1);
    scores.into_iter().zip(factors).map(|(score, factor)| (score + 0.05) * factor).collect()
}

/// A 1 for each stored entry.
pub fn ones(matrix: &Sparse) -> Sparse {
    matrix.mapped(|_, _, _| 1.0)
}

pub fn dense_row(matrix: &Sparse, row: usize) -> Vec<f64> {
    let mut dense = vec![0.0; matrix.width()];
    for (column, value) in matrix.row(row) {
        dense[column] = value;
    }
    dense
}

/// The sum of some rows of `matrix`, each times its factor.
pub fn mixed_rows(matrix: &Sparse, factors: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
    let mut sum = vec![0.0; matrix.width()];
    for (row, factor) in factors {
        for (column, value) in matrix.row(row) {
            sum[column] += factor * value;
        }
    }
    sum
}

/// Makes the largest value 1, unless none is above 0.
pub fn scale_to_one(values: &mut [f64]) {
    let largest = values.iter().copied().fold(0.0, f64::max);
    if largest > 0.0 {
        for value in values.iter_mut() {
            *value /= largest;
        }
    }
}
