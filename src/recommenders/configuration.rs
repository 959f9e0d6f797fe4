//! A model together with its settings, which determine the parameters that it reads and its title.

use super::Model;
use crate::Result;
use crate::collection::Dataset;
use crate::parameters::{Circumstances, Parameters, Setting};

/// The parameter groups that steps 1 and 2 read.
pub(super) const TOPIC_GROUPS: &[&str] = &["spreading", "feedback", "topics", "tripartite"];
/// The parameter groups that all three steps read.
pub(super) const STEP_GROUPS: &[&str] =
    &["spreading", "feedback", "topics", "tripartite", "weights", "ranks"];

/// A model, the user's settings for it, and the dataset that it will be fitted to.
#[derive(Clone, Copy)]
pub struct Configuration<'a> {
    pub model: &'a Model,
    pub settings: &'a [Setting],
    /// If this is `None`, the dataset is assumed to be large and to have pictures and classes.
    pub dataset: Option<&'a Dataset>,
}

impl Configuration<'_> {
    fn circumstances(&self, parameters: &Parameters) -> Circumstances<'static> {
        Circumstances {
            groups: (self.model.groups)(parameters),
            model: self.model.name,
            has_descriptors: self.dataset.is_none_or(Dataset::has_descriptors),
            has_classes: self.dataset.is_none_or(Dataset::has_classes),
        }
    }

    /// Returns the names of the parameters that can affect the results, given the current values of the
    /// others.
    pub fn reads(&self) -> Result<Vec<&'static str>> {
        let parameters = self.model.parameters(self.settings)?;
        Ok(parameters.reads(self.circumstances(&parameters)))
    }

    /// Returns the parameters with every ignored one reset to its default, so that equivalent models compare
    /// equal.
    pub fn in_effect(&self) -> Result<Parameters> {
        let parameters = self.model.parameters(self.settings)?;
        Ok(parameters.as_read(self.circumstances(&parameters)))
    }

    /// Returns every parameter's value, with automatic values resolved for this dataset.
    pub fn values(&self) -> Result<Vec<Setting>> {
        let parameters = self.model.parameters(self.settings)?;
        Ok(self.dataset.map_or(parameters, |data| parameters.resolved(data.shape())).settings())
    }

    /// Returns, for each parameter, the value that it would have if only its own setting were removed.
    pub fn defaults(&self) -> Result<Vec<Setting>> {
        let mut defaults = self.values()?;
        for (index, default) in defaults.iter_mut().enumerate() {
            let others: Vec<Setting> =
                self.settings.iter().filter(|(name, _)| name.trim() != default.0).cloned().collect();
            if others.len() < self.settings.len() {
                *default = Configuration { settings: &others, ..*self }.values()?.swap_remove(index);
            }
        }
        Ok(defaults)
    }

    /// Returns `name=value` for parameters that differ from their defaults. If `of_preset` is true, these are
    /// the parameters that the preset fixes. Otherwise they are the remaining parameters that the model
    /// reads.
    fn differences(&self, of_preset: bool) -> Result<Vec<String>> {
        let read = self.reads()?;
        let is_relevant = |name: &str| {
            let is_preset = self.model.preset.iter().any(|(preset_name, _)| *preset_name == name);
            is_preset == of_preset && (is_preset || read.contains(&name))
        };
        let pairs = self.values()?.into_iter().zip(self.defaults()?);
        let changed = pairs.filter(|(value, default)| value != default && is_relevant(&value.0));
        Ok(changed.map(|((name, value), _)| format!("{name}={value}")).collect())
    }

    /// Returns the model's title, followed by any settings that override its preset.
    pub fn title(&self) -> Result<String> {
        Ok(match self.differences(true)?.join(" and ") {
            overrides if overrides.is_empty() => self.model.title.into(),
            overrides => format!("{} but with {overrides}", self.model.title),
        })
    }

    /// Returns `name=value` for the other settings that affect the model.
    pub fn changes(&self) -> Result<Vec<String>> {
        self.differences(false)
    }
}
