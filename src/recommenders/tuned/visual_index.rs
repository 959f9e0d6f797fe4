//! What pictures and classes say: whether an image resembles a given set of images.
//!
//! An image's own place in the set never counts, since other features already tell of that.

use serde::{Deserialize, Serialize};

use crate::collection::Dataset;
use crate::descriptors::{Descriptors, NeighbourIndex};
use crate::keyed::Keyed;
use crate::linalg::{Matrix, Sparse, add_scaled, dot, normalise};
use crate::parameters::Part;

const LOOK_ALIKES: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct VisualIndex {
    /// Image × image: 1 / (2 + rank among the other's look-alikes), summed over both directions.
    alike: Sparse,
    /// A unit column for each picture: how it differs from the mean picture. With no pictures, it has no rows.
    directions: Matrix,
    classes: Vec<Option<u32>>,
    class_sizes: Vec<f64>,
}

/// A weighted set of images, ready to be compared with.
pub struct Resemblance<'a> {
    visual: &'a VisualIndex,
    /// These sum to 1, or to 0 for an empty set.
    shares: Vec<f64>,
    mean_direction: Vec<f64>,
    class_shares: Vec<f64>,
}

fn look_alikes(descriptors: &Descriptors) -> Sparse {
    let index = NeighbourIndex::new(descriptors);
    let mut links = Vec::new();
    index.for_each_row(|image, distances| {
        let nearest =
            descriptors.point(image).map(|point| index.nearest(&point, distances, image, LOOK_ALIKES));
        for (rank, other) in nearest.into_iter().flatten().enumerate() {
            let weight = 1.0 / (2 + rank) as f64;
            links.extend([(image.index(), other.index(), weight), (other.index(), image.index(), weight)]);
        }
        true
    });
    Sparse::from_entries(descriptors.images(), descriptors.images(), links.iter().copied())
}

fn directions(descriptors: &Descriptors) -> Matrix {
    // Square roots keep one large value, such as a background colour's, from drowning the others.
    let root = |&value: &f32| f64::from(value).abs().sqrt().copysign(value.into());
    let roots = |row: &[f32]| row.iter().map(root).collect::<Vec<_>>();
    let count = descriptors.described().count();
    let mut mean = vec![0.0; if count == 0 { 0 } else { descriptors.width() }];
    for (_, row) in descriptors.described() {
        add_scaled(&mut mean, 1.0 / count as f64, &roots(row));
    }
    let mut directions = Matrix::zeros(mean.len(), descriptors.images());
    for (image, row) in descriptors.described() {
        let column = directions.column_mut(image.index());
        column.copy_from_slice(&roots(row));
        add_scaled(column, -1.0, &mean);
        normalise(column);
    }
    directions
}

impl VisualIndex {
    pub fn new(dataset: &Dataset, without: Part) -> Self {
        let features = if without == Part::Pictures { &Keyed::default() } else { &dataset.features };
        let descriptors = dataset.described_by(features);
        let mut classes = dataset.class_numbers();
        if without == Part::Classes {
            classes.fill(None);
        }
        let mut class_sizes = vec![0.0; classes.iter().flatten().max().map_or(0, |&last| last as usize + 1)];
        for &class in classes.iter().flatten() {
            class_sizes[class as usize] += 1.0;
        }
        Self { alike: look_alikes(&descriptors), directions: directions(&descriptors), classes, class_sizes }
    }

    /// Makes a set from a weight for each image.
    pub fn resemblance(&self, weights: &[f64]) -> Resemblance<'_> {
        let total: f64 = weights.iter().sum();
        let mut shares = vec![0.0; weights.len()];
        let mut mean_direction = vec![0.0; self.directions.height()];
        let mut class_shares = vec![0.0; self.class_sizes.len()];
        for (image, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            shares[image] = weight / total;
            add_scaled(&mut mean_direction, shares[image], self.directions.column(image));
            if let Some(class) = self.classes[image] {
                class_shares[class as usize] += shares[image];
            }
        }
        Resemblance { visual: self, shares, mean_direction, class_shares }
    }
}

impl Resemblance<'_> {
    /// The share of the set among the image's look-alikes, the nearer counting more.
    pub fn by_look_alikes(&self, image: usize) -> f64 {
        self.visual.alike.row(image).map(|(other, weight)| weight * self.shares[other]).sum()
    }

    /// Its mean cosine with the set's pictures.
    pub fn by_mean_look(&self, image: usize) -> f64 {
        let direction = self.visual.directions.column(image);
        let own_part =
            if self.shares[image] > 0.0 { self.shares[image] * dot(direction, direction) } else { 0.0 };
        dot(&self.mean_direction, direction) - own_part
    }

    /// How many times likelier than chance the other images of its class are to be in the set.
    pub fn by_class(&self, image: usize) -> f64 {
        self.visual.classes[image].map_or(1.0, |class| {
            let others = (self.visual.class_sizes[class as usize] - 1.0).max(1.0);
            (self.class_shares[class as usize] - self.shares[image]) * self.shares.len() as f64 / others
        })
    }
}
