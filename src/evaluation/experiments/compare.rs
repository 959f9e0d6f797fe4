//! Compares several models on the same splits, with every metric, curves over N, slices and paired tests.

use super::planner::{ModelConfig, Planner};
use crate::evaluation::results::{Contrast, Dimension, Queries, Results, Scope, Slices, long_tail_panel};
use crate::evaluation::statistics::holm;
use crate::evaluation::{
    Chart, ChartKind, Conclusion, Entry, Metric, OutsideModel, Panel, Report, Table, Task,
};
use crate::{Error, Result};

/// The list lengths at which curves are measured.
pub fn lengths(top: usize) -> Vec<usize> {
    let mut lengths = vec![1, 2, 3, 5, 10, 15, 20, top];
    lengths.extend((30..top).step_by(10));
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

pub fn run(
    planner: &mut Planner,
    configs: &[ModelConfig],
    outside: &[OutsideModel],
    tasks: &[Task],
    metric: Metric,
    top: usize,
) -> Result<Report> {
    let mut models: Vec<_> =
        configs.iter().map(|config| (config.name.clone(), config.title.clone())).collect();
    for OutsideModel { name, .. } in outside {
        if models.iter().any(|(other, title)| other == name || title == name) {
            return Err(Error::Unusable(format!("Two models are called {name}.")));
        }
        models.push((name.clone(), name.clone()));
    }
    let applies = |dimension: &Dimension| match dimension {
        Dimension::Class => planner.reference.has_classes(),
        Dimension::TagFrequency => tasks.iter().any(|task| task.has_one_answer()),
        _ => true,
    };
    let slices = Dimension::ALL
        .into_iter()
        .filter(applies)
        .map(|dimension| planner.slices(dimension))
        .collect::<Result<_>>()?;
    let test_all = |&task: &Task| {
        let mut all = configs.iter().map(|config| planner.test(config, task)).collect::<Result<Vec<_>>>()?;
        for model in outside {
            all.push(planner.score(model, task, tasks)?);
        }
        Ok((task, all))
    };
    let tasks = tasks.iter().map(test_all).collect::<Result<_>>()?;
    let queries = Queries { reference: planner.reference.clone(), models, tasks, slices };
    Ok(Comparison { queries: planner.queries.insert(queries), metric, top, built_in: configs.len() }.report())
}

struct Comparison<'a> {
    queries: &'a Queries,
    metric: Metric,
    top: usize,
    /// The number of built-in models, which come before the outside models.
    built_in: usize,
}

