//! Compares variants of a model: A against B, and the ablation of the tuned model.

use super::compare;
use super::planner::{ModelConfig, Planner};
use crate::evaluation::{Report, Scoring};
use crate::parameters::{Domain, Parameters, Setting};
use crate::recommenders::{Family, MODELS, Model};
use crate::splits::Protocol;
use crate::{Error, NameKind, Result};

/// The parameter that leaves a component out of the tuned model.
const LEAVE_OUT: &str = "tuned_without";

/// A or B, with its parameters resolved on the data.
struct Side {
    description: String,
    /// The values of the parameters that affect it.
    values: Vec<Setting>,
}

impl Side {
    fn of(planner: &Planner, config: &ModelConfig) -> Result<Self> {
        let dataset = planner.dataset_of(config)?;
        let configuration = config.on(&dataset);
        let written = config.model.parameters(&config.settings)?.settings();
        let mut read = configuration.reads()?;
        read.extend(planner.request.experiment.protocols().contains(&Protocol::ColdUsers).then_some("given"));
        // A default that depends on the size of the data is resolved for each split, so it is not the same
        // as setting that number.
        let shown = |((name, value), (_, text)): (Setting, Setting)| {
            (name, if value == text { value } else { format!("{value} by default") })
        };
        let values = configuration.values()?.into_iter().zip(written).map(shown);
        Ok(Self {
            description: [vec![config.title.clone()], configuration.changes()?].concat().join(", "),
            values: values.filter(|(name, _)| read.contains(&name.as_str())).collect(),
        })
    }
}

pub fn a_against_b(
    planner: &mut Planner,
    pinned_model: &str,
    pinned_settings: &[Setting],
    model: &str,
    scoring: &Scoring,
) -> Result<Report> {
    let a = ModelConfig::new(Model::named(pinned_model)?, pinned_settings)?;
    let b = ModelConfig::new(Model::named(model)?, &planner.request.settings)?;
    let sides = [Side::of(planner, &a)?, Side::of(planner, &b)?];
    planner.caveat(format!("A is {}. B is {}.", sides[0].description, sides[1].description));
    let model = (a.name != b.name).then(|| format!("model ({} in A, {} in B)", a.model.title, b.model.title));
    // Naming the two models already covers the differences between their presets.
    let was_set = |name: &str| a.settings.iter().chain(&b.settings).any(|(set, _)| set.trim() == name);
    let changed = sides[0].values.iter().filter_map(|(name, first)| {
        let (_, second) = sides[1].values.iter().find(|(other, _)| other == name)?;
        (first != second && was_set(name)).then(|| format!("{name} ({first} in A, {second} in B)"))
    });
    let differences: Vec<String> = model.into_iter().chain(changed).collect();
    planner.note(if differences.is_empty() {
        "A and B do not differ in any parameter that they use.".into()
    } else {
        format!("A and B differ in {}.", differences.join(", "))
    });
    let configs = [a.called("A"), b.called("B")];
    let report = compare::run(planner, &configs, &[], &scoring.tasks(), scoring.metric, scoring.top)?;
    Ok(leading_with(report, ["curves", "tests"]))
}

pub fn ablation(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let tuned = MODELS.iter().find(|model| model.family == Family::Tuned);
    let declared = Parameters::declarations().into_iter().find(|declared| declared.name == LEAVE_OUT);
    let (Some(tuned), Some(declared)) = (tuned, declared) else {
        return Err(Error::unknown(NameKind::Parameter, LEAVE_OUT));
    };
    let full = ModelConfig::new(tuned, &planner.request.settings)?.with(&[(LEAVE_OUT, declared.default)]);
    let mut configs = vec![full.clone()];
    if let Domain::Choice { options } = declared.domain {
        let parts = options.iter().filter(|part| *part != declared.default);
        configs.extend(
            parts.map(|part| full.clone().with(&[(LEAVE_OUT, part)]).called(format!("Without {part}"))),
        );
    }
    let report = compare::run(planner, &configs, &[], &scoring.tasks(), scoring.metric, scoring.top)?;
    Ok(leading_with(report, ["summary", "tests"]))
}

/// Moves the named panels to the front, and collapses the rest.
fn leading_with(mut report: Report, names: [&str; 2]) -> Report {
    let index = |name: &str| names.iter().position(|&leading| leading == name);
    report.panels.sort_by_key(|panel| index(&panel.name).unwrap_or(names.len()));
    for panel in report.panels.iter_mut() {
        panel.is_collapsed = index(&panel.name).is_none();
    }
    report
}
