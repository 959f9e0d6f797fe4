//! The general sweep: lines of models along a parameter, or along the length of the list.

use super::chosen;
use super::compare::lengths;
use crate::collection::Collection;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::report::position;
use crate::evaluation::results::Scope;
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{Chart, Entry, Layout, Measure, Panel, Quantity, Report, Table, Task};
use crate::parameters::{Clustering, Declaration, Domain, Parameters};
use crate::recommenders::Family;
use crate::splits::Protocol;
use crate::{Error, Result};

pub enum Axis {
    /// Parameters that all take each of the values.
    Parameters(Vec<&'static str>, Vec<String>),
    Length,
}

pub struct Sweep {
    /// The panel's name, and its title.
    pub heading: (String, String),
    pub lines: Vec<ModelConfig>,
    pub axis: Axis,
    pub measure: Measure,
}

fn declaration(name: &str) -> Result<Declaration> {
    let found = Parameters::declarations().into_iter().find(|declared| declared.name == name);
    found.ok_or_else(|| Error::unknown("parameter", name))
}

/// Values that span a parameter's range, or surround its default where the range is vast.
pub fn suggested_values(declared: &Declaration, collection: &Collection) -> Vec<String> {
    let (low, high, whole) = match declared.domain {
        _ if declared.name == "descriptor" => {
            return collection.descriptors().iter().map(ToString::to_string).collect();
        }
        Domain::Choice { ref options } => return options.clone(),
        Domain::Rank => return ["10%", "20%", "40%", "60%", "80%", "100%"].map(Into::into).into(),
        Domain::Real { low, high } => (low, high, false),
        Domain::Whole { low, high, .. } => (low, high, true),
    };
    let numbers = match declared.default.parse::<f64>() {
        _ if high - low <= 1.0 => [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| low + share * (high - low)),
        Ok(usual) if usual > 0.0 => [0.25, 0.5, 1.0, 2.0, 4.0].map(|times| usual * times),
        _ => [0.0, 1.0, 2.0, 3.0, 5.0],
    };
    let allowed = numbers.map(|number| if whole { number.round() } else { number }.clamp(low, high));
    let mut values: Vec<String> = allowed.iter().map(f64::to_string).collect();
    values.dedup();
    values
}

/// A parameter with the values to try, if it has an effect on any of these models.
pub fn varying(
    planner: &mut Planner,
    name: &str,
    given: &[String],
    lines: &[ModelConfig],
) -> Result<(&'static str, Vec<String>)> {
    let declared = declaration(name)?;
    let mut values = Vec::new();
    for value in
        if given.is_empty() { suggested_values(&declared, planner.collection()) } else { given.to_vec() }
    {
        values.extend((!values.contains(&value)).then_some(value));
    }
    let moves_splits = declared.group == "splits" && planner.request.protocols.contains(&Protocol::ColdUsers);
    let mut idle = Vec::new();
    for line in lines {
        if !moves_splits && !line.on(&*planner.dataset_of(line)?).reads()?.contains(&declared.name) {
            idle.push(line.title.as_str());
        }
    }
    let complaint = format!("{} has no effect on {} here.", declared.name, idle.join(" or "));
    if idle.len() == lines.len() {
        let needs = declared.when.join(" or ");
        let hint = if needs.is_empty() { needs } else { format!(" It is used with {needs}.") };
        return Err(Error::Unusable(complaint + &hint));
    } else if !idle.is_empty() {
        planner.caveat(complaint);
    }
    Ok((declared.name, values))
}

pub fn requested(planner: &mut Planner) -> Result<Report> {
    let request = planner.request;
    let lines = chosen(planner)?;
    let (name, values) = varying(planner, &request.parameter, &request.values, &lines)?;
    let title = format!("{} against {name}", request.measure.title());
    let axis = Axis::Parameters(vec![name], values);
    report(planner, vec![Sweep { heading: ("sweep".into(), title), lines, axis, measure: request.measure }])
}

/// A panel for each sweep that the data allows, and a refusal if it allows none.
pub fn report(planner: &mut Planner, sweeps: Vec<Sweep>) -> Result<Report> {
    let header = ["panel", "model", "protocol", "parameter", "value", "measure", "n", "mean", "low", "high"];
    let mut report = Report { data: Table::new(header), ..Report::default() };
    let mut obstacles = Vec::new();
    for sweep in sweeps {
        match sweep.obstacle(planner)? {
            Some(reason) => obstacles.push(format!("{}: {reason}", sweep.heading.1)),
            None => report.panels.push(sweep.panel(planner, &mut report.data)?),
        }
    }
    if report.panels.is_empty() {
        return Err(Error::Unusable(obstacles.join(" ")));
    }
    for obstacle in obstacles {
        planner.note(obstacle);
    }
    Ok(report)
}

impl Sweep {
    /// Each place along the axis for one line: its label, its config and its N.
    fn stops(&self, line: &ModelConfig, top: usize) -> Vec<(String, ModelConfig, usize)> {
        match &self.axis {
            Axis::Length => lengths(top).into_iter().map(|n| (n.to_string(), line.clone(), n)).collect(),
            Axis::Parameters(names, values) => (values.iter())
                .map(|value| {
                    let settings: Vec<_> = names.iter().map(|&name| (name, value.as_str())).collect();
                    let config = line.clone().with(&settings).called(format!("{} at {value}", line.title));
                    (value.clone(), config, top)
                })
                .collect(),
        }
    }

