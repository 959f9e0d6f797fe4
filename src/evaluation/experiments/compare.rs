//! Several models on the same splits: every metric, curves, results by activity, and paired tests.

use std::rc::Rc;

use super::chosen;
use crate::Result;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::results::{Band, Results, Scope};
use crate::evaluation::{Chart, Entry, Layout, Metric, Panel, Report, Table, Task};

pub fn models(planner: &mut Planner) -> Result<Report> {
    let configs = chosen(planner, None)?;
    Ok(Comparison::run(planner, configs, planner.request.tasks())?.report())
}

pub fn suggestions(planner: &mut Planner) -> Result<Report> {
    let configs = chosen(planner, None)?;
    Ok(Comparison::run(planner, configs, vec![Task::Tags])?.report())
}

/// The lengths of list that curves pass through.
pub fn lengths(top: usize) -> Vec<usize> {
    let mut lengths = vec![1, 2, 3, 5, 10, 15, 20, top];
    lengths.extend((30..top).step_by(10));
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

pub struct Comparison {
    configs: Vec<ModelConfig>,
    /// For each task, the results of each config.
    tasks: Vec<(Task, Vec<Rc<Results>>)>,
    bands: Vec<Band>,
    metric: Metric,
    top: usize,
    repeats: u32,
}

impl Comparison {
    pub fn run(planner: &mut Planner, configs: Vec<ModelConfig>, tasks: Vec<Task>) -> Result<Self> {
        let request = planner.request;
        let bands = Band::quarters(&planner.reference);
        let mut test = |task| {
            Ok((task, configs.iter().map(|config| planner.test(config, task)).collect::<Result<_>>()?))
        };
        let tasks = tasks.into_iter().map(&mut test).collect::<Result<_>>()?;
        Ok(Self {
            configs,
            tasks,
            bands,
            metric: request.metric()?,
            top: request.top,
            repeats: request.repeats,
        })
    }

    pub fn report(&self) -> Report {
        let mut panels = vec![self.summary()];
        panels.extend((self.configs.len() > 1).then(|| self.tests()));
        panels.extend([self.curves(), self.metrics()]);
        panels.extend((self.metric != Metric::Coverage).then(|| self.activity()));
        Report { data: self.data(), panels, ..Report::default() }
    }

    fn headline(&self) -> Scope<'_> {
        Scope::everyone(self.metric, self.top)
    }

    fn each(&self) -> impl Iterator<Item = (&ModelConfig, Task, &Results)> {
        let of_config = move |(at, config): (usize, _)| {
            self.tasks.iter().map(move |(task, all)| (config, *task, &*all[at]))
        };
        self.configs.iter().enumerate().flat_map(of_config)
    }

    fn data(&self) -> Table {
        let mut table = Table::new(["model", "protocol", "metric", "n", "mean", "low", "high"]);
        let lengths: Vec<usize> =
            lengths(self.top).into_iter().filter(|&n| [1, 5, 10, 20, self.top].contains(&n)).collect();
        for (config, task, results) in self.each() {
            for (metric, n) in
                Metric::ALL.into_iter().flat_map(|metric| lengths.iter().map(move |&n| (metric, n)))
            {
                if let Some(found) = results.metric(Scope::everyone(metric, n)) {
                    let names = [Entry::text(&config.name), Entry::text(task), Entry::text(metric)];
                    let numbers = [n as f64, found.mean, found.low, found.high].map(Entry::Number);
                    table.rows.push(names.into_iter().chain(numbers).collect());
                }
            }
        }
        table
    }

    fn summary(&self) -> Panel {
        let measure = self.metric.at(self.top);
        let mut table =
            Table::new(["Model"].into_iter().chain(self.tasks.iter().map(|(task, _)| task.title())));
        table.rows = self.configs.iter().map(|config| vec![Entry::text(&config.title)]).collect();
        let mut charts = Vec::new();
        for (task, all) in &self.tasks {
            let mut chart = Chart::new(task.title(), Layout::Rows, "Model", &measure);
            for ((config, results), row) in self.configs.iter().zip(all).zip(&mut table.rows) {
                let estimate = results.metric(self.headline());
                chart.add(&config.title, &config.title, estimate);
                row.push(estimate.into());
            }
            charts.push(chart);
        }
        let unit = if self.metric == Metric::Coverage { "splits" } else { "users" };
        let finished = || self.each().map(|(_, _, results)| results.repeats.iter().flatten().count());
        let least = finished().min().unwrap_or(0);
        let most = finished().max().unwrap_or(0);
        let all = self.repeats as usize;
        let splits = match (least, most) {
            _ if all == 1 => "one split".into(),
            _ if least == all => format!("{all} splits"),
            _ if least == most => format!("the {most} of {all} splits that are in"),
            _ => format!("the splits that are in, at most {most} of {all} for each model"),
        };
        let caption = format!("The mean over {splits}, with a 95% confidence interval over {unit}.");
        Panel { name: "summary".into(), title: measure, caption, charts, table, detail: false }
    }

    fn tests(&self) -> Panel {
        let baseline = &self.configs[0].title;
        let mut table =
            Table::new(["Model", "Protocol", "Difference", "Ratio", "p (t)", "p (Wilcoxon)", "Outcome"]);
        for (task, all) in &self.tasks {
            for (config, results) in self.configs.iter().zip(all).skip(1) {
                let Some(paired) = results.against(&all[0], self.headline()) else { continue };
                let outcome = match (paired.is_significant(), paired.difference.mean > 0.0) {
                    (false, _) => "no significant difference",
                    (true, true) => "better",
                    (true, false) => "worse",
                };
                table.rows.push(vec![
                    Entry::text(&config.title),
                    Entry::text(task),
                    Entry::Interval(paired.difference),
                    if paired.second > 0.0 {
                        Entry::Number(paired.first / paired.second)
                    } else {
                        Entry::Blank
                    },
                    Entry::Chance(paired.t_test),
                    Entry::Chance(paired.wilcoxon),
                    Entry::text(outcome),
                ]);
            }
        }
        let caption = format!(
            "{} on the same hidden triplets. The outcome is the paired t test's at level 0.05, with no correction \
             for the number of tests.",
            self.metric.at(self.top)
        );
        let title = format!("Tested against {baseline}");
        Panel { name: "tests".into(), title, caption, table, detail: true, ..Panel::default() }
    }

    /// A panel with a column, and a place on a chart if there is a `layout`, for each of the `scopes`.
    fn across(&self, scopes: &[(String, Scope)], layout: Option<(Layout, &str, String)>) -> Panel {
        let labels = scopes.iter().map(|(label, _)| label.as_str());
        let mut table = Table::new(["Model", "Protocol"].into_iter().chain(labels));
        let mut charts = Vec::new();
        for (task, all) in &self.tasks {
            let mut chart = layout
                .as_ref()
                .map(|(layout, along, measure)| Chart::new(task.title(), *layout, along, measure));
            for (config, results) in self.configs.iter().zip(all) {
                let mut row = vec![Entry::text(&config.title), Entry::text(task)];
                for (label, scope) in scopes {
                    let estimate = results.metric(*scope);
                    for chart in chart.iter_mut() {
                        chart.add(&config.title, label, estimate);
                    }
                    row.push(estimate.into());
                }
                table.rows.push(row);
            }
            charts.extend(chart);
        }
        Panel { charts, table, detail: true, ..Panel::default() }
    }

    fn curves(&self) -> Panel {
        let scope = |n: usize| (n.to_string(), Scope::everyone(self.metric, n));
        let scopes: Vec<_> = lengths(self.top).into_iter().map(scope).collect();
        Panel {
            name: "curves".into(),
            title: format!("{} by length of list", self.metric.title()),
            caption: "Means at each N, with 95% confidence intervals.".into(),
            ..self.across(&scopes, Some((Layout::Curves, "Length of list, N", self.metric.at('N'))))
        }
    }

    fn metrics(&self) -> Panel {
        let scopes = Metric::ALL.map(|metric| (metric.title().to_owned(), Scope::everyone(metric, self.top)));
        let redundant = self.tasks.iter().all(|(task, _)| *task != Task::Tags);
        let remark = " One image is hidden for each query, so precision and F1 are multiples of recall, and MAP is MRR.";
        Panel {
            name: "metrics".into(),
            title: format!("Every metric at {}", self.top),
            caption: format!("Means with 95% confidence intervals.{}", if redundant { remark } else { "" }),
            ..self.across(&scopes, None)
        }
    }

    fn activity(&self) -> Panel {
        let scopes: Vec<_> = self
            .bands
            .iter()
            .map(|band| (band.label(), Scope { band: Some(band), ..self.headline() }))
            .collect();
        let measure = self.metric.at(self.top);
        Panel {
            name: "activity".into(),
            title: format!("{measure} by user activity"),
            caption: "Users in quarters, by how many taggings they have. The first quarter is nearest a cold start.".into(),
            ..self.across(&scopes, Some((Layout::Steps, "The user's taggings", measure)))
        }
    }
}
