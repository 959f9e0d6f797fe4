//! Several models on the same splits: every metric, curves, results by activity, and paired tests.

use super::chosen;
use crate::Result;
use crate::evaluation::bench::{Arm, Bench};
use crate::evaluation::results::{Band, Results, Scope};
use crate::evaluation::{Chart, Entry, Layout, Metric, Panel, Report, Table, Task};

pub fn models(bench: &mut Bench) -> Result<Report> {
    let arms = chosen(bench, None)?;
    Ok(Comparison::run(bench, arms, bench.request.tasks())?.report())
}

pub fn suggestions(bench: &mut Bench) -> Result<Report> {
    let arms = chosen(bench, None)?;
    Ok(Comparison::run(bench, arms, vec![Task::Tags])?.report())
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
    arms: Vec<Arm>,
    /// For each task, the results of each arm.
    tasks: Vec<(Task, Vec<Results>)>,
    bands: Vec<Band>,
    metric: Metric,
    top: usize,
    repeats: u32,
}

impl Comparison {
    pub fn run(bench: &mut Bench, arms: Vec<Arm>, tasks: Vec<Task>) -> Result<Self> {
        let (request, bands) = (bench.request, Band::quarters(&bench.reference));
        let mut test =
            |task| Ok((task, arms.iter().map(|arm| bench.test(arm, task)).collect::<Result<_>>()?));
        let tasks = tasks.into_iter().map(&mut test).collect::<Result<_>>()?;
        Ok(Self { arms, tasks, bands, metric: request.metric()?, top: request.top, repeats: request.repeats })
    }

    pub fn report(&self) -> Report {
        let mut panels = vec![self.summary()];
        panels.extend((self.arms.len() > 1).then(|| self.tests()));
        panels.extend([self.curves(), self.metrics()]);
        panels.extend((self.metric != Metric::Coverage).then(|| self.activity()));
        Report { data: self.data(), panels, ..Report::default() }
    }

    fn headline(&self) -> Scope<'_> {
        Scope::everyone(self.metric, self.top)
    }

    fn each(&self) -> impl Iterator<Item = (&Arm, Task, &Results)> {
        let of_arm =
            move |(at, arm)| self.tasks.iter().map(move |(task, all)| (arm, *task, &all[at] as &Results));
        self.arms.iter().enumerate().flat_map(of_arm)
    }

    fn data(&self) -> Table {
        let mut table = Table::new(["model", "protocol", "metric", "n", "mean", "low", "high"]);
        let lengths: Vec<usize> =
            lengths(self.top).into_iter().filter(|&n| [1, 5, 10, 20, self.top].contains(&n)).collect();
        for (arm, task, results) in self.each() {
            for (metric, n) in
                Metric::ALL.into_iter().flat_map(|metric| lengths.iter().map(move |&n| (metric, n)))
            {
                if let Some(found) = results.metric(Scope::everyone(metric, n)) {
                    let names = [Entry::text(&arm.name), Entry::text(task), Entry::text(metric)];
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
        table.rows = self.arms.iter().map(|arm| vec![Entry::text(&arm.title)]).collect();
        let mut charts = Vec::new();
        for (task, all) in &self.tasks {
            let mut chart = Chart::new(task.title(), Layout::Rows, "Model", &measure);
            for ((arm, results), row) in self.arms.iter().zip(all).zip(&mut table.rows) {
                let estimate = results.metric(self.headline());
                chart.add(&arm.title, &arm.title, estimate);
                row.push(estimate.into());
            }
            charts.push(chart);
        }
        let unit = if self.metric == Metric::Coverage { "splits" } else { "users" };
        let finished = || self.each().map(|(_, _, results)| results.repeats.iter().flatten().count());
        let (least, most, all) =
            (finished().min().unwrap_or(0), finished().max().unwrap_or(0), self.repeats as usize);
        let splits = match (least, most) {
            _ if all == 1 => "one split".into(),
            _ if least == all => format!("{all} splits"),
            _ if least == most => format!("the {most} of {all} splits that are in"),
            _ => format!("the {least} to {most} of {all} splits that are in"),
        };
        let caption = format!("The mean over {splits}, with a 95% confidence interval over {unit}.");
        Panel { name: "summary".into(), title: measure, caption, charts, table, detail: false }
    }

    fn tests(&self) -> Panel {
        let baseline = &self.arms[0].title;
        let mut table =
            Table::new(["Model", "Protocol", "Difference", "Ratio", "p (t)", "p (Wilcoxon)", "Outcome"]);
        for (task, all) in &self.tasks {
            for (arm, results) in self.arms.iter().zip(all).skip(1) {
                let Some(paired) = results.against(&all[0], self.headline()) else { continue };
                let outcome = match (paired.is_significant(), paired.difference.mean > 0.0) {
                    (false, _) => "no significant difference",
                    (true, true) => "better",
                    (true, false) => "worse",
                };
                table.rows.push(vec![
                    Entry::text(&arm.title),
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
            for (arm, results) in self.arms.iter().zip(all) {
                let mut row = vec![Entry::text(&arm.title), Entry::text(task)];
                for (label, scope) in scopes {
                    let estimate = results.metric(*scope);
                    chart.iter_mut().for_each(|chart| chart.add(&arm.title, label, estimate));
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
