//! Reads a collection's own features from a table or a NumPy archive.

mod arrays;
mod table;

pub use arrays::ADVICE;
pub use table::naming as naming_of_table;

use super::names::feature_names::FeatureNaming;
use super::names::resolver::Names;
use super::table::Table;
use super::text::paths;
use super::{ReadOptions, ReadReport, Stop};

/// A file of features that is still to be read.
pub enum FeatureSource {
    Table(Box<Table>, FeatureNaming),
    Arrays(String, Vec<u8>),
}

pub fn is_npz(path: &str) -> bool {
    paths::has_extension(path, "npz")
}

impl FeatureSource {
    pub fn name(&self) -> &str {
        match self {
            Self::Table(table, _) => &table.name,
            Self::Arrays(path, _) => path,
        }
    }

    /// Returns whether the file is named as features. Any other is read only if it is the only file of features.
    pub fn is_explicit(&self) -> bool {
        match self {
            Self::Table(_, naming) => *naming == FeatureNaming::Explicit,
            Self::Arrays(path, _) => FeatureNaming::of(path) != Some(FeatureNaming::Suggestive),
        }
    }

    /// Reads the vectors, by image name. `images` are the names from the other tables and the pictures.
    pub fn read(
        &self,
        images: &Names,
        options: &ReadOptions,
        report: &mut ReadReport,
    ) -> Result<Vec<(String, Vec<f32>)>, Stop> {
        match self {
            Self::Table(table, _) => table::read(table, images, options, report),
            Self::Arrays(path, bytes) => Ok(arrays::read(path, bytes, images, &mut report.file_notes)?),
        }
    }
}
