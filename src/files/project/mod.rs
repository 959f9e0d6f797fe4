//! The project file: a collection's sources and thumbnails, with the work that was done on it, in one zip.
//!
//! `tfc-project.json` is the manifest, with the [`SavedState`]. `sources.json` has the files that were read, and
//! `features.f32` their feature vectors in order. The folder `snapshots/N/` has the Nth snapshot, and `thumbnails/N`
//! belongs to the manifest's Nth picture id. A change to any of these needs a new [`VERSION`], and files of older
//! versions must still open. Versions 1 and 2 hold one snapshot at the top level, and list thumbnails by path.

mod members;
mod state;
mod stored;

use std::collections::HashMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::sources::snapshot::{Snapshot, picture_id, pictures_of};
use super::sources::tables::TableBody;
use super::sources::{FileContent, Sources};
use super::{FileEntry, ReadReport, Source, limits, typed};
use crate::collection::{Collection, Edit};
use crate::descriptors::mobilenet::Embedding;
use crate::keyed::Keyed;
use crate::{Error, Result};
use members::{MemberReader, MemberWriter, damaged};
use state::OldState;
pub use state::{SavedExperiment, SavedState};
use stored::Stored;

pub const VERSION: u32 = 3;
/// The project file that `tfc fit` writes beside its tables.
pub const FITTED_FILE: &str = "model.tfc";
/// The name of the member that marks a zip as a project file.
pub const PROJECT_MANIFEST: &str = "tfc-project.json";
const SOURCES: &str = "sources.json";
const COLLECTION: &str = "collection.json";
const FEATURES: &str = "features.f32";
const INCONSISTENT: &str = "its rows and names are inconsistent";

/// A collection that has been opened, without its sources.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Project {
    pub collection: Collection,
    pub report: ReadReport,
    pub saved: SavedState,
    /// Where the collection's pictures are among the opened files. For a project file, these are its thumbnails.
    pub pictures: Vec<FileEntry>,
}

impl Project {
    /// Returns the edits that a model applies: the typed tags, followed by the saved edits.
    pub fn edits(&self) -> Vec<Edit> {
        [typed::as_edits(&self.saved.typed, &self.collection), self.saved.edits.clone()].concat()
    }

    /// Makes the project reopen as this model. The file may have no pictures, and thumbnails would give other
    /// `embeddings`, so MobileNet's output becomes the collection's own features.
    pub fn with_model(mut self, name: &str, embeddings: Option<&[(String, Embedding)]>) -> Result<Self> {
        let SavedState { name: title, model, view, settings, .. } = &mut self.saved;
        (*model, *view) = (Some(name.into()), vec![("model".into(), name.into())]);
        if title.is_empty() {
            *title = name.into();
        }
        if let Some(embeddings) = embeddings {
            self.collection.own = Keyed::by_content(self.collection.embedded(embeddings)?);
            settings.push(("descriptor".into(), "own".into()));
        }
        Ok(self)
    }

    /// Returns a project file whose only source is a snapshot of the collection.
    pub fn into_file(self) -> ProjectFile {
        ProjectFile { sources: Snapshot::new(self.collection, self.report).into(), saved: self.saved }
    }
}

#[derive(Debug, Clone, Default)]
pub struct ProjectFile {
    pub sources: Sources,
    pub saved: SavedState,
}

