//! The inverse that ridge regression needs.

use faer::Par;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::{factor, inverse};

use super::Matrix;

/// Returns (G + ridge × I)⁻¹ for a Gram matrix G, of which only the lower triangle is read. `ridge` must be positive.
pub fn ridge_inverse(gram: &Matrix, ridge: f64) -> Matrix {
    let size = gram.height();
    let mut lower = gram.clone();
    for index in 0..size {
        lower[(index, index)] += ridge;
    }
    let scratch = factor::cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default());
    let mut buffer = MemBuffer::new(scratch.or(inverse::inverse_scratch::<f64>(size, Par::Seq)));
    let stack = MemStack::new(&mut buffer);
    factor::cholesky_in_place(lower.as_faer_mut(), Default::default(), Par::Seq, stack, Default::default())
        .expect("a Gram matrix with a ridge is positive definite");
    let mut inverted = Matrix::zeros(size, size);
    inverse::inverse(inverted.as_faer_mut(), lower.as_faer(), Par::Seq, stack);
    for column in 1..size {
        for row in 0..column {
            inverted[(row, column)] = inverted[(column, row)];
        }
    }
    inverted
}
