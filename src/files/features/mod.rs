//! Reads a collection's own features from a table or a NumPy archive.

mod arrays;
mod table;

use std::collections::BTreeSet;

pub use arrays::ADVICE;
pub use table::naming as naming_of_table;

use super::names::feature_names::FeatureNaming;
use super::names::resolver::Names;
use super::table::Table;
use super::text::paths;
use super::{ReadOptions, ReadReport, Stop};

/// The feature vectors of one file, by image name. They have the same length and are finite.
pub struct FeatureFile {
    pub name: String,
    pub rows: Vec<(String, Vec<f32>)>,
}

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

    fn is_explicit(&self) -> bool {
        match self {
            Self::Table(_, naming) => *naming == FeatureNaming::Explicit,
            Self::Arrays(path, _) => FeatureNaming::of(path) != Some(FeatureNaming::Suggestive),
        }
    }
}

/// Reads the files that are explicitly named as features or, if there are none, a single file whose name suggests
/// features. `images` are the names from the other tables and the pictures.
pub fn read_all<'a>(
    sources: Vec<FeatureSource>,
    images: impl Iterator<Item = &'a String>,
    options: &ReadOptions,
    report: &mut ReadReport,
) -> Result<Vec<FeatureFile>, Stop> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let images = Names::new(images.collect::<BTreeSet<_>>());
    let mut files = Vec::new();
    for source in &sources {
        if !source.is_explicit() && sources.len() > 1 {
            report.suggest_features(source.name());
            continue;
        }
        let rows = match source {
            FeatureSource::Table(table, _) => table::read(table, &images, options, report)?,
            FeatureSource::Arrays(path, bytes) => arrays::read(path, bytes, &images, &mut report.file_notes)?,
        };
        files.push(FeatureFile { name: source.name().into(), rows });
    }
    Ok(files)
}
