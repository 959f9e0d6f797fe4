//! Writes the `tfc evaluate` command that repeats an experiment.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use crate::collection::Edit;
use crate::evaluation::{Experiment, Measure, OutsideModel, Scoring, StudyRequest};

/// The longest JSON of edits that a command carries itself. Some shells take only 8,191 characters in all.
const MAX_INLINE_EDITS: usize = 2000;

/// Edits as a file, for a command that would be too long with them.
#[derive(Debug, Serialize, Tsify)]
pub struct EditsFile {
    /// The file's name. It has a hash of the edits, so that a command cannot pick up an outdated file.
    pub name: String,
    /// The edits as JSON.
    pub text: String,
}

impl EditsFile {
    fn new(edits: &[Edit]) -> Self {
        let text = serde_json::json!(edits).to_string();
        Self { name: format!("edits-{:08x}.json", xxh3_64(text.as_bytes()) as u32), text }
    }

    /// The file of these edits, if the command needs it.
    pub fn named_in(command: &str, edits: &[Edit]) -> Option<Self> {
        Some(Self::new(edits)).filter(|file| command.contains(&file.name))
    }
}

impl StudyRequest {
    /// The command that runs this request, for a POSIX shell. `data` holds the arguments that open the collection.
    pub fn command(&self, data: &[String], edits: &[Edit]) -> String {
        let experiment = &self.experiment;
        let mut words = [&["tfc".to_owned(), "evaluate".into()], data].concat();
        let mut flag = |name: &str, value: String| words.extend([format!("--{name}"), value]);
        if !matches!(experiment, Experiment::Compare { .. }) {
            flag("experiment", experiment.describe().name.into());
        }
        for (axis, [parameter, values]) in
            experiment.axes().iter().zip([["parameter", "values"], ["second", "second-values"]])
        {
            flag(parameter, axis.parameter.clone());
            if !axis.values.is_empty() {
                flag(values, axis.values.join(","));
            }
        }
        if let Some(measure) = non_default_measure(experiment) {
            flag("measure", measure.to_string());
        }
        if let Some(top) = experiment.top().filter(|&top| top != Scoring::default().top) {
            flag("top", top.to_string());
        }
        if self.repeats != Self::default().repeats {
            flag("repeats", self.repeats.to_string());
        }
        for model in experiment.models() {
            flag("model", model.clone());
        }
        for OutsideModel { name, file, .. } in experiment.outside() {
            flag("ranking", format!("{name}={file}"));
        }
        for protocol in experiment.protocols() {
            flag("protocol", protocol.to_string());
        }
        if let Experiment::Ab { pinned_model, pinned_settings, .. } = experiment {
            flag("pin", format!("model={pinned_model}"));
            for (name, value) in pinned_settings {
                flag("pin", format!("{name}={value}"));
            }
        }
        for (name, value) in &self.settings {
            flag("set", format!("{name}={value}"));
        }
        if !edits.is_empty() {
            let EditsFile { name, text } = EditsFile::new(edits);
            flag("edits", if text.len() > MAX_INLINE_EDITS { name } else { text });
        }
        // Several models can come from one file.
        let arguments: BTreeSet<_> = experiment.outside().iter().map(|model| &model.arguments).collect();
        words.extend(arguments.into_iter().flatten().cloned());
        words.extend(self.simulated.then(|| "--simulated".into()));
        join(&words)
    }
}

pub fn non_default_measure(experiment: &Experiment) -> Option<Measure> {
    experiment.measure().filter(|&measure| measure != Measure::Metric(Scoring::default().metric))
}

/// Joins words into a command for a POSIX shell.
pub fn join(words: &[String]) -> String {
    let quote = |word: &String| {
        let is_plain =
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.,/%".contains(c));
        if is_plain { word.clone() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// The last component of a Unix or Windows path. The folders above a file can identify its owner.
pub fn file_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(".");
    // A home folder is usually named after its owner.
    let is_home = std::env::home_dir().is_some_and(|home| home.ends_with(name));
    if is_home { ".".into() } else { name.into() }
}

/// Removes the folders from every path among the arguments of `tfc evaluate`, which start with the data.
pub fn without_folders(arguments: &[String]) -> Vec<String> {
    let mut words = arguments.to_vec();
    for path in words.iter_mut().take_while(|word| !word.starts_with("--")) {
        let name = file_name(path);
        // The prefix keeps a name such as `-tags.csv` from being read as a flag.
        *path = if name.starts_with('-') { format!("./{name}") } else { name };
    }
    let ranking_files = arguments.windows(2).filter(|pair| pair[0] == "--ranking");
    for (_, path) in ranking_files.filter_map(|pair| pair[1].split_once('=')) {
        // The reader's flags accept paths inside the data, which are kept, and any tail of a ranking file's path.
        let tails = path.match_indices(['/', '\\']).map(|(index, _)| &path[index + 1..]);
        for tail in [path].into_iter().chain(tails).filter(|tail| tail.contains(['/', '\\'])) {
            words.iter_mut().for_each(|word| *word = word.replace(tail, &file_name(path)));
        }
    }
    words
}
