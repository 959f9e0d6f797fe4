//! Measures how similar an image is to a set of images, by visual features and by class.
//!
//! The image's own membership of the set is always excluded, because other features already capture it.

use serde::{Deserialize, Serialize};

use crate::collection::Dataset;
use crate::descriptors::{Descriptors, NeighbourIndex};
use crate::keyed::Keyed;
use crate::linalg::{Arithmetic, Matrix, Sparse, add_scaled, dot, normalise};
use crate::parameters::Part;

const NEIGHBOURS: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct VisualIndex {
    /// The symmetric image × image neighbour graph. An image adds 1 / (2 + rank) to its edge with each
    /// neighbour.
    neighbours: Sparse,
    /// Feature × image, with centred columns of unit length. It has no rows if there are no pictures.
    directions: Matrix,
    classes: Vec<Option<u32>>,
    class_sizes: Vec<f64>,
}

/// A weighted set of images, with the summaries that are needed to compare an image with it.
pub struct ImageSet<'a> {
    visual: &'a VisualIndex,
    /// Each image's weight. The weights sum to 1, or to 0 for an empty set.
    shares: Vec<f64>,
    mean_direction: Vec<f64>,
    class_shares: Vec<f64>,
}

fn neighbour_graph(descriptors: &Descriptors) -> Sparse {
    let index = NeighbourIndex::new(descriptors, Arithmetic::Fastest);
    let mut links = Vec::new();
    index.for_each_row(|image, distances| {
        let nearest =
            descriptors.point(image).map(|point| index.nearest(&point, distances, image, NEIGHBOURS));
        for (rank, other) in nearest.into_iter().flatten().enumerate() {
            let weight = 1.0 / (2 + rank) as f64;
            links.extend([(image.index(), other.index(), weight), (other.index(), image.index(), weight)]);
        }
        true
    });
    Sparse::from_entries(descriptors.images(), descriptors.images(), links.iter().copied())
}

fn directions(descriptors: &Descriptors) -> Matrix {
    // Square roots keep one large value, such as the bin of the background colour, from dominating.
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
        Self {
            neighbours: neighbour_graph(&descriptors),
            directions: directions(&descriptors),
            classes,
            class_sizes,
        }
    }

    /// Builds a set from a weight for each image.
    pub fn image_set(&self, weights: &[f64]) -> ImageSet<'_> {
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
        ImageSet { visual: self, shares, mean_direction, class_shares }
    }
}

impl ImageSet<'_> {
    /// Returns the set's weight among the image's visual neighbours, where nearer neighbours count more.
    pub fn neighbour_weight(&self, image: usize) -> f64 {
        self.visual.neighbours.row(image).map(|(other, weight)| weight * self.shares[other]).sum()
    }

    /// Returns the image's weighted mean cosine with the images in the set.
    pub fn mean_cosine(&self, image: usize) -> f64 {
        let direction = self.visual.directions.column(image);
        let own_part =
            if self.shares[image] > 0.0 { self.shares[image] * dot(direction, direction) } else { 0.0 };
        dot(&self.mean_direction, direction) - own_part
    }

    /// Returns the lift of the image's class: the mean weight of its other images, relative to a uniform
    /// weight.
    pub fn class_lift(&self, image: usize) -> f64 {
        self.visual.classes[image].map_or(1.0, |class| {
            let others = (self.visual.class_sizes[class as usize] - 1.0).max(1.0);
            (self.class_shares[class as usize] - self.shares[image]) * self.shares.len() as f64 / others
        })
    }
}
