//! The leading eigenpairs of G = XᵀX by block Lanczos, without forming G.
//!
//! An orthonormal basis V grows by one block of G·V at a time. The eigenpairs (θ, y) of VᵀGV give
//! estimates (θ, Vy), and the basis grows until their residuals are small.

use super::{Arithmetic, Eigen, Matrix, Sparse, add_scaled, dot, normalise, symmetric_eigen};
use crate::random::Random;

/// `tolerance` bounds each residual |Gv - λv|, relative to the smallest eigenvalue that is requested.
pub fn leading_eigen(rows: &Sparse, count: usize, tolerance: f64, arithmetic: Arithmetic) -> Eigen {
    let mut block = if arithmetic == Arithmetic::Fastest { 16 } else { 4 };
    loop {
        let found = KrylovBasis::new(rows, arithmetic).run(count, block, tolerance);
        // A block finds only as many copies of a repeated eigenvalue as it has columns.
        let floor = found.values[0] * 1e-12;
        let repeats = |run: &[f64]| run[0] > floor && run[0] - run[block - 1] <= run[0] * 1e-8;
        if block >= count || !found.values.windows(block).any(repeats) {
            return found;
        }
        block *= 4;
    }
}

struct KrylovBasis<'a> {
    rows: &'a Sparse,
    arithmetic: Arithmetic,
    /// V is its first `width` columns; the rest is room to grow.
    basis: Matrix,
    width: usize,
    /// Row j of the lower triangle of VᵀGV.
    projected: Vec<Vec<f64>>,
    random: Random,
}

impl<'a> KrylovBasis<'a> {
    fn new(rows: &'a Sparse, arithmetic: Arithmetic) -> Self {
        let basis = Matrix::zeros(rows.width(), 0);
        Self { rows, arithmetic, basis, width: 0, projected: Vec::new(), random: Random::new(0, "lanczos") }
    }

    fn run(mut self, count: usize, block: usize, tolerance: f64) -> Eigen {
        let size = self.rows.width();
        let mut remainder = Matrix::zeros(size, block);
        let mut next_check = count * 5 / 2 + 4 * block;
        loop {
            let first = self.width;
            if self.basis.width() < first + block {
                self.basis.resize_horizontally_mut(next_check + block, 0.0);
            }
            self.extend(&remainder);
            remainder = self.multiply(first, block);
            let width = self.width;
            if width < next_check.min(size) {
                continue;
            }
            let lower =
                Matrix::from_fn(width, width, |row, column| *self.projected[row].get(column).unwrap_or(&0.0));
            let Eigen { values, vectors } = symmetric_eigen(lower, count);
            let allowed = (tolerance * values[values.len() - 1]).max(1e-14 * values[0]);
            let last_rows =
                Matrix::from_fn(width - first, values.len(), |row, pair| vectors[(first + row, pair)]);
            let residuals = remainder.times(&last_rows, self.arithmetic);
            if width == size || residuals.columns().all(|residual| dot(residual, residual).sqrt() <= allowed)
            {
                let mut found = Matrix::zeros(size, values.len());
                self.basis.add_product(0..width, 1.0, &vectors, &mut found, self.arithmetic);
                return Eigen { values, vectors: found };
            }
            next_check = width * 5 / 4;
        }
    }

    /// Multiplies G by the basis from column `first` on, and orthogonalises the product against the whole basis.
    fn multiply(&mut self, first: usize, block: usize) -> Matrix {
        let width = self.width;
        let newest: Vec<&[f64]> = (first..width).map(|column| self.basis.column(column)).collect();
        let mut product = self.rows.gram_times(&newest);
        self.projected.extend((first..width).map(|row| vec![0.0; row + 1]));
        // In exact arithmetic only the last two blocks overlap it; the second pass removes rounding error.
        for start in [first.saturating_sub(block), 0] {
            let overlaps = self.basis.transposed_times(start..width, &product, self.arithmetic);
            self.basis.add_product(start..width, -1.0, &overlaps, &mut product, self.arithmetic);
            for (row, overlap) in self.projected[first..].iter_mut().zip(overlaps.columns()) {
                add_scaled(&mut row[start..], 1.0, overlap);
            }
        }
        product
    }

    /// Orthonormalises the columns and appends them. A column that lies in the basis is replaced by a random vector.
    fn extend(&mut self, columns: &Matrix) {
        let first = self.width;
        let noise = self.projected.first().map_or(0.0, |row| row[0]) * 1e-6;
        for column in columns.columns().take(self.basis.height() - first) {
            let mut vector = column.to_vec();
            let trusted = normalise(&mut vector) > noise;
            let mut kept = self.remove_overlap(&mut vector, if trusted { first } else { 0 });
            // Cancellation magnifies rounding, so the pass is repeated until it removes little.
            while kept < 0.1 {
                if kept < 1e-12 {
                    for value in vector.iter_mut() {
                        *value = self.random.fraction() - 0.5;
                    }
                    normalise(&mut vector);
                }
                kept = self.remove_overlap(&mut vector, 0);
            }
            self.basis.column_mut(self.width).copy_from_slice(&vector);
            self.width += 1;
        }
    }

    fn remove_overlap(&self, vector: &mut [f64], start: usize) -> f64 {
        for known in self.basis.columns().take(self.width).skip(start) {
            add_scaled(vector, -dot(known, vector), known);
        }
        normalise(vector)
    }
}
