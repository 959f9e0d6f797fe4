//! Householder reduction of a symmetric matrix, A = Q T Qᵀ, and the QL iteration on T.

use serde::{Deserialize, Serialize};

use super::band::reduce_to_band;
use super::rank2_update::Rank2Update;
use super::reflect::{Product, Reflectors, make_reflector};
use super::{Arithmetic, Matrix, add_scaled, dot};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tridiagonal {
    pub diagonal: Vec<f64>,
    /// Entry k joins rows k and k + 1; the last is 0.
    pub off_diagonal: Vec<f64>,
    /// Q is the product of these, in order.
    stages: Vec<Reflectors>,
}

impl Tridiagonal {
    /// Reduces the matrix, of which only the lower triangle is read.
    pub fn reduce(mut matrix: Matrix, arithmetic: Arithmetic) -> Self {
        let size = matrix.height();
        let [mut diagonal, mut off_diagonal, mut v, mut w, mut next, mut product] =
            [(); 6].map(|()| vec![0.0; size]);
        for step in 0..size {
            let column = matrix.column_mut(step);
            add_scaled(&mut column[step..], -w[step], &v[step..]);
            add_scaled(&mut column[step..], -v[step], &w[step..]);
            diagonal[step] = column[step];
            let rest = step + 1;
            column[step] = 0.0;
            if rest == size {
                break;
            }
            off_diagonal[step] = make_reflector(&mut column[rest..]);
            next[step..].copy_from_slice(&column[step..]);
            product[step..].fill(0.0);
            Rank2Update {
                matrix: &mut matrix,
                first: rest,
                v: &v,
                w: &w,
                next: &next,
                product: &mut product,
            }
            .run(arithmetic);
            let half = dot(&next[rest..], &product[rest..]) / 2.0;
            add_scaled(&mut product[rest..], -half, &next[rest..]);
            std::mem::swap(&mut v, &mut next);
            std::mem::swap(&mut w, &mut product);
        }
        Self { diagonal, off_diagonal, stages: vec![Reflectors::from_lower_triangle(matrix)] }
    }

    /// The same reduction by way of a band matrix. It is several times quicker where the matrix is larger than the
    /// processor's cache, but its Q takes twice the memory and twice the time to apply.
    pub fn reduce_in_two_stages(matrix: Matrix) -> Self {
        let (band, first) = reduce_to_band(matrix);
        let (diagonal, off_diagonal, second) = band.chase_bulges();
        Self { diagonal, off_diagonal, stages: vec![first, second] }
    }

    /// Multiplies each column by Q, or by its transpose.
    pub(super) fn transform(&self, product: Product, vectors: &mut Matrix, arithmetic: Arithmetic) {
        let apply = |stage: &Reflectors| stage.apply(product, vectors, arithmetic);
        match product {
            Product::Q => self.stages.iter().rev().for_each(apply),
            Product::QTransposed => self.stages.iter().for_each(apply),
        }
    }

    /// Off-diagonal entries up to this size count as zero.
    fn negligible(&self) -> f64 {
        f64::EPSILON
            * self.diagonal.iter().chain(&self.off_diagonal).fold(0.0, |most, value| value.abs().max(most))
    }

    /// Returns the eigenvalues in descending order, by Pal, Walker and Kahan's QL steps, which take no square roots.
    pub fn eigenvalues(&self) -> Vec<f64> {
        // Reduction leaves the large entries at the top, and QL is quickest with them at the bottom.
        let mut values: Vec<f64> = self.diagonal.iter().rev().copied().collect();
        let mut squares: Vec<f64> =
            self.off_diagonal.iter().rev().skip(1).map(|value| value * value).collect();
        squares.push(0.0);
        let negligible = self.negligible().powi(2);
        for first in 0..values.len() {
            while let Some(length @ 1..) = squares[first..].iter().position(|&square| square <= negligible) {
                rootless_ql_step(&mut values[first..=first + length], &mut squares[first..=first + length]);
            }
        }
        values.sort_unstable_by(|a, b| b.total_cmp(a));
        values
    }

    /// The eigenvalues and eigenvectors of T, in no order, by implicit QL steps.
    pub fn solve(&self) -> (Vec<f64>, Matrix) {
        let mut values = self.diagonal.clone();
        let mut off_diagonal = self.off_diagonal.clone();
        let size = values.len();
        let mut vectors = Matrix::from_fn(size, size, |row, column| f64::from(row == column));
        let negligible = self.negligible();
        for first in 0..size {
            while let Some(last) =
                (first..size).find(|&row| off_diagonal[row].abs() <= negligible).filter(|&row| row > first)
            {
                ql_step(&mut values, &mut off_diagonal, &mut vectors, first, last);
            }
        }
        (values, vectors)
    }
}

