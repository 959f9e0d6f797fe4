//! The model's estimate of its own error, where a mode is approximated.
//!
//! A filter blurs its cut over a range of ranks, and the exact model has one rank in that range. So sample queries
//! are answered at the ends of the range too. The share of a top 10 that changes estimates the share that differs
//! from the exact model's. These answers share their sparse products, so all of them cost little more than one.

use std::sync::Arc;

use super::projector::indicators;
use super::{Factor, Fibre, Projector, Reconstruction};
use crate::collection::{Dataset, Hide, Triplet};
use crate::ids::{TagId, TopicId, UserId};
use crate::linalg::{Matrix, Mode};
use crate::parameters::RankParameters;
use crate::random::Random;
use crate::threads::parallel_map;
use crate::top::{tie_tolerance, top_n};

/// On average, a list may lack this share of the exact model's top 10.
const PROMISED_ERROR: f64 = 0.05;
/// The estimate must be under this, which leaves a margin for its own error.
pub const TOLERATED_ERROR: f64 = 0.035;
const LIST_LENGTH: usize = 10;
/// Queries are sampled in rounds of two batches, until the estimate is clearly on one side of the limit.
const BATCH: usize = 8;
const MAX_QUERIES: usize = 256;
const STANDARD_ERRORS: f64 = 1.5;

/// Returns, for each mode, the mean share of a top 10 that the mode's approximation changes. Each sampled user
/// asks once, and their own images are left out. `model` is `factors` cut at `ranks`.
pub fn estimate_errors(
    model: &Reconstruction,
    factors: [Arc<Factor>; 3],
    ranks: RankParameters,
    dataset: &Dataset,
    topic_of: impl Fn(TagId) -> TopicId,
) -> [f64; 3] {
    let ends = Mode::ALL.map(|mode| {
        let factor = &factors[mode as usize];
        let ends = factor.uncertain_ranks(mode, ranks.wanted()[mode as usize], ranks.rank_basis);
        ends.into_iter().map(|rank| Projector::new(factor.clone(), rank)).collect::<Vec<_>>()
    });
    // A filter of users or topics ruins a few lists and leaves the others alone, which a small sample can miss.
    let min_queries = if ends[0].is_empty() && ends[1].is_empty() { 32 } else { 64 };
    let queries: Vec<Fibre> =
        sample_queries(dataset).into_iter().map(|(user, tag)| (user, Some(topic_of(tag)))).collect();
    let mut samples: [Vec<f64>; 3] = Default::default();
    let mut errors = [0.0; 3];
    for (round, queries) in queries.chunks(2 * BATCH).enumerate() {
        for batch in parallel_map(queries.chunks(BATCH), |batch| compare_lists(model, &ends, dataset, batch))
        {
            for (sample, changes) in samples.iter_mut().zip(batch) {
                sample.extend(changes);
            }
        }
        let estimates = samples.each_ref().map(|sample| mean_and_variance(sample));
        errors = estimates.map(|(mean, _)| mean);
        let total: f64 = errors.iter().sum();
        let margin = STANDARD_ERRORS * estimates.iter().map(|(_, variance)| variance).sum::<f64>().sqrt();
        let is_clearly_small = (round + 1) * 2 * BATCH >= min_queries
            && total <= TOLERATED_ERROR
            && total + margin <= PROMISED_ERROR;
        if is_clearly_small || (round > 0 && total - margin > TOLERATED_ERROR) {
            break;
        }
    }
    errors
}

/// The mean of a sample, and the variance of that mean.
fn mean_and_variance(sample: &[f64]) -> (f64, f64) {
    let count = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / count;
    (
        mean,
        sample.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>()
            / (count * (count - 1.0).max(1.0)),
    )
}

/// Draws users in random order, each with one of their own tags. Every second user asks for their rarest tag, whose
/// list is the most sensitive. Where there are few users, each asks several times.
fn sample_queries(dataset: &Dataset) -> Vec<(UserId, TagId)> {
    let uses = dataset.tag_uses();
    let mut random = Random::new(0, "accuracy");
    let mut users: Vec<&[Triplet]> = dataset.triplets.chunk_by(|a, b| a.user == b.user).collect();
    random.shuffle(&mut users);
    let query = |(index, own): (usize, &&[Triplet])| {
        let rarest = own.iter().min_by_key(|triplet| uses[triplet.tag.index()]).filter(|_| index % 2 == 1);
        let triplet = rarest.unwrap_or_else(|| &own[random.below(own.len())]);
        (triplet.user, triplet.tag)
    };
    users.iter().cycle().take(MAX_QUERIES).enumerate().map(query).collect()
}

/// For each mode and query, the largest share of the list that changes at the `ends` of the mode's range of ranks.
fn compare_lists(
    model: &Reconstruction,
    ends: &[Vec<Projector>; 3],
    dataset: &Dataset,
    queries: &[Fibre],
) -> [Vec<f64>; 3] {
    let project = |mode: Mode, vectors: &Matrix| {
        let projectors: Vec<&Projector> =
            [model.projector(mode)].into_iter().chain(&ends[mode as usize]).collect();
        let mut projected = Projector::project_each(&projectors, vectors);
        (projected.remove(0), projected)
    };
    let tensor = model.tensor();
    let (users, topics): (Vec<_>, Vec<_>) =
        queries.iter().map(|(user, topic)| (Some(user.index()), topic.map(TopicId::index))).unzip();
    let (users, other_users) = project(Mode::User, &indicators(tensor.shape()[0], &users));
    let (topics, other_topics) = project(Mode::Label, &indicators(tensor.shape()[1], &topics));
    let (scores, other_scores) = project(Mode::Image, &tensor.contract(&users, &topics));
    let score = |users: &Matrix, topics: &Matrix| {
        model.projector(Mode::Image).project(&tensor.contract(users, topics))
    };
    let alternatives: [Vec<Matrix>; 3] = [
        other_users.iter().map(|users| score(users, &topics)).collect(),
        other_topics.iter().map(|topics| score(&users, topics)).collect(),
        other_scores,
    ];
    let hidden: Vec<Vec<bool>> =
        queries.iter().map(|&(user, _)| dataset.hidden(user, None, Hide::Tagged)).collect();
    let change = |other: &Matrix, query: usize| {
        changed_share(scores.column(query), other.column(query), &hidden[query], model.noise_floor())
    };
    alternatives.map(|ends| {
        let largest = |query| ends.iter().map(|end| change(end, query)).fold(0.0, f64::max);
        (0..queries.len()).map(largest).collect()
    })
}

/// The share of a top 10 that differs between two sets of scores. An image that ties with the reference's last
/// counts as shared, and so do two empty lists.
pub fn changed_share(scores: &[f64], reference: &[f64], hidden: &[bool], noise_floor: f64) -> f64 {
    let top = |scores: &[f64]| {
        let tolerance = tie_tolerance(scores).max(noise_floor);
        let listed =
            scores.iter().copied().enumerate().filter(|&(image, score)| !hidden[image] && score > tolerance);
        (top_n(listed.collect(), LIST_LENGTH, tolerance), tolerance)
    };
    let ((found, _), (expected, tolerance)) = (top(scores), top(reference));
    let least = expected.last().map_or(f64::INFINITY, |last| last.1 - tolerance);
    let shared = found.iter().filter(|&&(image, _)| reference[image] >= least).count();
    let length = found.len().max(expected.len());
    (length - shared) as f64 / length.max(1) as f64
}
