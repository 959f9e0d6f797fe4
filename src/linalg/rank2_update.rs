//! The inner loop of tridiagonalisation, where most of HOSVD's time goes.
//!
//! One pass over the lower triangle does two things: it subtracts the last step's vwᵀ + wvᵀ, and it
//! multiplies the result by the next reflector. Columns go in pairs, which share their loads.

use pulp::{Arch, Scalar, Simd, WithSimd};

use super::{Arithmetic, Matrix};

pub struct Rank2Update<'a> {
    pub matrix: &'a mut Matrix,
    /// The first row and column that it covers.
    pub first: usize,
    pub v: &'a [f64],
    pub w: &'a [f64],
    pub next: &'a [f64],
    /// The product is added to this.
    pub product: &'a mut [f64],
}

impl Rank2Update<'_> {
    // A browser optimises a function only from its next call, so this one must not be inlined into the outer loop.
    #[inline(never)]
    pub fn run(self, arithmetic: Arithmetic) {
        match arithmetic {
            Arithmetic::Portable => self.with_simd(Scalar),
            Arithmetic::Fastest => Arch::new().dispatch(self),
        }
    }
}

/// A column's diagonal entries of v, w and the next reflector, and its running sum.
struct Column<S: Simd> {
    simd: S,
    heads: [S::f64s; 3],
    sum: S::f64s,
}

impl<S: Simd> Column<S> {
    #[inline(always)]
    fn new(simd: S, [v, w, next]: [f64; 3]) -> Self {
        Self {
            simd,
            heads: [simd.splat_f64s(v), simd.splat_f64s(w), simd.splat_f64s(next)],
            sum: simd.splat_f64s(0.0),
        }
    }

    /// Updates an entry, and returns `product` with the entry's part added.
    #[inline(always)]
    fn step(&mut self, entry: &mut S::f64s, [v, w, next]: [S::f64s; 3], product: S::f64s) -> S::f64s {
        let Self { simd, heads: [own_v, own_w, own_next], sum } = *self;
        let updated = simd.sub_f64s(*entry, simd.add_f64s(simd.mul_f64s(v, own_w), simd.mul_f64s(w, own_v)));
        *entry = updated;
        self.sum = simd.add_f64s(sum, simd.mul_f64s(updated, next));
        simd.add_f64s(product, simd.mul_f64s(updated, own_next))
    }
}

impl WithSimd for Rank2Update<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { matrix, first, v, w, next, product } = self;
        let size = matrix.height();
        let at = |row: usize| [v[row], w[row], next[row]];
        for (column, pair) in
            (first..).step_by(2).zip(matrix.as_mut_slice()[first * size..].chunks_mut(2 * size))
        {
            let (left, right) = pair.split_at_mut(size);
            let below = size.min(column + 2);
            // Rows from here on fill whole SIMD vectors.
            let wide = below + (size - below) % S::F64_LANES;
            for (own, entries) in (column..below).zip([&mut *left, &mut *right]) {
                let mut narrow = Column::new(Scalar, at(own));
                narrow.step(&mut entries[own], at(own), 0.0);
                for row in own + 1..wide {
                    product[row] = narrow.step(&mut entries[row], at(row), product[row]);
                }
                product[own] += narrow.sum;
            }
            if wide == size {
                continue;
            }
            let mut one = Column::new(simd, at(column));
            let mut two = Column::new(simd, at(column + 1));
            let inputs = S::as_simd_f64s(&v[wide..])
                .0
                .iter()
                .zip(S::as_simd_f64s(&w[wide..]).0)
                .zip(S::as_simd_f64s(&next[wide..]).0);
            let entries = S::as_mut_simd_f64s(&mut left[wide..])
                .0
                .iter_mut()
                .zip(S::as_mut_simd_f64s(&mut right[wide..]).0);
            for (((left, right), product), ((&v, &w), &next)) in
                entries.zip(S::as_mut_simd_f64s(&mut product[wide..]).0).zip(inputs)
            {
                *product = two.step(right, [v, w, next], one.step(left, [v, w, next], *product));
            }
            product[column] += simd.reduce_sum_f64s(one.sum);
            product[column + 1] += simd.reduce_sum_f64s(two.sum);
        }
    }
}
