//! Step 1 for one picture: its rounds of relevance feedback, and the tags that it gives and receives.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::{NamedValue, ShownImage, largest_named};
use crate::collection::Dataset;
use crate::descriptors::{NeighbourIndex, similarity};
use crate::ids::ImageId;
use crate::linalg::Arithmetic;
use crate::linalg::Sparse;
use crate::parameters::{Descriptor, Parameters, Propagation};
use crate::pipeline::Pipeline;
use crate::propagation::feedback::{self, Round};
use crate::propagation::{Relevance, threshold};
use crate::top::largest;
use crate::{Error, Result};

const SHOWN_TAGS: usize = 8;
const SHOWN_PICTURES: usize = 24;

#[derive(Debug, Deserialize, Tsify)]
pub struct FeedbackQuestion {
    /// The picture to show. The default is one that illustrates relevance feedback well.
    pub image: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FeedbackView {
    pub image: ShownImage,
    /// The descriptor in use, which is never `auto`.
    pub descriptor: Descriptor,
    /// The descriptors available for this collection.
    pub descriptors: Vec<Descriptor>,
    /// The picture's tags, each with the number of users who gave it.
    pub tags: Vec<NamedValue>,
    pub triplets: usize,
    /// Whether its class was predicted from its nearest neighbours, because it has no class and no tags.
    pub has_voted_class: bool,
    /// It is empty if step 1 uses the user's own neighbours, and `threshold` is then absent.
    pub rounds: Vec<RoundView>,
    /// The pictures that receive its tags under the current propagation method.
    pub gives: Vec<Flow>,
    pub gives_count: usize,
    /// The pictures whose tags it receives.
    pub gets: Vec<Flow>,
    pub gets_count: usize,
    pub threshold: Option<ThresholdView>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct RoundView {
    pub query: Vec<f64>,
    pub neighbours: Vec<Neighbour>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Neighbour {
    pub image: ShownImage,
    /// The similarity to the picture's own descriptor, not to the updated query.
    pub similarity: f64,
    pub positive: bool,
    /// Whether a manual mark reverses the judgement that the classes give.
    pub overruled: bool,
    /// Whether it was absent from the previous round.
    pub entered: bool,
}

/// A link along which tags are copied, to or from `image`.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Flow {
    pub image: ShownImage,
    pub weight: f64,
    /// The most frequent copied tags that the receiving picture did not already have.
    pub new_tags: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ThresholdView {
    pub threshold: f64,
    pub count: usize,
    pub same_class: usize,
    /// Pictures above the threshold, sampled evenly from the most similar to the least.
    pub examples: Vec<Neighbour>,
}

/// Runs feedback for the image of this name, or for a good example. Also compares it with a plain threshold.
fn search(pipeline: &Pipeline, name: Option<&str>) -> Result<(ImageId, Vec<RoundView>, ThresholdView)> {
    let data = &pipeline.dataset;
    let parameters = &pipeline.parameters;
    let descriptors = pipeline.descriptors()?;
    let relevance = pipeline.relevance()?;
    let largest_squared =
        pipeline.feedback()?.iter().fold(0.0, |largest, chunk| chunk.largest_squared.max(largest));
    let search = NeighbourIndex::new(&descriptors, Arithmetic::Portable);
    let image = match name {
        Some(name) => data.find_image(name)?,
        None => example_picture(&search, &relevance)
            .ok_or_else(|| Error::Unusable("This collection has no pictures.".into()))?,
    };
    let Some(trace) = feedback::trace(&search, &relevance, &[image], &parameters.feedback).pop() else {
        return Err(Error::Unusable(
            "This image has no descriptor, so it neither gives nor receives tags.".into(),
        ));
    };
    let descriptor = &trace.rounds[0].query;
    let neighbour = |other: ImageId, previous: Option<&Round>| Neighbour {
        image: ShownImage::of(data, other.index()),
        similarity: similarity(descriptors.squared_distance(descriptor, other), largest_squared),
        positive: relevance.is_positive(image, other),
        overruled: relevance.is_positive(image, other) != relevance.same_class(image, other),
        entered: previous.is_some_and(|round| !round.neighbours.contains(&other)),
    };
    let round = |(index, round): (usize, &Round)| RoundView {
        query: round.query.clone(),
        neighbours: round
            .neighbours
            .iter()
            .map(|&other| neighbour(other, trace.rounds[..index].last()))
            .collect(),
    };

    let row = search.distances(std::slice::from_ref(descriptor)).remove(0);
    let above_threshold =
        threshold::above_threshold(&search, image, &row, largest_squared, parameters.spreading.threshold);
    let above_threshold = largest(above_threshold.map(|(other, value)| (other.index(), value)), usize::MAX);
    let examples = above_threshold.iter().step_by(above_threshold.len().div_ceil(SHOWN_PICTURES).max(1));
    let threshold = ThresholdView {
        threshold: parameters.spreading.threshold,
        count: above_threshold.len(),
        same_class: above_threshold
            .iter()
            .filter(|(other, _)| relevance.is_positive(image, ImageId::new(*other)))
            .count(),
        examples: examples.map(|&(other, _)| neighbour(ImageId::new(other), None)).collect(),
    };
    Ok((image, trace.rounds.iter().enumerate().map(round).collect(), threshold))
}

pub fn feedback(context: &Context, question: &FeedbackQuestion) -> Result<FeedbackView> {
    let pipeline = context.pipeline()?;
    let (data, parameters, links) = (&pipeline.dataset, &pipeline.parameters, pipeline.links()?);
    let (image, rounds, threshold) = match (parameters.spreading.propagation, question.image.as_deref()) {
        (Propagation::Own, Some(name)) => (data.find_image(name)?, Vec::new(), None),
        (Propagation::Own, None) => {
            let gives =
                |image: &ImageId| links.as_ref().is_none_or(|links| links.row(image.index()).len() > 0);
            let first = data.triplets.iter().map(|triplet| triplet.image).find(gives);
            (first.unwrap_or(ImageId::new(0)), Vec::new(), None)
        }
        (_, name) => {
            search(&pipeline, name).map(|(image, rounds, threshold)| (image, rounds, Some(threshold)))?
        }
    };
    let image_index = image.index();
    let outgoing: Vec<(usize, f64)> = links.iter().flat_map(|links| links.row(image_index)).collect();
    let incoming = links
        .iter()
        .flat_map(|links| (0..links.height()).map(move |from| (from, links.get(from, image_index))));
    let incoming: Vec<(usize, f64)> = incoming.filter(|link| link.1 > 0.0).collect();
    let gives_count = outgoing.len();
    let gets_count = incoming.len();
    let outgoing = largest(outgoing, SHOWN_PICTURES);
    let incoming = largest(incoming, SHOWN_PICTURES);
    let tags = tag_counts(data, outgoing.iter().chain(&incoming).map(|link| link.0).chain([image_index]));
    let flow = |other: usize, similarity: f64, from: usize, to: usize| {
        let new_tags = largest(tags.row(from).filter(|&(tag, _)| tags.get(to, tag) == 0.0), 3);
        Flow {
            image: ShownImage::of(data, other),
            weight: similarity * parameters.spreading.propagation_strength,
            new_tags: new_tags.iter().map(|&(tag, _)| data.tags[tag].clone()).collect(),
        }
    };
    Ok(FeedbackView {
        image: ShownImage::of(data, image_index),
        descriptor: context.collection.resolve(parameters.pictures.descriptor),
        descriptors: context.collection.descriptors(),
        tags: largest_named(&data.tags, tags.row(image_index), SHOWN_TAGS),
        triplets: tags.row(image_index).map(|(_, users)| users as usize).sum(),
        has_voted_class: data.images[image_index].class.is_none()
            && data.triplets.iter().all(|row| row.image != image),
        rounds,
        gives: outgoing
            .iter()
            .map(|&(other, similarity)| flow(other, similarity, image_index, other))
            .collect(),
        gives_count,
        gets: incoming
            .iter()
            .map(|&(other, similarity)| flow(other, similarity, other, image_index))
            .collect(),
        gets_count,
        threshold,
    })
}

/// Returns the images × tags matrix of counts, with only the rows of `images` filled in.
fn tag_counts(data: &Dataset, images: impl Iterator<Item = usize>) -> Sparse {
    let mut wanted = vec![false; data.images.len()];
    for image in images {
        wanted[image] = true;
    }
    let triplets = data.triplets.iter().filter(|triplet| wanted[triplet.image.index()]);
    Sparse::from_entries(
        wanted.len(),
        data.tags.len(),
        triplets.map(|triplet| (triplet.image.index(), triplet.tag.index(), 1.0)),
    )
}

/// Chooses, from a sample of pictures, the one that gains the most positives from feedback. It ignores marks
/// and uses the default parameters, so that the choice does not change as the user edits them.
fn example_picture(search: &NeighbourIndex, relevance: &Relevance) -> Option<ImageId> {
    let sample_size = (40_000 / search.images.len().max(1)).clamp(2, 48);
    let candidates: Vec<ImageId> =
        search.images.iter().copied().step_by(search.images.len().div_ceil(sample_size).max(1)).collect();
    let unmarked = Relevance { marks: Vec::new(), ..relevance.clone() };
    let traces = feedback::trace(search, &unmarked, &candidates, &Parameters::default().feedback);
    let negated_gain = |trace: &feedback::Trace| {
        let positives = |round: &Round| {
            round.neighbours.iter().filter(|&&other| unmarked.same_class(trace.image, other)).count()
        };
        positives(&trace.rounds[0]) as i64 - positives(&trace.rounds[trace.rounds.len() - 1]).min(8) as i64
    };
    traces.iter().min_by_key(|trace| negated_gain(trace)).map(|trace| trace.image)
}
