//! The reader's wasm module, which opens files and writes project files. It returns collections in encoded form.

mod blob;
mod lab;
mod mobilenet;
mod pictures;

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::values::{from_js, to_js};
use crate::collection::{Collection, Edit};
use crate::files::export::write_tags;
use crate::files::project::{Project, Thumbnails};
use crate::files::{
    self, Draft, FileEntry, Listing, PictureOutcome, ReadOptions, ReadReport, Stop, TableQuestion,
};
use crate::keyed::{decode, encode};

/// The result of the first stage of reading, before any picture is decoded.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Beginning {
    Project { arguments: Vec<String> },
    Question { question: TableQuestion },
    Draft { pictures: Vec<FileEntry> },
}

#[wasm_bindgen(getter_with_clone)]
pub struct Loaded {
    pub collection: Vec<u8>,
    pub project: Ts<Project>,
    pub fingerprint: String,
    /// The users' names. It is empty if the collection has no pictures to tag.
    pub users: Vec<String>,
    /// The name and picture path of each image that has a picture, interleaved.
    #[wasm_bindgen(js_name = namesAndPaths)]
    pub names_and_paths: Vec<String>,
    #[wasm_bindgen(js_name = thumbnailPaths)]
    pub thumbnail_paths: Vec<String>,
    pub thumbnails: Vec<Uint8Array>,
}

impl Loaded {
    fn new(project: &Project, thumbnails: Thumbnails) -> Result<Self, JsError> {
        let images = project.collection.images.iter();
        let pairs =
            images.filter_map(|image| Some([image.name.clone(), image.picture.as_ref()?.path.clone()]));
        let (thumbnail_paths, thumbnails) =
            thumbnails.into_iter().map(|(path, file)| (path, Uint8Array::from(&file[..]))).unzip();
        Ok(Self {
            collection: encode(&project.collection),
            project: to_js(project)?,
            fingerprint: project.collection.fingerprint(),
            users: if project.report.pictures > 0 { project.collection.users.clone() } else { Vec::new() },
            names_and_paths: pairs.flatten().collect(),
            thumbnail_paths,
            thumbnails,
        })
    }
}

/// The state of reading one set of chosen files.
#[wasm_bindgen]
pub struct Reading {
    files: Vec<(String, Blob)>,
    base: Option<(Collection, ReadReport)>,
    draft: Option<Draft>,
    project_index: usize,
}

#[wasm_bindgen]
impl Reading {
    #[wasm_bindgen(constructor)]
    pub fn new(paths: Vec<String>, files: Vec<Blob>) -> Self {
        Self { files: paths.into_iter().zip(files).collect(), base: None, draft: None, project_index: 0 }
    }

    #[wasm_bindgen(js_name = addTo)]
    pub fn add_to(&mut self, collection: &[u8], report: Ts<ReadReport>) -> Result<(), JsError> {
        self.base = Some((decode(collection)?, from_js(&report)?));
        Ok(())
    }

    pub fn begin(&mut self, options: Ts<ReadOptions>) -> Result<Ts<Beginning>, JsError> {
        let options = from_js(&options)?;
        let base = self.base.as_ref().map(|(collection, report)| (collection, report));
        let begin = |listing: Listing| match listing.is_project {
            true => {
                self.project_index = listing.project_index;
                Ok(Beginning::Project { arguments: listing.names })
            }
            false => Ok(Beginning::Draft {
                pictures: self.draft.insert(Draft::new(listing, &options, base)?).pictures.clone(),
            }),
        };
        let beginning = match Listing::of(&self.files, &options).and_then(begin) {
            Ok(beginning) => beginning,
            Err(Stop::Ask(question)) => Beginning::Question { question },
            Err(Stop::Refuse(error)) => return Err(error.into()),
        };
        to_js(&beginning)
    }

    /// Finishes reading after `begin` found a project file.
    #[wasm_bindgen(js_name = finishProject)]
    pub fn finish_project(&mut self) -> Result<Loaded, JsError> {
        let (name, file) =
            self.files.get(self.project_index).ok_or_else(|| JsError::new("No file was chosen."))?;
        let opened = Project::read(name, file)?;
        let (project, thumbnails) = match self.base.take() {
            Some(base) => files::merge(base, name, opened)?,
            None => opened,
        };
        Loaded::new(&project, thumbnails)
    }

    /// Finishes reading after `begin` returned a draft.
    pub fn finish(&mut self, outcomes: Vec<Ts<PictureOutcome>>) -> Result<Loaded, JsError> {
        let draft = self.draft.take().ok_or_else(|| JsError::new("The reading has not begun."))?;
        let (collection, report) = draft.finish(outcomes.iter().map(from_js).collect::<Result<_, _>>()?)?;
        // This is checked here, so that an unusable collection never replaces the open one.
        collection.check_tags()?;
        Loaded::new(&Project { collection, report, ..Project::default() }, Vec::new())
    }
}

#[wasm_bindgen(js_name = openProject)]
pub fn open_project(name: &str, file: &Blob) -> Result<Loaded, JsError> {
    let (project, thumbnails) = Project::read(name, file)?;
    Loaded::new(&project, thumbnails)
}

#[wasm_bindgen(js_name = saveProject)]
pub fn save_project(
    project: Ts<Project>,
    collection: &[u8],
    paths: Vec<String>,
    thumbnails: Vec<Uint8Array>,
) -> Result<Vec<u8>, JsError> {
    let project = Project { collection: decode(collection)?, ..from_js(&project)? };
    Ok(project.write(paths.into_iter().zip(thumbnails.iter().map(Uint8Array::to_vec)).collect())?)
}

#[wasm_bindgen]
pub fn pool(collection: &[u8], students: Vec<Ts<files::Student>>, is_alone: bool) -> Result<Loaded, JsError> {
    let students = students.iter().map(from_js).collect::<Result<Vec<_>, _>>()?;
    Loaded::new(&files::pool(decode(collection)?, &students, is_alone), Vec::new())
}

/// Returns the triplets that these edits add, as CSV.
#[wasm_bindgen(js_name = addedCsv)]
pub fn added_csv(edits: Vec<Ts<Edit>>) -> Result<Vec<u8>, JsError> {
    let mut triplets = Vec::new();
    for edit in &edits {
        if let Edit::Add { user, tag, image } = from_js(edit)? {
            triplets.push((user, tag, image));
        }
    }
    let mut csv = Vec::new();
    write_tags(&mut csv, &Collection::from_triplets(triplets))?;
    Ok(csv)
}

fn read_in_memory(
    names: Vec<String>,
    contents: &[Uint8Array],
    options: &ReadOptions,
) -> crate::Result<Project> {
    let contents: Vec<Vec<u8>> = contents.iter().map(Uint8Array::to_vec).collect();
    let files: Vec<_> = names.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
    files::read_bytes(&files, options).map_err(Stop::into_error)
}

/// Reads files that are in memory, in one call and on any thread. A question becomes an error.
#[wasm_bindgen(js_name = loadFiles)]
pub fn load_files(
    names: Vec<String>,
    contents: Vec<Uint8Array>,
    options: Ts<ReadOptions>,
) -> Result<Loaded, JsError> {
    Loaded::new(&read_in_memory(names, &contents, &from_js(&options)?)?, Vec::new())
}

/// Like `loadFiles` with the default options, but returns only the collection.
#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, JsError> {
    Ok(encode(&read_in_memory(names, &contents, &ReadOptions::default())?.collection))
}
