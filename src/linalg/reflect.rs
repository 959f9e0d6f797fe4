//! The orthogonal matrix Q of a tridiagonalisation, kept as its Householder reflectors.
//!
//! Many vectors are interleaved in a strip, so that each SIMD lane serves one vector and no sum crosses lanes:
//! the bits are the same at any SIMD width. The strip stays in cache while the reflectors stream past.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use pulp::{Arch, Simd, WithSimd};
use serde::{Deserialize, Serialize};

use super::{Arithmetic, Matrix, add_scaled, dot};
use crate::threads::side_by_side;

/// SIMD vectors in a row of a strip. More would not fit a browser's registers.
const WIDE: usize = 4;
/// Columns in one call, which is the unit of work for a thread, and of optimisation for a browser.
const BATCH: usize = 16;
/// Fewer vectors than this would leave a strip mostly empty.
const FEWEST: usize = 5;

/// Q = H₀H₁…, with Hₖ = I - vvᵀ. Each v has the squared length 2, or 0, and is 0 down to row k.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reflectors {
    size: usize,
    /// Each v in turn, from its row k down.
    #[serde(with = "super::raw")]
    packed: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Q,
    QTransposed,
}

impl Reflectors {
    /// From the lower triangle of a matrix whose column k is the kth v.
    pub fn packed(matrix: Matrix) -> Self {
        let size = matrix.height();
        let (mut packed, mut end): (Vec<f64>, _) = (matrix.0.data.into(), 0);
        for step in 0..size {
            packed.copy_within(step * size + step..(step + 1) * size, end);
            end += size - step;
        }
        packed.truncate(end);
        packed.shrink_to_fit();
        Self { size, packed }
    }

    /// The kth v, from row `first` down.
    #[inline(always)]
    fn tail(&self, k: usize, first: usize) -> &[f64] {
        &self.packed[k * (2 * self.size - k - 1) / 2..][first..self.size]
    }

    /// Multiplies each column by Q, or by its transpose.
    pub fn apply(&self, product: Product, vectors: &mut Matrix, arithmetic: Arithmetic) {
        let is_narrow = arithmetic == Arithmetic::Fastest && vectors.width() < FEWEST;
        let batches = vectors.as_mut_slice().chunks_mut(BATCH * self.size.max(1));
        side_by_side(batches, |columns| Batch { reflectors: self, product, columns, is_narrow }.run());
    }
}

struct Batch<'a> {
    reflectors: &'a Reflectors,
    product: Product,
    columns: &'a mut [f64],
    is_narrow: bool,
}

impl Batch<'_> {
    #[inline(never)]
    fn run(self) {
        Arch::new().dispatch(self);
    }
}

impl WithSimd for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { reflectors, product, columns, is_narrow } = self;
        let size = reflectors.size;
        let lanes = WIDE * S::F64_LANES;
        let steps = (0..size).map(|step| if product == Product::Q { size - 1 - step } else { step });
        if is_narrow {
            for step in steps {
                let reflector = reflectors.tail(step, step);
                for column in columns.chunks_mut(size) {
                    let overlap = dot(reflector, &column[step..]);
                    add_scaled(&mut column[step..], -overlap, reflector);
                }
            }
            return;
        }

        let zeros = [S::f64s::zeroed(); WIDE];
        let mut strip = vec![zeros; size];
        for columns in columns.chunks_mut(lanes * size) {
            for (lane, column) in columns.chunks(size).enumerate() {
                let places = cast_slice_mut::<_, f64>(&mut strip)[lane..].iter_mut().step_by(lanes);
                for (place, &value) in places.zip(column) {
                    *place = value;
                }
            }
            // Each pass finishes one reflection, and takes the overlaps that the next one needs.
            let mut overlaps = zeros;
            for step in steps.clone() {
                let own = reflectors.tail(step, step);
                let next = reflectors.tail(step.saturating_sub(1), step);
                let (own, next) = if product == Product::Q { (own, next) } else { (next, own) };
                let mut sums = zeros;
                for ((row, &own), &next) in strip[step..].iter_mut().zip(own).zip(next) {
                    let own = simd.splat_f64s(own);
                    let next = simd.splat_f64s(next);
                    for part in 0..WIDE {
                        row[part] = simd.sub_f64s(row[part], simd.mul_f64s(own, overlaps[part]));
                        sums[part] = simd.add_f64s(sums[part], simd.mul_f64s(next, row[part]));
                    }
                }
                overlaps = sums;
            }
            for (lane, column) in columns.chunks_mut(size).enumerate() {
                let places = cast_slice::<_, f64>(&strip)[lane..].iter().step_by(lanes);
                for (value, &place) in column.iter_mut().zip(places) {
                    *value = place;
                }
            }
        }
    }
}
