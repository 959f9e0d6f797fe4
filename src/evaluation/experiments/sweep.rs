//! Measures models over the values of a parameter, or over the length of the list.

use super::compare::lengths;
use super::planner::{ModelConfig, Planner};
use crate::collection::Collection;
use crate::evaluation::report::position;
use crate::evaluation::results::Scope;
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{Axis, Chart, ChartKind, Entry, Panel, Quantity, Report, SweepMeasure, Table, Task};
use crate::parameters::{Clustering, Declaration, Domain, Parameters};
use crate::recommenders::Family;
use crate::splits::Protocol;
use crate::{Error, NameKind, Result};

/// What varies along the horizontal axis of a sweep.
pub enum Variable {
    /// The named parameters all take each of the values in turn.
    Parameters(Vec<&'static str>, Vec<String>),
    /// The list length N.
    Length,
}

/// One panel of a sweep, with a line for each configuration.
pub struct Sweep<'a> {
    pub name: String,
    pub title: String,
    pub lines: Vec<ModelConfig>,
    pub variable: Variable,
    pub measure: &'a SweepMeasure,
}

/// A parameter's name and the distinct values to try.
pub type ResolvedAxis = (&'static str, Vec<String>);

fn declaration(name: &str) -> Result<Declaration> {
    let found = Parameters::declarations().into_iter().find(|declared| declared.name == name);
    found.ok_or_else(|| Error::unknown(NameKind::Parameter, name))
}

/// Returns values that span a parameter's range or, if the range is large, that surround its default.
pub fn suggested_values(declared: &Declaration, collection: &Collection) -> Vec<String> {
    let (low, high, is_integer) = match declared.domain {
        _ if declared.name == "descriptor" => {
            return collection.descriptors().iter().map(ToString::to_string).collect();
        }
        Domain::Choice { ref options } => {
            let is_available = |option: &&String| *option != "own" || collection.own_steps.has(declared.name);
            return options.iter().filter(is_available).cloned().collect();
        }
        Domain::Rank => return ["10%", "20%", "40%", "60%", "80%", "100%"].map(Into::into).into(),
        Domain::Real { low, high } => (low, high, false),
        Domain::Whole { low, high, .. } => (low, high, true),
    };
    let numbers = match declared.default.parse::<f64>() {
        _ if high - low <= 1.0 => [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| low + share * (high - low)),
        Ok(default) if default > 0.0 => [0.25, 0.5, 1.0, 2.0, 4.0].map(|times| default * times),
        _ => [0.0, 1.0, 2.0, 3.0, 5.0],
    };
    let allowed = numbers.map(|number| if is_integer { number.round() } else { number }.clamp(low, high));
    let mut values: Vec<String> = allowed.iter().map(f64::to_string).collect();
    values.dedup();
    values
}

/// Fills in the values of an axis. Fails if its parameter affects none of the models.
pub fn resolve(planner: &mut Planner, axis: &Axis, lines: &[ModelConfig]) -> Result<ResolvedAxis> {
    let Axis { parameter: name, values: given } = axis;
    let declared = declaration(name)?;
    let mut values = Vec::new();
    for value in
        if given.is_empty() { suggested_values(&declared, planner.collection()) } else { given.to_vec() }
    {
        values.extend((!values.contains(&value)).then_some(value));
    }
    let changes_splits =
        declared.group == "splits" && planner.request.experiment.protocols().contains(&Protocol::ColdUsers);
    let mut unaffected = Vec::new();
    for line in lines {
        if !changes_splits && !line.on(&*planner.dataset_of(line)?).reads()?.contains(&declared.name) {
            unaffected.push(line.title.as_str());
        }
    }
    let message = format!("{} has no effect on {} here.", declared.name, unaffected.join(" or "));
    if unaffected.len() == lines.len() {
        let needs = if declared.group == "splits" {
            "the protocol cold-users".into()
        } else {
            declared.when.join(" or ")
        };
        let hint = if needs.is_empty() { needs } else { format!(" It is used with {needs}.") };
        return Err(Error::Unusable(message + &hint));
    } else if !unaffected.is_empty() {
        planner.caveat(message);
    }
    Ok((declared.name, values))
}

pub fn run(planner: &mut Planner, models: &[String], axis: &Axis, measure: &SweepMeasure) -> Result<Report> {
    let lines = planner.configure(models)?;
    let (parameter, values) = resolve(planner, axis, &lines)?;
    let title = format!("{} against {parameter}", measure.measure().title());
    let variable = Variable::Parameters(vec![parameter], values);
    report(planner, vec![Sweep { name: "sweep".into(), title, lines, variable, measure }])
}

/// Builds a panel for each sweep that the data allows. Fails if it allows none.
pub fn report(planner: &mut Planner, sweeps: Vec<Sweep>) -> Result<Report> {
    let header = ["panel", "model", "protocol", "parameter", "value", "measure", "n", "mean", "low", "high"];
    let mut report = Report { data: Table::new(header), ..Report::default() };
    let mut obstacles = Vec::new();
    for sweep in sweeps {
        match sweep.obstacle(planner)? {
            Some(reason) => obstacles.push(format!("{}: {reason}", sweep.title)),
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

impl Sweep<'_> {
    /// The label, the configuration and the list length of each point on one line.
    fn points(&self, line: &ModelConfig) -> Vec<(String, ModelConfig, usize)> {
        let top = if let SweepMeasure::Metric(scoring) = self.measure { scoring.top } else { 0 };
        match &self.variable {
            Variable::Length => lengths(top).into_iter().map(|n| (n.to_string(), line.clone(), n)).collect(),
            Variable::Parameters(names, values) => (values.iter())
                .map(|value| {
                    let settings: Vec<_> = names.iter().map(|&name| (name, value.as_str())).collect();
                    let config = line.clone().with(&settings).called(format!("{} at {value}", line.title));
                    (value.clone(), config, top)
                })
                .collect(),
        }
    }

    /// Returns the reason why the quantity cannot be measured on this data with these models, if there is one.
    fn obstacle(&self, planner: &Planner) -> Result<Option<&'static str>> {
        use Quantity::*;
        let SweepMeasure::Quantity(quantity) = *self.measure else { return Ok(None) };
        let mut methods = Vec::new();
        for (_, config, _) in self.lines.iter().flat_map(|line| self.points(line)) {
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

    /// Builds the panel, and appends its figures to the long table `data`.
    fn panel(&self, planner: &mut Planner, data: &mut Table) -> Result<Panel> {
        let (parameters, axis_label, is_numeric) = match &self.variable {
            Variable::Length => ("n".into(), "Length of list, N".into(), true),
            Variable::Parameters(names, values) => {
                let unit = if values.iter().all(|value| value.ends_with('%')) { " (%)" } else { "" };
                let has_one_unit = !unit.is_empty() || values.iter().all(|value| !value.ends_with('%'));
                let is_numeric = has_one_unit && values.iter().all(|value| position(value).is_some());
                (names.join(" "), names.join(", ") + unit, is_numeric)
            }
        };
        // A quantity is measured on all the data, so it has one column and no task.
        let (tasks, measure): (Vec<Option<Task>>, _) = match self.measure {
            SweepMeasure::Quantity(quantity) => (vec![None], quantity.title().into()),
            SweepMeasure::Metric(scoring) => {
                let n = if matches!(self.variable, Variable::Length) {
                    "N".into()
                } else {
                    scoring.top.to_string()
                };
                (scoring.tasks().into_iter().map(Some).collect(), scoring.metric.at(n))
            }
        };
        let columns = tasks.iter().map(|task| task.map_or(measure.as_str(), |task| task.title()));
        let mut table = Table::new(["Model", &axis_label].into_iter().chain(columns));
        let kind = if is_numeric { ChartKind::Curves } else { ChartKind::Steps };
        let chart =
            |task: &Option<Task>| Chart::new(task.map_or("", Task::title), kind, &axis_label, &measure);
        let mut charts: Vec<Chart> = tasks.iter().map(chart).collect();
        for line in &self.lines {
            for (label, config, n) in self.points(line) {
                let mut row = vec![Entry::text(&line.title), Entry::text(&label)];
                for (&task, chart) in tasks.iter().zip(&mut charts) {
                    let estimate = self.estimate(planner, &config, task, n)?;
                    chart.add(&line.title, &label, estimate);
                    row.push(estimate.into());
                    if let Some(Estimate { mean, low, high }) = estimate {
                        let protocol = task.map_or(Entry::Blank, Entry::text);
                        let mut cells = vec![Entry::text(&self.name), Entry::text(&line.name), protocol];
                        cells.extend(
                            [&parameters, &label, &self.measure.measure().to_string()].map(Entry::text),
                        );
                        cells.push(task.map_or(Entry::Blank, |_| Entry::Number(n as f64)));
                        data.rows
                            .push(cells.into_iter().chain([mean, low, high].map(Entry::Number)).collect());
                    }
                }
                table.push(
                    row,
                    matches!(self.measure, SweepMeasure::Quantity(quantity) if quantity.is_time()),
                );
            }
        }
        let caption = self.caption(&measure, planner.request.repeats);
        Ok(Panel {
            name: self.name.clone(),
            title: self.title.clone(),
            caption,
            charts,
            table,
            is_collapsed: false,
        })
    }

    fn estimate(
        &self,
        planner: &mut Planner,
        config: &ModelConfig,
        task: Option<Task>,
        n: usize,
    ) -> Result<Option<Estimate>> {
        Ok(match (self.measure, task) {
            (SweepMeasure::Metric(scoring), Some(task)) => {
                planner.test(config, task)?.metric(Scope::all_queries(scoring.metric, n))
            }
            (&SweepMeasure::Quantity(quantity), _) => planner.inspect(config, quantity)?.quantity(quantity),
            (SweepMeasure::Metric(_), None) => None,
        })
    }

    fn caption(&self, measure: &str, repeats: u32) -> String {
        match *self.measure {
            SweepMeasure::Metric(ref scoring) => format!("{measure}, with {}.", scoring.metric.intervals()),
            SweepMeasure::Quantity(Quantity::Propagated) => {
                "The triplets added, not counting the original ones.".into()
            }
            SweepMeasure::Quantity(quantity) if repeats == 1 && quantity != Quantity::Seconds => {
                format!("{measure}, on all the data, from one run.")
            }
            SweepMeasure::Quantity(_) => format!("{measure}, on all the data, with ranges over runs."),
        }
    }
}
