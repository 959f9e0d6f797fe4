//! MobileNet bindings for the page's workers, the JavaScript API and the build.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::memory::with_project;
use crate::descriptors::mobilenet::{self, Network, record};
use crate::files::{self, Fetcher, ReadOptions, picture};

#[wasm_bindgen]
pub struct MobileNet(Network);

#[wasm_bindgen]
impl MobileNet {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Network::new(weights)?))
    }

    /// Converts the published weights to the packed form that the site serves.
    pub fn pack(weights: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(mobilenet::pack(weights)?)
    }

    pub fn describe(&self, file: &[u8]) -> Result<Vec<f32>, JsError> {
        Ok(self.0.describe(&picture::decode(file)?).iter().map(|value| value.to_f32()).collect())
    }

    /// Returns the picture's embedding and path, encoded as a record for a session.
    pub fn record(&self, path: &str, file: &[u8]) -> Result<Vec<u8>, JsError> {
        let pixels = picture::decode(file).map_err(|reason| crate::Error::file(path, reason))?;
        Ok(record(path, &self.0.describe(&pixels)))
    }

    /// Returns the records of all pictures of the collection in these files.
    #[wasm_bindgen(js_name = recordAll)]
    pub fn record_all(&self, names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, JsError> {
        with_project(names, &contents, &ReadOptions::default(), |files, project| {
            files::check_embeddable(files, &project.pictures)?;
            let mut fetcher = Fetcher::default();
            let mut records = Vec::new();
            for entry in &project.pictures {
                let (path, embedding) = files::embed_entry(&self.0, &mut fetcher, files, entry)?;
                records.extend(record(&path, &embedding));
            }
            Ok(records)
        })
    }
}
