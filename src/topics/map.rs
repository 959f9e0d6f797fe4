//! A two-dimensional map of the tags, on which tags that are given to the same pictures lie close together.
//!
//! It is the spectral embedding of the tags × images matrix, reduced to the plane by [`lay_out`].

use super::Embedding;
use crate::layout::lay_out;
use crate::linalg::{Matrix, Mode, Tensor};
use crate::parameters::ClusterCount;
use crate::top::largest;

/// Only this many of the most used tags are mapped, because more dots would only overlap.
const MAX_TAGS: usize = 4000;
const DIMENSIONS: ClusterCount = ClusterCount::Default(40);

/// Tag indices with their positions in the unit square, the most used tag first.
pub type TagPositions = Vec<(usize, [f32; 2])>;

/// Maps the tags of a users × tags × images tensor.
pub fn map_tags(triplets: &Tensor) -> TagPositions {
    let links = triplets.links(Mode::Label, Mode::Image);
    let tags = largest(links.row_sums().into_iter().enumerate(), MAX_TAGS);
    // Small data gets fewer dimensions. With one for each image, tags of different images would be
    // orthogonal.
    let dimensions = DIMENSIONS.among(links.height());
    let all = Embedding::of(&links, dimensions).points(dimensions);
    let points = Matrix::from_fn(all.height(), tags.len(), |i, j| all[(i, tags[j].0)]);
    tags.iter().map(|&(tag, _)| tag).zip(lay_out(&points)).collect()
}
