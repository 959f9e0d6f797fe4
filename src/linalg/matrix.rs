//! Dense matrices: nalgebra's, with columns as slices and a choice of kernel for products.

use std::ops::{Deref, DerefMut, Range};

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::DMatrix;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::portable::{add_mixtures, dots};

/// Which kernels may be used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Arithmetic {
    /// Sums have a fixed order, so results are bitwise identical on every processor. Clustering needs this.
    Portable,
    /// The fastest kernels of the processor are used, so results differ by rounding error.
    Fastest,
}

/// A [`DMatrix`], to which it dereferences. nalgebra and faer both store by columns, so they share it without a copy.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix(pub DMatrix<f64>);

impl Deref for Matrix {
    type Target = DMatrix<f64>;

    fn deref(&self) -> &DMatrix<f64> {
        &self.0
    }
}

impl DerefMut for Matrix {
    fn deref_mut(&mut self) -> &mut DMatrix<f64> {
        &mut self.0
    }
}

// nalgebra serialises one number at a time, but passing a matrix between workers should be a single copy.
impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.shape(), serde_bytes::Bytes::new(bytemuck::cast_slice(self.as_slice()))).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Matrix {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ((height, width), bytes) = <(_, &[u8])>::deserialize(deserializer)?;
        Ok(Self(DMatrix::from_vec(height, width, bytemuck::pod_collect_to_vec(bytes))))
    }
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        // The pages of a zeroed allocation cost nothing until they are written.
        Self(DMatrix::from_vec(height, width, vec![0.0; height * width]))
    }

    /// Calls `entry` column by column.
    pub fn from_fn(height: usize, width: usize, entry: impl FnMut(usize, usize) -> f64) -> Self {
        Self(DMatrix::from_fn(height, width, entry))
    }

    /// Takes the values in column-major order. `height` must be positive.
    pub fn from_columns(height: usize, values: Vec<f64>) -> Self {
        Self(DMatrix::from_vec(height, values.len() / height, values))
    }

    pub fn height(&self) -> usize {
        self.nrows()
    }

    pub fn width(&self) -> usize {
        self.ncols()
    }

    #[inline]
    pub fn column(&self, index: usize) -> &[f64] {
        &self.as_slice()[index * self.height()..][..self.height()]
    }

    #[inline]
    pub fn column_mut(&mut self, index: usize) -> &mut [f64] {
        let height = self.height();
        &mut self.as_mut_slice()[index * height..][..height]
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        (0..self.width()).map(|index| self.column(index))
    }

    pub fn transposed(&self) -> Self {
        Self(self.transpose())
    }

    /// `self × right`
    pub fn times(&self, right: &Self, arithmetic: Arithmetic) -> Self {
        let mut product = Self::zeros(self.height(), right.width());
        self.add_product(0..self.width(), 1.0, right, &mut product, arithmetic);
        product
    }

    /// `target += factor × self[:, columns] × right`
    pub(super) fn add_product(
        &self,
        columns: Range<usize>,
        factor: f64,
        right: &Self,
        target: &mut Self,
        arithmetic: Arithmetic,
    ) {
        if arithmetic == Arithmetic::Fastest {
            let left = self.as_faer().subcols(columns.start, columns.len());
            return matmul(target.as_faer_mut(), Accum::Add, left, right.as_faer(), factor, Par::Seq);
        }
        let weight = |inner, outer| factor * right[(inner, outer)];
        add_mixtures(self.span(columns), target.as_mut_slice(), self.height(), weight);
    }

    /// `self[:, columns]ᵀ × right`
    pub fn transposed_times(&self, columns: Range<usize>, right: &Self, arithmetic: Arithmetic) -> Self {
        let mut product = Self::zeros(columns.len(), right.width());
        if arithmetic == Arithmetic::Fastest {
            let left = self.as_faer().subcols(columns.start, columns.len()).transpose();
            matmul(product.as_faer_mut(), Accum::Replace, left, right.as_faer(), 1.0, Par::Seq);
            return product;
        }
        if columns.len() <= right.width() {
            dots(right.as_slice(), self.span(columns), self.height(), product.as_mut_slice());
            return product;
        }
        let mut transpose = product.transposed();
        dots(self.span(columns), right.as_slice(), self.height(), transpose.as_mut_slice());
        transpose.transposed()
    }

    /// The values of a range of columns, in column-major order.
    fn span(&self, columns: Range<usize>) -> &[f64] {
        &self.as_slice()[columns.start * self.height()..columns.end * self.height()]
    }

    pub(super) fn as_faer(&self) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice(self.as_slice(), self.height(), self.width())
    }

    pub(super) fn as_faer_mut(&mut self) -> MatMut<'_, f64> {
        let (height, width) = self.shape();
        MatMut::from_column_major_slice_mut(self.as_mut_slice(), height, width)
    }
}
