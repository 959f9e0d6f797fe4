//! A block of a Gram matrix G = XᵀX that is too large to reduce.
//!
//! Lanczos finds its leading eigenpairs, which are kept exactly. The other eigenvalues are estimated from random
//! probes, and a projector on them is a polynomial in G that approximates a step function. It is one fixed symmetric
//! matrix, so a score still splits exactly into its triplets.

use std::f64::consts::PI;

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, Par};
use pulp::{Arch, Simd, WithSimd};
use serde::{Deserialize, Serialize};

use super::chebyshev::{estimated_eigenvalues, step_series};
use super::lanczos::leading_eigen;
use super::structural_rank::rank_bound;
use super::{Aligned, Arithmetic, Eigen, Matrix, Sparse, add_scaled, aligned, dot};
use crate::random::Random;
use crate::threads::parallel_map;

/// This many vectors are multiplied together, one in each SIMD lane.
const LANES: usize = 8;
/// Up to this length, a row is quicker to multiply by as its pairs of entries.
const SHORT: usize = 4;
/// Rounding reintroduces the leading eigenvectors. They are deflated again before they grow by more than this factor.
const MAX_GROWTH: f64 = 1e9;

/// How many times quicker an operation is in a dense product than in a sparse one.
const DENSE_SPEEDUP: usize = 4;

/// One vector, or [`LANES`] of them with their entries interleaved.
type Strip = Aligned<f64>;

/// How much work goes into a [`FilteredBlock`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FilterSettings {
    /// The number of eigenpairs that Lanczos finds.
    pub leading: usize,
    /// The degree of the polynomial, which is the number of products with G in a query.
    pub degree: usize,
    /// The number of random vectors from which the spectrum is estimated, a multiple of 8.
    pub probes: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FilteredBlock {
    /// The long rows of X × √(4 / top), sorted by length, which helps the processor's branch prediction.
    rows: Sparse,
    /// The Gram matrix of the short rows.
    pairs: Sparse,
    leading: Matrix,
    /// An upper bound on the eigenvalues after the leading ones.
    top: f64,
    /// For each leading eigenvector, the number of products between its deflations. Each divides the next.
    periods: Vec<usize>,
    pub settings: FilterSettings,
    /// The smaller side of X.
    pub size: usize,
}

#[derive(Debug, Clone)]
pub struct PolynomialFilter {
    leading: usize,
    /// Empty where the cut falls among the leading eigenvalues.
    series: Vec<f64>,
}

impl FilteredBlock {
    /// Returns the block with its eigenvalues in descending order. The first
    /// [`Self::leading_count`] + 1 are exact, and the others are estimates.
    pub fn new(rows: &Sparse, settings: FilterSettings) -> (Self, Vec<f64>) {
        let Eigen { mut values, vectors } =
            leading_eigen(rows, settings.leading + 1, 1e-12, Arithmetic::Fastest);
        let noise = values[0] * rows.width() as f64 * f64::EPSILON;
        // Between equal eigenvalues, rounding would choose which vectors lead.
        let is_gap = |count: &usize| values[count - 1] > noise.max(values[*count] * (1.0 + 1e-6));
        let leading_count = (1..values.len()).rfind(is_gap).unwrap_or(0);
        let ceiling = values[leading_count];
        let top = ceiling.max(noise) * (1.0 + 1e-3);

        let mut order: Vec<usize> = (0..rows.height()).collect();
        order.sort_by_key(|&row| rows.row(row).len());
        let (short, long) = order.split_at(order.partition_point(|&row| rows.row(row).len() <= SHORT));
        let scale = 2.0 / top.sqrt();
        let scaled = |row: usize| rows.row(row).map(move |(column, value)| (column, value * scale));
        let mut sorted =
            Sparse::with_capacity(rows.width(), long.iter().map(|&row| rows.row(row).len()).sum());
        for &row in long {
            sorted.push_row(scaled(row));
        }
        let products = short.iter().flat_map(|&row| {
            scaled(row).flat_map(move |(a, first)| scaled(row).map(move |(b, second)| (a, b, first * second)))
        });
        let pairs = Sparse::from_entries(rows.width(), rows.width(), products);
        let block = Self {
            rows: sorted,
            pairs,
            leading: Matrix(vectors.0.resize_horizontally(leading_count, 0.0)),
            top,
            periods: deflation_periods(&values[..leading_count], top),
            settings,
            size: rows.height().min(rows.width()),
        };

        values.truncate(leading_count);
        if ceiling > noise {
            let estimates = estimated_eigenvalues(&block.moments(), rows.width() - leading_count);
            values.push(ceiling);
            values.extend(estimates.iter().skip(1).map(|share| (share * top).min(ceiling)));
            values.truncate(rank_bound(rows));
        }
        (block, values)
    }

