//! Exact nearest-neighbour search by brute force, in two passes.
//!
//! The first pass computes all squared distances as |q|² + |x|² − 2 q·x, in single precision with SIMD. The
//! second recomputes in double precision the few that are within rounding error of the nearest.

use pulp::Arch;

use super::Descriptors;
use crate::ids::ImageId;

/// Computes the similarity 1 − d / d_max from d² and d_max². If all pictures are identical, d_max is 1.
pub fn similarity(squared: f64, largest_squared: f64) -> f64 {
    let largest = if largest_squared > 0.0 { largest_squared.sqrt() } else { 1.0 };
    (1.0 - squared.sqrt() / largest).max(0.0)
}

/// The number of pictures in a tile. It is small enough for their running sums to stay in registers.
const TILE: usize = 32;

/// A search index. It stores the descriptors dimension by dimension, so that a search can use SIMD and skip
/// the query's zeros.
pub struct NeighbourIndex<'a> {
    pub descriptors: &'a Descriptors,
    /// The images that have a descriptor.
    pub images: Vec<ImageId>,
    /// The values of each tile in turn, with one entry for each dimension.
    tiles: Vec<[f32; TILE]>,
    squared_norms: Vec<[f32; TILE]>,
    /// The largest absolute value of any feature, which bounds the rounding error.
    max_abs: f64,
}

impl<'a> NeighbourIndex<'a> {
    pub fn new(descriptors: &'a Descriptors) -> Self {
        let images: Vec<ImageId> = descriptors.described().map(|(image, _)| image).collect();
        let width = descriptors.width();
        let mut squared_norms = vec![[0.0; TILE]; images.len().div_ceil(TILE)];
        let mut tiles = vec![[0.0; TILE]; squared_norms.len() * width];
        let mut max_abs = 0.0_f32;
        for (index, (_, row)) in descriptors.described().enumerate() {
            let tile = index / TILE;
            let lane = index % TILE;
            for (dimension, &value) in row.iter().enumerate() {
                tiles[tile * width + dimension][lane] = value;
                squared_norms[tile][lane] += value * value;
                max_abs = max_abs.max(value.abs());
            }
        }
        Self { descriptors, images, tiles, squared_norms, max_abs: max_abs.into() }
    }

    /// Returns the squared distance from each point to each of [`Self::images`]. The distances are exact for
    /// small integers, and otherwise rounded. A batch of points reads each tile from memory only once.
    pub fn distances(&self, points: &[Vec<f64>]) -> Vec<Vec<f32>> {
        Arch::new().dispatch(
            #[inline(always)]
            || self.distances_kernel(points),
        )
    }

    #[inline(always)]
    fn distances_kernel(&self, points: &[Vec<f64>]) -> Vec<Vec<f32>> {
        let terms = |point: &Vec<f64>| -> (f32, Vec<(usize, f32)>) {
            let nonzero = point.iter().enumerate().filter(|(_, value)| **value != 0.0);
            let squared_norm = point.iter().map(|value| value * value).sum::<f64>();
            (
                squared_norm as f32,
                nonzero.map(|(dimension, value)| (dimension, -2.0 * *value as f32)).collect(),
            )
        };
        let terms: Vec<_> = points.iter().map(terms).collect();
        let mut rows: Vec<Vec<f32>> =
            points.iter().map(|_| Vec::with_capacity(self.squared_norms.len() * TILE)).collect();
        for (tile, squared_norms) in
            self.tiles.chunks(self.descriptors.width().max(1)).zip(&self.squared_norms)
        {
            for (row, (squared_norm, nonzero)) in rows.iter_mut().zip(&terms) {
                let mut sums = squared_norms.map(|other| other + squared_norm);
                for &(dimension, factor) in nonzero {
                    for (sum, value) in sums.iter_mut().zip(&tile[dimension]) {
                        *sum += factor * value;
                    }
                }
                row.extend_from_slice(&sums.map(|sum| if sum > 0.0 { sum } else { 0.0 }));
            }
        }
        for row in rows.iter_mut() {
            row.truncate(self.images.len());
        }
        rows
    }

    /// Returns the `count` images nearest to `point`, nearest first, omitting `excluded`. Ties go to the
    /// lower index. `approximate` is the point's row of [`Self::distances`], and is used only to select
    /// candidates.
    pub fn nearest(
        &self,
        point: &[f64],
        approximate: &[f32],
        excluded: ImageId,
        count: usize,
    ) -> Vec<ImageId> {
        let largest_sum: f64 =
            point.iter().map(|value| value.abs() + self.max_abs).map(|bound| bound * bound).sum();
        let margin = (largest_sum * 2.0 * point.len() as f64) as f32 * f32::EPSILON;
        let mut best = Vec::with_capacity(count + 2);
        let mut bound = f32::INFINITY;
        let mut candidates = Vec::new();
        for (&distance, &image) in approximate.iter().zip(&self.images) {
            if distance <= bound && image != excluded {
                candidates.push((distance, image));
                best.insert(best.partition_point(|&known| known <= distance), distance);
                best.truncate(count);
                bound = best.get(count - 1).map_or(bound, |last| last + margin);
            }
        }
        let close = candidates.into_iter().filter(|(distance, _)| *distance <= bound);
        let mut exact: Vec<(f64, ImageId)> =
            close.map(|(_, image)| (self.descriptors.squared_distance(point, image), image)).collect();
        exact.sort_by(|a, b| a.0.total_cmp(&b.0));
        exact.into_iter().take(count).map(|(_, image)| image).collect()
    }

    /// Calls `visit` with each image and its row of [`Self::distances`], and stops early if it returns false.
    pub fn for_each_row(&self, mut visit: impl FnMut(ImageId, &[f32]) -> bool) {
        for batch in self.images.chunks(BATCH_SIZE) {
            let points: Vec<_> = batch.iter().filter_map(|&image| self.descriptors.point(image)).collect();
            if !batch.iter().zip(self.distances(&points)).all(|(&image, row)| visit(image, &row)) {
                return;
            }
        }
    }

    /// Returns the largest squared distance between any two pictures.
    pub fn largest_squared(&self) -> f64 {
        let mut largest = 0.0;
        self.for_each_row(|_, row| {
            largest = max_distance(row).max(largest);
            true
        });
        largest
    }
}

/// The number of points to pass to [`NeighbourIndex::distances`] at a time.
pub const BATCH_SIZE: usize = 16;

/// Returns the largest value in a row of [`NeighbourIndex::distances`].
pub fn max_distance(row: &[f32]) -> f64 {
    // Non-negative floats have the same order as their bit patterns, and an integer maximum vectorises.
    f64::from(f32::from_bits(row.iter().map(|distance| distance.to_bits()).max().unwrap_or(0)))
}