    /// Why the data or the models have no such quantity.
    fn obstacle(&self, planner: &Planner) -> Result<Option<&'static str>> {
        use Quantity::*;
        let Measure::Quantity(quantity) = self.measure else { return Ok(None) };
        let mut methods = Vec::new();
        for (_, config, _) in self.lines.iter().flat_map(|line| self.stops(line, 1)) {
            methods.push(config.model.parameters(&config.settings)?.topics.clustering);
        }
        Ok(match quantity {
            Seconds => None,
            _ if self.lines.iter().any(|line| line.model.family != Family::Published) => {
                Some("only the paper's models have these steps.")
            }
            Propagated if !planner.reference.has_descriptors() => Some("the data has no pictures."),
            Purity if !planner.reference.has_classes() => Some("the data has no classes."),
            UserSilhouette | ImageSilhouette | Purity if !methods.contains(&Clustering::Tripartite) => {
                Some("only tripartite clustering clusters users and images.")
            }
            _ => None,
        })
    }

    fn panel(&self, planner: &mut Planner, data: &mut Table) -> Result<Panel> {
        let (top, (name, title)) = (planner.request.top, self.heading.clone());
        let (varied, along, numeric) = match &self.axis {
            Axis::Length => ("n".into(), "Length of list, N".into(), true),
            Axis::Parameters(names, values) => {
                let unit = if values.iter().all(|value| value.ends_with('%')) { " (%)" } else { "" };
                let same_unit = !unit.is_empty() || values.iter().all(|value| !value.ends_with('%'));
                let numeric = same_unit && values.iter().all(|value| position(value).is_some());
                (names.join(" "), names.join(", ") + unit, numeric)
            }
        };
        let (tasks, measure): (Vec<Option<Task>>, _) = match (self.measure, &self.axis) {
            (Measure::Quantity(quantity), _) => (vec![None], quantity.title().into()),
            (Measure::Metric(metric), axis) => (
                planner.request.tasks().into_iter().map(Some).collect(),
                if matches!(axis, Axis::Length) { metric.at('N') } else { metric.at(top) },
            ),
        };
        let columns = tasks.iter().map(|task| task.map_or(measure.as_str(), |task| task.title()));
        let mut table = Table::new(["Model", &along].into_iter().chain(columns));
        let layout = if numeric { Layout::Curves } else { Layout::Steps };
        let chart = |task: &Option<Task>| Chart::new(task.map_or("", Task::title), layout, &along, &measure);
        let mut charts: Vec<Chart> = tasks.iter().map(chart).collect();
        for line in &self.lines {
            for (label, config, n) in self.stops(line, top) {
                let mut row = vec![Entry::text(&line.title), Entry::text(&label)];
                for (&task, chart) in tasks.iter().zip(&mut charts) {
                    let estimate = self.measured(planner, &config, task, n)?;
                    chart.add(&line.title, &label, estimate);
                    row.push(estimate.into());
                    if let Some(Estimate { mean, low, high }) = estimate {
                        let protocol = task.map_or(Entry::Blank, Entry::text);
                        let mut cells = vec![Entry::text(&name), Entry::text(&line.name), protocol];
                        cells.extend([&varied, &label, &self.measure.to_string()].map(Entry::text));
                        cells.push(task.map_or(Entry::Blank, |_| Entry::Number(n as f64)));
                        data.rows
                            .push(cells.into_iter().chain([mean, low, high].map(Entry::Number)).collect());
                    }
                }
                table.push_timed(
                    row,
                    matches!(self.measure, Measure::Quantity(quantity) if quantity.is_time()),
                );
            }
        }
        Ok(Panel {
            name,
            title,
            caption: self.caption(&measure, planner.request.repeats),
            charts,
            table,
            detail: false,
        })
    }

    fn measured(
        &self,
        planner: &mut Planner,
        config: &ModelConfig,
        task: Option<Task>,
        n: usize,
    ) -> Result<Option<Estimate>> {
        Ok(match (self.measure, task) {
            (Measure::Metric(metric), Some(task)) => {
                planner.test(config, task)?.metric(Scope::all_queries(metric, n))
            }
            (Measure::Quantity(quantity), _) => planner.inspect(config, quantity)?.quantity(quantity),
            (Measure::Metric(_), None) => None,
        })
    }

    fn caption(&self, measure: &str, repeats: u32) -> String {
        match self.measure {
            Measure::Metric(metric) => format!("{measure}, with {}.", metric.intervals()),
            Measure::Quantity(Quantity::Propagated) => "Copies made, without the original triplets.".into(),
            Measure::Quantity(quantity) if repeats == 1 && quantity != Quantity::Seconds => {
                format!("{measure}, on all the data, from one run.")
            }
            Measure::Quantity(_) => {
                format!("{measure}, on all the data, with ranges over runs.")
            }
        }
    }
}
