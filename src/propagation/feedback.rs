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

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Relevance;
use crate::descriptors::{BATCH_SIZE, Descriptors, NeighbourIndex, max_distance, similarity};
use crate::ids::ImageId;
use crate::linalg::{Sparse, add_scaled};
use crate::parameters::{FeedbackParameters, Rocchio};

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
        queries.push(point);
        traces.push(Trace { image, rounds: Vec::new(), largest_squared: 0.0 });
    }
    for _ in 0..=parameters.feedback_rounds {
        let rows = index.distances(&queries);
        let round = std::mem::take(&mut active).into_iter().zip(std::mem::take(&mut queries));
        for ((trace_index, query), row) in round.zip(rows) {
            let trace = &mut traces[trace_index];
            let neighbours = index.nearest(&query, &row, trace.image, parameters.neighbours);
            if trace.rounds.is_empty() {
                trace.largest_squared = max_distance(&row);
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
            trace.rounds.push(Round { query, neighbours });
        }
    }
    traces
}

/// Returns the next query (equation 1).
fn rocchio_update(
    descriptors: &Descriptors,
    relevance: &Relevance,
    image: ImageId,
    query: &[f64],
    neighbours: &[ImageId],
    parameters: &FeedbackParameters,
) -> Vec<f64> {
    // Group 0 is the positives, and group 1 is the negatives.
    let mut sums = [(); 2].map(|()| vec![0.0; query.len()]);
    let mut counts = [0.0; 2];
    for &neighbour in neighbours {
        let Some(mut point) = descriptors.point(neighbour) else { continue };
        if parameters.rocchio == Rocchio::Normalised {
            add_scaled(&mut point, -1.0, query);
        }
        let group = usize::from(!relevance.is_positive(image, neighbour));
        add_scaled(&mut sums[group], 1.0, &point);
        counts[group] += 1.0;
    }
    let lambda_positive = parameters.lambda_positive;
    let lambda_negative = parameters.lambda_negative;
    let divisor = match parameters.rocchio {
        Rocchio::Normalised => 1.0 + lambda_positive * counts[0] + lambda_negative * counts[1],
        Rocchio::Literal => 1.0,
    };
    (0..query.len())
        .map(|i| query[i] + (lambda_positive * sums[0][i] - lambda_negative * sums[1][i]) / divisor)
        .collect()
}

/// The result of feedback for a chunk of consecutive images. Chunks can be computed in parallel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Positives {
    /// For each image, the positives of its last round with their squared distances from it, sorted by id.
    lists: Vec<Vec<(ImageId, f64)>>,
    /// The largest squared distance from an image of this chunk to any other image.
    pub largest_squared: f64,
}

/// Runs feedback for the images whose indices are in `images`.
pub fn positives(
    descriptors: &Descriptors,
    relevance: &Relevance,
    images: Range<usize>,
    parameters: &FeedbackParameters,
) -> Positives {
    let index = NeighbourIndex::new(descriptors);
    let mut result = Positives { lists: vec![Vec::new(); images.len()], largest_squared: 0.0 };
    for batch in images.clone().map(ImageId::new).collect::<Vec<_>>().chunks(BATCH_SIZE) {
        for Trace { image, rounds, largest_squared } in trace(&index, relevance, batch, parameters) {
            result.largest_squared = result.largest_squared.max(largest_squared);
            let last = rounds[rounds.len() - 1].neighbours.iter().copied();
            let positives =
                last.chain(relevance.voted_for(image)).filter(|&other| relevance.is_positive(image, other));
            let list = &mut result.lists[image.index() - images.start];
            list.extend(
                positives.map(|other| (other, descriptors.squared_distance(&rounds[0].query, other))),
            );
            list.sort_by_key(|(other, _)| *other);
            list.dedup();
        }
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
