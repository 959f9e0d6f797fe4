//! What to run. The page's controls and the command line's flags both fill this in.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Measure, Metric, OutsideModel, Task, command};
use crate::collection::Edit;
use crate::parameters::Setting;
use crate::splits::Protocol;
use crate::{Error, Result};

/// The longest list that is measured.
pub const MAX_TOP: usize = 100;
pub const MAX_REPEATS: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct StudyRequest {
    pub experiment: String,
    /// Empty means the experiment's own choice. The others are tested against the first.
    pub models: Vec<String>,
    /// Further models for a comparison.
    pub rankings: Vec<OutsideModel>,
    /// Empty means [`Protocol::USUAL`].
    pub protocols: Vec<Protocol>,
    pub repeats: u32,
    /// The N of the headline figures.
    pub top: usize,
    pub measure: Measure,
    /// The parameter to sweep.
    pub parameter: String,
    /// Empty means a spread over the parameter's range.
    pub values: Vec<String>,
    /// The grid's other parameter, and its values.
    pub second: String,
    pub second_values: Vec<String>,
    /// The settings of A, which may name a `model`. B is the first of `models` under `settings`.
    pub pinned: Vec<Setting>,
    pub settings: Vec<Setting>,
    /// Whether the data's users are simulated, which every verdict then says.
    pub simulated: bool,
}

impl Default for StudyRequest {
    fn default() -> Self {
        Self {
            experiment: "compare".into(),
            models: Vec::new(),
            rankings: Vec::new(),
            protocols: Vec::new(),
            repeats: 10,
            top: 10,
            measure: Measure::Metric(Metric::Recall),
            parameter: "topics".into(),
            values: Vec::new(),
            second: "user_rank".into(),
            second_values: Vec::new(),
            pinned: Vec::new(),
            settings: Vec::new(),
            simulated: false,
        }
    }
}

impl StudyRequest {
    pub(super) fn check(&self) -> Result<()> {
        for (name, value, most) in
            [("repeats", self.repeats as usize, MAX_REPEATS as usize), ("top", self.top, MAX_TOP)]
        {
            if !(1..=most).contains(&value) {
                let expected = format!("a whole number from 1 to {most}");
                return Err(Error::BadValue { name: name.into(), value: value.to_string(), expected });
            }
        }
        Ok(())
    }

    /// The parameters that it varies.
    pub(super) fn varied(&self) -> Vec<&str> {
        match self.experiment.as_str() {
            "sweep" => vec![&self.parameter],
            "grid" => vec![&self.parameter, &self.second],
            _ => Vec::new(),
        }
    }

    pub(super) fn tasks(&self) -> Vec<Task> {
        let chosen = if self.protocols.is_empty() { &Protocol::USUAL[..] } else { &self.protocols };
        Protocol::ALL.into_iter().filter(|protocol| chosen.contains(protocol)).map(Task::Images).collect()
    }

    /// The metric of the headline figures. Only a sweep can measure anything else.
    pub(super) fn metric(&self) -> Result<Metric> {
        match self.measure {
            Measure::Metric(metric) => Ok(metric),
            Measure::Quantity(quantity) => Err(Error::Unusable(format!(
                "Only a sweep measures {quantity}. Choose a metric, such as recall."
            ))),
        }
    }

    /// The command line that runs this, for a POSIX shell. `data` holds the words that open the collection.
    pub fn command(&self, data: &[String], edits: &[Edit]) -> String {
        let usual = Self::default();
        let mut words = [&["tfc".to_owned(), "evaluate".into()], data].concat();
        let mut flag = |name: &str, value: String| words.extend([format!("--{name}"), value]);
        // A reader must see what a grid varies.
        let unsaid = |usual: String| if self.experiment == "grid" { String::new() } else { usual };
        let singles = [
            ("experiment", self.experiment.clone(), usual.experiment),
            ("parameter", self.parameter.clone(), unsaid(usual.parameter)),
            ("values", self.values.join(","), String::new()),
            ("second", self.second.clone(), unsaid(usual.second)),
            ("second-values", self.second_values.join(","), String::new()),
            ("measure", self.measure.to_string(), usual.measure.to_string()),
            ("top", self.top.to_string(), usual.top.to_string()),
            ("repeats", self.repeats.to_string(), usual.repeats.to_string()),
        ];
        for (name, value, _) in singles.into_iter().filter(|(_, value, usual)| value != usual) {
            flag(name, value);
        }
        for model in self.models.iter() {
            flag("model", model.clone());
        }
        for OutsideModel { name, file, .. } in &self.rankings {
            flag("ranking", format!("{name}={file}"));
        }
        for protocol in self.protocols.iter() {
            flag("protocol", protocol.to_string());
        }
        for (name, value) in self.pinned.iter() {
            flag("pin", format!("{name}={value}"));
        }
        for (name, value) in self.settings.iter() {
            flag("set", format!("{name}={value}"));
        }
        if !edits.is_empty() {
            flag("edits", serde_json::json!(edits).to_string());
        }
        words.extend(self.simulated.then(|| "--simulated".into()));
        command::join(&words)
    }
}
