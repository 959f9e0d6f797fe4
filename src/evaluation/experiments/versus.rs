//! One model against variants of itself: A against B, and the tuned model's ablation.

use super::chosen;
use super::compare::Comparison;
use crate::evaluation::Report;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::parameters::{Domain, Parameters, Setting};
use crate::recommenders::{Family, MODELS, Model};
use crate::splits::Protocol;
use crate::{Error, Result};

/// The parameter that leaves a part out of the tuned model.
const LEAVE_OUT: &str = "tuned_without";

/// A or B, as it runs on the data.
struct Side {
    description: String,
    /// Those of the parameters that it reads.
    values: Vec<Setting>,
}

impl Side {
    fn of(planner: &Planner, config: &ModelConfig) -> Result<Self> {
        let dataset = planner.dataset_of(config)?;
        let configuration = config.on(&dataset);
        let written = config.model.parameters(&config.settings)?.settings();
        let mut read = configuration.reads()?;
        read.extend(planner.request.protocols.contains(&Protocol::ColdUsers).then_some("given"));
        // A default that shrinks with the data does so split by split, which the same number, given, would not.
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

pub fn pinned(planner: &mut Planner) -> Result<Report> {
    let pinned = &planner.request.pinned;
    let settings: Vec<Setting> = pinned.iter().filter(|(name, _)| name != "model").cloned().collect();
    let model = pinned.iter().find(|(name, _)| name == "model").map_or("tfc", |(_, model)| model);
    let a = ModelConfig::new(Model::named(model)?, &settings)?;
    let b = chosen(planner)?.swap_remove(0);
    let sides = [Side::of(planner, &a)?, Side::of(planner, &b)?];
    planner.caveat(format!("A is {}. B is {}.", sides[0].description, sides[1].description));
    let model = (a.name != b.name).then(|| format!("model ({} in A, {} in B)", a.name, b.name));
    // What only the two presets set is covered by naming the models.
    let was_set = |name: &str| a.settings.iter().chain(&b.settings).any(|(set, _)| set.trim() == name);
    let changed = sides[0].values.iter().filter_map(|(name, first)| {
        let (_, second) = sides[1].values.iter().find(|(other, _)| other == name)?;
        (first != second && was_set(name)).then(|| format!("{name} ({first} in A, {second} in B)"))
    });
    let differences: Vec<String> = model.into_iter().chain(changed).collect();
    planner.note(if differences.is_empty() {
        "A and B differ in nothing that they use.".into()
    } else {
        format!("A and B differ in {}.", differences.join(", "))
    });
    let comparison = Comparison::run(planner, vec![a.called("A"), b.called("B")], planner.request.tasks())?;
    Ok(leading_with(comparison.report(), ["curves", "tests"]))
}

pub fn ablation(planner: &mut Planner) -> Result<Report> {
    let tuned = MODELS.iter().find(|model| model.family == Family::Tuned);
    let declared = Parameters::declarations().into_iter().find(|declared| declared.name == LEAVE_OUT);
    let (Some(tuned), Some(declared)) = (tuned, declared) else {
        return Err(Error::unknown("parameter", LEAVE_OUT));
    };
    let whole = ModelConfig::new(tuned, &planner.request.settings)?.with(&[(LEAVE_OUT, declared.default)]);
    let mut configs = vec![whole.clone()];
    if let Domain::Choice { options } = declared.domain {
        let parts = options.iter().filter(|part| *part != declared.default);
        configs.extend(
            parts.map(|part| whole.clone().with(&[(LEAVE_OUT, part)]).called(format!("Without {part}"))),
        );
    }
    Ok(leading_with(
        Comparison::run(planner, configs, planner.request.tasks())?.report(),
        ["summary", "tests"],
    ))
}

/// Puts these panels first and open, and folds the rest.
fn leading_with(mut report: Report, names: [&str; 2]) -> Report {
    let place = |name: &str| names.iter().position(|&leading| leading == name);
    report.panels.sort_by_key(|panel| place(&panel.name).unwrap_or(names.len()));
    for panel in report.panels.iter_mut() {
        panel.detail = place(&panel.name).is_none();
    }
    report
}