    /// The number of eigenvectors that are known.
    pub fn leading_count(&self) -> usize {
        self.leading.width()
    }

    /// The filter that keeps the first `count` of the block's eigenvalues, which are `values`.
    pub fn filter(&self, values: &[f64], count: usize) -> PolynomialFilter {
        if count <= self.leading_count() {
            return PolynomialFilter { leading: count, series: Vec::new() };
        }
        let cut = (values[count - 1] + values[count]) / 2.0;
        PolynomialFilter {
            leading: self.leading_count(),
            series: step_series(cut / self.top, self.settings.degree),
        }
    }

    /// The distance between singular values that the filter can tell apart, near the eigenvalue `cut`.
    pub fn resolution(&self, cut: f64) -> f64 {
        (self.top - cut).max(0.0).sqrt() * PI / 2.0 / self.settings.degree as f64
    }

    /// The number of multiplications that a query takes.
    pub fn query_cost(&self) -> f64 {
        let deflation: usize = self.periods.iter().map(|period| 4 * self.rows.width() / period).sum();
        (2 * self.rows.stored() + self.pairs.stored() + deflation / DENSE_SPEEDUP) as f64
            * self.settings.degree as f64
    }

    /// Projects each column with each filter. The filters share their products with G, so several cost little more than one.
    pub fn project(&self, filters: &[&PolynomialFilter], vectors: &Matrix) -> Vec<Matrix> {
        let (size, count) = vectors.shape();
        let mut projected = vec![Matrix::zeros(size, count); filters.len()];
        let lanes = if count > 2 { LANES } else { 1 };
        let has_series = filters.iter().any(|filter| !filter.series.is_empty());
        for first in (0..count).step_by(lanes).filter(|_| has_series) {
            let entry = |at: usize| vectors.get((at / lanes, first + at % lanes)).copied().unwrap_or(0.0);
            let sums = self.sum_series(filters, aligned((0..lanes * size).map(entry)));
            let filled = lanes.min(count - first);
            for (target, sum) in projected.iter_mut().zip(sums) {
                target
                    .columns_mut(first, filled)
                    .tr_copy_from(&Matrix::from_columns(lanes, sum).rows(0, filled));
            }
        }
        for (target, filter) in projected.iter_mut().zip(filters) {
            let overlaps = self.leading.transposed_times(0..filter.leading, vectors, Arithmetic::Fastest);
            self.leading.add_product(0..filter.leading, 1.0, &overlaps, target, Arithmetic::Fastest);
        }
        projected
    }

    /// Applies each filter's series to the part of each vector that is orthogonal to the leading eigenvectors.
    fn sum_series(&self, filters: &[&PolynomialFilter], mut current: Strip) -> Vec<Vec<f64>> {
        self.deflate(&mut current, self.leading_count());
        // For the third kind, the polynomial before the first is 1 too.
        let mut previous = current.clone();
        let mut sums = vec![vec![0.0; current.len()]; filters.len()];
        for degree in 0..=self.settings.degree {
            if degree > 0 {
                self.advance(degree, &mut previous, &mut current);
            }
            for (sum, filter) in sums.iter_mut().zip(filters).filter(|(_, filter)| !filter.series.is_empty())
            {
                pulp::Arch::new().dispatch(|| add_scaled(sum, filter.series[degree], &current));
            }
        }
        for sum in &mut sums {
            self.deflate(sum, self.leading_count());
        }
        sums
    }

