//! The reader's wasm module, which opens files and writes project files. It returns collections in encoded form.

mod blob;
mod content;
mod lab;
mod memory;
mod mobilenet;
mod pictures;

use std::collections::HashMap;

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::values::{from_js, to_js};
use crate::collection::{Collection, Edit};
use crate::files::export::write_tags;
use crate::files::project::{ProjectFile, SavedState};
use crate::files::typed::{self, TypedTags};
use crate::files::{
    self, Draft, FileEntry, FileKind, PictureOutcome, ReadOptions, Sources, Stop, Student, TableQuestion,
    assemble,
};
use crate::keyed::decode;
use content::{Assembled, Packed, Thumbnails, read_thumbnails};

/// What messages call a project file that the page stored.
const STORED: &str = "The stored collection";

/// The result of the first stage of reading, before any picture is decoded.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Beginning {
    Question { question: TableQuestion },
    Draft { pictures: Vec<FileEntry> },
}

fn read_stored(file: Blob) -> crate::Result<(ProjectFile, Thumbnails)> {
    let (project, entries) = ProjectFile::read(STORED, &file)?;
    Ok((project, read_thumbnails(&[(STORED.into(), file)], entries)?))
}

/// Writes the sources and their thumbnails as a project file without any state.
fn pack(sources: Sources, thumbnails: Thumbnails) -> Result<(Sources, Packed), JsError> {
    let project = ProjectFile { sources, saved: SavedState::default() };
    let file = Some(project.write(&thumbnails)?);
    let revision = project.sources.revision();
    Ok((project.sources, Packed { file, revision, thumbnails }))
}

/// The state of reading one set of chosen files.
#[wasm_bindgen]
pub struct FileReading {
    files: Vec<(String, Blob)>,
    /// The thumbnails of the collection that the files are added to, if there is one.
    base_thumbnails: Option<Thumbnails>,
    draft: Draft,
}

#[wasm_bindgen]
impl FileReading {
    #[wasm_bindgen(constructor)]
    pub fn new(paths: Vec<String>, files: Vec<Blob>) -> Self {
        Self { files: paths.into_iter().zip(files).collect(), base_thumbnails: None, draft: Draft::default() }
    }

    /// Reads the tables. `base` is the project file of the collection that the files are added to.
    pub fn begin(&mut self, options: Ts<ReadOptions>, base: Option<Blob>) -> Result<Ts<Beginning>, JsError> {
        let (base, thumbnails) = base.map(read_stored).transpose()?.unzip();
        self.base_thumbnails = thumbnails;
        self.draft = match Draft::new(&self.files, &from_js(&options)?, base.unwrap_or_default().sources) {
            Ok(draft) => draft,
            Err(Stop::Ask(question)) => return to_js(&Beginning::Question { question }),
            Err(Stop::Refuse(error)) => return Err(error.into()),
        };
        to_js(&Beginning::Draft { pictures: self.draft.pictures.clone() })
    }

    /// Takes the outcome and the thumbnail of each of the draft's pictures, in order.
    pub fn finish(
        self,
        outcomes: Vec<Ts<PictureOutcome>>,
        thumbnails: Vec<Uint8Array>,
    ) -> Result<Assembled, JsError> {
        let outcomes: Vec<PictureOutcome> = outcomes.iter().map(from_js).collect::<Result<_, _>>()?;
        let is_first = self.base_thumbnails.is_none();
        let mut all = self.base_thumbnails.unwrap_or_default();
        all.extend(outcomes.iter().zip(thumbnails).filter_map(|(outcome, thumbnail)| match outcome {
            PictureOutcome::Described { digest, .. } => Some((*digest, thumbnail.to_vec())),
            PictureOutcome::Unreadable { .. } => None,
        }));
        let mut addition = self.draft.finish(outcomes)?;
        all.sort_by_key(|(id, _)| *id);
        all.dedup_by_key(|(id, _)| *id);
        let is_missing = |(id, _): &(u64, FileEntry)| all.binary_search_by_key(id, |(id, _)| *id).is_err();
        let in_projects = addition.entries.drain().filter(is_missing).collect();
        all.extend(read_thumbnails(&self.files, in_projects)?);

        let packed;
        (addition.sources, packed) = pack(addition.sources, all)?;
        let (assembly, files, saved) = addition.assemble()?;
        if is_first {
            assembly.check_usable()?;
        }
        // This is checked here, so that an unusable collection never replaces the open one.
        assembly.collection.check_tags()?;
        packed.with(assembly, files, saved, Vec::new())
    }
}

/// Opens a project file that the page stored.
#[wasm_bindgen(js_name = openStored)]
pub fn open_stored(file: Blob) -> Result<Assembled, JsError> {
    let (ProjectFile { sources, saved }, thumbnails) = read_stored(file)?;
    let (sources, packed) = if saved == SavedState::default() {
        let revision = sources.revision();
        (sources, Packed { file: None, revision, thumbnails })
    } else {
        pack(sources, thumbnails)?
    };
    packed.with(assemble(sources)?, Vec::new(), vec![saved], Vec::new())
}

/// Returns the stored project file with this state in it.
#[wasm_bindgen(js_name = saveProject)]
pub fn save_project(file: Blob, state: Ts<SavedState>) -> Result<Vec<u8>, JsError> {
    let (project, thumbnails) = read_stored(file)?;
    Ok(ProjectFile { saved: from_js(&state)?, ..project }.write(&thumbnails)?)
}

#[wasm_bindgen(js_name = picturePaths)]
pub fn picture_paths(collection: &[u8]) -> Result<Vec<String>, JsError> {
    let Collection { images, .. } = decode(collection)?;
    Ok(images.into_iter().filter_map(|image| Some(image.picture?.path)).collect())
}

/// Pools a class into a new collection. `thumbnails` belong to the pictures with these `paths`.
#[wasm_bindgen]
pub fn pool(
    collection: &[u8],
    paths: Vec<String>,
    thumbnails: Vec<Uint8Array>,
    students: Vec<Ts<Student>>,
    is_alone: bool,
) -> Result<Assembled, JsError> {
    let students = students.iter().map(from_js).collect::<Result<Vec<_>, _>>()?;
    let (sources, names) = files::pool(decode(collection)?, &students, is_alone);
    let assembly = assemble(sources.clone())?;
    let by_path: HashMap<String, Uint8Array> = paths.into_iter().zip(thumbnails).collect();
    let thumbnails = assembly.pictures.iter().filter_map(|picture| {
        Some((picture.id, by_path.get(&picture.path).filter(|file| file.length() > 0)?.to_vec()))
    });
    pack(sources, thumbnails.collect())?.1.with(assembly, Vec::new(), Vec::new(), names)
}

/// Returns the typed tags as CSV, as the model gets them.
#[wasm_bindgen(js_name = typedCsv)]
pub fn typed_csv(collection: &[u8], typed: Vec<Ts<TypedTags>>) -> Result<Vec<u8>, JsError> {
    let typed = typed.iter().map(from_js).collect::<Result<Vec<_>, _>>()?;
    let triplets = typed::as_edits(&typed, &decode(collection)?).into_iter().filter_map(|edit| match edit {
        Edit::Add { user, tag, image } => Some((user, tag, image)),
        _ => None,
    });
    let mut csv = Vec::new();
    write_tags(&mut csv, &Collection::from_triplets(triplets))?;
    Ok(csv)
}

#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(path: &str) -> Result<Ts<FileKind>, JsError> {
    to_js(&FileKind::of(path))
}
