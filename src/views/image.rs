//! The details of one image: its tags, the tags that step 1 copies to it, and its nearest neighbours.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::shown::{NamedValue, ShownImage, largest_named};
use crate::Result;
use crate::collection::Hide;
use crate::top::{largest, top_n};

const SHOWN_TAGS: usize = 24;
const SHOWN_PICTURES: usize = 8;

#[derive(Debug, Deserialize, Tsify)]
pub struct ImageQuestion {
    pub image: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImageDetails {
    pub image: ShownImage,
    pub rows: usize,
    /// Its tags, each with the number of users who gave it.
    pub tags: Vec<NamedValue>,
    /// The new tags that step 1 gives it, each with the total weight of its copies.
    pub copies: Vec<NamedValue>,
    /// The pictures from which tags are copied to it.
    pub sources: Vec<ShownImage>,
    /// Its nearest neighbours, nearest first.
    pub neighbours: Vec<ShownImage>,
}

pub fn image(context: &Context, question: &ImageQuestion) -> Result<ImageDetails> {
    let mut pipeline = context.pipeline()?;
    // A list of untagged pictures can include images that the default cleaning drops.
    if pipeline.dataset.image(&question.image).is_none() && pipeline.dataset.has_descriptors() {
        pipeline = context.pipeline_for_lists(context.model, Hide::ByAnyone)?;
    }
    let data = &pipeline.dataset;
    let image = data.find_image(&question.image)?;
    let index = image.index();
    let (links, propagated) = (pipeline.links()?, pipeline.propagated()?);
    let mut given = vec![0.0; data.tags.len()];
    for row in data.triplets.iter().filter(|row| row.image == image) {
        given[row.tag.index()] += 1.0;
    }
    let mut copied = vec![0.0; given.len()];
    for (fibre, &[_, tag]) in
        propagated.fibres().iter().enumerate().filter(|(_, fibre)| given[fibre[1] as usize] == 0.0)
    {
        copied[tag as usize] += propagated.cells().get(fibre, index);
    }
    let sources =
        links.iter().flat_map(|links| (0..links.height()).map(move |from| (from, links.get(from, index))));
    let descriptors = data.descriptors();
    let negated_distances = descriptors.point(image).map_or(Vec::new(), |point| {
        let others = descriptors.described().filter(|&(other, _)| other != image);
        others.map(|(other, _)| (other.index(), -descriptors.squared_distance(&point, other))).collect()
    });
    let shown = |images: Vec<(usize, f64)>| {
        images.into_iter().map(|(image, _)| ShownImage::of(data, image)).collect()
    };
    Ok(ImageDetails {
        image: ShownImage::of(data, index),
        rows: given.iter().sum::<f64>() as usize,
        tags: largest_named(&data.tags, given.iter().copied().enumerate(), SHOWN_TAGS),
        copies: largest_named(&data.tags, copied.into_iter().enumerate(), SHOWN_TAGS / 2),
        sources: shown(largest(sources, SHOWN_PICTURES)),
        neighbours: shown(top_n(negated_distances, SHOWN_PICTURES, 0.0)),
    })
}