#[derive(Serialize, Deserialize)]
struct Manifest<State, Thumbnail> {
    version: u32,
    project: State,
    thumbnails: Vec<Thumbnail>,
    /// The report of each snapshot.
    #[serde(default)]
    snapshots: Vec<ReadReport>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl ProjectFile {
    /// Writes the file. Each thumbnail comes with the id of its picture.
    pub fn write(&self, thumbnails: &[(u64, Vec<u8>)]) -> io::Result<Vec<u8>> {
        let Self { sources, saved } = self;
        let ids = thumbnails.iter().map(|(id, _)| id).collect();
        let snapshots = sources.snapshots.iter().map(|snapshot| snapshot.report.clone()).collect();
        let mut zip = MemberWriter::new();
        zip.json(
            PROJECT_MANIFEST,
            &Manifest { version: VERSION, project: saved, thumbnails: ids, snapshots },
        )?;
        zip.json(SOURCES, sources)?;
        let vectors =
            sources.files.iter().flat_map(|file| file.tables()).filter_map(|table| match &table.body {
                TableBody::Features { values, .. } => Some(bytemuck::cast_slice(values)),
                _ => None,
            });
        zip.bytes(FEATURES, vectors)?;
        for (index, Snapshot { collection, .. }) in sources.snapshots.iter().enumerate() {
            zip.json(&format!("snapshots/{index}/{COLLECTION}"), &Stored::from(collection))?;
            let vectors = collection.own.rows().map(|(_, row)| bytemuck::cast_slice(row));
            zip.bytes(&format!("snapshots/{index}/{FEATURES}"), vectors)?;
        }
        for (index, (_, picture)) in thumbnails.iter().enumerate() {
            zip.bytes(&format!("thumbnails/{index}"), [&picture[..]])?;
        }
        zip.finish()
    }

    /// Reads a file of any version. Also returns the entry of each thumbnail, with the id of its picture.
    pub fn read<S: Source>(file: &str, source: &S) -> Result<(Self, Vec<(u64, FileEntry)>)> {
        let mut zip = MemberReader::new(file, source);
        let (project, ids) = match zip.json(PROJECT_MANIFEST)? {
            Versioned { version: ..VERSION } => read_old(&mut zip)?,
            Versioned { version: VERSION } => read_current(&mut zip)?,
            Versioned { version } => {
                let reason = format!(
                    "It was saved by a newer TFC Workbench, in format version {version}; this one reads up to version {VERSION}. Update to open it."
                );
                return Err(Error::file(file, reason));
            }
        };
        let ids = ids.into_iter().enumerate().filter_map(|(index, id)| Some((index, id?)));
        let thumbnails = ids.map(|(index, id)| Ok((id, zip.entry(&format!("thumbnails/{index}"))?)));
        Ok((project, thumbnails.collect::<Result<_>>()?))
    }
}

/// A project file, and the picture id of each of its thumbnails.
type Contents = (ProjectFile, Vec<Option<u64>>);

fn read_current<S: Source>(zip: &mut MemberReader<S>) -> Result<Contents> {
    let manifest: Manifest<SavedState, Option<u64>> = zip.json(PROJECT_MANIFEST)?;
    let mut stored: Sources = zip.json(SOURCES)?;
    restore(&mut stored, &zip.floats(FEATURES)?).ok_or_else(|| damaged(zip.file, INCONSISTENT))?;
    for (index, report) in manifest.snapshots.into_iter().enumerate() {
        stored.snapshots.push(read_snapshot(zip, &format!("snapshots/{index}/"), report)?);
    }
    // Adding the sources puts them in order, which an edited file may not have.
    let mut sources = Sources { arguments: stored.arguments.clone(), ..Sources::default() };
    sources.add(stored);
    Ok((ProjectFile { sources, saved: manifest.project }, manifest.thumbnails))
}

/// Gives the files of features their vectors. Returns `None` if an index or a descriptor is out of range.
fn restore(sources: &mut Sources, mut vectors: &[f32]) -> Option<()> {
    for file in &mut sources.files {
        match &mut file.content {
            FileContent::Picture { descriptor, .. } if descriptor.0.iter().any(|&level| level >= 8) => {
                return None;
            }
            FileContent::Tables { tables, .. } => {
                for table in tables {
                    match &mut table.body {
                        TableBody::Rows { rows: Some(rows), .. } if !rows.has_valid_indices() => return None,
                        TableBody::Step(step) if !step.is_consistent() => return None,
                        TableBody::Features { images, width, values, .. } => {
                            *values = vectors.split_off(..images.len().checked_mul(*width)?)?.to_vec();
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    vectors.is_empty().then_some(())
}

fn read_old<S: Source>(zip: &mut MemberReader<S>) -> Result<Contents> {
    let manifest: Manifest<OldState, String> = zip.json(PROJECT_MANIFEST)?;
    let (saved, report) = manifest.project.migrate();
    let snapshot = read_snapshot(zip, "", report)?;
    let ids: HashMap<&str, u64> = pictures_of(&snapshot.collection)
        .map(|(_, path, descriptor)| (path, picture_id(path, &descriptor)))
        .collect();
    let thumbnails = manifest.thumbnails.iter().map(|path| ids.get(path.as_str()).copied()).collect();
    Ok((ProjectFile { sources: snapshot.into(), saved }, thumbnails))
}

fn read_snapshot<S: Source>(zip: &mut MemberReader<S>, folder: &str, report: ReadReport) -> Result<Snapshot> {
    let stored: Stored = zip.json(&format!("{folder}{COLLECTION}"))?;
    limits::ROWS.check(zip.file, stored.rows.len() as u64)?;
    let features =
        if stored.featured.is_empty() { Vec::new() } else { zip.floats(&format!("{folder}{FEATURES}"))? };
    let collection = stored.validate(&features).ok_or_else(|| damaged(zip.file, INCONSISTENT))?;
    Ok(Snapshot::new(collection, report))
}
