//! Exact nearest-neighbour search by brute force, in two passes.
//!
//! The first pass computes all squared distances as |q|² + |x|² − 2 q·x, in single precision, with a bound on their
//! error. The second recomputes in double precision the few whose order that error leaves open. The result therefore
//! does not depend on how the first pass was computed.

use faer::MatRef;

use super::Descriptors;
use super::gram::{GramMatrix, multiply};
use super::tiles::Tiles;
use crate::ids::ImageId;
use crate::linalg::{Arithmetic, dot};

/// The number of points to pass to [`NeighbourIndex::distances`] at a time.
pub const BATCH_SIZE: usize = 64;
/// Descriptors of at least this length are taken to be dense, as those of neural networks are.
const LONG: usize = 192;
/// The Gram matrix of this many descriptors takes 288 MB.
const MAX_GRAM_SIZE: usize = 12_000;

/// Computes the similarity 1 − d / d_max from d² and d_max². If all pictures are identical, d_max is 1.
pub fn similarity(squared: f64, largest_squared: f64) -> f64 {
    let largest = if largest_squared > 0.0 { largest_squared.sqrt() } else { 1.0 };
    (1.0 - squared.sqrt() / largest).max(0.0)
}

/// A query that is a weighted sum of descriptors.
#[derive(Debug, Clone)]
pub struct Mixture {
    /// The sum.
    pub point: Vec<f64>,
    /// The images whose descriptors it sums, with their weights.
    pub weights: Vec<(ImageId, f64)>,
}

/// The first pass's result for one query.
pub struct Distances {
    /// The squared distance to each of [`NeighbourIndex::images`]. It is exact for small integers.
    pub squared: Vec<f32>,
    /// If two of them differ by more than this, then the exact distances have the same order.
    margin: f32,
}

enum Storage {
    Tiles(Tiles),
    /// The descriptors one after another, for a matrix product.
    Rows(Vec<f32>),
}

/// A search index over the images that have a descriptor.
pub struct NeighbourIndex<'a> {
    pub descriptors: &'a Descriptors,
    /// The images that have a descriptor, in ascending order.
    pub images: Vec<ImageId>,
    storage: Storage,
    gram: Option<GramMatrix>,
    squared_norms: Vec<f32>,
    largest_norm: f32,
}

impl<'a> NeighbourIndex<'a> {
    /// `arithmetic` affects only the last bits of [`Distances::squared`], and never the neighbours.
    pub fn new(descriptors: &'a Descriptors, arithmetic: Arithmetic) -> Self {
        let (images, rows): (Vec<ImageId>, Vec<&[f32]>) = descriptors.described().unzip();
        let storage = if arithmetic == Arithmetic::Fastest && descriptors.width() >= LONG {
            Storage::Rows(rows.concat())
        } else {
            Storage::Tiles(Tiles::new(&rows, descriptors.width()))
        };
        let squared_norms: Vec<f32> = rows.iter().map(|row| row.iter().map(|x| x * x).sum()).collect();
        let largest_norm = squared_norms.iter().copied().fold(0.0, f32::max).sqrt();
        Self { descriptors, images, storage, gram: None, squared_norms, largest_norm }
    }

    /// Returns whether the Gram matrix fits in memory, and is quicker for mixtures of about `terms` descriptors.
    pub fn gains_from_gram(descriptors: &Descriptors, terms: usize) -> bool {
        descriptors.width() >= LONG.max(8 * terms) && descriptors.described().count() <= MAX_GRAM_SIZE
    }

    /// Builds an index that answers [`Self::mixture_distances`] from the Gram matrix of the descriptors.
    pub fn with_gram(descriptors: &'a Descriptors) -> Self {
        let mut index = Self::new(descriptors, Arithmetic::Fastest);
        if let Storage::Rows(values) = &index.storage {
            index.gram = Some(GramMatrix::new(index.matrix(values), index.largest_norm * index.largest_norm));
        }
        index
    }

