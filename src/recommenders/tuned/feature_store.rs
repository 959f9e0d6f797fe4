//! The precomputed matrices from which the reranker's features are computed.
//!
//! A *list* is the set of images that one user gave one tag, which is one fibre of the training tensor.

use serde::{Deserialize, Serialize};

use super::spelling::Spelling;
use super::visual_index::VisualIndex;
use crate::collection::Dataset;
use crate::ids::TagId;
use crate::linalg::{Sparse, Tensor};
use crate::parameters::Part;
use crate::recommenders::Soft;
use crate::recommenders::ease::Ease;

#[derive(Serialize, Deserialize)]
pub struct FeatureStore {
    pub base_model: Ease,
    pub soft: Option<Soft>,
    pub without: Part,
    pub lists: Tensor,
    /// Image × tag counts.
    pub counts: Sparse,
    /// The number of users who tagged each image.
    pub popularity: Vec<f64>,
    pub image_uses: Vec<f64>,
    pub visual: VisualIndex,
    pub spelling: Spelling,
}

/// How the user's other tags on an image relate to the query's tag. Each field is a sum over the user's lists
/// that contain the image.
#[derive(Clone, Copy, Default)]
pub struct OwnTagStatistics {
    /// The fraction of the list that the user also gave the query's tag.
    pub shared: f64,
    /// The list's squared cosine with the user's list for the query tag.
    pub overlap: f64,
    /// The log of the list's length, if the user gave none of its images the query's tag.
    pub disjoint: f64,
    /// The squared cosine between the list's tag and the query's tag, over all users' counts.
    pub tag_similarity: f64,
}

impl FeatureStore {
    pub fn new(dataset: &Dataset, base_model: Ease, soft: Option<Soft>, without: Part) -> Self {
        let links = &base_model.links;
        let lists = dataset.tensor();
        Self {
            counts: links.tag_images.transposed(),
            popularity: links.popularity(),
            image_uses: links.tag_images.column_sums(),
            visual: VisualIndex::new(dataset, without),
            spelling: Spelling::new(&dataset.tags),
            lists,
            base_model,
            soft,
            without,
        }
    }

    /// Returns the index of the user's list for the tag, if there is one.
    pub fn list_of(&self, user: usize, tag: Option<TagId>) -> Option<usize> {
        self.lists.fibres().binary_search(&[user as u32, tag?.0]).ok()
    }

    /// Returns EASE's scores for each set of images.
    pub fn ease_scores<'a>(&self, sets: impl Iterator<Item = &'a [u32]>) -> Vec<Vec<f64>> {
        let used = |set| if self.without == Part::ItemItem { &[][..] } else { set };
        self.base_model.items.scores(&sets.map(used).collect::<Vec<_>>())
    }

    /// Returns the statistics for each image. `listed` is the indicator of the user's list for the query's
    /// tag, and `cosines` holds every tag's cosine with that tag.
    pub fn own_tag_statistics(&self, user: usize, listed: &[f64], cosines: &[f64]) -> Vec<OwnTagStatistics> {
        let mut own_tag_statistics = vec![OwnTagStatistics::default(); listed.len()];
        let length = listed.iter().sum::<f64>().max(1.0);
        for list in self.lists.fibres_of(user).filter(|_| self.without != Part::OwnTags) {
            let images = self.lists.cells().row(list).map(|(image, _)| image);
            let size = images.len() as f64;
            let intersection = images.clone().map(|image| listed[image]).sum::<f64>();
            let shared = intersection / (size + 0.5);
            let overlap = intersection * intersection / (size * length);
            let disjoint = if intersection == 0.0 { libm::log(size) } else { 0.0 };
            let cosine = cosines[self.lists.fibres()[list][1] as usize];
            for image in images {
                let statistics = &mut own_tag_statistics[image];
                statistics.shared += shared;
                statistics.overlap += overlap;
                statistics.disjoint += disjoint;
                statistics.tag_similarity += cosine * cosine;
            }
        }
        own_tag_statistics
    }
}
