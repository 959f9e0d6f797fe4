//! Repeats step 2 from consecutive seeds, and compares each clustering with the first.

use super::planner::Planner;
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{Chart, ChartKind, Entry, Panel, Report, Table};
use crate::parameters::Clustering;
use crate::recommenders::Family;
use crate::topics::{adjusted_rand, best_jaccard};
use crate::{Error, Result};

/// By Hennig's rule, a cluster has dissolved if its mean Jaccard index is below this value.
const DISSOLVED: f64 = 0.5;
/// A cluster is stable if its mean Jaccard index is at least this value.
const STABLE: f64 = 0.75;

pub fn run(planner: &mut Planner, model: &str) -> Result<Report> {
    let config = planner.configure_one(model)?;
    let parameters = config.model.parameters(&config.settings)?;
    if config.model.family != Family::Published
        || matches!(parameters.topics.clustering, Clustering::None | Clustering::Own)
    {
        return Err(Error::Unusable(
            "This experiment repeats the clustering, so it needs one of the paper's models with k-means or tripartite \
             clustering.".into(),
        ));
    }
    let results = planner.cluster(&config, planner.request.repeats + 1)?;
    let seed = parameters.random.seed;
    let mut data = Table::new(["seed", "other_seed", "adjusted_rand"]);
    let mut indices = Vec::new();
    let (labels, names) = results.repeats[0].as_ref().map(|first| first.topics.clone()).unwrap_or_default();
    let mut shares = vec![Vec::new(); names.len()];
    for (other, outcome) in (seed..).zip(&results.repeats).skip(1).filter(|_| !labels.is_empty()) {
        let Some(outcome) = outcome else { continue };
        let index = adjusted_rand(&labels, &outcome.topics.0);
        data.rows.push(vec![Entry::text(seed), Entry::text(other), Entry::Number(index)]);
        indices.push(index);
        for (of_topic, share) in shares.iter_mut().zip(best_jaccard(&labels, &outcome.topics.0)) {
            of_topic.push(share);
        }
    }

    let mut chart = Chart::new("", ChartKind::Rows, "Topic", "Share that survives");
    let mut topics = Table::new(["Topic", "Tags", "Share that survives"]);
    let mut means = Vec::new();
    let mut ranked: Vec<_> = (1..).zip(&names).zip(&shares).collect();
    ranked.sort_by(|a, b| b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum()));
    for ((number, name), shares) in ranked {
        let Some(estimate) = Estimate::with_range(shares) else { continue };
        let title = format!("{number} {name}");
        let size = labels.iter().filter(|&&label| label + 1 == number).count();
        chart.add(&title, &title, Some(estimate));
        topics.rows.push(vec![Entry::Text(title), Entry::Number(size as f64), Entry::Interval(estimate)]);
        means.push(estimate.mean);
    }
    let count = |test: fn(&&f64) -> bool| Entry::Number(means.iter().filter(test).count() as f64);
    let mut summary = Table::new(["Model", "Adjusted Rand index", "Topics", "Stable", "Dissolved"]);
    let index = Estimate::with_range(&indices);
    let counts = [count(|_| true), count(|&&mean| mean >= STABLE), count(|&&mean| mean < DISSOLVED)];
    summary.rows.push([Entry::text(&config.title), index.into()].into_iter().chain(counts).collect());
    let panel = |name: &str, title: &str, caption: String, table| Panel {
        name: name.into(),
        title: title.into(),
        caption,
        table,
        ..Panel::default()
    };
    let about_index = format!(
        "The topics of seed {seed} are compared with those of {} other seeds, giving a mean and a range. The index is 1 for \
         identical topics, and about 0 for unrelated ones. A topic is stable if at least {STABLE} of it survives, \
         and has dissolved below {DISSOLVED}.",
        indices.len(),
    );
    let about_topics =
        "The mean Jaccard index with the most similar topic of another seed, with its range over seeds.";
    let panels = vec![
        panel("summary", "Agreement between seeds", about_index, summary),
        Panel {
            charts: vec![chart],
            ..panel("topics", "How much of each topic survives", about_topics.into(), topics)
        },
    ];
    Ok(Report { data, panels, ..Report::default() })
}