    fn matrix<'b>(&self, values: &'b [f32]) -> MatRef<'b, f32> {
        let width = self.descriptors.width();
        MatRef::from_row_major_slice(values, values.len() / width, width)
    }

    /// Runs the first pass for a batch of points.
    pub fn distances(&self, points: &[Vec<f64>]) -> Vec<Distances> {
        let products = match &self.storage {
            Storage::Tiles(tiles) => tiles.products(points),
            Storage::Rows(values) => {
                let queries = Vec::from_iter(points.iter().flatten().map(|&value| value as f32));
                let count = self.images.len();
                let mut products = vec![0.0; points.len() * count];
                multiply(self.matrix(&queries), self.matrix(values), &mut products);
                (0..points.len()).map(|row| products[row * count..][..count].to_vec()).collect()
            }
        };
        let complete = |(point, products): (&Vec<f64>, _)| {
            let error = self.rounding_error(dot(point, point).sqrt() as f32, 0);
            self.completed(point, products, error)
        };
        points.iter().zip(products).map(complete).collect()
    }

    /// Runs the first pass for a batch of mixtures.
    pub fn mixture_distances(&self, mixtures: &[Mixture]) -> Vec<Distances> {
        let Some(gram) = &self.gram else {
            return self.distances(&Vec::from_iter(mixtures.iter().map(|mixture| mixture.point.clone())));
        };
        let row = |&(image, weight): &(ImageId, f64)| (self.images.partition_point(|&i| i < image), weight);
        let distances = |Mixture { point, weights }: &Mixture| {
            let total = weights.iter().map(|(_, weight)| weight.abs()).sum::<f64>() as f32;
            let error =
                self.rounding_error(total * self.largest_norm, weights.len()) + 2.0 * total * gram.unit;
            self.completed(point, gram.products(weights.iter().map(row)), error)
        };
        mixtures.iter().map(distances).collect()
    }

    /// Bounds the error of a squared distance from a query whose norm is at most `norm`. It is infinite if the sums can
    /// overflow, and it allows for underflow.
    fn rounding_error(&self, norm: f32, extra_terms: usize) -> f32 {
        let reach = norm + self.largest_norm;
        (self.descriptors.width() + extra_terms + 8) as f32
            * (reach * reach * f32::EPSILON + f32::MIN_POSITIVE)
    }

    /// Turns a point's products with the descriptors into squared distances.
    fn completed(&self, point: &[f64], mut values: Vec<f32>, error: f32) -> Distances {
        let own = dot(point, point) as f32;
        values.truncate(self.images.len());
        for (value, other) in values.iter_mut().zip(&self.squared_norms) {
            let squared = own + other - 2.0 * *value;
            *value = if squared > 0.0 { squared } else { 0.0 };
        }
        Distances { squared: values, margin: if error.is_nan() { f32::INFINITY } else { 2.0 * error } }
    }

    /// Calls `visit` with the images, in order, whose approximate distance is wanted. It may tighten the bound.
    fn scan(
        &self,
        distances: &Distances,
        is_wanted: impl Fn(f32, f32) -> bool,
        mut bound: f32,
        mut visit: impl FnMut(f32, ImageId, &mut f32),
    ) {
        // Few groups hold a wanted image, and a test of a whole group compiles to SIMD.
        for (group, images) in distances.squared.chunks(64).zip(self.images.chunks(64)) {
            if group.iter().fold(false, |found, &squared| found | is_wanted(squared, bound)) {
                for (&squared, &image) in group.iter().zip(images) {
                    if is_wanted(squared, bound) {
                        visit(squared, image, &mut bound);
                    }
                }
            }
        }
    }

    /// Returns the `count` images nearest to `point`, nearest first, omitting `excluded`. Ties go to the lower index.
    pub fn nearest(
        &self,
        point: &[f64],
        distances: &Distances,
        excluded: ImageId,
        count: usize,
    ) -> Vec<ImageId> {
        let mut candidates: Vec<(f32, ImageId)> = Vec::new();
        self.scan(
            distances,
            |squared, bound| squared <= bound,
            f32::INFINITY,
            |squared, image, bound| {
                if image != excluded {
                    candidates
                        .insert(candidates.partition_point(|known| known.0 <= squared), (squared, image));
                    *bound = candidates.get(count - 1).map_or(*bound, |last| last.0 + distances.margin);
                    candidates.truncate(candidates.partition_point(|known| known.0 <= *bound));
                }
            },
        );
        for run in candidates.chunk_by_mut(|a, b| b.0 <= a.0 + distances.margin).filter(|run| run.len() > 1) {
            // Floats that are not negative have the same order as their bit patterns.
            run.sort_by_cached_key(|&(_, image)| {
                (self.descriptors.squared_distance(point, image).to_bits(), image)
            });
        }
        candidates.into_iter().take(count).map(|(_, image)| image).collect()
    }

    /// Returns the exact squared distance from `point` to the farthest image.
    pub fn farthest(&self, point: &[f64], distances: &Distances) -> f64 {
        let least = (max_distance(&distances.squared) - distances.margin).max(0.0);
        let mut largest = 0.0;
        self.scan(
            distances,
            |squared, bound| squared >= bound,
            least,
            |_, image, _| {
                largest = self.descriptors.squared_distance(point, image).max(largest);
            },
        );
        largest
    }

    /// Calls `visit` with each image and its distances, and stops early if it returns false.
    pub fn for_each_row(&self, mut visit: impl FnMut(ImageId, &Distances) -> bool) {
        for batch in self.images.chunks(BATCH_SIZE) {
            let points: Vec<_> = batch.iter().filter_map(|&image| self.descriptors.point(image)).collect();
            if !batch.iter().zip(self.distances(&points)).all(|(&image, row)| visit(image, &row)) {
                return;
            }
        }
    }

    /// Returns the largest of the first pass's squared distances between any two pictures.
    pub fn largest_squared(&self) -> f64 {
        let mut largest = 0.0;
        self.for_each_row(|_, row| {
            largest = max_distance(&row.squared).max(largest);
            true
        });
        largest.into()
    }
}

fn max_distance(row: &[f32]) -> f32 {
    // An integer maximum of the bit patterns compiles to SIMD.
    f32::from_bits(row.iter().map(|distance| distance.to_bits()).max().unwrap_or(0))
}
