//! The spectral start: cluster the leading singular vectors, where sparse vectors have neighbours.

use super::labels::{reassign, sizes};
use crate::linalg::{Arithmetic, Matrix, Sparse, Spectrum, add_scaled, dot, normalise};
use crate::random::Random;

const STARTS: usize = 3;
const MAX_ITERATIONS: usize = 25;

/// The leading left singular vectors of a link matrix scaled on both sides by (degree + mean degree)^-½.
pub struct Embedding {
    /// Dimensions × rows.
    coordinates: Matrix,
    pub singular_values: Vec<f64>,
}

impl Embedding {
    pub fn of(links: &Sparse, dimensions: usize) -> Self {
        let scales = |degrees: Vec<f64>| -> Vec<f64> {
            let mean = degrees.iter().sum::<f64>() / degrees.len() as f64;
            degrees.iter().map(|degree| 1.0 / (degree + mean).sqrt()).collect()
        };
        let rows = scales(links.row_sums());
        let columns = scales(links.column_sums());
        let scaled = links.mapped(|row, column, value| value * rows[row] * columns[column]);
        // Solve on the smaller side: u = Xv / σ.
        let through_columns = scaled.width() < scaled.height();
        let Spectrum { values, mut coordinates } = if through_columns {
            Spectrum::sketch(&scaled, dimensions)
        } else {
            Spectrum::sketch(&scaled.transposed(), dimensions)
        };
        let singular_values: Vec<f64> = values.iter().map(|value| value.sqrt()).collect();
        if through_columns {
            let mixed = scaled.dense_times_transposed(&coordinates);
            coordinates = Matrix::from_fn(mixed.height(), mixed.width(), |at, row| {
                mixed[(at, row)] / singular_values[at]
            });
        }
        Self { coordinates, singular_values }
    }

    /// Each row as a unit column in the first `dimensions`.
    pub fn points(&self, dimensions: usize) -> Matrix {
        let height = dimensions.min(self.coordinates.height());
        let mut points =
            Matrix::from_fn(height, self.coordinates.width(), |at, row| self.coordinates[(at, row)]);
        for row in 0..points.width() {
            normalise(points.column_mut(row));
        }
        points
    }

    /// The best of three runs of k-means from k-means++ seeds.
    pub(super) fn labels(&self, count: usize, random: &mut Random) -> Vec<u32> {
        let points = self.points(count);
        let runs = (0..STARTS).map(|_| lloyd(&points, spread_seeds(&points, count, random)));
        runs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(labels, _)| labels).unwrap_or_default()
    }
}

/// K-means++: each seed is drawn in proportion to its squared distance from the nearest earlier one.
fn spread_seeds(points: &Matrix, count: usize, random: &mut Random) -> Matrix {
    let squares: Vec<f64> = points.columns().map(|point| dot(point, point)).collect();
    let mut seeds = Matrix::zeros(points.height(), count);
    let mut gaps = vec![4.0; points.width()];
    for seed in 0..count {
        let mut left = random.fraction() * gaps.iter().sum::<f64>();
        let passes = |gap: &f64| {
            left -= gap;
            left < 0.0
        };
        let drawn = gaps.iter().position(passes).unwrap_or(0);
        seeds.column_mut(seed).copy_from_slice(points.column(drawn));
        for ((gap, point), square) in gaps.iter_mut().zip(points.columns()).zip(&squares) {
            *gap = (square + squares[drawn] - 2.0 * dot(point, points.column(drawn))).clamp(0.0, *gap);
        }
    }
    seeds
}

/// Returns the labels and their summed squared distance, less a constant.
fn lloyd(points: &Matrix, mut centres: Matrix) -> (Vec<u32>, f64) {
    let count = centres.width();
    let mut labels = vec![0; points.width()];
    // x·c - |c|²/2 is largest for the nearest centre c. Only the rows of centres that moved change.
    let mut closeness = Matrix::zeros(count, points.width());
    let mut moved: Vec<usize> = (0..count).collect();
    for iteration in 0..MAX_ITERATIONS {
        let changed = Matrix::from_fn(centres.height(), moved.len(), |at, place| centres[(at, moved[place])]);
        let halves: Vec<f64> = changed.columns().map(|centre| dot(centre, centre) / 2.0).collect();
        let products = changed.transposed_times(0..moved.len(), points, Arithmetic::Portable);
        for (point, products) in products.columns().enumerate() {
            let column = closeness.column_mut(point);
            for ((&centre, product), half) in moved.iter().zip(products).zip(&halves) {
                column[centre] = product - half;
            }
        }
        let next = reassign(&closeness, &labels);
        let mut touched = vec![iteration == 0; count];
        for (&from, &to) in labels.iter().zip(&next).filter(|(from, to)| from != to) {
            (touched[from as usize], touched[to as usize]) = (true, true);
        }
        labels = next;
        moved = (0..count).filter(|&centre| touched[centre]).collect();
        if moved.is_empty() {
            break;
        }
        let sizes = sizes(&labels, count);
        centres = Matrix::zeros(points.height(), count);
        for (point, &label) in points.columns().zip(&labels) {
            add_scaled(centres.column_mut(label as usize), 1.0 / sizes[label as usize] as f64, point);
        }
    }
    let cost = labels.iter().enumerate().map(|(point, &label)| -closeness[(label as usize, point)]).sum();
    (labels, cost)
}
