//! Two parameters at once: a heat map on validation rows, and its best cell on test rows.
//!
//! There is one test split, and every validation split is carved from its training rows. With several test
//! splits, the rows that choose for one would be the test rows of another.

use std::rc::Rc;

use super::chosen;
use super::sweep::varying;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::results::{Results, Scope};
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{BestSettings, Chart, Entry, Layout, Panel, Report, Table, Task};
use crate::parameters::Parameters;
use crate::{Error, Result};

const MOST_CELLS: usize = 400;

struct Cell<'a> {
    values: [&'a str; 2],
    validation: Rc<Results>,
    test: Rc<Results>,
}

type Axis = (&'static str, Vec<String>);

/// By the first parameter's values, then the second's.
fn cells<'a>(
    planner: &mut Planner,
    base: &ModelConfig,
    axes: &'a [Axis; 2],
    task: Task,
) -> Result<Vec<Cell<'a>>> {
    let [(first, across), (second, down)] = axes;
    let mut pairs: Vec<[usize; 2]> =
        (0..across.len()).flat_map(|a| (0..down.len()).map(move |b| [a, b])).collect();
    // The parameter of the earlier stage changes slowest, so that its result is still in the store.
    let stage = |name: &str| {
        Parameters::declarations().iter().position(|declared| declared.name == name && name != "seed")
    };
    let slowest = usize::from(stage(second) < stage(first));
    pairs.sort_by_key(|pair| pair[slowest]);
    let mut cells = Vec::new();
    for pair in pairs {
        let values = [across[pair[0]].as_str(), &down[pair[1]]];
        let config = base.clone().with(&[(first, values[0]), (second, values[1])]);
        let config = config.called(format!("{first}={}, {second}={}", values[0], values[1]));
        let validation = planner.test_on(&config, task, planner.request.repeats, true)?;
        cells.push((pair, Cell { values, validation, test: planner.test_on(&config, task, 1, false)? }));
    }
    cells.sort_by_key(|(pair, _)| *pair);
    Ok(cells.into_iter().map(|(_, cell)| cell).collect())
}

/// Only once every cell is in. The first wins a tie.
fn best<'a>(cells: &'a [Cell<'a>], scope: Scope) -> Option<&'a Cell<'a>> {
    let merit = |cell: &'a Cell<'a>| Some((cell, scope.metric.sign() * cell.validation.metric(scope)?.mean));
    let is_in = |cell: &Cell| cell.validation.is_complete() || cell.validation.refusal.is_some();
    let best = cells
        .iter()
        .filter_map(merit)
        .reduce(|best, other| if other.1 > best.1 + 1e-12 { other } else { best });
    best.map(|(cell, _)| cell).filter(|_| cells.iter().all(is_in))
}

pub fn requested(planner: &mut Planner) -> Result<Report> {
    let request = planner.request;
    let models = chosen(planner)?;
    let [base] = &models[..] else { return Err(Error::Unusable("A grid is of one model.".into())) };
    if request.parameter == request.second {
        return Err(Error::Unusable(format!("Choose two parameters, and not {} twice.", request.second)));
    }
    let axes = [
        varying(planner, &request.parameter, &request.values, &models)?,
        varying(planner, &request.second, &request.second_values, &models)?,
    ];
    if axes[0].1.len() * axes[1].1.len() > MOST_CELLS {
        return Err(Error::TooLarge(format!("A grid has at most {MOST_CELLS} cells.")));
    }
    let names = [axes[0].0, axes[1].0];
    let scope = Scope::all_queries(request.metric()?, request.top);
    let measure = scope.metric.at(scope.n);
    let present = ModelConfig::new(base.model, &request.settings)?;
    let settings = present.on(&*planner.dataset_of(&present)?).values()?;
    let value_now = |name| {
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
    for task in request.tasks() {
        let cells = cells(planner, base, &axes, task)?;
        let best = best(&cells, scope);
        let mut chart =
            Chart { across: names[1].into(), ..Chart::new(task.title(), Layout::Heat, names[0], &measure) };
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

        let now = [
            planner.test_on(&present, task, request.repeats, true)?,
            planner.test_on(&present, task, 1, false)?,
        ];
        let Some(best) = best else { continue };
        let contrast = best.test.against(&now[1], scope);
        has_same_queries &= contrast.as_ref().is_none_or(|contrast| contrast.has_same_queries);
        let tested = match contrast.map(|contrast| contrast.test) {
            None => [Entry::Blank, Entry::Blank],
            Some(Err(reason)) => [Entry::Blank, Entry::Text(format!("not tested: {reason}"))],
            Some(Ok(test)) => {
                let outcome = match (test.is_significant(), scope.metric.sign() * test.difference.mean > 0.0)
                {
                    (false, _) => "no significant gain",
                    (true, true) => "better",
                    (true, false) => "worse",
                };
                [Entry::Chance(test.t_test), Entry::text(outcome)]
            }
        };
        let is_in_use = names.map(value_now) == best.values.map(Entry::text);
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
        row("As set", names.map(value_now), [&now[0], &now[1]], ["", ""].map(Entry::text));
        let settings =
            names.into_iter().zip(best.values).map(|(name, value)| (name.into(), value.into())).collect();
        report.choices.push(BestSettings { under: task.title().into(), settings });
    }

    let caption = format!(
        "{}: the mean over {} validation splits, all carved from the training rows of one test split. The \
         best cell is outlined.",
        base.title, request.repeats
    );
    let title = format!("{measure} on validation rows");
    report.panels.push(Panel { name: "grid".into(), title, caption, charts, table: all, detail: false });
    let compared = if has_same_queries {
        "p compares the two settings on it."
    } else {
        "Under cold-users the two settings have different held-out triplets, and p covers only the users whom both tested."
    };
    let caption = format!(
        "The held-out test set played no part in the choice, so only its figure is unbiased. {compared} Brackets are {}.",
        scope.metric.intervals()
    );
    let title = format!("The best cell on test rows, by {measure}");
    report.panels.push(Panel { name: "best".into(), title, caption, table: winners, ..Panel::default() });
    Ok(report)
}
