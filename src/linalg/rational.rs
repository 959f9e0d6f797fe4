//! The projector onto a tridiagonal matrix's eigenvectors above a cut τ, found without them:
//!
//! ```text
//! ½ (I + sign(T - τ)) = ½ I + Σⱼ ½ aⱼ Re (T - τ - i yⱼ)⁻¹
//! ```
//!
//! Each of Zolotarev's poles costs one complex tridiagonal solve. Its shift is never real, so elimination
//! meets no zero pivot.

use std::array::from_fn;

use nalgebra::Complex;
use pulp::{Arch, Simd, WithSimd};

use super::Tridiagonal;
use super::zolotarev::{sign_poles, terms_for};

/// This many poles are solved together, one in each SIMD lane.
const LANES: usize = 8;

/// A complex number for each lane.
#[derive(Debug, Clone, Copy, Default)]
struct Lanes {
    re: [f64; LANES],
    im: [f64; LANES],
}

impl Lanes {
    #[inline(always)]
    fn from_fn(mut value: impl FnMut(usize) -> Complex<f64>) -> Self {
        let mut lanes = Self::default();
        for lane in 0..LANES {
            Complex { re: lanes.re[lane], im: lanes.im[lane] } = value(lane);
        }
        lanes
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Complex<f64> {
        Complex::new(self.re[lane], self.im[lane])
    }
}

#[derive(Debug, Clone)]
struct Poles {
    weights: Lanes,
    /// The reciprocal of each row's pivot.
    pivots: Vec<Lanes>,
}

/// What is applied to the eigenvalues above the cut. Those below it become 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Passband {
    One,
    Reciprocal,
}

#[derive(Debug, Clone)]
pub struct RationalFilter {
    constant: f64,
    groups: Vec<Poles>,
}

impl RationalFilter {
    /// Cuts between the neighbouring eigenvalues `above` and `below`. All eigenvalues lie between 0 and `largest`.
    pub fn new(matrix: &Tridiagonal, [largest, above, below]: [f64; 3], passband: Passband) -> Self {
        let cut = (above + below) / 2.0;
        // Only half of the gap is relied on, because the eigenvalues have rounding errors.
        let gap = ((above - below) / 4.0 / largest).max(f64::EPSILON);
        let poles = sign_poles(gap, terms_for(gap).next_multiple_of(LANES));
        let groups = poles.chunks(LANES).map(|poles| {
            let shifts: [_; LANES] = from_fn(|lane| Complex::new(cut, largest * poles[lane].height));
            // 1 / (x - z) + 1 / z = x / (z (x - z)), and the filter is 0 at 0: so dividing by z divides it by x.
            let weights = Lanes::from_fn(|lane| {
                let weight = Complex::from(largest * poles[lane].weight / 2.0);
                if passband == Passband::One { weight } else { weight / shifts[lane] }
            });
            let mut last = Lanes::default();
            let mut coupling = 0.0;
            let pivots = matrix.diagonal.iter().zip(&matrix.off_diagonal).map(|(own, off_diagonal)| {
                last = Lanes::from_fn(|lane| (own - shifts[lane] - last.get(lane) * coupling).inv());
                coupling = off_diagonal * off_diagonal;
                last
            });
            Poles { weights, pivots: pivots.collect() }
        });
        Self { constant: if passband == Passband::One { 0.5 } else { 0.0 }, groups: groups.collect() }
    }

    /// `matrix` is the one that the filter was made for.
    #[inline(never)]
    pub fn apply(&self, matrix: &Tridiagonal, vector: &mut [f64]) {
        Arch::new().dispatch(Solve { filter: self, off_diagonal: &matrix.off_diagonal, vector });
    }
}

struct Solve<'a> {
    filter: &'a RationalFilter,
    off_diagonal: &'a [f64],
    vector: &'a mut [f64],
}

impl WithSimd for Solve<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { filter, off_diagonal, vector } = self;
        let mut eliminated = vec![Lanes::default(); vector.len()];
        let mut sums = vec![[0.0; LANES]; vector.len()];
        for Poles { weights, pivots } in &filter.groups {
            let mut last = Lanes::default();
            let mut coupling = 0.0;
            for ((row, pivot), (&value, &off_diagonal)) in
                eliminated.iter_mut().zip(pivots).zip(vector.iter().zip(off_diagonal))
            {
                last = Lanes::from_fn(|lane| {
                    pivot.get(lane) * (weights.get(lane) * value - last.get(lane) * coupling)
                });
                (*row, coupling) = (last, off_diagonal);
            }
            for ((row, pivot), (sum, &off_diagonal)) in
                eliminated.iter().zip(pivots).zip(sums.iter_mut().zip(off_diagonal)).rev()
            {
                last = Lanes::from_fn(|lane| row.get(lane) - pivot.get(lane) * off_diagonal * last.get(lane));
                *sum = from_fn(|lane| sum[lane] + last.re[lane]);
            }
        }
        for (value, sum) in vector.iter_mut().zip(&sums) {
            *value = filter.constant * *value + sum.iter().sum::<f64>();
        }
    }
}
