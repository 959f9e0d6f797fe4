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
use crate::recommenders::ease::Ease;
use crate::recommenders::links::{binarised, weighted_row_sum};

#[derive(Serialize, Deserialize)]
pub struct FeatureStore {
    pub base_model: Ease,
    pub without: Part,
    pub lists: Tensor,
    /// Tag × list, with a 1 for each of the tag's lists.
    tag_lists: Sparse,
    /// Image × tag counts.
    pub counts: Sparse,
    /// Image × tag TF-IDF weights, with rows of unit length.
    pub image_profiles: Sparse,
    /// User × tag TF-IDF weights, with rows of unit length.
    pub user_profiles: Sparse,
    /// User × image, with rows of unit length in which less popular images weigh more. `taggers` is its
    /// transpose.
    user_vectors: Sparse,
    pub taggers: Sparse,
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
    pub fn new(dataset: &Dataset, base_model: Ease, without: Part) -> Self {
        let links = &base_model.links;
        let lists = dataset.tensor();
        let entries = lists.fibres().iter().enumerate().map(|(list, &[_, tag])| (tag as usize, list, 1.0));
        let popularity = links.popularity();
        let tag_users = binarised(&links.user_tags).column_sums();
        let idf = |tag: usize| libm::log(dataset.users.len() as f64 / (1.0 + tag_users[tag])).max(0.1);
        let user_vectors =
            links.user_images.mapped(|_, image, _| 1.0 / (1.0 + popularity[image]).sqrt().sqrt()).unit_rows();
        Self {
            tag_lists: Sparse::from_entries(dataset.tags.len(), lists.fibres().len(), entries),
            counts: links.tag_images.transposed(),
            image_profiles: links.image_profiles(),
            user_profiles: links.user_tags.mapped(|_, tag, count| count.sqrt() * idf(tag)).unit_rows(),
            taggers: user_vectors.transposed(),
            user_vectors,
            image_uses: links.tag_images.column_sums(),
            visual: VisualIndex::new(dataset, without),
            spelling: Spelling::new(&dataset.tags),
            lists,
            base_model,
            without,
        }
    }

    /// Returns the index and the user of every list for the tag.
    pub fn lists_of(&self, tag: Option<TagId>) -> impl Iterator<Item = (usize, usize)> {
        let lists = tag.into_iter().flat_map(|tag| self.tag_lists.row(tag.index()));
        lists.map(|(list, _)| (list, self.lists.fibres()[list][0] as usize))
    }

    /// Returns this user's cosine with every other user, based on the images that they tagged.
    pub fn user_similarities(&self, user: usize) -> Vec<f64> {
        let mut cosines = weighted_row_sum(
            &self.taggers,
            self.user_vectors.row(user).filter(|_| self.without != Part::UserUser),
        );
        cosines[user] = 0.0;
        cosines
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

    /// Returns the weighted mean of the images' tag profiles.
    pub fn mean_profile(&self, images: &[u32], weights: &[f64]) -> Vec<f64> {
        let total: f64 = weights.iter().sum();
        let shares = images.iter().zip(weights).map(|(&image, weight)| (image as usize, weight / total));
        weighted_row_sum(&self.image_profiles, shares.filter(|_| self.without != Part::ItemItem))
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
