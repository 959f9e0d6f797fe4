//! Tag evidence, which measures how well the query's tag fits an image, independently of the user.
//!
//! ```text
//! evidence = c + 2s + 0.01
//! ```
//!
//! Here c is the tag's count on the image. The term s adds related tags: it sums every tag's unit vector over
//! images, weighted by the cube of its cosine with the query's tag, and is scaled to a maximum of 1.

use serde::{Deserialize, Serialize};

use crate::ids::TagId;
use crate::linalg::Sparse;
use crate::recommenders::links::{Links, scale_by_max, weighted_row_sum};

/// The tag × image counts with rows of unit length, and their transpose.
#[derive(Serialize, Deserialize)]
pub struct TagSpace {
    by_tag: Sparse,
    by_image: Sparse,
}

pub struct Evidence {
    /// The term c for each image.
    pub counts: Vec<f64>,
    /// The term s for each image.
    pub related: Vec<f64>,
    /// Each tag's cosine with the query tag.
    pub cosines: Vec<f64>,
}

impl TagSpace {
    pub fn new(links: &Links) -> Self {
        let by_tag = links.tag_images.unit_rows();
        Self { by_image: by_tag.transposed(), by_tag }
    }

    /// Computes the evidence for each of `tags`. Without a tag, every image has the same evidence.
    pub fn evidence(&self, links: &Links, tags: &[Option<TagId>]) -> Vec<Evidence> {
        let row = |matrix, tag: Option<TagId>| {
            weighted_row_sum(matrix, tag.map(|tag| (tag.index(), 1.0)).into_iter())
        };
        let cosines = |tag: &Option<TagId>| {
            weighted_row_sum(&self.by_image, tag.iter().flat_map(|tag| self.by_tag.row(tag.index())))
        };
        let cosines: Vec<Vec<f64>> = tags.iter().map(cosines).collect();
        let cubes: Vec<Vec<f64>> =
            cosines.iter().map(|all| all.iter().map(|cosine| cosine * cosine * cosine).collect()).collect();
        let evidence = |((&tag, cosines), mut related): ((&Option<TagId>, _), Vec<f64>)| {
            scale_by_max(&mut related);
            Evidence { counts: row(&links.tag_images, tag), related, cosines }
        };
        tags.iter().zip(cosines).zip(self.by_image.times_each(&cubes)).map(evidence).collect()
    }

    /// Returns what each of an image's tags adds to its term s, before that is scaled.
    pub fn related_terms(&self, evidence: &Evidence, image: usize) -> impl Iterator<Item = (usize, f64)> {
        self.by_image.row(image).map(|(tag, weight)| (tag, weight * evidence.cosines[tag].powi(3)))
    }
}

impl Evidence {
    /// Returns c + 2s + 0.01 for an image.
    pub fn of(&self, image: usize) -> f64 {
        self.counts[image] + 2.0 * self.related[image] + 0.01
    }

    /// Raises every image's evidence to each of `powers`. They must be multiples of 0.1, so that one tenth
    /// root per image gives all of them by multiplication.
    pub fn raised<const N: usize>(&self, powers: [f64; N]) -> [Vec<f64>; N] {
        let roots: Vec<f64> =
            (0..self.counts.len()).map(|image| libm::exp(0.1 * libm::log(self.of(image)))).collect();
        powers.map(|power| {
            let tenths = (10.0 * power).round();
            assert!(
                tenths >= 1.0 && (10.0 * power - tenths).abs() < 1e-9,
                "{power} is not a multiple of 0.1"
            );
            let mut raised = roots.clone();
            for _ in 1..tenths as usize {
                raised.iter_mut().zip(&roots).for_each(|(value, root)| *value *= root);
            }
            raised
        })
    }
}
