//! A validation question as something to learn from: its answer among a sample of the other images.
//!
//! The rival's favourites are all in the sample. The rest of its ranking is cut into ever longer runs,
//! and one image drawn from each stands for its whole run, so a softmax over the sample estimates
//! the softmax over all images.

use std::cmp::Reverse;
use std::ops::Range;

use super::feature_store::FeatureStore;
use super::features::{FeatureVector, RIVAL, TagFeatures};
use crate::random::Random;
use crate::recommenders::validation::{Fold, ValidationQuery};
use crate::splits::Scenario;

const FAVOURITES: usize = 20;
const RUNS: usize = 19;

pub struct Example {
    pub question: ValidationQuery,
    /// The answer is first.
    pub images: Vec<usize>,
    pub features: Vec<FeatureVector>,
    /// The log of the rival's score times the number of images stood for.
    pub offsets: Vec<f32>,
}

/// Cuts the ranks `0..count` into runs.
fn runs(count: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = (0..count.min(FAVOURITES)).map(|rank| rank..rank + 1).collect();
    let mut start = runs.len();
    for left in (1..=RUNS).rev() {
        if start < count {
            let end = start as f64 * libm::pow(count as f64 / start as f64, 1.0 / left as f64);
            let end = ((end + 0.5) as usize).clamp(start + 1, count);
            runs.push(std::mem::replace(&mut start, end)..end);
        }
    }
    runs
}

pub fn examples(fold: &Fold, tables: &FeatureStore, scenario: Scenario, random: &mut Random) -> Vec<Example> {
    let mut examples = Vec::with_capacity(fold.questions.len());
    for questions in fold.by_tag() {
        let asked = TagFeatures::new(tables, questions[0].tag);
        for &question in questions {
            let query = asked.for_user(question.user);
            let hidden = fold.hidden(&question, scenario.hide);
            let others =
                (0..hidden.len()).filter(|&image| !hidden[image] && image != question.answer.index());
            // Single precision makes scores that differ only by rounding tie. Positive floats order as their bits do.
            let key = |image| u64::from((query.rival_score(image) as f32).to_bits()) << 32 | image as u64;
            let mut ranking: Vec<u64> = others.map(key).collect();
            ranking.sort_unstable_by_key(|&key| Reverse(key));

            let mut sample = vec![(question.answer.index(), 1)];
            for run in runs(ranking.len()) {
                sample.push((ranking[run.start + random.below(run.len())] as u32 as usize, run.len()));
            }
            let features: Vec<FeatureVector> =
                sample.iter().map(|&(image, _)| query.features(image)).collect();
            let offsets = features
                .iter()
                .zip(&sample)
                .map(|(row, drawn)| row[RIVAL] + libm::logf(drawn.1 as f32))
                .collect();
            examples.push(Example {
                question,
                images: sample.iter().map(|drawn| drawn.0).collect(),
                features,
                offsets,
            });
        }
    }
    examples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_hold_every_rank_once() {
        for count in (0..200).chain([848, 20_000]) {
            let runs = runs(count);
            assert_eq!(runs.len(), count.min(FAVOURITES + RUNS));
            assert!(runs.into_iter().flatten().eq(0..count));
        }
    }
}