impl Comparison<'_> {
    fn report(&self) -> Report {
        let mut panels = vec![self.summary()];
        let count = self.queries.models.len();
        // With two models, the table of tests against the first already has the only pair.
        let outside = (self.built_in..count).filter(|_| count > 2);
        panels.extend(outside.zip(1..).map(|(index, number)| self.against_each(index, number)));
        panels.extend((count > 1).then(|| self.against_first()));
        let sliced = self.queries.slices.iter().filter(|_| self.metric.is_per_user());
        panels.extend([self.curves(), self.metrics()]);
        panels.extend(long_tail_panel(self.queries, self.top));
        panels.extend(sliced.map(|slices| self.sliced(slices)));
        Report { data: self.data(), panels, ..Report::default() }
    }

    fn headline(&self) -> Scope<'_> {
        Scope::all_queries(self.metric, self.top)
    }

    /// The name and the results of each model under each task.
    fn all_results(&self) -> impl Iterator<Item = (&str, Task, &Results)> {
        let Queries { models, tasks, .. } = &self.queries;
        let models = models.iter().enumerate();
        models.flat_map(move |(index, (name, _))| {
            tasks.iter().map(move |(task, all)| (name.as_str(), *task, &*all[index]))
        })
    }

    fn titles(&self) -> impl Iterator<Item = &str> {
        self.queries.models.iter().map(|(_, title)| title.as_str())
    }

    fn data(&self) -> Table {
        let mut table = Table::new(["model", "protocol", "metric", "n", "mean", "low", "high"]);
        let lengths: Vec<usize> =
            lengths(self.top).into_iter().filter(|&n| [1, 5, 10, 20, self.top].contains(&n)).collect();
        for (name, task, results) in self.all_results() {
            for (metric, n) in
                Metric::ALL.into_iter().flat_map(|metric| lengths.iter().map(move |&n| (metric, n)))
            {
                if let Some(estimate) = results.metric(Scope::all_queries(metric, n)) {
                    let names = [Entry::text(name), Entry::text(task), Entry::text(metric)];
                    let numbers = [n as f64, estimate.mean, estimate.low, estimate.high].map(Entry::Number);
                    table.rows.push(names.into_iter().chain(numbers).collect());
                }
            }
        }
        table
    }

    fn summary(&self) -> Panel {
        let measure = self.metric.at(self.top);
        let mut table =
            Table::new(["Model"].into_iter().chain(self.queries.tasks.iter().map(|(task, _)| task.title())));
        table.rows = self.titles().map(|title| vec![Entry::text(title)]).collect();
        let mut charts = Vec::new();
        for (task, all) in &self.queries.tasks {
            let mut chart = Chart::new(task.title(), ChartKind::Rows, "Model", &measure);
            for ((title, results), row) in self.titles().zip(all).zip(&mut table.rows) {
                let estimate = results.metric(self.headline());
                chart.add(title, title, estimate);
                row.push(estimate.into());
            }
            charts.push(chart);
        }
        let all = self.all_results().map(|(_, _, results)| results.repeats.len()).max().unwrap_or(0);
        let repeated = || {
            self.all_results().map(|(_, _, results)| results).filter(|results| results.repeats.len() == all)
        };
        let finished = || repeated().map(Results::finished_count);
        let fewest = finished().min().unwrap_or(0);
        let most = finished().max().unwrap_or(0);
        let splits = match (fewest, most) {
            _ if all == 1 => "one split".into(),
            _ if fewest == all => format!("{all} splits"),
            _ if fewest == most => format!("the {most} of {all} splits that have finished"),
            _ => format!("the splits that have finished, at most {most} of {all} for each model"),
        };
        let has_single = repeated().count() < self.all_results().count();
        let splits = if has_single { splits + ", or over the one published split" } else { splits };
        let caption = format!("Means over {splits}, with {}.", self.metric.intervals());
        Panel { name: "summary".into(), title: measure, caption, charts, table, is_collapsed: false }
    }

    /// Tests every other model against the first.
    fn against_first(&self) -> Panel {
        let pairs: Vec<_> = (1..self.queries.models.len()).map(|index| (index, 0)).collect();
        let first = &self.queries.models[0].1;
        let panel = self.tests(&pairs, "the row's model", first);
        Panel { name: "tests".into(), title: format!("Tested against {first}"), is_collapsed: true, ..panel }
    }

    /// Tests an outside model against every other model.
    fn against_each(&self, index: usize, number: usize) -> Panel {
        let others = (0..self.queries.models.len()).filter(|&other| other != index);
        let pairs: Vec<_> = others.map(|other| (index, other)).collect();
        let own = &self.queries.models[index].1;
        let title = format!("Testing {own} against each of the others");
        Panel { name: format!("tests-{number}"), title, ..self.tests(&pairs, own, "the other") }
    }

    /// Tests each pair of models, given by their indices, which the caption calls `subject` and `baseline`.
    fn tests(&self, pairs: &[(usize, usize)], subject: &str, baseline: &str) -> Panel {
        let mut contrasts = Vec::new();
        for (task, all) in &self.queries.tasks {
            for &(one, other) in pairs {
                let titles = [one, other].map(|index| &self.queries.models[index].1);
                let contrast = all[one].against(&all[other], self.headline());
                contrasts.extend(contrast.map(|contrast| (titles, task, contrast)));
            }
        }
        let tests = contrasts.iter().filter_map(|(.., contrast)| contrast.test.ok());
        let mut adjusted = holm(&Vec::from_iter(tests.map(|test| test.t_test))).into_iter();
        let mut table = Table::new([
            "Model",
            "Against",
            "Protocol",
            "Difference",
            "Ratio",
            "p (t)",
            "p (Wilcoxon)",
            "Outcome",
            "p (Holm)",
            "After Holm",
            "Users",
        ]);
        let mut has_same_queries = true;
        for ([one, other], task, contrast) in contrasts {
            has_same_queries &= contrast.has_same_queries;
            let Contrast { means: [first, second], test, .. } = contrast;
            let difference =
                test.map_or(Entry::Number(first - second), |test| Entry::Interval(test.difference));
            let ratio = if second > 0.0 { Entry::Number(first / second) } else { Entry::Blank };
            let mut row = vec![Entry::text(one), Entry::text(other), Entry::text(task), difference, ratio];
            match test {
                Ok(test) => {
                    let outcome = |p_value| {
                        Entry::Conclusion(Conclusion::of(p_value, self.metric.sign() * test.difference.mean))
                    };
                    let adjusted = adjusted.next().expect("each test has an adjusted p-value");
                    row.extend([
                        Entry::PValue(test.t_test),
                        Entry::PValue(test.wilcoxon),
                        outcome(test.t_test),
                    ]);
                    row.extend([
                        Entry::PValue(adjusted),
                        outcome(adjusted),
                        Entry::Number(test.pairs as f64),
                    ]);
                }
                Err(reason) => {
                    row.extend([Entry::Blank, Entry::Blank, Entry::Conclusion(Conclusion::Untested(reason))])
                }
            }
            row.resize(table.header.len(), Entry::Blank);
            table.rows.push(row);
        }
        let queries = if has_same_queries {
            " on the same held-out triplets."
        } else {
            ". Under cold-users the two sides have different held-out triplets, and a test covers only the users whom \
             both sides tested."
        };
        let method = if self.metric.is_per_user() {
            format!(
                "An outcome says whether {subject} is better or worse than {baseline}, by a t-test paired by user at \
                 level 0.05: first by itself, then with Holm's correction for all the rows. The 95% interval does not \
                 assume normality, so it can include 0 when the t-test is significant. If fewer than six users \
                 differ, the p-value is raised to the smallest that a permutation test could give."
            )
        } else {
            "It describes all the lists of a split together, and splits share their users, so there is no test.".into()
        };
        Panel {
            caption: format!("{}{queries} {method}", self.metric.at(self.top)),
            table,
            ..Panel::default()
        }
    }

    /// Builds a panel with a column for each scope. It also has charts if `axes` gives their kind and axis labels.
    fn by_scope(&self, scopes: &[(String, Scope)], axes: Option<(ChartKind, &str, String)>) -> Panel {
        let labels = scopes.iter().map(|(label, _)| label.as_str());
        let mut table = Table::new(["Model", "Protocol"].into_iter().chain(labels));
        let mut charts = Vec::new();
        let is_by_tag = |scope: &Scope| {
            scope.slice.is_some_and(|(slices, _)| slices.dimension == Dimension::TagFrequency)
        };
        let needs_tag = scopes.iter().any(|(_, scope)| is_by_tag(scope));
        for (task, all) in
            self.queries.tasks.iter().filter(|(task, _)| task.protocol().has_tag() || !needs_tag)
        {
            let mut chart = axes
                .as_ref()
                .map(|(kind, variable, measure)| Chart::new(task.title(), *kind, variable, measure));
            for (title, results) in self.titles().zip(all) {
                let mut row = vec![Entry::text(title), Entry::text(task)];
                for (label, scope) in scopes {
                    let estimate = results.metric(*scope);
                    for chart in chart.iter_mut() {
                        chart.add(title, label, estimate);
                    }
                    row.push(estimate.into());
                }
                table.rows.push(row);
            }
            charts.extend(chart);
        }
        Panel { charts, table, is_collapsed: true, ..Panel::default() }
    }

    fn curves(&self) -> Panel {
        let scope = |n: usize| (n.to_string(), Scope::all_queries(self.metric, n));
        let scopes: Vec<_> = lengths(self.top).into_iter().map(scope).collect();
        Panel {
            name: "curves".into(),
            title: format!("{} by length of list", self.metric.title()),
            caption: format!("Means at each N, with {}.", self.metric.intervals()),
            ..self.by_scope(&scopes, Some((ChartKind::Curves, "Length of list, N", self.metric.at('N'))))
        }
    }

    fn metrics(&self) -> Panel {
        let scopes =
            Metric::ALL.map(|metric| (metric.title().to_owned(), Scope::all_queries(metric, self.top)));
        let redundant = self.queries.tasks.iter().all(|(task, _)| task.has_one_answer());
        let remark = " One image is held out for each query, so precision and F1 are multiples of recall, and MAP is MRR.";
        Panel {
            name: "metrics".into(),
            title: format!("Every metric at {}", self.top),
            caption: format!(
                "Means with 95% confidence intervals over users, or with ranges over splits for coverage and Gini. \
                 Novelty is in bits, and a lower Gini index means a more even exposure.{}",
                if redundant { remark } else { "" }
            ),
            ..self.by_scope(&scopes, None)
        }
    }

    fn sliced(&self, slices: &Slices) -> Panel {
        let scope = |(index, label): (usize, &String)| {
            (label.clone(), Scope { slice: Some((slices, index)), ..self.headline() })
        };
        let scopes: Vec<_> = slices.labels.iter().enumerate().map(scope).collect();
        let measure = self.metric.at(self.top);
        let [name, variable, method] = slices.dimension.describe();
        let kind = if slices.dimension == Dimension::Class { ChartKind::Groups } else { ChartKind::Steps };
        let is_by_image = matches!(slices.dimension, Dimension::Popularity | Dimension::Class);
        let has_several =
            is_by_image && self.queries.tasks.iter().any(|(task, _)| !task.protocol().has_tag());
        let remark =
            if has_several { " Only a user's held-out pictures in the slice count as relevant." } else { "" };
        Panel {
            name: slices.dimension.to_string(),
            title: format!("{measure} by {name}"),
            caption: format!(
                "{method} The figures are means with 95% confidence intervals over the users in each slice.{remark}"
            ),
            ..self.by_scope(&scopes, Some((kind, variable, measure)))
        }
    }
}
