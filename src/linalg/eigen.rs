//! Eigenpairs of a small dense symmetric matrix, A v = λ v, with bitwise identical results on every processor.

use super::reflect::Product;
use super::{Arithmetic, Matrix, Tridiagonal};

/// Eigenvalues in descending order, and a unit eigenvector for each as a column.
pub struct Eigen {
    pub values: Vec<f64>,
    pub vectors: Matrix,
}

/// Returns the `count` largest eigenpairs. Only the lower triangle is read.
pub fn symmetric_eigen(mut matrix: Matrix, count: usize) -> Eigen {
    // Deflation thresholds assume entries near 1, and equation 7's weights can be tiny.
    let scale = matrix.amax().max(f64::MIN_POSITIVE);
    *matrix /= scale;
    let reduced = Tridiagonal::reduce(matrix, Arithmetic::Portable);
    let (values, unordered) = reduced.solve();

    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order.truncate(count);
    let mut vectors = Matrix(unordered.select_columns(&order));
    reduced.transform(Product::Q, &mut vectors, Arithmetic::Portable);
    Eigen { values: order.iter().map(|&index| values[index] * scale).collect(), vectors }
}
