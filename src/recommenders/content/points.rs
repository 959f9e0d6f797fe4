//! The inputs of the kernel, which are a unit feature vector and a class for each image.

use crate::descriptors::Descriptors;
use crate::linalg::{Arithmetic, Matrix, add_scaled, dot, normalise, ridge_inverse};

/// The weight of the class, relative to a unit feature vector, when images are partitioned.
const CLASS_WEIGHT: f64 = 1.0;
const POWER_ITERATIONS: usize = 8;

/// The images' feature vectors under one descriptor.
pub struct Space {
    /// Feature × image. A column has unit length, or is zero if the image has no descriptor.
    pub vectors: Matrix,
    /// After whitening, the vectors times the inverse covariance. A cosine is then a vector's product with a
    /// dual.
    duals: Option<Matrix>,
}

impl Space {
    /// Centres and normalises the descriptors. Those that are not already centred are first replaced by their
    /// signed square roots, so that one large value, such as CEDD's bin for the background colour, does not
    /// dominate.
    pub fn new(descriptors: &Descriptors) -> Self {
        let mut vectors = Matrix::zeros(descriptors.width().max(1), descriptors.images());
        let mut mean = vec![0.0; vectors.height()];
        let weight = 1.0 / descriptors.described().count() as f64;
        for (image, row) in descriptors.described() {
            let column = vectors.column_mut(image.index());
            for (value, raw) in column.iter_mut().zip(row.iter().copied().map(f64::from)) {
                *value = if descriptors.is_centred() { raw } else { raw.abs().sqrt().copysign(raw) };
            }
            normalise(column);
            add_scaled(&mut mean, weight, column);
        }
        for (image, _) in descriptors.described().filter(|_| !descriptors.is_centred()) {
            add_scaled(vectors.column_mut(image.index()), -1.0, &mean);
            normalise(vectors.column_mut(image.index()));
        }
        Self { vectors, duals: None }
    }

    /// Switches to the Mahalanobis metric, regularised by the mean variance. This reduces the influence of a
    /// few high-variance directions, such as the style of a drawing.
    pub fn whitened(Self { mut vectors, .. }: Self) -> Self {
        let covariance = vectors.times(&vectors.transposed(), Arithmetic::Fastest);
        let ridge = (covariance.trace() / vectors.height() as f64).max(1e-9);
        let mut duals = ridge_inverse(&covariance, ridge).times(&vectors, Arithmetic::Fastest);
        for image in 0..vectors.width() {
            let length = dot(vectors.column(image), duals.column(image)).sqrt().max(f64::MIN_POSITIVE);
            for value in vectors.column_mut(image).iter_mut().chain(duals.column_mut(image)) {
                *value /= length;
            }
        }
        Self { vectors, duals: Some(duals) }
    }

    /// Returns the number of features. Whitening inverts a square matrix of this size.
    pub fn dimensions(&self) -> usize {
        self.vectors.height()
    }
}

fn select_columns(matrix: &Matrix, columns: &[usize]) -> Matrix {
    Matrix::from_columns(
        matrix.height(),
        columns.iter().flat_map(|&index| matrix.column(index)).copied().collect(),
    )
}

pub struct Points {
    /// Each feature space with its weight in the cosine. Only the first is used to partition the images.
    pub spaces: Vec<(Space, f64)>,
    pub classes: Vec<Option<u32>>,
}

impl Points {
    /// Returns the `rows` × `columns` matrix of cosines, for sorted `rows`. An image's cosine with itself is
    /// 1, even if it has no descriptor.
    pub fn cosines(&self, rows: &[usize], columns: &[usize]) -> Matrix {
        let mut cosines = Matrix::zeros(rows.len(), columns.len());
        for (Space { vectors, duals }, weight) in &self.spaces {
            let right = select_columns(duals.as_ref().unwrap_or(vectors), columns);
            let part =
                select_columns(vectors, rows).transposed_times(0..rows.len(), &right, Arithmetic::Fastest);
            add_scaled(cosines.as_mut_slice(), *weight, part.as_slice());
        }
        for (column, image) in columns.iter().enumerate() {
            if let Ok(row) = rows.binary_search(image) {
                cosines[(row, column)] = 1.0;
            }
        }
        cosines
    }

    /// Splits the images recursively at the median of their first principal component, until no group has
    /// more than `max_size` images. Each group is sorted.
    pub fn partition(&self, mut images: Vec<usize>, max_size: usize) -> Vec<Vec<usize>> {
        if images.len() <= max_size {
            images.sort_unstable();
            return vec![images];
        }
        let mut projected: Vec<(f64, usize)> =
            self.principal_coordinates(&images).into_iter().zip(images).collect();
        // Rounding makes the partition the same on every processor.
        projected.sort_unstable_by_key(|&(coordinate, image)| ((coordinate * 1e6).round() as i64, image));
        let halves = projected.chunks(projected.len().div_ceil(2));
        halves.flat_map(|half| self.partition(half.iter().map(|pair| pair.1).collect(), max_size)).collect()
    }

    /// Projects the images on their first principal component, which is found by power iteration on the
    /// feature vectors joined with one-hot classes.
    fn principal_coordinates(&self, images: &[usize]) -> Vec<f64> {
        let vectors = &self.spaces[0].0.vectors;
        let class = |image: usize| self.classes[image].map_or(0, |class| class as usize + 1);
        let classes = images.iter().map(|&image| class(image)).max().unwrap_or(0) + 1;
        let mut coordinates: Vec<f64> = (0..images.len()).map(|index| (index % 7) as f64).collect();
        for _ in 0..POWER_ITERATIONS {
            let mean = coordinates.iter().sum::<f64>() / images.len() as f64;
            let mut direction = vec![0.0; vectors.height()];
            let mut by_class = vec![0.0; classes];
            for (&image, coordinate) in images.iter().zip(&coordinates) {
                add_scaled(&mut direction, coordinate - mean, vectors.column(image));
                by_class[class(image)] += CLASS_WEIGHT * (coordinate - mean);
            }
            for (&image, coordinate) in images.iter().zip(&mut coordinates) {
                *coordinate = dot(&direction, vectors.column(image)) + by_class[class(image)];
            }
            normalise(&mut coordinates);
        }
        coordinates
    }
}
