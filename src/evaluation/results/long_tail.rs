//! The panel that shows where each model's recommendations fall along the long tail of popularity.

use super::aggregate::Scope;
use super::queries::Queries;
use crate::evaluation::metrics::{Spread, TAIL_GROUPS};
use crate::evaluation::statistics::{Estimate, mean};
use crate::evaluation::{Chart, ChartKind, Entry, Metric, Panel, Table};

/// The head of the distribution is its most popular fifth.
const HEAD_GROUPS: usize = TAIL_GROUPS / 5;
const TRAINING: &str = "What users tagged";

/// The mean and range of the head's share over the splits.
fn head_share(spreads: &[Spread]) -> Option<Estimate> {
    let share = |spread: &Spread| f64::from(spread.shares[..HEAD_GROUPS].iter().sum::<f32>());
    Estimate::with_range(&Vec::from_iter(spreads.iter().map(share)))
}

/// Adds a series from its spread in each split. Only a series with a note on its coverage shows that for each bar.
fn add_series(chart: &mut Chart, series: &str, note: Option<String>, spreads: &[Spread]) {
    for group in 0..TAIL_GROUPS {
        let label = format!("{}–{}%", 100 * group / TAIL_GROUPS, 100 * (group + 1) / TAIL_GROUPS);
        let shares = Vec::from_iter(spreads.iter().map(|spread| f64::from(spread.shares[group])));
        let coverage = Vec::from_iter(spreads.iter().map(|spread| f64::from(spread.coverage[group])));
        chart.add(series, &label, Estimate::with_range(&shares));
        if let Some(point) = chart.points.last_mut().filter(|_| note.is_some()) {
            point.coverage = mean(&coverage);
        }
    }
    chart.series_notes.resize(chart.series.len(), note.unwrap_or_default());
}

/// Returns `None` if no task ranks pictures that have been tagged.
pub fn long_tail_panel(queries: &Queries, top: usize) -> Option<Panel> {
    let mut table = Table::new(["Model", "Protocol", "Share of the most popular fifth", "Coverage", "Gini"]);
    let mut charts = Vec::new();
    for (task, all) in queries.tasks.iter().filter(|(task, _)| task.has_long_tail()) {
        let variable = "Pictures, from the most to the least popular";
        let mut chart = Chart::new(task.title(), ChartKind::Tail, variable, "Share");
        let tails = |index: usize| all[index].finished().filter_map(|outcome| outcome.long_tail.as_ref());
        let most_finished = (0..all.len()).max_by_key(|&index| tails(index).count())?;
        let training = Vec::from_iter(tails(most_finished).map(|tail| tail.users));
        add_series(&mut chart, TRAINING, None, &training);
        for (index, ((_, title), results)) in queries.models.iter().zip(all).enumerate() {
            let spreads = Vec::from_iter(tails(index).map(|tail| tail.lists[top - 1]));
            let [coverage, gini] = [Metric::Coverage, Metric::Gini]
                .map(|metric| results.metric(Scope::all_queries(metric, top)));
            let note = |(coverage, gini): (Estimate, Estimate)| {
                format!("coverage {:.0}%, Gini {:.2}", 100.0 * coverage.mean, gini.mean)
            };
            add_series(&mut chart, title, coverage.zip(gini).map(note), &spreads);
            let figures = [head_share(&spreads), coverage, gini].map(Entry::from);
            table.rows.push([Entry::text(title), Entry::text(task)].into_iter().chain(figures).collect());
        }
        charts.push(chart);
    }
    (!charts.is_empty()).then(|| Panel {
        name: "long-tail".into(),
        title: "The long tail of popularity".into(),
        caption: format!(
            "In the chart, each bar is a twentieth of the pictures, and its height is their share of all top-{top} lists. A pointed bar \
             is cut off. The orange strip shows how many of those pictures are ever listed, which is coverage. Gini is 0 \
             if all pictures are listed equally often, and near 1 if a few fill every list."
        ),
        charts,
        table,
        is_collapsed: true,
    })
}
