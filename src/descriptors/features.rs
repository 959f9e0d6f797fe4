//! A collection's feature matrix, and its rows for the images of one dataset.

use serde::{Deserialize, Serialize};

use crate::ids::ImageId;
use crate::keyed::Keyed;
use crate::linalg::raw;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Metric {
    #[default]
    Euclidean,
    /// Rows are scaled to unit length, where Euclidean distance orders them as their cosine does.
    Cosine,
}

/// A row of numbers for each image that has been described. Datasets, splits and jobs share it by its key.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    metric: Metric,
    width: usize,
    /// The image of each row, in byte order.
    names: Vec<String>,
    #[serde(with = "raw")]
    values: Vec<f32>,
}

impl Features {
    /// From each image's name and values.
    pub fn new<Row: AsRef<[f32]>>(metric: Metric, mut rows: Vec<(String, Row)>) -> Result<Self> {
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let width = rows.first().map_or(0, |(_, row)| row.as_ref().len());
        let mut features = Self { metric, width, ..Self::default() };
        for (name, row) in rows {
            let row = row.as_ref();
            if row.len() != width || row.is_empty() || !row.iter().all(|value| value.is_finite()) {
                return Err(Error::Unusable(format!(
                    "The features of {name} are not {width} finite numbers."
                )));
            }
            let length = row.iter().map(|&value| f64::from(value) * f64::from(value)).sum::<f64>().sqrt();
            let divisor = if metric == Metric::Cosine && length > 0.0 { length } else { 1.0 };
            features.values.extend(row.iter().map(|&value| (f64::from(value) / divisor) as f32));
            features.names.push(name);
        }
        Ok(features)
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn of(&self, image: &str) -> Option<&[f32]> {
        self.place(image).map(|place| self.row(place))
    }

    fn place(&self, image: &str) -> Option<usize> {
        self.names.binary_search_by(|name| name.as_str().cmp(image)).ok()
    }

    fn row(&self, place: usize) -> &[f32] {
        &self.values[place * self.width..][..self.width]
    }
}

/// The features of a dataset's images, by their ids. It holds no tags, so other rows can share what it gives.
#[derive(Debug, Serialize, Deserialize)]
pub struct Descriptors {
    features: Keyed<Features>,
    rows: Vec<Option<usize>>,
}

impl Descriptors {
    pub fn new<'a>(features: &Keyed<Features>, images: impl Iterator<Item = &'a str>) -> Self {
        Self { features: features.clone(), rows: images.map(|name| features.place(name)).collect() }
    }

    /// How many images there are, described or not.
    pub fn images(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.features.width
    }

    pub fn of(&self, image: ImageId) -> Option<&[f32]> {
        self.rows[image.index()].map(|place| self.features.row(place))
    }

    /// The images that have a descriptor, each with it.
    pub fn described(&self) -> impl Iterator<Item = (ImageId, &[f32])> + Clone {
        (0..self.images()).map(ImageId::new).filter_map(|image| Some((image, self.of(image)?)))
    }

    /// The image's descriptor as a point that can move.
    pub fn point(&self, image: ImageId) -> Option<Vec<f64>> {
        Some(self.of(image)?.iter().copied().map(f64::from).collect())
    }

    /// Infinite if the image has no descriptor.
    pub fn squared_distance(&self, point: &[f64], image: ImageId) -> f64 {
        let Some(row) = self.of(image) else { return f64::INFINITY };
        point.iter().zip(row).map(|(value, &other)| value - f64::from(other)).map(|gap| gap * gap).sum()
    }
}
