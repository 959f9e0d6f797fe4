//! Training examples for the reranker. Each holds a validation query's target and a sample of negative
//! images.
//!
//! The sample is stratified by the base model's ranking. The top images are all included. The rest of the
//! ranking is divided into strata of geometrically growing size, and one image is drawn from each and
//! weighted by the size of its stratum. A softmax over the sample then estimates the softmax over all images.

use std::cmp::Reverse;
use std::ops::Range;

use crate::ids::{ImageId, TagId, UserId};
use crate::random::Random;
use crate::recommenders::links::scale_by_max;
use crate::recommenders::validation::ValidationQuery;
use crate::recommenders::{Recommender, Soft};

/// Declares a struct `Named` with a field for each feature, its conversion to a vector, and the vector's
/// length `FEATURES`. The log of the base score is always first.
macro_rules! named_features {
    ($($name:ident),+ $(,)?) => {
        struct Named { base_score: f32, $($name: f32),+ }

        pub const FEATURES: usize = [$(stringify!($name)),+].len() + 1;

        impl From<Named> for [f32; FEATURES] {
            fn from(named: Named) -> Self {
                [named.base_score, $(named.$name),+]
            }
        }
    };
}
pub(super) use named_features;

/// Returns log(max(value, 0) + floor).
pub fn floored_log(value: f64, floor: f64) -> f32 {
    libm::logf((value.max(0.0) + floor) as f32)
}

/// Returns Soft TFC's scores for each query, scaled to a maximum of 1, or zeros if that model is left out.
pub fn soft_scores(soft: Option<&Soft>, queries: &[(UserId, TagId)], images: usize) -> Vec<Vec<f64>> {
    let Some(soft) = soft else { return vec![vec![0.0; images]; queries.len()] };
    let mut scores = soft.batch_scores(&Vec::from_iter(queries.iter().map(|&(user, tag)| (user, Some(tag)))));
    scores.iter_mut().for_each(|scores| scale_by_max(scores));
    scores
}

/// The source of the reranker's features for one query.
pub trait FeatureSource<const N: usize> {
    /// Returns the base model's score, which is positive.
    fn base_score(&self, image: usize) -> f64;

    /// Returns the image's feature vector.
    fn features(&self, image: usize) -> [f32; N];
}

const TOP_IMAGES: usize = 20;
const STRATA: usize = 19;
/// The maximum number of random draws that one example uses.
pub const MAX_DRAWS: usize = TOP_IMAGES + STRATA;

pub struct Example<const N: usize> {
    pub weight: f64,
    /// The features of the target, followed by those of the sampled negatives.
    pub features: Vec<[f32; N]>,
    /// For each image, log(its base score × the size of its stratum).
    pub offsets: Vec<f32>,
}

/// Divides the ranks `0..count` into strata.
fn strata(count: usize) -> Vec<Range<usize>> {
    let mut strata: Vec<Range<usize>> = (0..count.min(TOP_IMAGES)).map(|rank| rank..rank + 1).collect();
    let mut start = strata.len();
    for remaining in (1..=STRATA).rev() {
        if start < count {
            let end = start as f64 * libm::pow(count as f64 / start as f64, 1.0 / remaining as f64);
            let end = ((end + 0.5) as usize).clamp(start + 1, count);
            strata.push(std::mem::replace(&mut start, end)..end);
        }
    }
    strata
}

impl<const N: usize> Example<N> {
    /// Samples an example. `hidden` marks the images that the query's ranking leaves out.
    pub fn new(
        query: ValidationQuery,
        hidden: &[bool],
        source: &impl FeatureSource<N>,
        random: &mut Random,
    ) -> Self {
        Self::of(query.target, query.weight, hidden, source, random)
    }

    /// Does the same for any target and weight.
    pub fn of(
        target: ImageId,
        weight: f64,
        hidden: &[bool],
        source: &impl FeatureSource<N>,
        random: &mut Random,
    ) -> Self {
        let negatives = (0..hidden.len()).filter(|&image| !hidden[image] && image != target.index());
        // In single precision, scores that differ only by rounding are tied. Positive floats sort like their
        // bits.
        let key = |image| u64::from((source.base_score(image) as f32).to_bits()) << 32 | image as u64;
        let mut ranking: Vec<u64> = negatives.map(key).collect();
        ranking.sort_unstable_by_key(|&key| Reverse(key));

        let mut sample = vec![(target.index(), 1)];
        for stratum in strata(ranking.len()) {
            sample
                .push((ranking[stratum.start + random.below(stratum.len())] as u32 as usize, stratum.len()));
        }
        let features: Vec<[f32; N]> = sample.iter().map(|&(image, _)| source.features(image)).collect();
        let offsets =
            features.iter().zip(&sample).map(|(row, drawn)| row[0] + libm::logf(drawn.1 as f32)).collect();
        Self { weight, features, offsets }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strata_contain_every_rank_once() {
        for count in (0..200).chain([848, 20_000]) {
            let strata = strata(count);
            assert_eq!(strata.len(), count.min(TOP_IMAGES + STRATA));
            assert!(strata.into_iter().flatten().eq(0..count));
        }
    }
}
