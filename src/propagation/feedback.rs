//! Finds the links between pictures by relevance feedback with Rocchio's algorithm (equation 1).
//!
//! Each picture's descriptor is used as a query q. A round retrieves the `neighbours` pictures nearest to q,
//! and [`Relevance`] labels each descriptor d as positive or negative. The query then moves:
//!
//! ```text
//! q += (λp Σ_pos (d − q) − λn Σ_neg (d − q)) / (1 + λp |pos| + λn |neg|)
//! ```
//!
//! This repeats until a round retrieves the same set as the one before, or the query has moved
//! `feedback_rounds` times. The picture is linked to the positives of the last round.
//!
//! `rocchio=literal` uses the equation as printed, q += λp Σ_pos d − λn Σ_neg d, in which q is unbounded.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Relevance;
use crate::descriptors::{BATCH_SIZE, Descriptors, Mixture, NeighbourIndex, similarity};
use crate::ids::ImageId;
use crate::linalg::{Arithmetic, Sparse, add_scaled};
use crate::parameters::{FeedbackParameters, Rocchio};
use crate::threads::parallel_map;

/// The number of images in a chunk, unless all of them share a Gram matrix.
const CHUNK_SIZE: usize = 2048;

/// One round of feedback: a query and the pictures that it retrieved.
#[derive(Debug, Clone)]
pub struct Round {
    pub query: Vec<f64>,
    /// The retrieved pictures, nearest first.
    pub neighbours: Vec<ImageId>,
}

/// All rounds of feedback for one picture. The first query is the picture's own descriptor.
#[derive(Debug, Clone)]
pub struct Trace {
    pub image: ImageId,
    pub rounds: Vec<Round>,
    /// The squared distance from this picture to the farthest one.
    largest_squared: f64,
}

/// Runs feedback for a batch of images, one round at a time. Images without a descriptor are skipped.
pub fn trace(
    index: &NeighbourIndex,
    relevance: &Relevance,
    images: &[ImageId],
    parameters: &FeedbackParameters,
) -> Vec<Trace> {
    let mut traces = Vec::new();
    // These hold the indices and the next queries of the traces that have not converged.
    let mut active = Vec::new();
    let mut queries = Vec::new();
    for (image, point) in images.iter().filter_map(|&image| Some((image, index.descriptors.point(image)?))) {
        active.push(traces.len());
        queries.push(Mixture { point, weights: vec![(image, 1.0)] });
        traces.push(Trace { image, rounds: Vec::new(), largest_squared: 0.0 });
    }
    for _ in 0..=parameters.feedback_rounds {
        let rows = index.mixture_distances(&queries);
        let round = std::mem::take(&mut active).into_iter().zip(std::mem::take(&mut queries));
        for ((trace_index, query), row) in round.zip(rows) {
            let trace = &mut traces[trace_index];
            let neighbours = index.nearest(&query.point, &row, trace.image, parameters.neighbours);
            if trace.rounds.is_empty() {
                trace.largest_squared = index.farthest(&query.point, &row);
            }
            let is_unchanged =
                |last: &Round| neighbours.iter().all(|neighbour| last.neighbours.contains(neighbour));
            if !trace.rounds.last().is_some_and(is_unchanged) {
                active.push(trace_index);
                queries.push(rocchio_update(
                    index.descriptors,
                    relevance,
                    trace.image,
                    &query,
                    &neighbours,
                    parameters,
                ));
            }
            trace.rounds.push(Round { query: query.point, neighbours });
        }
    }
    traces
}

