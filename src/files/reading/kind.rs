//! Guesses from a file's name what it would add to a collection.

use serde::Serialize;
use tsify::Tsify;

use crate::files::names::feature_names::FeatureNaming;
use crate::files::text::paths::{self, TABLE_EXTENSIONS, has_extension};
use crate::files::{features, own_steps};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Features,
    /// A table of the user's own topics or neighbours.
    Step,
    Table,
    Picture,
    Archive,
    Project,
    Other,
}

impl FileKind {
    pub fn of(path: &str) -> Self {
        let is_table = has_extension(path, TABLE_EXTENSIONS) || has_extension(path, "txt dat item");
        if paths::is_system_name(paths::file_name(path)) || paths::is_document(path) {
            Self::Other
        } else if features::is_npz(path) || (is_table && FeatureNaming::of(path).is_some()) {
            Self::Features
        } else if is_table && own_steps::is_named_as_step(path) {
            Self::Step
        } else if is_table {
            Self::Table
        } else if paths::is_picture_name(path) {
            Self::Picture
        } else if has_extension(path, "zip") {
            Self::Archive
        } else if has_extension(path, "tfc") {
            Self::Project
        } else {
            Self::Other
        }
    }
}
