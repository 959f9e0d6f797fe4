//! A user's hierarchy of interests, for models that learn one.

use serde::Serialize;
use tsify::Tsify;

use super::shown::ShownImage;
use crate::collection::Dataset;
use crate::recommenders::Interest;

const SHOWN_IMAGES: usize = 5;

#[derive(Debug, Serialize, Tsify)]
pub struct ShownInterest {
    pub tags: Vec<String>,
    /// The first few of the interest's images.
    pub images: Vec<ShownImage>,
    pub size: usize,
    /// The interest's weight in the answer to the query.
    pub share: f64,
    /// Its child interests. It is empty unless there are at least two.
    pub narrower: Vec<ShownInterest>,
}

impl ShownInterest {
    pub fn of(dataset: &Dataset, Interest { tags, images, share, narrower }: &Interest) -> Self {
        Self {
            tags: tags.iter().map(|tag| dataset.tags[tag.index()].clone()).collect(),
            images: images.iter().take(SHOWN_IMAGES).map(|&image| ShownImage::of(dataset, image)).collect(),
            size: images.len(),
            share: *share,
            narrower: narrower
                .iter()
                .filter(|_| narrower.len() > 1)
                .map(|child| Self::of(dataset, child))
                .collect(),
        }
    }
}
