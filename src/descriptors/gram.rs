//! The inner products of all pairs of descriptors, which give those of any mixture of descriptors.
//!
//! If q = Σ cⱼ xⱼ, then q·x = Σ cⱼ G[j, x], where G = XXᵀ is the Gram matrix. A query that mixes ten descriptors then
//! costs ten multiplications for each picture, however long the descriptors are.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use pulp::Arch;

use crate::threads::parallel_map;

/// The number of rows that one task computes.
const STRIPE: usize = 256;
/// The largest entry is stored as this integer, which leaves room for its rounding error.
const LEVELS: f32 = 32_000.0;
/// Adding this number rounds to an integer, which is then in the low bits. Unlike a cast, it compiles to SIMD.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Writes `left × rightᵀ` to `products`, row by row.
pub fn multiply(left: MatRef<f32>, right: MatRef<f32>, products: &mut [f32]) {
    let target = MatMut::from_column_major_slice_mut(products, right.nrows(), left.nrows());
    matmul(target, Accum::Replace, right, left.transpose(), 1.0, Par::Seq);
}

/// G in 16-bit fixed point, which halves its memory.
pub struct GramMatrix {
    /// For each stripe of rows, the columns up to its last row, and then the other columns. Both are stored by rows.
    stripes: Vec<[Vec<i16>; 2]>,
    size: usize,
    /// The value of 1 in the fixed-point entries, which also bounds the error that storing them adds.
    pub unit: f32,
}

impl GramMatrix {
    /// `largest` is the largest squared norm of any of the `rows`.
    pub fn new(rows: MatRef<f32>, largest: f32) -> Self {
        let size = rows.nrows();
        let unit = (largest / LEVELS).max(f32::MIN_POSITIVE);
        let span = |stripe: usize| -> Range<usize> { stripe * STRIPE..size.min((stripe + 1) * STRIPE) };
        let count = size.div_ceil(STRIPE);
        // G is symmetric, so only its lower half is computed. The longest stripes start first.
        let mut lower = parallel_map((0..count).rev(), |stripe| {
            let Range { start, end } = span(stripe);
            let mut products = vec![0.0; (end - start) * end];
            multiply(rows.subrows(start, end - start), rows.subrows(0, end), &mut products);
            let scale = unit.recip();
            Vec::from_iter(products.iter().map(|product| (product * scale + ROUNDER).to_bits() as i16))
        });
        lower.reverse();
        let upper = parallel_map(0..count, |stripe| {
            let own = span(stripe);
            let width = size - own.end;
            let mut mirrored = vec![0; own.len() * width];
            for (later, entries) in lower.iter().enumerate().skip(stripe + 1) {
                let Range { start, end } = span(later);
                for (target, column) in mirrored.chunks_mut(width).zip(own.clone()) {
                    for (entry, row) in target[start - own.end..].iter_mut().zip(entries.chunks_exact(end)) {
                        *entry = row[column];
                    }
                }
            }
            mirrored
        });
        Self { stripes: lower.into_iter().zip(upper).map(<[_; 2]>::from).collect(), size, unit }
    }

    /// Returns the product of Σ cⱼ xⱼ with every descriptor, given the pairs (j, cⱼ).
    pub fn products(&self, terms: impl Iterator<Item = (usize, f64)>) -> Vec<f32> {
        let mut sums = vec![0.0; self.size];
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for (row, weight) in terms {
                    let factor = weight as f32 * self.unit;
                    let (left, right) = sums.split_at_mut(self.size.min((row / STRIPE + 1) * STRIPE));
                    for (sums, entries) in [left, right].into_iter().zip(&self.stripes[row / STRIPE]) {
                        let entries = &entries[row % STRIPE * sums.len()..];
                        for (sum, &entry) in sums.iter_mut().zip(entries) {
                            *sum += factor * f32::from(entry);
                        }
                    }
                }
            },
        );
        sums
    }
}
