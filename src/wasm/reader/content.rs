//! A collection as the page holds it.

use std::collections::HashMap;

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::Error;
use crate::collection::OwnSteps;
use crate::files::project::SavedState;
use crate::files::{Assembly, Fetcher, FileEntry, FileOutcome, KeyedPicture, ReadReport};
use crate::keyed::encode;
use crate::wasm::values::to_js;

/// Thumbnail files, each with the id of its picture.
pub type Thumbnails = Vec<(u64, Vec<u8>)>;

/// Reads the thumbnails that are members of project files. `entries` index into `files`.
pub fn read_thumbnails(
    files: &[(String, Blob)],
    mut entries: Vec<(u64, FileEntry)>,
) -> crate::Result<Thumbnails> {
    entries.sort_by_key(|(_, entry)| (entry.source, entry.member));
    let mut fetcher = Fetcher::default();
    let read = |(id, entry): (u64, FileEntry)| {
        let (name, file) = &files[entry.source];
        let damaged = |_| Error::file(name, "The project file is damaged: a thumbnail can't be read.");
        Ok((id, fetcher.read_all(file, &entry).map_err(damaged)?))
    };
    entries.into_iter().map(read).collect()
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ContentFacts {
    pub fingerprint: String,
    pub revision: String,
    pub has_own_steps: bool,
    pub report: ReadReport,
    pub pictures: Vec<KeyedPicture>,
    pub aliases: Vec<(String, String)>,
    pub files: Vec<FileOutcome>,
    pub saved: Vec<SavedState>,
    /// The user name of each student of a pooled class.
    pub students: Vec<String>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Assembled {
    /// A project file with only the sources and thumbnails. It is absent if the opened file is one already.
    pub file: Option<Uint8Array>,
    pub collection: Uint8Array,
    pub facts: Ts<ContentFacts>,
    /// The thumbnail of each picture in `facts`. It is empty if the project file has none.
    pub thumbnails: Vec<Uint8Array>,
}

/// The parts of an [`Assembled`] that are made before the sources are consumed.
pub struct Packed {
    pub file: Option<Vec<u8>>,
    pub revision: u64,
    pub thumbnails: Thumbnails,
}

impl Packed {
    pub fn with(
        self,
        Assembly { collection, report, pictures, aliases, .. }: Assembly,
        files: Vec<FileOutcome>,
        saved: Vec<SavedState>,
        students: Vec<String>,
    ) -> Result<Assembled, JsError> {
        let by_id: HashMap<u64, Vec<u8>> = self.thumbnails.into_iter().collect();
        let thumbnail =
            |picture: &KeyedPicture| Uint8Array::from(by_id.get(&picture.id).map_or(&[][..], Vec::as_slice));
        let thumbnails = pictures.iter().map(thumbnail).collect();
        let (fingerprint, aliases) = (collection.fingerprint(), aliases.into_iter().collect());
        let facts = ContentFacts {
            fingerprint,
            revision: format!("{:016x}", self.revision),
            has_own_steps: collection.own_steps != OwnSteps::default(),
            report,
            pictures,
            aliases,
            files,
            saved,
            students,
        };
        Ok(Assembled {
            file: self.file.map(|file| Uint8Array::from(&file[..])),
            collection: Uint8Array::from(&encode(&collection)[..]),
            facts: to_js(&facts)?,
            thumbnails,
        })
    }
}
