//! A block of a Gram matrix, solved exactly without computing eigenvectors.
//!
//! G = XᵀX is reduced to Q T Qᵀ, and a projector is Q f(T) Qᵀ, where f is a step function. If X has fewer rows than
//! columns, XXᵀ is reduced instead, and the projector is Xᵀ Q f(T) T⁻¹ Qᵀ X.

use serde::{Deserialize, Serialize};

use super::rational::{Passband, RationalFilter};
use super::reflect::Product;
use super::{Arithmetic, Matrix, Sparse, Tridiagonal};

/// Up to this size, the time that a reduction in two stages saves is lost again in its slower queries.
const ONE_STAGE_LIMIT: usize = 4096;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExactBlock {
    /// The Gram matrix divided by `scale`, which brings its entries near 1.
    reduced: Tridiagonal,
    scale: f64,
    /// X, if it was XXᵀ that was reduced.
    rows: Option<Sparse>,
}

impl ExactBlock {
    /// Returns the block with its eigenvalues in descending order.
    pub fn new(rows: Sparse) -> (Self, Vec<f64>) {
        let by_rows = rows.height() < rows.width();
        let mut gram = if by_rows { rows.transposed().lower_gram() } else { rows.lower_gram() };
        let scale = gram.diagonal().amax().max(f64::MIN_POSITIVE);
        for column in 0..gram.width() {
            for value in &mut gram.column_mut(column)[column..] {
                *value /= scale;
            }
        }
        let reduced = if gram.height() > ONE_STAGE_LIMIT {
            Tridiagonal::reduce_in_two_stages(gram)
        } else {
            Tridiagonal::reduce(gram, Arithmetic::Fastest)
        };
        let values = reduced.eigenvalues().iter().map(|value| value * scale).collect();
        (Self { reduced, scale, rows: by_rows.then_some(rows) }, values)
    }

    /// The filter that keeps the first `count` of the block's eigenvalues, which are `values` and then zeros.
    pub fn filter(&self, values: &[f64], count: usize) -> RationalFilter {
        let bounds = [values[0], values[count - 1], values.get(count).copied().unwrap_or(0.0)];
        let passband = if self.rows.is_some() { Passband::Reciprocal } else { Passband::One };
        RationalFilter::new(&self.reduced, bounds.map(|value| value / self.scale), passband)
    }

    /// Projects each column.
    pub fn project(&self, filter: &RationalFilter, vectors: Matrix) -> Matrix {
        let Some(rows) = &self.rows else { return self.filtered(filter, vectors) };
        let mut filtered =
            self.filtered(filter, rows.dense_times_transposed(&vectors.transposed()).transposed());
        *filtered /= self.scale;
        let columns: Vec<f64> = filtered.columns().flat_map(|column| rows.transposed_times(column)).collect();
        Matrix::from_columns(rows.width(), columns)
    }

    fn filtered(&self, filter: &RationalFilter, mut vectors: Matrix) -> Matrix {
        self.reduced.transform(Product::QTransposed, &mut vectors, Arithmetic::Fastest);
        for column in 0..vectors.width() {
            filter.apply(&self.reduced, vectors.column_mut(column));
        }
        self.reduced.transform(Product::Q, &mut vectors, Arithmetic::Fastest);
        vectors
    }
}
