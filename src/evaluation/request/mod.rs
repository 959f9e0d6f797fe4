//! Describes what to run.

mod experiment;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use experiment::{Axis, Description, Experiment, Scoring, SweepMeasure};

use super::MAX_TOP;
use crate::parameters::Setting;
use crate::{Error, Result};

/// The largest number of repeats that a study may have.
pub const MAX_REPEATS: u32 = 100;

/// An experiment, with the options that all experiments share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct StudyRequest {
    /// The experiment and its own options.
    pub experiment: Experiment,
    /// The number of splits, or of seeds for an experiment that holds nothing out.
    pub repeats: u32,
    /// Parameters for the models, the cleaning and the splits, as names and values.
    pub settings: Vec<Setting>,
    /// Whether the data's users are simulated, in which case every title and verdict says so.
    pub simulated: bool,
}

impl Default for StudyRequest {
    fn default() -> Self {
        Self { experiment: Experiment::default(), repeats: 10, settings: Vec::new(), simulated: false }
    }
}

impl StudyRequest {
    pub(super) fn check(&self) -> Result<()> {
        let top = self.experiment.top().map(|top| ("top", top, MAX_TOP));
        for (name, value, maximum) in
            [("repeats", self.repeats as usize, MAX_REPEATS as usize)].into_iter().chain(top)
        {
            if !(1..=maximum).contains(&value) {
                let expected = format!("a whole number from 1 to {maximum}");
                return Err(Error::BadValue { name: name.into(), value: value.to_string(), expected });
            }
        }
        Ok(())
    }

    /// The largest number of splits that any of its protocols has.
    pub fn split_count(&self) -> u32 {
        let counts = self.experiment.protocols().iter().map(|protocol| protocol.split_count(self.repeats));
        counts.max().unwrap_or(self.repeats)
    }

    /// The settings without those of the parameters that the experiment varies.
    pub(super) fn fixed_settings(&self) -> Vec<Setting> {
        let is_varied = |name: &str| self.experiment.axes().iter().any(|axis| axis.parameter == name.trim());
        self.settings.iter().filter(|(name, _)| !is_varied(name)).cloned().collect()
    }
}
