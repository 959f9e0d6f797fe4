//! The paper's figures and tables, as sweeps. Settings that a caption names are fixed as it says.

use super::sweep::{Axis, Sweep, report};
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::{Chart, Entry, Layout, Measure, Panel, Quantity, Report, Table};
use crate::{Error, Result};

const CLUSTERS: &[&str] = &["5", "10", "15", "20", "25", "30"];
const TOPICS: &[&str] = &["10", "20", "35", "50", "75"];
const WEIGHTS: &[&str] = &["0.1", "0.3", "0.5", "0.7", "0.9"];
const RANKS: &[&str] = &["20%", "40%", "60%", "80%", "90%", "100%"];
const PULLS: &[&str] = &["1", "1.2", "1.4", "1.6", "1.8", "2", "2.2"];
const EVEN: &[(&str, &str)] = &[("alpha", "0.5"), ("beta", "0.5"), ("gamma", "0.5")];
const GREEK: [(&str, char); 3] = [("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ')];

fn along(names: &[&'static str], values: &[&str]) -> Axis {
    Axis::Parameters(names.to_vec(), values.iter().map(|&value| value.into()).collect())
}

/// Letters the panels as the paper does.
fn figure(
    planner: &mut Planner,
    number: u32,
    panels: Vec<(&str, Vec<ModelConfig>, Axis, Measure)>,
) -> Result<Report> {
    let sweep = |((title, lines, axis, measure), letter)| Sweep {
        heading: (format!("{number}{letter}"), format!("({letter}) {title}")),
        lines,
        axis,
        measure,
    };
    report(planner, panels.into_iter().zip('a'..).map(sweep).collect())
}

/// The model without the experts' rows and with them, where the data has any.
fn by_experts(planner: &Planner, config: ModelConfig) -> Vec<ModelConfig> {
    if !planner.has_experts() {
        return vec![config];
    }
    let variant = |(how, word)| {
        config.clone().with(&[("experts", how)]).called(format!("{} {word} experts", config.title))
    };
    [("exclude", "without"), ("include", "with")].map(variant).into()
}

/// A line for each value of a parameter.
fn fanned(
    config: &ModelConfig,
    name: &str,
    symbol: impl std::fmt::Display,
    values: &[&str],
) -> Vec<ModelConfig> {
    values
        .iter()
        .map(|value| config.clone().with(&[(name, value)]).called(format!("{symbol} = {value}")))
        .collect()
}

fn published<const N: usize>(planner: &Planner, names: [&str; N]) -> Result<Vec<ModelConfig>> {
    names.iter().map(|name| planner.published(name)).collect()
}

fn accuracy(planner: &Planner) -> Result<Measure> {
    planner.request.metric().map(Measure::Metric)
}

pub fn figure_4(planner: &mut Planner) -> Result<Report> {
    let tripartite = planner.published("tfc-tripartite")?.with(EVEN);
    let kmeans = planner.published("tfc-kmeans")?;
    let lines = |users, images, topics| {
        let counts = [("user_clusters", users), ("image_clusters", images), ("topics", topics)];
        by_experts(planner, tripartite.clone().with(&counts))
    };
    let [tags, users, images, purity] =
        [Quantity::Silhouette, Quantity::UserSilhouette, Quantity::ImageSilhouette, Quantity::Purity]
            .map(Measure::Quantity);
    let early = lines("10", "11", "11");
    let settled = lines("10", "15", "35");
    let panels = vec![
        ("Clusters of users", early.clone(), along(&["user_clusters"], CLUSTERS), users),
        ("Clusters of images", early.clone(), along(&["image_clusters"], CLUSTERS), images),
        ("Purity of image clusters", early, along(&["image_clusters"], CLUSTERS), purity),
        ("Topics by tripartite clustering", settled.clone(), along(&["topics"], TOPICS), tags),
        ("The weight α", settled.clone(), along(&["alpha"], WEIGHTS), tags),
        ("The weight β", settled.clone(), along(&["beta"], WEIGHTS), tags),
        ("The weight γ", settled, along(&["gamma"], WEIGHTS), tags),
        ("Topics by k-means", by_experts(planner, kmeans), along(&["topics"], TOPICS), tags),
    ];
    figure(planner, 4, panels)
}

pub fn figure_5(planner: &mut Planner) -> Result<Report> {
    let measure = accuracy(planner)?;
    let all = ["user_rank", "topic_rank", "image_rank"];
    let line = |name| Ok(vec![planner.published(name)?.with(&[("user_rank", "60%"), ("image_rank", "60%")])]);
    let panels = vec![
        ("TF, all three ranks", line("tf")?, along(&all, RANKS), measure),
        (
            "Tripartite clustering, topic rank",
            line("tfc-tripartite")?,
            along(&["topic_rank"], RANKS),
            measure,
        ),
        ("K-means, topic rank", line("tfc-kmeans")?, along(&["topic_rank"], RANKS), measure),
    ];
    figure(planner, 5, panels)
}

pub fn figure_6(planner: &mut Planner) -> Result<Report> {
    let measure = accuracy(planner)?;
    let even = planner.published("tfc-tripartite")?.with(EVEN);
    let titles = GREEK.map(|(_, symbol)| format!("The weight {symbol}"));
    let mut panels: Vec<_> = (GREEK.iter().zip(&titles))
        .map(|((name, symbol), title)| {
            (title.as_str(), fanned(&even, name, symbol, WEIGHTS), Axis::Length, measure)
        })
        .collect();
    let both = published(planner, ["tfc-tripartite", "tfc-kmeans"])?;
    panels.push(("The number of topics", both, along(&["topics"], TOPICS), measure));
    figure(planner, 6, panels)
}

pub fn figure_7(planner: &mut Planner) -> Result<Report> {
    let measure = accuracy(planner)?;
    let first = published(planner, ["tf", "tfc-tripartite"])?
        .into_iter()
        .flat_map(|config| by_experts(planner, config));
    let panels = vec![
        ("Topics against none", first.collect(), Axis::Length, measure),
        (
            "Tripartite against k-means",
            published(planner, ["tfc-tripartite", "tfc-kmeans"])?,
            Axis::Length,
            measure,
        ),
    ];
    figure(planner, 7, panels)
}

pub fn figure_8(planner: &mut Planner) -> Result<Report> {
    if !planner.reference.has_descriptors() {
        return Err(Error::Unusable("Figure 8 is about propagation, and the data has no pictures.".into()));
    }
    let measure = accuracy(planner)?;
    let mut thresholds =
        fanned(&planner.published("tf-threshold")?, "threshold", 'a', &["0.25", "0.5", "0.75"]);
    thresholds.push(planner.published("tf")?.called("a = 1 (TF)"));
    let pulls =
        fanned(&planner.published("tf-feedback")?, "lambda_positive", "λp", &["0", "1", "1.4", "1.8", "2.2"]);
    let steps = published(planner, ["tf", "tf-feedback", "tfc-tripartite", "tfc-full"])?;
    let panels = vec![
        ("Propagation by threshold", thresholds, Axis::Length, measure),
        ("Propagation by feedback", pulls, Axis::Length, measure),
        ("Each step, and both", steps, Axis::Length, measure),
    ];
    figure(planner, 8, panels)
}

pub fn figure_9(planner: &mut Planner) -> Result<Report> {
    use Quantity::*;
    let stages = [PropagateSeconds, ClusterSeconds, FactoriseSeconds, Seconds];
    let names = ["Propagation", "Clustering", "Factorisation", "In all"];
    let mut table = Table::new(["Model"].into_iter().chain(names));
    let mut data = Table::new(["model", "measure", "mean", "low", "high"]);
    let mut charts = names.map(|name| Chart::new(name, Layout::Rows, "Model", "Seconds"));
    for config in published(planner, ["tf", "tfc", "tfc-full"])? {
        let results = planner.inspect(&config, Seconds)?;
        let mut row = vec![Entry::text(&config.title)];
        for (stage, chart) in stages.into_iter().zip(&mut charts) {
            let estimate = results.quantity(stage);
            chart.add(&config.title, &config.title, estimate);
            row.push(estimate.into());
            data.rows.extend(estimate.map(|found| {
                let numbers = [found.mean, found.low, found.high].map(Entry::Number);
                [Entry::text(&config.name), Entry::text(stage)].into_iter().chain(numbers).collect()
            }));
        }
        table.push_timed(row, true);
    }
    let caption = "Seconds on this machine, with ranges over runs. Each fit starts from nothing.".into();
    let panel = Panel {
        name: "9".into(),
        title: "Time to fit".into(),
        caption,
        charts: charts.into(),
        table,
        detail: false,
    };
    Ok(Report { data, panels: vec![panel], ..Report::default() })
}

/// The paper draws this for two more collections. Here it is drawn for the one that is open.
pub fn figure_10(planner: &mut Planner) -> Result<Report> {
    let measure = accuracy(planner)?;
    let kmeans = published(planner, ["tfc-kmeans"])?;
    let mut rivals = published(planner, ["tfc-kmeans", "tf"])?;
    if planner.reference.has_descriptors() {
        rivals.push(planner.published("tf-threshold")?.with(&[("threshold", "0.5")]));
    }
    let panels = vec![
        (
            "Topics by silhouette",
            kmeans.clone(),
            along(&["topics"], TOPICS),
            Measure::Quantity(Quantity::Silhouette),
        ),
        ("Topics by accuracy", kmeans, along(&["topics"], TOPICS), measure),
        ("TFC against TF", rivals, Axis::Length, measure),
    ];
    figure(planner, 10, panels)
}

fn count(planner: &mut Planner, heading: (&str, &str), model: &str, axis: Axis) -> Result<Report> {
    let heading = (heading.0.into(), heading.1.into());
    let lines = vec![planner.published(model)?];
    report(planner, vec![Sweep { heading, lines, axis, measure: Measure::Quantity(Quantity::Propagated) }])
}

pub fn table_5(planner: &mut Planner) -> Result<Report> {
    let axis = along(&["threshold"], &["0.25", "0.5", "0.75"]);
    count(planner, ("table-5", "Triplets propagated by threshold"), "tf-threshold", axis)
}

pub fn table_6(planner: &mut Planner) -> Result<Report> {
    count(
        planner,
        ("table-6", "Triplets propagated by feedback"),
        "tf-feedback",
        along(&["lambda_positive"], PULLS),
    )
}
