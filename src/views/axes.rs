//! The parameters that a sweep or a grid offers to vary, and those that it opens on.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::catalogue::{ValuesQuestion, values};
use crate::Result;
use crate::evaluation::Experiment;
use crate::parameters::{Declaration, Domain, Parameters};
use crate::splits::Protocol;

#[derive(Debug, Deserialize, Tsify)]
pub struct AxesQuestion {
    pub experiment: Experiment,
    /// For each axis, whether the user chose its parameter. Any other is replaced if it would have no effect.
    pub chosen: Vec<bool>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Axes {
    /// The parameters that have an effect on the experiment, in the order of their declarations.
    pub offered: Vec<&'static str>,
    /// The parameter of each axis.
    pub parameters: Vec<String>,
}

/// The seed is not tuned, because the best of several seeds is only the luckiest.
pub fn is_tunable(parameter: &str) -> bool {
    parameter != "seed"
}

pub fn axes(context: &Context, AxesQuestion { experiment, chosen }: &AxesQuestion) -> Result<Axes> {
    let models = experiment.models();
    let read = values(context, &ValuesQuestion { models: models.into() })?.read;
    let has_effect = |declared: &Declaration| match declared.group {
        "splits" => experiment.protocols().contains(&Protocol::ColdUsers),
        _ => read.contains(&declared.name),
    };
    let mut candidates = Parameters::declarations();
    candidates.retain(|declared| is_tunable(declared.name) && has_effect(declared));
    let offered: Vec<&str> = candidates.iter().map(|declared| declared.name).collect();

    // A model's own parameters are preferred, then numbers to choices, and then anything to cleaning.
    candidates.sort_by_key(|declared| {
        let is_own = models.iter().any(|model| declared.when.contains(&format!("model={model}").as_str()));
        (!is_own, matches!(declared.domain, Domain::Choice { .. }), declared.group == "cleaning")
    });
    let mut parameters: Vec<String> = experiment.axes().iter().map(|axis| axis.parameter.clone()).collect();
    for index in (0..parameters.len()).filter(|&index| chosen.get(index) != Some(&true)) {
        let default = std::mem::take(&mut parameters[index]);
        let kept = offered.iter().filter(|&&name| name == default);
        let mut names = kept.chain(candidates.iter().map(|declared| &declared.name));
        let free = names.find(|&&name| parameters.iter().all(|taken| taken != name));
        parameters[index] = free.map_or(default.as_str(), |name| name).into();
    }
    Ok(Axes { offered, parameters })
}
