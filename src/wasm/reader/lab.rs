//! The lab's files: splits, ranked lists and reports.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::{self, RankedLists, RankingFile, ReadOptions, Stop, TableQuestion, limits};
use crate::reports::{HtmlReport, Record};
use crate::wasm::values::{from_js, to_js};

#[wasm_bindgen]
pub fn bundle(paths: Vec<String>, texts: Vec<String>) -> Result<Vec<u8>, JsError> {
    Ok(files::bundle(paths.into_iter().zip(texts))?)
}

/// Throws if a table or a report of so many bytes is past the limit.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(name: &str, bytes: f64) -> Result<(), JsError> {
    Ok(limits::TABLE_BYTES.check(name, bytes as u64)?)
}

#[derive(Serialize, Tsify)]
pub struct ReadLists {
    /// The model's name in the file, or empty if the file has only one.
    pub name: String,
    pub json: String,
    pub digest: String,
    /// The last that it has lists for.
    pub splits: u32,
    /// The id of the splits that the lists were made for, if the file gives it.
    pub id: Option<String>,
    /// The flags with which the command line reads the file in the same way.
    pub arguments: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ListsReading {
    Question { question: TableQuestion },
    Models { models: Vec<ReadLists> },
}

#[wasm_bindgen(js_name = readLists)]
pub fn read_lists(name: &str, bytes: &[u8], options: Ts<ReadOptions>) -> Result<Ts<ListsReading>, JsError> {
    let options: ReadOptions = from_js(&options)?;
    let model = |(name, lists): (String, RankedLists)| {
        let json = lists.to_json();
        let splits = lists.lists.last().map_or(0, |list| list.split);
        ReadLists {
            name,
            digest: RankedLists::digest(&json),
            json,
            splits,
            id: lists.id,
            arguments: options.flags(),
        }
    };
    to_js(&match RankingFile::read(name, bytes, &options) {
        Ok(file) => ListsReading::Models { models: file.models.into_iter().map(model).collect() },
        Err(Stop::Ask(question)) => ListsReading::Question { question },
        Err(Stop::Refuse(error)) => return Err(error.into()),
    })
}

/// Records, and outside models' lists with their digests, all as JSON.
#[derive(Serialize, Deserialize, Tsify)]
pub struct ReportContents {
    pub records: Vec<String>,
    pub lists: Vec<(String, String)>,
    /// Whether what its reader sees is other than what its records give.
    #[serde(default)]
    pub altered: bool,
}

#[wasm_bindgen(js_name = writeReport)]
pub fn write_report(contents: Ts<ReportContents>) -> Result<String, JsError> {
    let ReportContents { records, lists, .. } = from_js(&contents)?;
    let records = records.iter().map(|json| Record::from_json(json)).collect::<Result<_, _>>()?;
    Ok(HtmlReport { records, lists: lists.into_iter().collect() }.to_html())
}

#[wasm_bindgen(js_name = readReport)]
pub fn read_report(name: &str, html: &[u8]) -> Result<Ts<ReportContents>, JsError> {
    let (HtmlReport { records, lists }, altered) = HtmlReport::read(name, html)?;
    to_js(&ReportContents {
        records: records.iter().map(Record::to_json).collect(),
        lists: lists.into_iter().collect(),
        altered,
    })
}
