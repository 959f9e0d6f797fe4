//! Spectral initialisation (`init=spectral`), by regularised spectral clustering.
//!
//! Tag vectors are so sparse that many are orthogonal to every random initial centroid. A dense embedding
//! avoids that. For a rows × columns matrix A with row sums r and column sums c, it forms
//!
//! ```text
//! X[i, j] = A[i, j] / √((r[i] + mean(r)) (c[j] + mean(c)))
//! ```
//!
//! and represents each row by its entries in the k leading left singular vectors of X, scaled to unit length.
//! Euclidean k-means on those points gives the initial labels.

use serde::{Deserialize, Serialize};

use super::labels::{reassign, sizes};
use crate::linalg::{Arithmetic, Matrix, Sparse, Spectrum, add_scaled, dot, normalise};
use crate::random::Random;

const RESTARTS: usize = 3;
const MAX_ITERATIONS: usize = 25;

/// The spectral embedding of a matrix's rows: the leading left singular vectors of the scaled matrix X.
#[derive(Serialize, Deserialize)]
pub struct Embedding {
    /// A dimensions × rows matrix.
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
        // Solve the smaller eigenproblem. If it gives the right singular vectors v, then u = Xv / σ.
        let is_tall = scaled.width() < scaled.height();
        let Spectrum { values, mut coordinates } = if is_tall {
            Spectrum::sketch(&scaled, dimensions)
        } else {
            Spectrum::sketch(&scaled.transposed(), dimensions)
        };
        let singular_values: Vec<f64> = values.iter().map(|value| value.sqrt()).collect();
        if is_tall {
            let projected = scaled.dense_times_transposed(&coordinates);
            coordinates = Matrix::from_fn(projected.height(), projected.width(), |i, row| {
                projected[(i, row)] / singular_values[i]
            });
        }
        Self { coordinates, singular_values }
    }

    /// Returns a column of unit length for each embedded row, using only the first `dimensions` coordinates.
    pub fn points(&self, dimensions: usize) -> Matrix {
        let height = dimensions.min(self.coordinates.height());
        let mut points =
            Matrix::from_fn(height, self.coordinates.width(), |i, row| self.coordinates[(i, row)]);
        for row in 0..points.width() {
            normalise(points.column_mut(row));
        }
        points
    }

    /// Runs k-means several times from k-means++ seeds, and returns the labels with the lowest inertia.
    pub(super) fn labels(&self, count: usize, random: &mut Random) -> Vec<u32> {
        let points = self.points(count);
        let runs = (0..RESTARTS).map(|_| lloyd(&points, kmeans_plus_plus(&points, count, random)));
        runs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(labels, _)| labels).unwrap_or_default()
    }
}

/// Chooses initial centres by k-means++. Each point is drawn with probability proportional to its squared
/// distance from the nearest centre chosen so far.
fn kmeans_plus_plus(points: &Matrix, count: usize, random: &mut Random) -> Matrix {
    let squares: Vec<f64> = points.columns().map(|point| dot(point, point)).collect();
    let mut seeds = Matrix::zeros(points.height(), count);
    // No two unit vectors have a squared distance above 4.
    let mut squared_distances = vec![4.0; points.width()];
    for seed in 0..count {
        let mut remaining = random.fraction() * squared_distances.iter().sum::<f64>();
        let is_drawn = |squared_distance: &f64| {
            remaining -= squared_distance;
            remaining < 0.0
        };
        let drawn = squared_distances.iter().position(is_drawn).unwrap_or(0);
        seeds.column_mut(seed).copy_from_slice(points.column(drawn));
        for ((squared_distance, point), square) in
            squared_distances.iter_mut().zip(points.columns()).zip(&squares)
        {
            *squared_distance = (square + squares[drawn] - 2.0 * dot(point, points.column(drawn)))
                .clamp(0.0, *squared_distance);
        }
    }
    seeds
}

/// Runs Lloyd's algorithm. Returns the labels and a cost, which is half the inertia minus a constant.
fn lloyd(points: &Matrix, mut centres: Matrix) -> (Vec<u32>, f64) {
    let count = centres.width();
    let mut labels = vec![0; points.width()];
    // The nearest centre c to x maximises x·c − |c|²/2. Only the rows of centres that moved are recomputed.
    let mut scores = Matrix::zeros(count, points.width());
    let mut moved: Vec<usize> = (0..count).collect();
    for iteration in 0..MAX_ITERATIONS {
        let changed = Matrix::from_fn(centres.height(), moved.len(), |i, j| centres[(i, moved[j])]);
        let half_squares: Vec<f64> = changed.columns().map(|centre| dot(centre, centre) / 2.0).collect();
        let products = changed.transposed_times(0..moved.len(), points, Arithmetic::Portable);
        for (point, products) in products.columns().enumerate() {
            let column = scores.column_mut(point);
            for ((&centre, product), half) in moved.iter().zip(products).zip(&half_squares) {
                column[centre] = product - half;
            }
        }
        let next = reassign(&scores, &labels);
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
    let cost = labels.iter().enumerate().map(|(point, &label)| -scores[(label as usize, point)]).sum();
    (labels, cost)
}
