//! What a project file holds besides its sources.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::collection::Edit;
use crate::files::ReadReport;
use crate::files::typed::{self, TypedTags};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavedState {
    pub name: String,
    /// The parameters, under the names that the URL and `--set` use.
    pub settings: Vec<(String, String)>,
    /// The rest of the page's URL: its view, model and selection.
    pub view: Vec<(String, String)>,
    pub edits: Vec<Edit>,
    pub typed: Vec<TypedTags>,
    pub experiments: Vec<SavedExperiment>,
    /// The external models, each as the JSON of its entry in a request and the JSON of its ranked lists.
    pub rankings: Vec<(String, String)>,
    /// The students' hand-ins, as JSON that only the page reads.
    pub hand_ins: Vec<String>,
    /// The model that `tfc fit` fitted. If present, it is the project's default model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

/// A finished experiment of the lab.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct SavedExperiment {
    /// The record, as JSON.
    pub record: String,
    /// When it was run, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
}

impl SavedState {
    pub(in crate::files) fn names_images(&self) -> bool {
        !self.edits.is_empty() || !self.typed.is_empty()
    }

    pub(in crate::files) fn rename_images(&mut self, rename: impl Fn(&str) -> String) {
        for typed in &mut self.typed {
            typed.image = rename(&typed.image);
        }
        for edit in &mut self.edits {
            match edit {
                Edit::Add { image, .. } | Edit::Remove { image, .. } => *image = rename(image),
                Edit::Mark { image, neighbour, .. } => {
                    (*image, *neighbour) = (rename(image), rename(neighbour))
                }
                Edit::Move { .. } => {}
            }
        }
    }

    /// Adds the edits and typed tags of another project, but not its parameters.
    pub(in crate::files) fn with_work_of(mut self, other: Self) -> Self {
        self.edits.extend(other.edits);
        self.typed.extend(other.typed);
        self
    }
}

/// The state in versions 1 and 2. Version 1 has only the first five fields.
#[derive(Deserialize)]
pub struct OldState {
    name: String,
    settings: Vec<(String, String)>,
    edits: Vec<Edit>,
    view: Vec<(String, String)>,
    report: ReadReport,
    #[serde(default)]
    experiments: Vec<String>,
    #[serde(default)]
    rankings: Vec<(String, String)>,
    #[serde(default)]
    model: Option<String>,
}

impl OldState {
    /// In version 2, typed tags are the first edits, and `typed` in the view counts them.
    pub fn migrate(self) -> (SavedState, ReadReport) {
        let Self { name, settings, mut edits, mut view, report, experiments, rankings, model } = self;
        let count =
            view.extract_if(.., |(key, _)| key == "typed").last().and_then(|(_, count)| count.parse().ok());
        let mut boxes = BTreeMap::<_, Vec<String>>::new();
        for edit in edits.drain(..count.unwrap_or(0).min(edits.len())) {
            if let Edit::Add { user, tag, image } = edit {
                boxes.entry((user, image)).or_default().push(tag);
            }
        }
        let typed = boxes
            .into_iter()
            .map(|((user, image), tags)| TypedTags { user, image, text: typed::join(&tags) })
            .collect();
        let experiments =
            experiments.into_iter().map(|record| SavedExperiment { record, time: None }).collect();
        (
            SavedState {
                name,
                settings,
                view,
                edits,
                typed,
                experiments,
                rankings,
                hand_ins: Vec::new(),
                model,
            },
            report,
        )
    }
}
