//! The orthogonal matrix Q of a tridiagonalisation, kept as its Householder reflectors.
//!
//! Many vectors are interleaved in a strip, so that each SIMD lane serves one vector and no sum crosses lanes:
//! the results are bitwise identical at any SIMD width. The strip stays in cache while the reflectors stream past.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use pulp::{Arch, Simd, WithSimd};
use serde::{Deserialize, Serialize};

use super::{Arithmetic, Matrix, add_scaled, dot};
use crate::threads::parallel_map;

/// The number of SIMD vectors in a row of a strip. More would not fit a browser's registers.
const WIDE: usize = 4;
/// The number of columns in one call, which is the unit of work for a thread and of optimisation for a browser.
const BATCH: usize = 16;
/// Fewer vectors than this would leave a strip mostly empty.
const MIN_STRIP_VECTORS: usize = 5;

/// Turns `column` into the v whose reflection sends it to (result, 0, 0, …).
pub fn make_reflector(column: &mut [f64]) -> f64 {
    let head = column[0];
    let tail_square = dot(&column[1..], &column[1..]);
    if tail_square < 1e-280 {
        column.fill(0.0);
        return head;
    }
    let target = -(head * head + tail_square).sqrt().copysign(head);
    column[0] -= target;
    let scale = 1.0 / (-target * column[0]).sqrt();
    for value in column.iter_mut() {
        *value *= scale;
    }
    target
}

/// Q = H₀H₁…, with Hₖ = I - vvᵀ. Each v has the squared length 2, or 0, and is 0 down to row k.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reflectors {
    size: usize,
    /// Each v in turn, from its row k down.
    #[serde(with = "super::raw")]
    packed: Vec<f64>,
    /// If this is set, each v is cut into pieces of this length from row k + 1 down, and each piece is a reflector.
    piece_length: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Q,
    QTransposed,
}

impl Reflectors {
    /// Takes the lower triangle of a matrix whose column k is the kth v.
    pub fn from_lower_triangle(matrix: Matrix) -> Self {
        let size = matrix.height();
        let (mut packed, mut end): (Vec<f64>, _) = (matrix.0.data.into(), 0);
        for step in 0..size {
            packed.copy_within(step * size + step..(step + 1) * size, end);
            end += size - step;
        }
        packed.truncate(end);
        packed.shrink_to_fit();
        Self { size, packed, piece_length: None }
    }

    /// `sweep(k, v)` writes the kth v from row k + 1 down, as reflectors of `piece_length` rows each.
    pub fn from_sweeps(size: usize, piece_length: usize, mut sweep: impl FnMut(usize, &mut [f64])) -> Self {
        let mut packed = vec![0.0; size * (size + 1) / 2];
        let mut end = 0;
        for step in 0..size {
            sweep(step, &mut packed[end + 1..end + size - step]);
            end += size - step;
        }
        Self { size, packed, piece_length: Some(piece_length) }
    }

    /// The kth v, from row `first` down.
    #[inline(always)]
    fn tail(&self, k: usize, first: usize) -> &[f64] {
        &self.packed[k * (2 * self.size - k - 1) / 2..][first..self.size]
    }

    /// Multiplies each column by Q, or by its transpose.
    pub fn apply(&self, product: Product, vectors: &mut Matrix, arithmetic: Arithmetic) {
        let is_narrow = arithmetic == Arithmetic::Fastest && vectors.width() < MIN_STRIP_VECTORS;
        let batches = vectors.as_mut_slice().chunks_mut(BATCH * self.size.max(1));
        parallel_map(batches, |columns| Batch { reflectors: self, product, columns, is_narrow }.run());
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
                let (first, length) =
                    reflectors.piece_length.map_or((step, size), |length| (step + 1, length));
                for column in columns.chunks_mut(size) {
                    let pieces = reflectors.tail(step, first).chunks(length);
                    for (reflector, rows) in pieces.zip(column[first..].chunks_mut(length)) {
                        let overlap = dot(reflector, rows);
                        add_scaled(rows, -overlap, reflector);
                    }
                }
            }
            return;
        }

        let mut strip = vec![[S::f64s::zeroed(); WIDE]; size];
        for columns in columns.chunks_mut(lanes * size) {
            for (lane, column) in columns.chunks(size).enumerate() {
                let slots = cast_slice_mut::<_, f64>(&mut strip)[lane..].iter_mut().step_by(lanes);
                for (slot, &value) in slots.zip(column) {
                    *slot = value;
                }
            }
            match reflectors.piece_length {
                None => reflect_whole(simd, reflectors, product, steps.clone(), &mut strip),
                Some(length) => reflect_pieces(simd, reflectors, length, steps.clone(), &mut strip),
            }
            for (lane, column) in columns.chunks_mut(size).enumerate() {
                let slots = cast_slice::<_, f64>(&strip)[lane..].iter().step_by(lanes);
                for (value, &slot) in column.iter_mut().zip(slots) {
                    *value = slot;
                }
            }
        }
    }
}

/// Each pass over the strip finishes one reflection, and takes the overlaps that the next one needs.
#[inline(always)]
fn reflect_whole<S: Simd>(
    simd: S,
    reflectors: &Reflectors,
    product: Product,
    steps: impl Iterator<Item = usize>,
    strip: &mut [[S::f64s; WIDE]],
) {
    let zeros = [S::f64s::zeroed(); WIDE];
    let mut overlaps = zeros;
    for step in steps {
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
}

/// The pieces of one step touch different rows, so their order does not matter.
#[inline(always)]
fn reflect_pieces<S: Simd>(
    simd: S,
    reflectors: &Reflectors,
    length: usize,
    steps: impl Iterator<Item = usize>,
    strip: &mut [[S::f64s; WIDE]],
) {
    for step in steps {
        let pieces = reflectors.tail(step, step + 1).chunks(length);
        for (reflector, rows) in pieces.zip(strip[step + 1..].chunks_mut(length)) {
            let mut overlaps = [S::f64s::zeroed(); WIDE];
            for (row, &entry) in rows.iter().zip(reflector) {
                let entry = simd.splat_f64s(entry);
                for part in 0..WIDE {
                    overlaps[part] = simd.add_f64s(overlaps[part], simd.mul_f64s(entry, row[part]));
                }
            }
            for (row, &entry) in rows.iter_mut().zip(reflector) {
                let entry = simd.splat_f64s(entry);
                for part in 0..WIDE {
                    row[part] = simd.sub_f64s(row[part], simd.mul_f64s(entry, overlaps[part]));
                }
            }
        }
    }
}
