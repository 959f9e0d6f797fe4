//! All that Soft TFC computes from the triplets before the first query. Its size is linear in their number.

use serde::{Deserialize, Serialize};

use super::images::tagged_alike;
use super::votes::Votes;
use crate::Result;
use crate::collection::Dataset;
use crate::linalg::Sparse;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::recommenders::links::Links;

#[derive(Serialize, Deserialize)]
pub struct Graph {
    pub votes: Votes,
    /// Image × image: the neighbours by users and tags.
    pub tagged_alike: Sparse,
    /// User × image, with rows of unit length in which less popular images weigh more.
    pub user_images: Sparse,
    /// User × tag: the square roots of the counts, with rows of unit length.
    pub user_tags: Sparse,
    /// Tag × image: the square roots of the counts, with rows of unit length. `image_tags` is its transpose.
    pub tag_images: Sparse,
    pub image_tags: Sparse,
    /// The share of the triplets that are on an image which only one user has tagged.
    pub unshared: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BuildGraph {
    pub dataset: Keyed<Dataset>,
}

impl Job for BuildGraph {
    type Output = Graph;
    const STAGE: Stage = Stage::Fit;

    fn run(&self, _: &Store) -> Result<Graph> {
        let links = Links::new(&self.dataset.tensor());
        let popularity = links.popularity();
        let roots = |counts: &Sparse| counts.mapped(|_, _, count| count.sqrt()).unit_rows();
        let tag_images = roots(&links.tag_images);
        let triplets = &self.dataset.triplets;
        let unshared = triplets.iter().filter(|triplet| popularity[triplet.image.index()] == 1.0).count();
        Ok(Graph {
            unshared: unshared as f64 / triplets.len().max(1) as f64,
            votes: Votes::new(&self.dataset, &links),
            tagged_alike: tagged_alike(&links),
            user_images: links
                .user_images
                .mapped(|_, image, _| 1.0 / (1.0 + popularity[image]).sqrt())
                .unit_rows(),
            user_tags: roots(&links.user_tags),
            image_tags: tag_images.transposed(),
            tag_images,
        })
    }
}
