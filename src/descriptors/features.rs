//! A collection's feature matrix, and a view of it that is indexed by a dataset's image ids.

use serde::{Deserialize, Serialize};

use crate::ids::ImageId;
use crate::keyed::Keyed;
use crate::linalg::{normalise, raw};
use crate::{Error, Result};

/// An images × features matrix, with rows identified by image name. Datasets, splits and jobs refer to it by
/// its key instead of copying it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    width: usize,
    /// The image name of each row, sorted in byte order.
    names: Vec<String>,
    #[serde(with = "raw")]
    values: Vec<f32>,
    /// The mean that was subtracted from each row, if the features are [centred](Self::centred).
    mean: Option<Vec<f64>>,
}

impl Features {
    /// Builds the matrix from (image name, row) pairs. The rows must be finite and of the same nonzero
    /// length.
    pub fn new<Row: AsRef<[f32]>>(mut rows: Vec<(String, Row)>) -> Result<Self> {
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let width = rows.first().map_or(0, |(_, row)| row.as_ref().len());
        let mut features = Self { width, values: Vec::with_capacity(rows.len() * width), ..Self::default() };
        for (name, row) in rows {
            features.insert(features.names.len(), name, row.as_ref())?;
        }
        Ok(features)
    }

    fn insert(&mut self, index: usize, name: String, row: &[f32]) -> Result<()> {
        let width = self.width;
        if row.len() != width || row.is_empty() || !row.iter().all(|value| value.is_finite()) {
            return Err(Error::Unusable(format!("The features of {name} must be {width} finite numbers.")));
        }
        let row = self.mean.as_ref().map_or_else(|| row.to_vec(), |mean| centre_and_normalise(row, mean));
        self.values.splice(index * width..index * width, row);
        self.names.insert(index, name);
        Ok(())
    }

    /// Subtracts the mean row and scales each row to unit length. Euclidean distance then ranks neighbours as
    /// cosine similarity does.
    pub fn centred(&self) -> Self {
        let mut mean = vec![0.0; self.width];
        for (_, row) in self.rows() {
            for (sum, &value) in mean.iter_mut().zip(row) {
                *sum += f64::from(value);
            }
        }
        for sum in &mut mean {
            *sum /= self.names.len() as f64;
        }
        let values = self.rows().flat_map(|(_, row)| centre_and_normalise(row, &mean)).collect();
        Self { width: self.width, names: self.names.clone(), values, mean: Some(mean) }
    }

    /// Returns a copy with a row for one new image. The mean is not recomputed.
    pub fn with(&self, name: &str, row: &[f32]) -> Result<Self> {
        let Self { width, names, values, mean } = self;
        let mut extended =
            Self { width: *width, names: names.clone(), values: values.clone(), mean: mean.clone() };
        extended.insert(names.partition_point(|other| other.as_str() < name), name.into(), row)?;
        Ok(extended)
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&String, &[f32])> {
        self.names.iter().enumerate().map(|(index, name)| (name, self.row(index)))
    }

    pub fn of(&self, image: &str) -> Option<&[f32]> {
        self.row_index(image).map(|index| self.row(index))
    }

    fn row_index(&self, image: &str) -> Option<usize> {
        self.names.binary_search_by(|name| name.as_str().cmp(image)).ok()
    }

    fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }
}

fn centre_and_normalise(row: &[f32], mean: &[f64]) -> Vec<f32> {
    let mut offsets: Vec<f64> = row.iter().zip(mean).map(|(&value, mean)| f64::from(value) - mean).collect();
    normalise(&mut offsets);
    offsets.into_iter().map(|value| value as f32).collect()
}

/// The features of a dataset's images, indexed by image id. It holds no tags, so datasets with the same
/// images can share the results computed from it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Descriptors {
    features: Keyed<Features>,
    /// Each image's row in `features`, if it has one.
    rows: Vec<Option<usize>>,
}

impl Descriptors {
    pub fn new<'a>(features: &Keyed<Features>, images: impl Iterator<Item = &'a str>) -> Self {
        Self { features: features.clone(), rows: images.map(|name| features.row_index(name)).collect() }
    }

    /// Returns a view in which only the images whose index satisfies `is_kept` have a descriptor.
    pub fn subset(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let rows = self.rows.iter().enumerate().map(|(image, row)| row.filter(|_| is_kept(image)));
        Self { features: self.features.clone(), rows: rows.collect() }
    }

    pub fn is_centred(&self) -> bool {
        self.features.mean.is_some()
    }

    /// Returns the number of images, including those without a descriptor.
    pub fn images(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.features.width
    }

    pub fn of(&self, image: ImageId) -> Option<&[f32]> {
        self.rows[image.index()].map(|index| self.features.row(index))
    }

    /// Iterates over the images that have a descriptor, with their descriptors.
    pub fn described(&self) -> impl Iterator<Item = (ImageId, &[f32])> + Clone {
        (0..self.images()).map(ImageId::new).filter_map(|image| Some((image, self.of(image)?)))
    }

    /// Returns a double-precision copy of the image's descriptor, for use as a query.
    pub fn point(&self, image: ImageId) -> Option<Vec<f64>> {
        Some(self.of(image)?.iter().copied().map(f64::from).collect())
    }

    /// Returns the squared Euclidean distance from `point` to the image, or infinity if it has no descriptor.
    pub fn squared_distance(&self, point: &[f64], image: ImageId) -> f64 {
        let Some(row) = self.of(image) else { return f64::INFINITY };
        point
            .iter()
            .zip(row)
            .map(|(value, &other)| value - f64::from(other))
            .map(|difference| difference * difference)
            .sum()
    }
}