    /// The sum of zᵀ Tₖ z over ±1 probes z, for each k. It uses T₂ₖ = 2 Tₖ² - 1, and the similar identity for odd degrees.
    fn moments(&self) -> Vec<f64> {
        // Each product gives two moments, so the estimate of the spectrum is three times as sharp as the filter.
        let products = self.settings.degree * 3 / 2;
        let by_strip = parallel_map(0..self.settings.probes / LANES, |strip| {
            let mut random = Random::new(strip as u64, "trace probes");
            let mut previous = aligned((0..LANES * self.rows.width()).map(|_| [-1.0, 1.0][random.below(2)]));
            self.deflate(&mut previous, self.leading_count());
            // The recurrence from 0 gives twice the first polynomial.
            let mut current = aligned(previous.iter().map(|_| 0.0));
            Recurrence { block: self, current: &previous, previous: &mut current }.run();
            current.iter_mut().for_each(|value| *value /= 2.0);
            let mut moments = vec![dot(&previous, &previous), dot(&previous, &current)];
            for degree in 2..=products {
                self.advance(degree, &mut previous, &mut current);
                moments.push(2.0 * dot(&previous, &previous) - moments[0]);
                moments.push(2.0 * dot(&previous, &current) - moments[1]);
            }
            moments
        });
        (0..2 * products).map(|k| by_strip.iter().map(|moments| moments[k]).sum()).collect()
    }

    /// Takes one step of the Chebyshev recurrence, after which `current` has this degree.
    fn advance(&self, degree: usize, previous: &mut Strip, current: &mut Strip) {
        Recurrence { block: self, current, previous }.run();
        std::mem::swap(previous, current);
        let due = self.periods.partition_point(|&period| degree.is_multiple_of(period));
        if due > 0 {
            self.deflate(previous, due);
            self.deflate(current, due);
        }
    }

    /// Makes each vector of a strip orthogonal to the first `count` eigenvectors.
    fn deflate(&self, strip: &mut [f64], count: usize) {
        let (leading, size) = (self.leading.as_faer().subcols(0, count), self.rows.width());
        let lanes = strip.len() / size;
        let rows = MatMut::from_column_major_slice_mut(strip, lanes, size);
        let mut overlaps = Mat::zeros(lanes, count);
        matmul(&mut overlaps, Accum::Replace, &rows, leading, 1.0, Par::Seq);
        matmul(rows, Accum::Add, &overlaps, leading.transpose(), -1.0, Par::Seq);
    }
}

/// How often to deflate each of the eigenvectors with these descending eigenvalues. The larger an eigenvalue, the faster
/// its eigenvector grows. Each period is a multiple of the one before, so the vectors that are due are always the first.
fn deflation_periods(values: &[f64], top: f64) -> Vec<usize> {
    let next = |period: &mut usize, value: &f64| {
        // One product multiplies the eigenvector by at most 4 value / top - 2, and the floor bounds the period.
        let growth = (4.0 * value / top - 2.0).max(2.0);
        let longest = (libm::log(MAX_GROWTH) / libm::log(growth)).max(1.0) as usize;
        *period = longest - longest % *period;
        Some(*period)
    };
    values.iter().scan(1, next).collect()
}

/// Replaces `previous` by 2 (2 G / top - I) `current` - `previous`.
struct Recurrence<'a> {
    block: &'a FilteredBlock,
    current: &'a [f64],
    previous: &'a mut [f64],
}

impl Recurrence<'_> {
    // A browser optimises a function only from its next call, so this one must not be inlined into the outer loop.
    #[inline(never)]
    fn run(self) {
        Arch::new().dispatch(self);
    }

    #[inline(always)]
    fn with_lanes<const N: usize>(self) {
        let FilteredBlock { rows, pairs, .. } = self.block;
        let current = self.current.as_chunks::<N>().0;
        let next = &mut self.previous.as_chunks_mut::<N>().0[..current.len()];
        for (row, (next, own)) in next.iter_mut().zip(current).enumerate() {
            let mut sums: [f64; N] = std::array::from_fn(|lane| -2.0 * own[lane] - next[lane]);
            for (column, value) in pairs.row(row) {
                sums = std::array::from_fn(|lane| sums[lane] + value * current[column][lane]);
            }
            *next = sums;
        }
        rows.add_gram_times_each(current, next);
    }
}

impl WithSimd for Recurrence<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        if self.current.len() > self.block.rows.width() {
            self.with_lanes::<LANES>()
        } else {
            self.with_lanes::<1>()
        }
    }
}
