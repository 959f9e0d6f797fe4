//! Operations on slices. Their sums have a fixed order, so results are bitwise identical on every processor.

use aligned_vec::{AVec, ConstAlign};

const LANES: usize = 8;

/// The dot product, summed in an order that compiles to SIMD.
#[inline(always)]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let (left_groups, left_rest) = left.as_chunks::<LANES>();
    let (right_groups, right_rest) = right.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (a, b) in left_groups.iter().zip(right_groups) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let grouped = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    left_rest.iter().zip(right_rest).fold(grouped, |sum, (a, b)| sum + a * b)
}

/// `target += factor × source`
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    for (sum, term) in target.iter_mut().zip(source) {
        *sum += factor * term;
    }
}

/// Scales a nonzero vector to unit length, and returns its original length.
pub fn normalise(vector: &mut [f64]) -> f64 {
    let length = dot(vector, vector).sqrt();
    if length > 0.0 {
        for value in vector {
            *value /= length;
        }
    }
    length
}

/// A vector aligned to a cache line. Eight lanes then lie in one line, which makes a sparse product 1.5 times as fast.
pub type Aligned<T> = AVec<T, ConstAlign<64>>;

pub fn aligned<T>(values: impl IntoIterator<Item = T>) -> Aligned<T> {
    AVec::from_iter(64, values)
}
