//! Threshold propagation, the paper's TF(a) baseline.
//!
//! Two different pictures are linked if their similarity, 1 − d / d_max, is greater than `threshold`. Classes
//! are ignored, and the links are symmetric.

use super::MAX_TRIPLETS;
use super::copies::limit_exceeded;
use crate::Result;
use crate::descriptors::{Descriptors, Distances, NeighbourIndex, similarity};
use crate::ids::ImageId;
use crate::linalg::{Arithmetic, Sparse};

/// Returns the pictures whose similarity to `image` exceeds `threshold`, with that similarity. `row` is the
/// image's row of [`NeighbourIndex::distances`].
pub fn above_threshold<'a>(
    index: &'a NeighbourIndex,
    image: ImageId,
    row: &'a Distances,
    largest_squared: f64,
    threshold: f64,
) -> impl Iterator<Item = (ImageId, f64)> + 'a {
    let similarities =
        row.squared.iter().map(move |&squared| similarity(f64::from(squared), largest_squared));
    index
        .images
        .iter()
        .copied()
        .zip(similarities)
        .filter(move |&(other, value)| other != image && value > threshold)
}

/// Builds the images × images matrix of links. They are counted first, so that too many cause an error before
/// any memory is allocated for them.
pub fn links(descriptors: &Descriptors, threshold: f64) -> Result<Sparse> {
    // The first pass's distances become the links' values, so they must be the same on every processor.
    let index = NeighbourIndex::new(descriptors, Arithmetic::Portable);
    let largest = index.largest_squared();
    let mut count = 0;
    index.for_each_row(|image, row| {
        count += above_threshold(&index, image, row, largest, threshold).count();
        count <= MAX_TRIPLETS
    });
    if count > MAX_TRIPLETS {
        return Err(limit_exceeded("links between pictures", MAX_TRIPLETS));
    }
    let mut links = Sparse::with_capacity(descriptors.images(), count);
    index.for_each_row(|image, row| {
        for _ in links.height()..image.index() {
            links.push_row([]);
        }
        links.push_row(
            above_threshold(&index, image, row, largest, threshold)
                .map(|(other, value)| (other.index(), value)),
        );
        true
    });
    for _ in links.height()..links.width() {
        links.push_row([]);
    }
    Ok(links)
}
