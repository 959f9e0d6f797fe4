//! Sparse matrices in compressed sparse row (CSR) format. Every sum has a fixed order, which no sparse-matrix crate promises.

use serde::{Deserialize, Serialize};

use super::{Aligned, Matrix, add_scaled, aligned, dot};
use crate::threads::parallel_map;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sparse {
    width: usize,
    #[serde(with = "super::raw")]
    starts: Vec<u32>,
    #[serde(with = "super::raw")]
    columns: Vec<u32>,
    #[serde(with = "super::raw")]
    values: Vec<f64>,
}

impl Sparse {
    /// A matrix with no rows yet, and room for `entries`.
    pub fn with_capacity(width: usize, entries: usize) -> Self {
        Self {
            width,
            starts: vec![0],
            columns: Vec::with_capacity(entries),
            values: Vec::with_capacity(entries),
        }
    }

    /// Appends a row of (column, value) pairs, sorted by column. The values of a repeated column are summed.
    pub fn push_row(&mut self, entries: impl IntoIterator<Item = (usize, f64)>) {
        let mut previous = usize::MAX;
        for (column, value) in entries {
            match self.values.last_mut() {
                Some(sum) if column == previous => *sum += value,
                _ => {
                    self.columns.push(column as u32);
                    self.values.push(value);
                }
            }
            previous = column;
        }
        self.starts.push(self.columns.len() as u32);
    }

    /// Takes (row, column, value) in any order. Duplicates are summed in the order given.
    pub fn from_entries(
        height: usize,
        width: usize,
        entries: impl Iterator<Item = (usize, usize, f64)> + Clone,
    ) -> Self {
        let by_column =
            Self::bucketed(width, height, entries.map(|(row, column, value)| (column, row, value)));
        let repeated = by_column.transposed();
        drop(by_column);
        let mut merged = Self::with_capacity(width, 0);
        for row in 0..height {
            merged.push_row(repeated.row(row));
        }
        merged
    }

    /// A stable counting sort into rows.
    fn bucketed(
        height: usize,
        width: usize,
        entries: impl Iterator<Item = (usize, usize, f64)> + Clone,
    ) -> Self {
        let mut starts = vec![0u32; height + 1];
        for (row, _, _) in entries.clone() {
            starts[row + 1] += 1;
        }
        for row in 0..height {
            starts[row + 1] += starts[row];
        }
        let mut next = starts.clone();
        let mut columns = vec![0; starts[height] as usize];
        let mut values = vec![0.0; columns.len()];
        for (row, column, value) in entries {
            let index = next[row] as usize;
            (columns[index], values[index]) = (column as u32, value);
            next[row] += 1;
        }
        Self { width, starts, columns, values }
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of stored entries.
    pub fn stored(&self) -> usize {
        self.values.len()
    }

    /// A row's column indices, in ascending order, and their values.
    #[inline]
    pub fn row_parts(&self, row: usize) -> (&[u32], &[f64]) {
        let span = self.starts[row] as usize..self.starts[row + 1] as usize;
        (&self.columns[span.clone()], &self.values[span])
    }

    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone + '_ {
        let (columns, values) = self.row_parts(row);
        columns.iter().zip(values).map(|(&column, &value)| (column as usize, value))
    }

