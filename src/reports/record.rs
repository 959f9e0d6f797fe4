//! A finished experiment, with all that is needed to show it and to run it again.
//!
//! Records are stored as JSON in the browser, in project files and in reports, so every change to a record's types
//! needs a serde default, an alias or a migration.

use serde::{Deserialize, Serialize};

use super::{command, migration};
use crate::collection::Edit;
use crate::evaluation::{Axis, Experiment, Report, Scoring, Study, StudyRequest, Table, VERSION};
use crate::parameters::{Parameters, Setting};
use crate::recommenders::Model;
use crate::{Error, Result};

/// A finished experiment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The revision of the statistical methods that gave its figures. It is 0 in records of version 0.2.0.
    #[serde(default)]
    pub methods: u32,
    /// The version of the program that ran it.
    pub version: String,
    /// The experiment's title, followed by its main options.
    pub title: String,
    /// The fingerprint of the collection.
    pub data: String,
    /// A hash of the user's own topics and neighbours, if they were used. The fingerprint does not cover them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_steps: Option<String>,
    /// The seed of the splits and the models.
    pub seed: u64,
    /// The command that repeats it.
    pub command: String,
    /// What was run.
    pub request: StudyRequest,
    /// The edits that were applied to the collection.
    pub edits: Vec<Edit>,
    /// The number of runs.
    pub trials: usize,
    /// The results.
    pub report: Report,
}

/// Names every option that is not at its default, so that a list of experiments tells them apart.
fn title(StudyRequest { experiment, settings, repeats, .. }: &StudyRequest, edits: &[Edit]) -> String {
    let pair = |(name, value): &Setting| format!("{name}={value}");
    let title_of = |name: &String| Model::named(name).map_or(name.clone(), |model| model.title.into());
    let outside = experiment.outside().iter().map(|model| model.name.clone());
    let axis = |Axis { parameter, values }: &Axis| match values.join(", ") {
        values if values.is_empty() => parameter.clone(),
        values => format!("{parameter} ({values})"),
    };
    let pinned = match experiment {
        Experiment::Ab { pinned_model, pinned_settings, .. } => {
            let model = format!("A: {}", title_of(pinned_model));
            Vec::from_iter([model].into_iter().chain(pinned_settings.iter().map(pair)))
        }
        _ => Vec::new(),
    };
    let options = [
        command::non_default_measure(experiment).map(|measure| measure.to_string()),
        experiment.top().filter(|&top| top != Scoring::default().top).map(|top| format!("top {top}")),
        (*repeats != StudyRequest::default().repeats)
            .then(|| format!("{repeats} repeat{}", if *repeats == 1 { "" } else { "s" })),
        (!edits.is_empty())
            .then(|| format!("{} edit{}", edits.len(), if edits.len() == 1 { "" } else { "s" })),
    ];
    let parts = [
        experiment.describe().title.into(),
        pinned.join(", "),
        Vec::from_iter(experiment.models().iter().map(title_of).chain(outside)).join(", "),
        Vec::from_iter(experiment.axes().iter().map(axis)).join(" × "),
        Vec::from_iter(experiment.protocols().iter().map(|protocol| protocol.title())).join(", "),
        Vec::from_iter(settings.iter().map(pair).chain(options.into_iter().flatten())).join(", "),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

impl Record {
    /// The current value of [`methods`](Self::methods).
    pub const METHODS: u32 = 1;

    /// Records a finished study. `data` holds the arguments that open its collection on the command line.
    pub fn new(study: &Study, data: &[String], fingerprint: String) -> Result<Self> {
        let request = study.request();
        let own_steps = study.own_steps();
        let record = Self {
            methods: Self::METHODS,
            version: VERSION.into(),
            title: title(request, study.edits())
                + &own_steps.as_ref().map_or(String::new(), |hash| format!(" · own steps {hash}")),
            own_steps,
            data: fingerprint,
            seed: Parameters::new(request.settings.iter().cloned())?.random.seed,
            command: request.command(data, study.edits()),
            request: request.clone(),
            edits: study.edits().to_vec(),
            trials: study.trials(),
            report: study.report.clone(),
        };
        Ok(record.without_folders())
    }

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
    fn without_folders(mut self) -> Self {
        if let Some(words) = shlex::split(&self.command).filter(|words| words.len() > 2) {
            self.command = command::join(&[&words[..2], &command::without_folders(&words[2..])].concat());
        }
        for model in self.request.experiment.outside_mut() {
            model.file = command::file_name(&model.file);
        }
        self
    }

    /// The record in its stored form.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is serialisable")
    }

    /// Reads a stored record of this or any earlier version.
    pub fn from_json(json: &str) -> Result<Self> {
        let damaged =
            |cause: String| Error::Unusable(format!("The experiment's record is damaged ({cause})."));
        let mut value = serde_json::from_str(json).map_err(|cause| damaged(cause.to_string()))?;
        let is_old = migration::is_needed(&value);
        if is_old {
            migration::upgrade_request(&mut value);
        }
        let outside = value["request"]["experiment"]["outside"].as_array().cloned().unwrap_or_default();
        if let Some(report) = value.get_mut("report") {
            migration::retitle_models(report, &outside);
        }
        let mut record: Self = serde_json::from_value(value).map_err(|cause| damaged(cause.to_string()))?;
        let is_ragged = |table: &Table| table.rows.iter().any(|row| row.len() != table.header.len());
        if is_ragged(&record.report.data) || record.report.panels.iter().any(|panel| is_ragged(&panel.table))
        {
            return Err(damaged("a table's rows differ in length".into()));
        }
        if is_old {
            migration::upgrade_report(&mut record.report);
            record = record.without_folders();
        }
        Ok(record)
    }

    /// Fails unless the record was made from the collection with this fingerprint.
    pub fn check_data(&self, fingerprint: &str) -> Result<()> {
        if self.data == fingerprint {
            return Ok(());
        }
        Err(Error::Unusable(format!(
            "It was run on other data, with the hash {}. The hash of this data is {fingerprint}.",
            self.data
        )))
    }
}