/// Chases a bulge from `last` up to `first`, with Wilkinson's shift.
fn ql_step(values: &mut [f64], off_diagonal: &mut [f64], vectors: &mut Matrix, first: usize, last: usize) {
    let slope = (values[first + 1] - values[first]) / (2.0 * off_diagonal[first]);
    let mut lead = values[last] - values[first]
        + off_diagonal[first] / (slope + libm::hypot(slope, 1.0).copysign(slope));
    let mut sine = 1.0;
    let mut cosine = 1.0;
    let mut moved = 0.0;
    let height = vectors.height();
    for row in (first..last).rev() {
        let bulge = sine * off_diagonal[row];
        let kept = cosine * off_diagonal[row];
        let length = libm::hypot(bulge, lead);
        off_diagonal[row + 1] = length;
        if length == 0.0 {
            values[row + 1] -= moved;
            off_diagonal[last] = 0.0;
            return;
        }
        (sine, cosine) = (bulge / length, lead / length);
        let lower = values[row + 1] - moved;
        let rotated = (values[row] - lower) * sine + 2.0 * cosine * kept;
        moved = sine * rotated;
        values[row + 1] = lower + moved;
        lead = cosine * rotated - kept;
        let (left, right) = vectors.as_mut_slice()[row * height..][..2 * height].split_at_mut(height);
        for (a, b) in left.iter_mut().zip(right) {
            (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
        }
    }
    values[first] -= moved;
    (off_diagonal[first], off_diagonal[last]) = (lead, 0.0);
}

/// The same step on the squares of the off-diagonal entries, and of the rotations' sines and cosines.
#[inline(never)]
fn rootless_ql_step(values: &mut [f64], squares: &mut [f64]) {
    let last = values.len() - 1;
    let off_diagonal = squares[0].sqrt();
    let slope = (values[1] - values[0]) / (2.0 * off_diagonal);
    let shift = values[0] - off_diagonal / (slope + libm::hypot(slope, 1.0).copysign(slope));
    let mut sine = 0.0;
    let mut cosine = 1.0;
    let mut lead = values[last] - shift;
    let mut pivot = lead * lead;
    for row in (0..last).rev() {
        let square = squares[row];
        let earlier_cosine = cosine;
        let earlier_lead = lead;
        let length = pivot + square;
        squares[row + 1] = sine * length;
        // This third division lets the next pivot start before the cosine is ready.
        let secant = length / pivot;
        (sine, cosine) = (square / length, pivot / length);
        lead = cosine * (values[row] - shift) - sine * earlier_lead;
        values[row + 1] = earlier_lead + (values[row] - lead);
        pivot = if secant.is_finite() { lead * lead * secant } else { earlier_cosine * square };
    }
    (values[0], squares[0]) = (shift + lead, sine * pivot);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn two_stages_give_back_the_matrix() {
        let mut random = Random::new(0, "test");
        // Sizes on both sides of a band and of a tile, and both kernels for applying Q.
        for (size, filled) in
            [(1, 1.0), (2, 1.0), (64, 1.0), (65, 1.0), (66, 0.5), (130, 0.02), (256, 1.0), (587, 0.01)]
        {
            let mut entry = |row: usize, column: usize| {
                if row >= column && random.fraction() < filled {
                    random.fraction() / (1 + column) as f64
                } else {
                    0.0
                }
            };
            let mut matrix = Matrix::from_fn(size, size, &mut entry);
            let reduced = Tridiagonal::reduce_in_two_stages(matrix.clone());
            matrix.fill_upper_triangle_with_lower_triangle();
            let tridiagonal = Matrix::from_fn(size, size, |row, column| match row.abs_diff(column) {
                0 => reduced.diagonal[row],
                1 => reduced.off_diagonal[row.min(column)],
                _ => 0.0,
            });
            for count in [1, 21] {
                let mut vectors = Matrix::from_fn(size, count, |_, _| random.fraction() - 0.5);
                let expected = &*matrix * &*vectors;
                reduced.transform(Product::QTransposed, &mut vectors, Arithmetic::Fastest);
                let mut found = tridiagonal.times(&vectors, Arithmetic::Fastest);
                reduced.transform(Product::Q, &mut found, Arithmetic::Fastest);
                assert!((found.0 - expected).amax() < 1e-13, "size {size}, {count} vectors");
            }
        }
    }
}