    pub fn get(&self, row: usize, column: usize) -> f64 {
        let (columns, values) = self.row_parts(row);
        columns.binary_search(&(column as u32)).map_or(0.0, |index| values[index])
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, f64)> + Clone + '_ {
        (0..self.height()).flat_map(|row| self.row(row).map(move |(column, value)| (row, column, value)))
    }

    pub fn transposed(&self) -> Self {
        Self::bucketed(
            self.width,
            self.height(),
            self.entries().map(|(row, column, value)| (column, row, value)),
        )
    }

    /// The same pattern with each value replaced by `change(row, column, value)`.
    pub fn mapped(&self, change: impl Fn(usize, usize, f64) -> f64) -> Self {
        let mut values = Vec::with_capacity(self.stored());
        for (row, column, value) in self.entries() {
            values.push(change(row, column, value));
        }
        Self { width: self.width, starts: self.starts.clone(), columns: self.columns.clone(), values }
    }

    /// Only the entries whose row and column are kept.
    pub fn filtered(&self, is_kept: impl Fn(usize, usize) -> bool) -> Self {
        let mut kept = Self::with_capacity(self.width, 0);
        for row in 0..self.height() {
            kept.push_row(self.row(row).filter(|&(column, _)| is_kept(row, column)));
        }
        kept
    }

    /// The largest absolute value of an entry.
    pub fn largest(&self) -> f64 {
        // Absolute values have the same order as their bits, and comparing integers vectorises.
        f64::from_bits(self.values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0))
    }

    pub fn row_sums(&self) -> Vec<f64> {
        (0..self.height()).map(|row| self.row_parts(row).1.iter().sum()).collect()
    }

    pub fn column_sums(&self) -> Vec<f64> {
        self.transposed_times(&vec![1.0; self.height()])
    }

    /// Each row's squared length.
    pub fn row_squares(&self) -> Vec<f64> {
        (0..self.height()).map(|row| self.row_parts(row).1).map(|values| dot(values, values)).collect()
    }

    pub fn unit_rows(&self) -> Self {
        let lengths: Vec<f64> = self.row_squares().into_iter().map(f64::sqrt).collect();
        self.mapped(|row, _, value| if lengths[row] > 0.0 { value / lengths[row] } else { 0.0 })
    }

    /// Stacks the two matrices horizontally.
    pub fn hstack(&self, right: &Self) -> Self {
        let mut joined = Self::with_capacity(self.width + right.width, self.stored() + right.stored());
        for row in 0..self.height() {
            joined.push_row(
                self.row(row).chain(right.row(row).map(|(column, value)| (self.width + column, value))),
            );
        }
        joined
    }

    /// `self × vector`
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.height())
            .map(|row| self.row(row).map(|(column, value)| value * vector[column]).sum())
            .collect()
    }

    /// Adds `self × vector` to `sums`, for `N` vectors whose entries are interleaved.
    pub fn add_times_each<const N: usize>(&self, vectors: &[[f64; N]], sums: &mut [[f64; N]]) {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (row, target) in sums.iter_mut().enumerate() {
                    let mut sum = *target;
                    for (column, value) in self.row(row) {
                        add_scaled(&mut sum, value, &vectors[column]);
                    }
                    *target = sum;
                }
            },
        );
    }

    /// `self` times each vector. Several vectors share one pass over the entries, which changes no result.
    pub fn times_each(&self, vectors: &[Vec<f64>]) -> Vec<Vec<f64>> {
        const LANES: usize = 8;
        let mut products = Vec::with_capacity(vectors.len());
        for batch in vectors.chunks(LANES) {
            if batch.len() < 3 {
                products.extend(batch.iter().map(|vector| self.times(vector)));
                continue;
            }
            let mut sums = vec![[0.0; LANES]; self.height()];
            self.add_times_each(&interleaved(batch, self.width), &mut sums);
            products.extend((0..batch.len()).map(|lane| sums.iter().map(|sum| sum[lane]).collect()));
        }
        products
    }

    /// `selfᵀ × vector`
    pub fn transposed_times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.width];
        for (row, &factor) in vector.iter().enumerate().filter(|(_, factor)| **factor != 0.0) {
            for (column, value) in self.row(row) {
                product[column] += factor * value;
            }
        }
        product
    }

    /// `dense × selfᵀ`: column r of the result mixes the columns of `dense` as row r says.
    pub fn dense_times_transposed(&self, dense: &Matrix) -> Matrix {
        /// The number of rows in one thread's task.
        const BATCH: usize = 2048;
        let mut mixed = Matrix::zeros(dense.height(), self.height());
        let height = dense.height().max(1);
        parallel_map(mixed.as_mut_slice().chunks_mut(BATCH * height).enumerate(), |(batch, targets)| {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (row, target) in (batch * BATCH..).zip(targets.chunks_mut(height)) {
                        for (column, value) in self.row(row) {
                            add_scaled(target, value, dense.column(column));
                        }
                    }
                },
            );
        });
        mixed
    }

    /// Adds `selfᵀ × self × vector` to `sums` in one pass over the rows, for `N` vectors whose entries are interleaved.
    #[inline(always)]
    pub(super) fn add_gram_times_each<const N: usize>(&self, vectors: &[[f64; N]], sums: &mut [[f64; N]]) {
        let sums = &mut sums[..vectors.len()];
        for row in 0..self.height() {
            let mut mixed = [0.0; N];
            for (column, value) in self.row(row) {
                mixed = std::array::from_fn(|lane| mixed[lane] + value * vectors[column][lane]);
            }
            for (column, value) in self.row(row) {
                sums[column] = std::array::from_fn(|lane| sums[column][lane] + value * mixed[lane]);
            }
        }
    }

    /// `selfᵀ × self` times each vector.
    pub(super) fn gram_times(&self, vectors: &[&[f64]]) -> Matrix {
        const LANES: usize = 4;
        let products = parallel_map(vectors.chunks(LANES), |batch| {
            let strip = interleaved::<LANES>(batch, self.width);
            let mut sums = aligned(strip.iter().map(|_| [0.0; LANES]));
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.add_gram_times_each(&strip, &mut sums),
            );
            sums
        });
        Matrix::from_fn(self.width, vectors.len(), |row, index| products[index / LANES][row][index % LANES])
    }

    /// The lower triangle of `selfᵀ × self`; the rest is 0.
    pub fn lower_gram(&self) -> Matrix {
        let mut gram = Matrix::zeros(self.width, self.width);
        let mut dense_row = vec![0.0; self.width];
        for row in 0..self.height() {
            let (columns, values) = self.row_parts(row);
            // A nearly full row is quicker to process as a dense vector, which adds the same terms.
            let full = columns.len() * 3 > self.width;
            if full {
                dense_row.fill(0.0);
                for (column, value) in self.row(row) {
                    dense_row[column] = value;
                }
            }
            for (index, (column, value)) in self.row(row).enumerate() {
                let target = gram.column_mut(column);
                if full {
                    add_scaled(&mut target[column..], value, &dense_row[column..]);
                } else {
                    let later = columns[index..].iter().zip(&values[index..]);
                    for (&other, factor) in later {
                        target[other as usize] += value * factor;
                    }
                }
            }
        }
        gram
    }
}

/// The entries of up to `N` vectors, one vector in each lane. Spare lanes repeat the first ones.
pub fn interleaved<const N: usize>(vectors: &[impl AsRef<[f64]>], length: usize) -> Aligned<[f64; N]> {
    let lanes: [&[f64]; N] = std::array::from_fn(|lane| &vectors[lane % vectors.len()].as_ref()[..length]);
    aligned((0..length).map(|at| lanes.map(|vector| vector[at])))
}
