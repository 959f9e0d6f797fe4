//! A whole collection as one source: a project file of version 1 or 2, the output of `tfc fit`, or a pooled class.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::are_same_path;
use crate::collection::Collection;
use crate::descriptors::cedd::Cedd;
use crate::files::Role;
use crate::files::report::{ReadReport, TableReport};
use crate::files::text::paths;
use crate::keyed::{Keyed, encode};

#[derive(Debug, Clone)]
pub struct Snapshot {
    pub collection: Collection,
    pub report: ReadReport,
    pub digest: u64,
}

impl Snapshot {
    pub fn new(collection: Collection, report: ReadReport) -> Self {
        let typed = collection.rows.iter().filter(|row| row.typed).count();
        let digest = xxh3_64(&encode(&(collection.fingerprint(), typed, &report.tables)));
        let steps = collection.own_steps.to_vec();
        let digest = steps.iter().fold(digest, |seed, step| xxh3_64_with_seed(&encode(step), seed));
        Self { collection, report, digest }
    }

    /// Returns whether the rows of a table are in the snapshot. Tag names are not, because it stores no tag ids.
    pub fn has_table(&self, name: &str, digest: u64) -> bool {
        let names_images = |table: &TableReport| {
            table.columns.iter().any(|(_, role)| matches!(role, Role::Image | Role::Picture))
        };
        self.report.tables.iter().any(|table| {
            table.digest == Some(digest as u32) && are_same_path(&table.file, name) && names_images(table)
        })
    }

    /// Returns the snapshot without everything that its tables said, or `None` if it may have rows from elsewhere.
    pub fn without_tables(&self) -> Option<Self> {
        let Self { collection, report, .. } = self;
        let has = |table: &TableReport, wanted| table.columns.iter().any(|(_, role)| *role == wanted);
        let taggings = report.tables.iter().filter(|table| has(table, Role::User));
        let was_read_at_once =
            report.arguments.first().is_some_and(|name| !paths::has_extension(name, "tfc"));
        let rows: usize = taggings.map(|table| table.rows.saturating_sub(table.dropped)).sum();
        if !was_read_at_once && rows != collection.rows.len() {
            return None;
        }
        let has_feature_table = report.tables.iter().any(|table| has(table, Role::Feature));
        let own = if has_feature_table { Keyed::default() } else { collection.own.clone() };
        let mut images = collection.images.clone();
        images.retain(|image| image.picture.is_some() || own.of(&image.name).is_some());
        for image in &mut images {
            (image.class, image.title) = (None, None);
        }
        let (cedd, own_steps) = (collection.cedd.clone(), collection.own_steps.clone());
        let collection = Collection { images, own, cedd, own_steps, ..Collection::default() };
        Some(Self::new(collection, ReadReport::default()))
    }
}

/// Returns the id of a snapshot's picture. It takes the place of the file's digest, which a snapshot lacks.
pub fn picture_id(path: &str, descriptor: &Cedd) -> u64 {
    xxh3_64_with_seed(path.as_bytes(), xxh3_64(&descriptor.0)) >> 16
}

/// Returns the descriptor of each image, in order.
pub fn descriptors_of(collection: &Collection) -> Vec<Option<Cedd>> {
    collection.images.iter().map(|image| Cedd::of(&collection.cedd, &image.name)).collect()
}

pub fn set_descriptors(collection: &mut Collection, descriptors: &[Option<Cedd>]) {
    let pairs = collection.images.iter().zip(descriptors);
    let described = pairs.filter_map(|(image, &cedd)| Some((image.name.clone(), cedd?)));
    collection.cedd = Keyed::by_content(Cedd::features(described));
}

/// Iterates over the image index, path and descriptor of each picture.
pub fn pictures_of(collection: &Collection) -> impl Iterator<Item = (usize, &str, Cedd)> {
    collection.images.iter().enumerate().filter_map(|(index, image)| {
        Some((index, image.picture.as_ref()?.path.as_str(), Cedd::of(&collection.cedd, &image.name)?))
    })
}