/// Returns the next query (equation 1).
fn rocchio_update(
    descriptors: &Descriptors,
    relevance: &Relevance,
    image: ImageId,
    Mixture { point: query, weights }: &Mixture,
    neighbours: &[ImageId],
    parameters: &FeedbackParameters,
) -> Mixture {
    // Group 0 is the positives, and group 1 is the negatives.
    let lambdas = [parameters.lambda_positive, -parameters.lambda_negative];
    let is_normalised = parameters.rocchio == Rocchio::Normalised;
    let mut sums = [(); 2].map(|()| vec![0.0; query.len()]);
    let mut counts = [0.0; 2];
    let mut pulls = Vec::new();
    for &neighbour in neighbours {
        let group = usize::from(!relevance.is_positive(image, neighbour));
        if lambdas[group] == 0.0 {
            continue;
        }
        let Some(mut point) = descriptors.point(neighbour) else { continue };
        if is_normalised {
            add_scaled(&mut point, -1.0, query);
        }
        add_scaled(&mut sums[group], 1.0, &point);
        counts[group] += 1.0;
        pulls.push((neighbour, lambdas[group]));
    }
    let divisor = if is_normalised { 1.0 + lambdas[0] * counts[0] - lambdas[1] * counts[1] } else { 1.0 };
    let moved = |i: usize| query[i] + (lambdas[0] * sums[0][i] + lambdas[1] * sums[1][i]) / divisor;

    // The same move, written as weights of descriptors.
    let kept =
        if is_normalised { 1.0 - (lambdas[0] * counts[0] + lambdas[1] * counts[1]) / divisor } else { 1.0 };
    let mut weights: BTreeMap<ImageId, f64> =
        weights.iter().map(|&(other, weight)| (other, kept * weight)).collect();
    for (neighbour, lambda) in pulls {
        *weights.entry(neighbour).or_default() += lambda / divisor;
    }
    Mixture { point: (0..query.len()).map(moved).collect(), weights: weights.into_iter().collect() }
}

/// The result of feedback for a chunk of consecutive images. Chunks can be computed in parallel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Positives {
    /// For each image, the positives of its last round with their squared distances from it, sorted by id.
    lists: Vec<Vec<(ImageId, f64)>>,
    /// The largest squared distance from an image of this chunk to any other image.
    pub largest_squared: f64,
}

/// Returns the number of images to give to one call of [`positives`].
pub fn chunk_size(descriptors: &Descriptors, parameters: &FeedbackParameters) -> usize {
    if uses_gram(descriptors, parameters) { descriptors.images().max(1) } else { CHUNK_SIZE }
}

fn uses_gram(descriptors: &Descriptors, parameters: &FeedbackParameters) -> bool {
    parameters.feedback_rounds > 0 && NeighbourIndex::gains_from_gram(descriptors, parameters.neighbours)
}

/// Runs feedback for the images whose indices are in `images`.
pub fn positives(
    descriptors: &Descriptors,
    relevance: &Relevance,
    images: Range<usize>,
    parameters: &FeedbackParameters,
) -> Positives {
    // One image at a time keeps its rows of the Gram matrix in the processor's cache for all of its rounds.
    let (index, batch_size) = if uses_gram(descriptors, parameters) {
        (NeighbourIndex::with_gram(descriptors), 1)
    } else {
        (NeighbourIndex::new(descriptors, Arithmetic::Fastest), BATCH_SIZE)
    };
    let last_positives = |Trace { image, rounds, largest_squared }| {
        let last = rounds[rounds.len() - 1].neighbours.iter().copied();
        let positives =
            last.chain(relevance.voted_for(image)).filter(|&other| relevance.is_positive(image, other));
        let with_distance = |other| (other, descriptors.squared_distance(&rounds[0].query, other));
        let list: Vec<_> = BTreeSet::from_iter(positives).into_iter().map(with_distance).collect();
        (image, list, largest_squared)
    };
    let ids: Vec<ImageId> = images.clone().map(ImageId::new).collect();
    let batches = parallel_map(ids.chunks(batch_size), |batch| {
        Vec::from_iter(trace(&index, relevance, batch, parameters).into_iter().map(last_positives))
    });
    let mut result = Positives { lists: vec![Vec::new(); images.len()], largest_squared: 0.0 };
    for (image, list, largest_squared) in batches.into_iter().flatten() {
        result.lists[image.index() - images.start] = list;
        result.largest_squared = result.largest_squared.max(largest_squared);
    }
    result
}

/// Concatenates the chunks, in order, into the images × images matrix of links.
pub fn links(chunks: &[&Positives]) -> Sparse {
    let largest = chunks.iter().fold(0.0, |largest, chunk| chunk.largest_squared.max(largest));
    let mut links = Sparse::with_capacity(chunks.iter().map(|chunk| chunk.lists.len()).sum(), 0);
    for list in chunks.iter().flat_map(|chunk| &chunk.lists) {
        links.push_row(list.iter().map(|&(other, squared)| (other.index(), similarity(squared, largest))));
    }
    links
}
