//! A grid search over two parameters: a heat map of validation results, and a test of its best cell.
//!
//! There is one test split, and every validation split is drawn from its training set. With several test splits,
//! the rows that choose the parameters for one would be the test rows of another.

use std::rc::Rc;

use super::planner::{ModelConfig, Planner};
use super::sweep::{ResolvedAxis, resolve};
use crate::evaluation::results::{Results, Scope};
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{
    Axis, BestSettings, Chart, ChartKind, Conclusion, Entry, Panel, Report, Scoring, Table, Task,
};
use crate::parameters::Parameters;
use crate::splits::Protocol;
use crate::{Error, Result};

const MAX_CELLS: usize = 400;

struct Cell<'a> {
    values: [&'a str; 2],
    validation: Rc<Results>,
    test: Rc<Results>,
}

/// Runs every cell, and returns them ordered by the first parameter and then by the second.
fn cells<'a>(
    planner: &mut Planner,
    base: &ModelConfig,
    axes: &'a [ResolvedAxis; 2],
    task: Task,
) -> Result<Vec<Cell<'a>>> {
    let [(first, columns), (second, rows)] = axes;
    let mut pairs: Vec<[usize; 2]> =
        (0..columns.len()).flat_map(|a| (0..rows.len()).map(move |b| [a, b])).collect();
    // The parameter of the earlier stage changes slowest, so that the result of that stage stays in the cache.
    let stage = |name: &str| {
        Parameters::declarations().iter().position(|declared| declared.name == name && name != "seed")
    };
    let slowest = usize::from(stage(second) < stage(first));
    pairs.sort_by_key(|pair| pair[slowest]);
    let mut cells = Vec::new();
    for pair in pairs {
        let values = [columns[pair[0]].as_str(), &rows[pair[1]]];
        let config = base.clone().with(&[(first, values[0]), (second, values[1])]);
        let config = config.called(format!("{first}={}, {second}={}", values[0], values[1]));
        let validation = planner.test_on(&config, task, planner.request.repeats, true)?;
        cells.push((pair, Cell { values, validation, test: planner.test_on(&config, task, 1, false)? }));
    }
    cells.sort_by_key(|(pair, _)| *pair);
    Ok(cells.into_iter().map(|(_, cell)| cell).collect())
}

/// The cell with the best validation mean, once every cell has finished. The first of several tied cells wins.
fn best<'a>(cells: &'a [Cell<'a>], scope: Scope) -> Option<&'a Cell<'a>> {
    let score = |cell: &'a Cell<'a>| Some((cell, scope.metric.sign() * cell.validation.metric(scope)?.mean));
    let is_finished = |cell: &Cell| cell.validation.is_complete() || cell.validation.refusal.is_some();
    let best = cells
        .iter()
        .filter_map(score)
        .reduce(|best, other| if other.1 > best.1 + 1e-12 { other } else { best });
    best.map(|(cell, _)| cell).filter(|_| cells.iter().all(is_finished))
}

