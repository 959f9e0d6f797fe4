//! Reads files that are in memory, in one call and on any thread, for the JavaScript API and the build.

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::collection::Edit;
use crate::files::project::Project;
use crate::files::{self, ReadOptions, ReadReport, Stop};
use crate::keyed::encode;
use crate::wasm::values::{from_js, to_js};

#[derive(Serialize, Tsify)]
pub struct LoadedProject {
    pub report: ReadReport,
    pub settings: Vec<(String, String)>,
    /// The typed tags, followed by the other edits.
    pub edits: Vec<Edit>,
    pub model: Option<String>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Loaded {
    pub collection: Vec<u8>,
    pub project: Ts<LoadedProject>,
}

/// Reads the files, and passes them to `then` with the result. A question becomes an error.
pub fn with_project<T>(
    names: Vec<String>,
    contents: &[Uint8Array],
    options: &ReadOptions,
    then: impl FnOnce(&[(String, &[u8])], Project) -> Result<T, JsError>,
) -> Result<T, JsError> {
    let contents: Vec<Vec<u8>> = contents.iter().map(Uint8Array::to_vec).collect();
    let files: Vec<_> = names.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
    then(&files, files::read_bytes(&files, options).map_err(Stop::into_error)?)
}

#[wasm_bindgen(js_name = loadFiles)]
pub fn load_files(
    names: Vec<String>,
    contents: Vec<Uint8Array>,
    options: Ts<ReadOptions>,
) -> Result<Loaded, JsError> {
    with_project(names, &contents, &from_js(&options)?, |_, project| {
        let edits = project.edits();
        let Project { collection, report, saved, .. } = project;
        let project = to_js(&LoadedProject { report, settings: saved.settings, edits, model: saved.model })?;
        Ok(Loaded { collection: encode(&collection), project })
    })
}

/// Like `loadFiles` with the default options, but returns only the collection.
#[wasm_bindgen(js_name = readFiles)]
pub fn read_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, JsError> {
    with_project(names, &contents, &ReadOptions::default(), |_, project| Ok(encode(&project.collection)))
}
