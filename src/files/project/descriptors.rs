//! Converts between a collection's CEDD feature matrix and the per-image descriptors that files store.

use crate::collection::Collection;
use crate::descriptors::cedd::Cedd;
use crate::keyed::Keyed;

/// Returns the descriptor of each image, in order.
pub fn descriptors_of(collection: &Collection) -> Vec<Option<Cedd>> {
    collection.images.iter().map(|image| Cedd::of(&collection.cedd, &image.name)).collect()
}

pub fn set_descriptors(collection: &mut Collection, descriptors: &[Option<Cedd>]) {
    let pairs = collection.images.iter().zip(descriptors);
    let described = pairs.filter_map(|(image, &cedd)| Some((image.name.clone(), cedd?)));
    collection.cedd = Keyed::by_content(Cedd::features(described));
}