pub fn run(
    planner: &mut Planner,
    model: &str,
    [first, second]: &[Axis; 2],
    scoring: &Scoring,
) -> Result<Report> {
    let request = planner.request;
    let models = [planner.configure_one(model)?];
    let [base] = &models;
    if first.parameter == second.parameter {
        return Err(Error::Unusable(format!(
            "Choose two different parameters, not {} twice.",
            second.parameter
        )));
    }
    let axes = [resolve(planner, first, &models)?, resolve(planner, second, &models)?];
    if axes[0].1.len() * axes[1].1.len() > MAX_CELLS {
        return Err(Error::TooLarge(format!("A grid has at most {MAX_CELLS} cells.")));
    }
    let names = [axes[0].0, axes[1].0];
    let scope = Scope::all_queries(scoring.metric, scoring.top);
    let measure = scope.metric.at(scope.n);
    // A note goes with every export, whereas a caption does not.
    planner.note(format!("The figures are the {measure} of {}.", base.title));
    let current = ModelConfig::new(base.model, &request.settings)?;
    let settings = current.on(&*planner.dataset_of(&current)?).values()?;
    let current_value = |name| {
        settings.iter().find(|(own, _)| own == name).map_or(Entry::Blank, |(_, value)| Entry::text(value))
    };

    let start = ["model", "protocol"].into_iter().chain(names);
    let mut report = Report {
        data: Table::new(start.chain(["measure", "n", "rows", "mean", "low", "high", "best"])),
        ..Report::default()
    };
    let mut all = Table::new(names.into_iter().chain(["Protocol", "Validation"]));
    let mut winners = Table::new(["Settings", "Protocol"].into_iter().chain(names).chain([
        "Validation",
        "Test",
        "p (t)",
        "On test rows",
    ]));
    let mut charts = Vec::new();
    let mut has_same_queries = true;
    for task in scoring.tasks() {
        let cells = cells(planner, base, &axes, task)?;
        let best = best(&cells, scope);
        let mut chart = Chart {
            series_variable: names[1].into(),
            ..Chart::new(task.title(), ChartKind::Heat, names[0], &measure)
        };
        for cell in &cells {
            let is_best = best.is_some_and(|best| best.values == cell.values);
            let estimates = [&cell.validation, &cell.test].map(|results| results.metric(scope));
            chart.best = chart.best.or(is_best.then_some(chart.points.len()));
            chart.add(cell.values[1], cell.values[0], estimates[0]);
            all.rows.push(
                cell.values
                    .map(Entry::text)
                    .into_iter()
                    .chain([Entry::text(task)])
                    .chain([estimates[0].into()])
                    .collect(),
            );
            for (rows, estimate) in ["validation", "test"].into_iter().zip(estimates) {
                let Some(Estimate { mean, low, high }) = estimate else { continue };
                let mut row = vec![Entry::text(&base.name), Entry::text(task)];
                row.extend(cell.values.map(Entry::text));
                row.extend([Entry::text(scope.metric), Entry::Number(scope.n as f64), Entry::text(rows)]);
                row.extend([mean, low, high].map(Entry::Number).into_iter().chain([Entry::text(is_best)]));
                report.data.rows.push(row);
            }
        }
        charts.push(chart);

        let baseline = [
            planner.test_on(&current, task, request.repeats, true)?,
            planner.test_on(&current, task, 1, false)?,
        ];
        let Some(best) = best else { continue };
        let contrast = best.test.against(&baseline[1], scope);
        has_same_queries &= contrast.as_ref().is_none_or(|contrast| contrast.has_same_queries);
        let tested = match contrast.map(|contrast| contrast.test) {
            None => [Entry::Blank, Entry::Blank],
            Some(Err(reason)) => [Entry::Blank, Entry::Conclusion(Conclusion::Untested(reason))],
            Some(Ok(test)) => {
                let conclusion = Conclusion::of(test.t_test, scope.metric.sign() * test.difference.mean);
                [Entry::PValue(test.t_test), Entry::Conclusion(conclusion)]
            }
        };
        let is_in_use = names.map(current_value) == best.values.map(Entry::text);
        let tested = if is_in_use { [Entry::Blank, Entry::text("already in use")] } else { tested };
        let mut row = |which: &str, values: [Entry; 2], results: [&Results; 2], tested: [Entry; 2]| {
            let figures = results.map(|results| Entry::from(results.metric(scope)));
            winners.rows.push(
                [Entry::text(which), Entry::text(task)]
                    .into_iter()
                    .chain(values)
                    .chain(figures)
                    .chain(tested)
                    .collect(),
            );
        };
        row("Best on validation", best.values.map(Entry::text), [&best.validation, &best.test], tested);
        row("As set", names.map(current_value), [&baseline[0], &baseline[1]], ["", ""].map(Entry::text));
        let settings =
            names.into_iter().zip(best.values).map(|(name, value)| (name.into(), value.into())).collect();
        report.best_settings.push(BestSettings { protocol: task.title().into(), settings });
    }

    let drawn = format!(
        "the mean over {} validation splits, all drawn from the training set of one test split",
        request.repeats
    );
    let is_published =
        scoring.protocols.contains(&Protocol::Given) && !planner.reference.given.validation().is_empty();
    let source = match (is_published, scoring.tasks().len()) {
        (false, _) => drawn,
        (true, 1) => "the figures of the published validation set".into(),
        (true, _) => drawn + ", or the figures of the published validation set",
    };
    let caption = format!("{}: {source}. The best cell is outlined.", base.title);
    let title = format!("{measure} on the validation sets");
    report.panels.push(Panel {
        name: "grid".into(),
        title,
        caption,
        charts,
        table: all,
        is_collapsed: false,
    });
    let compared = if has_same_queries {
        "p compares the two settings on it."
    } else {
        "Under cold-users the two settings have different held-out triplets, and p covers only the users whom both tested."
    };
    let caption = format!(
        "The held-out test set played no part in the choice, so only its figure is unbiased. {compared} Brackets are {}.",
        scope.metric.intervals()
    );
    let title = format!("The best cell on the test set, by {measure}");
    report.panels.push(Panel { name: "best".into(), title, caption, table: winners, ..Panel::default() });
    Ok(report)
}
