//! A finished experiment, with all that is needed to show it and to run it again.
//!
//! As JSON it is a stored format, in the browser, in project files and in reports. A field that is added to it,
//! or to anything in it, needs a default.

use serde::{Deserialize, Serialize};

use super::{Report, StudyRequest, command};
use crate::collection::Edit;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The revision of the statistical methods that gave its figures. It is 0 in records of version 0.2.0.
    #[serde(default)]
    pub methods: u32,
    /// Of the program that ran it.
    pub version: String,
    pub title: String,
    /// The collection's fingerprint.
    pub data: String,
    pub seed: u64,
    pub command: String,
    pub request: StudyRequest,
    pub edits: Vec<Edit>,
    pub trials: usize,
    pub report: Report,
}

impl Record {
    /// The current value of [`methods`](Self::methods).
    pub const METHODS: u32 = 1;

    /// Whether its intervals and its novelty were computed by methods that have since been replaced.
    pub fn is_outdated(&self) -> bool {
        self.methods < Self::METHODS
    }

    /// The warning that must be shown with an [outdated](Self::is_outdated) record.
    pub fn outdated_note(&self) -> Option<String> {
        let note = "This experiment was run by version 0.2.0, whose intervals could be too narrow and whose novelty was \
                    not averaged per user. Its tests were invalid for coverage, novelty, Gini, different values of \
                    given, and very few users. Run it again for corrected figures.";
        self.is_outdated().then(|| note.into())
    }

    /// Reduces every path to a file name, because records are shared and a path can identify its author.
    pub(super) fn without_folders(mut self) -> Self {
        if let Some(words) = shlex::split(&self.command).filter(|words| words.len() > 2) {
            self.command = command::join(&[&words[..2], &command::without_folders(&words[2..])].concat());
        }
        for model in &mut self.request.rankings {
            model.file = command::file_name(&model.file);
        }
        self
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record serialises")
    }

    pub fn from_json(json: &str) -> Result<Self> {
        let record: Self = serde_json::from_str(json)
            .map_err(|cause| Error::Unusable(format!("The experiment's record is damaged ({cause}).")))?;
        let is_ragged = (record.report.panels.iter().map(|panel| &panel.table).chain([&record.report.data]))
            .any(|table| table.rows.iter().any(|row| row.len() != table.header.len()));
        if is_ragged {
            return Err(Error::Unusable("The experiment's record is damaged (a table is ragged).".into()));
        }
        Ok(if record.is_outdated() { record.without_folders() } else { record })
    }

    /// Refuses a collection with another fingerprint.
    pub fn check_data(&self, hash: &str) -> Result<()> {
        if self.data == hash {
            return Ok(());
        }
        Err(Error::Unusable(format!(
            "It was run on other data, whose hash is {}. This data's is {hash}.",
            self.data
        )))
    }
}
