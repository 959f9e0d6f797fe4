//! The sources of a collection: what each file said, in parsed form.
//!
//! A collection and its report are derived from the set of sources, so they do not depend on the order in which the
//! files arrived. A source holds no cell of a column that was not used, because such columns may be private.

pub mod placement;
pub mod rows;
pub mod snapshot;
pub mod tables;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::options::has_name;
use super::report::Notes;
use super::table::{TableSet, Traits};
use crate::descriptors::cedd::Cedd;
use crate::keyed::encode;
use snapshot::Snapshot;
use tables::TableSource;

const LOOSE: u64 = 0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Sources {
    /// The files, in the order that [`Self::add_files`] defines.
    pub(super) files: Vec<SourceFile>,
    /// The snapshots, in order of digest. A project file stores each in members of its own.
    #[serde(skip)]
    pub(super) snapshots: Vec<Snapshot>,
    pub(super) no_folder_classes: bool,
    /// See [`ReadReport::arguments`](super::ReadReport::arguments).
    pub(super) arguments: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path under which the file was given. A zip's members are in a folder that is named after the zip.
    pub path: String,
    /// A hash of the file, or its size if it was not read.
    pub digest: u64,
    pub content: FileContent,
    /// The revisions of the project files that it came in, and [`LOOSE`] if it was given as it is. A table's rows
    /// prefer the pictures that came with it.
    pub origins: BTreeSet<u64>,
    /// Whether it is a picture whose path starts with the name of a zip, rather than that of a folder.
    #[serde(default)]
    pub is_zipped: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum FileContent {
    Picture {
        descriptor: Cedd,
        by_browser: bool,
    },
    /// A picture without a descriptor. There is no reason if it has yet to be decoded.
    Unreadable {
        reason: Option<String>,
    },
    /// A text file, a workbook or a NumPy archive. It has neither notes nor tables if it has yet to be read.
    Tables {
        notes: Notes,
        tables: Vec<TableSource>,
    },
    /// A zip whose names are not UTF-8.
    Archive {
        encoding: String,
        notes: Notes,
    },
    Ignored {
        reason: String,
        warning: bool,
    },
}

impl SourceFile {
    pub fn new(path: String, digest: u64, content: FileContent) -> Self {
        Self { path, digest, content, origins: [LOOSE].into(), is_zipped: false }
    }

    pub fn is_pending(&self) -> bool {
        match &self.content {
            FileContent::Tables { notes, tables } => notes.0.is_empty() && tables.is_empty(),
            content => matches!(content, FileContent::Unreadable { reason: None }),
        }
    }

    pub fn tables(&self) -> &[TableSource] {
        if let FileContent::Tables { tables, .. } = &self.content { tables } else { &[] }
    }

    fn identity(&self) -> (u8, u64) {
        let kind = match self.content {
            FileContent::Picture { .. } => 0,
            FileContent::Unreadable { .. } => 1,
            FileContent::Tables { .. } => 2,
            FileContent::Archive { .. } => 3,
            FileContent::Ignored { .. } => 4,
        };
        (kind, self.digest)
    }
}

/// Returns whether two paths may lead to one file, which was given once with more of its folders.
pub fn are_same_path(first: &str, second: &str) -> bool {
    has_name(first, second) || has_name(second, first)
}

impl Sources {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.snapshots.is_empty()
    }

    /// Returns the index of the source that is the same file as `file`.
    pub(super) fn find(&self, file: &SourceFile) -> Option<usize> {
        let start = self.files.partition_point(|known| known.identity() < file.identity());
        let mut same = self.files[start..].iter().take_while(|known| known.identity() == file.identity());
        let exact = same.clone().position(|known| known.path == file.path);
        Some(start + exact.or_else(|| same.position(|known| are_same_path(&known.path, &file.path)))?)
    }

    /// Adds files. A file that is known keeps its content, and takes the longer of its two paths.
    pub(super) fn add_files(&mut self, files: impl IntoIterator<Item = SourceFile>) {
        self.files.extend(files);
        // Comparing from the file name backwards puts a path directly before the paths that end with it.
        self.files.sort_by(|a, b| {
            a.identity().cmp(&b.identity()).then_with(|| a.path.rsplit('/').cmp(b.path.rsplit('/')))
        });
        self.files.dedup_by(|next, kept| {
            let is_same = next.identity() == kept.identity() && has_name(&next.path, &kept.path);
            let is_zipped = next.is_zipped || (kept.is_zipped && kept.path == next.path);
            if is_same && kept.is_pending() {
                std::mem::swap(next, kept);
            } else if is_same {
                kept.path = std::mem::take(&mut next.path);
            }
            if is_same {
                kept.origins.append(&mut next.origins);
                kept.is_zipped = is_zipped;
            }
            is_same
        });
    }

    /// Drops the tables that a snapshot has already, and the files that hold nothing else.
    pub(super) fn drop_redundant(&mut self) {
        for SourceFile { path, digest, content, .. } in &mut self.files {
            if let FileContent::Tables { tables, .. } = content {
                tables.retain(|table| {
                    let name = format!("{path}{}", table.sheet);
                    !self.snapshots.iter().any(|snapshot| snapshot.has_table(&name, *digest))
                });
            }
        }
        self.files.retain(|file| !file.is_pending());
    }

    /// Removes the tables of the user's own steps that one of the `given` files replaces.
    pub(super) fn drop_replaced_steps(&mut self, given: &[usize]) {
        let tables = given.iter().flat_map(|&file| self.files[file].tables());
        let replaced: Vec<_> = tables.filter_map(TableSource::step_parameter).collect();
        for (_, file) in self.files.iter_mut().enumerate().filter(|(index, _)| !given.contains(index)) {
            if let FileContent::Tables { tables, .. } = &mut file.content {
                tables.retain(|table| table.step_parameter().is_none_or(|name| !replaced.contains(&name)));
            }
        }
    }

    /// Marks the files as having come in a project file.
    pub(super) fn set_origin(&mut self) {
        let revision = self.revision();
        for file in &mut self.files {
            if file.origins.remove(&LOOSE) {
                file.origins.insert(revision);
            }
        }
    }

    /// Adds the sources of a project file, and returns whether any of them is new.
    pub(super) fn add(&mut self, other: Self) -> bool {
        let before = self.files.len() + self.snapshots.len();
        self.no_folder_classes |= other.no_folder_classes;
        self.add_files(other.files);
        self.snapshots.extend(other.snapshots);
        self.snapshots.sort_by_key(|snapshot| snapshot.digest);
        self.snapshots.dedup_by_key(|snapshot| snapshot.digest);
        self.files.len() + self.snapshots.len() > before
    }

    /// Iterates over the snapshots that have rows, as if each were a table of taggings.
    pub(super) fn snapshot_traits(&self) -> impl Iterator<Item = (String, Traits)> {
        let with_rows = self.snapshots.iter().filter(|snapshot| !snapshot.collection.rows.is_empty());
        with_rows.map(|snapshot| (String::new(), Traits::of_snapshot(!snapshot.collection.given.is_empty())))
    }

    /// Returns the encoding that was chosen for the names in a zip.
    pub(super) fn zip_encoding(&self, zip: &str) -> Option<&str> {
        self.files.iter().find_map(|file| match &file.content {
            FileContent::Archive { encoding, .. } if are_same_path(&file.path, zip) => {
                Some(encoding.as_str())
            }
            _ => None,
        })
    }

    /// Returns a hash that changes whenever a source is added or is read differently.
    pub fn revision(&self) -> u64 {
        let snapshots: Vec<u64> = self.snapshots.iter().map(|snapshot| snapshot.digest).collect();
        let tables = || {
            let tables =
                self.files.iter().flat_map(|file| file.tables().iter().map(move |table| (file, table)));
            tables.map(|(file, table)| (format!("{}{}", file.path, table.sheet), table))
        };
        // Whether the rows of a redundant table were read depends on when it arrived, and changes nothing.
        let traits = tables().filter_map(|(name, table)| Some((name, table.traits()?)));
        let set = TableSet::new(traits.chain(self.snapshot_traits()).collect());
        let used = tables().filter(|(name, _)| set.exclusion(name).is_none());
        let readings: Vec<_> = used.map(|(_, table)| table.reading()).collect();
        let files: Vec<_> = self.files.iter().map(|file| (&file.path, file.identity())).collect();
        xxh3_64(&encode(&(files, readings, snapshots, self.no_folder_classes)))
    }
}

impl From<Snapshot> for Sources {
    fn from(snapshot: Snapshot) -> Self {
        Self {
            files: Vec::new(),
            no_folder_classes: snapshot.report.folder_classes == Some(false),
            arguments: snapshot.report.arguments.clone(),
            snapshots: vec![snapshot],
        }
    }
}
