//! Reproduces the paper's figures and tables as sweeps, with any settings that their captions state.

use super::planner::{ModelConfig, Planner};
use super::sweep::{Sweep, Variable, report};
use crate::evaluation::{Chart, ChartKind, Entry, Panel, Quantity, Report, Scoring, SweepMeasure, Table};
use crate::{Error, Result};

const CLUSTERS: &[&str] = &["5", "10", "15", "20", "25", "30"];
const TOPICS: &[&str] = &["10", "20", "35", "50", "75"];
const WEIGHTS: &[&str] = &["0.1", "0.3", "0.5", "0.7", "0.9"];
const RANKS: &[&str] = &["20%", "40%", "60%", "80%", "90%", "100%"];
const POSITIVE_WEIGHTS: &[&str] = &["1", "1.2", "1.4", "1.6", "1.8", "2", "2.2"];
const EQUAL_WEIGHTS: &[(&str, &str)] = &[("alpha", "0.5"), ("beta", "0.5"), ("gamma", "0.5")];
const GREEK: [(&str, char); 3] = [("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ')];

fn along(names: &[&'static str], values: &[&str]) -> Variable {
    Variable::Parameters(names.to_vec(), values.iter().map(|&value| value.into()).collect())
}

/// Builds a figure whose panels are lettered as in the paper.
fn figure(
    planner: &mut Planner,
    number: u32,
    panels: Vec<(&str, Vec<ModelConfig>, Variable, &SweepMeasure)>,
) -> Result<Report> {
    let sweep = |((title, lines, variable, measure), letter)| Sweep {
        name: format!("{number}{letter}"),
        title: format!("({letter}) {title}"),
        lines,
        variable,
        measure,
    };
    report(planner, panels.into_iter().zip('a'..).map(sweep).collect())
}

/// Returns the model without and with the experts' rows, or just the model if the data has no experts.
fn by_experts(planner: &Planner, config: ModelConfig) -> Vec<ModelConfig> {
    if !planner.has_experts() {
        return vec![config];
    }
    let variant = |(how, word)| {
        config.clone().with(&[("experts", how)]).called(format!("{} {word} experts", config.title))
    };
    [("exclude", "without"), ("include", "with")].map(variant).into()
}

/// Returns one configuration for each value of a parameter.
fn for_each_value(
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

pub fn figure_4(planner: &mut Planner) -> Result<Report> {
    let tripartite = planner.published("tfc-tripartite")?.with(EQUAL_WEIGHTS);
    let kmeans = planner.published("tfc-kmeans")?;
    let lines = |users, images, topics| {
        let counts = [("user_clusters", users), ("image_clusters", images), ("topics", topics)];
        by_experts(planner, tripartite.clone().with(&counts))
    };
    let [tags, users, images, purity] =
        &[Quantity::Silhouette, Quantity::UserSilhouette, Quantity::ImageSilhouette, Quantity::Purity]
            .map(SweepMeasure::Quantity);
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

pub fn figure_5(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let measure = &SweepMeasure::Metric(scoring.clone());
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

pub fn figure_6(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let measure = &SweepMeasure::Metric(scoring.clone());
    let even = planner.published("tfc-tripartite")?.with(EQUAL_WEIGHTS);
    let titles = GREEK.map(|(_, symbol)| format!("The weight {symbol}"));
    let mut panels: Vec<_> = (GREEK.iter().zip(&titles))
        .map(|((name, symbol), title)| {
            (title.as_str(), for_each_value(&even, name, symbol, WEIGHTS), Variable::Length, measure)
        })
        .collect();
    let both = published(planner, ["tfc-tripartite", "tfc-kmeans"])?;
    panels.push(("The number of topics", both, along(&["topics"], TOPICS), measure));
    figure(planner, 6, panels)
}

pub fn figure_7(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let measure = &SweepMeasure::Metric(scoring.clone());
    let first = published(planner, ["tf", "tfc-tripartite"])?
        .into_iter()
        .flat_map(|config| by_experts(planner, config));
    let panels = vec![
        ("Topics against none", first.collect(), Variable::Length, measure),
        (
            "Tripartite against k-means",
            published(planner, ["tfc-tripartite", "tfc-kmeans"])?,
            Variable::Length,
            measure,
        ),
    ];
    figure(planner, 7, panels)
}

pub fn figure_8(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    if !planner.reference.has_descriptors() {
        return Err(Error::Unusable("Figure 8 is about propagation, and the data has no pictures.".into()));
    }
    let measure = &SweepMeasure::Metric(scoring.clone());
    let mut thresholds =
        for_each_value(&planner.published("tf-threshold")?, "threshold", 'a', &["0.25", "0.5", "0.75"]);
    thresholds.push(planner.published("tf")?.called("a = 1 (TF)"));
    let feedback = for_each_value(
        &planner.published("tf-feedback")?,
        "lambda_positive",
        "λp",
        &["0", "1", "1.4", "1.8", "2.2"],
    );
    let steps = published(planner, ["tf", "tf-feedback", "tfc-tripartite", "tfc-full"])?;
    let panels = vec![
        ("Propagation by threshold", thresholds, Variable::Length, measure),
        ("Propagation by feedback", feedback, Variable::Length, measure),
        ("Each step, and both", steps, Variable::Length, measure),
    ];
    figure(planner, 8, panels)
}

pub fn figure_9(planner: &mut Planner) -> Result<Report> {
    use Quantity::*;
    let stages = [PropagateSeconds, ClusterSeconds, FactoriseSeconds, Seconds];
    let names = ["Propagation", "Clustering", "Factorisation", "In all"];
    let mut table = Table::new(["Model"].into_iter().chain(names));
    let mut data = Table::new(["model", "measure", "mean", "low", "high"]);
    let mut charts = names.map(|name| Chart::new(name, ChartKind::Rows, "Model", "Seconds"));
    for config in published(planner, ["tf", "tfc", "tfc-full"])? {
        let results = planner.inspect(&config, Seconds)?;
        let mut row = vec![Entry::text(&config.title)];
        for (stage, chart) in stages.into_iter().zip(&mut charts) {
            let estimate = results.quantity(stage);
            chart.add(&config.title, &config.title, estimate);
            row.push(estimate.into());
            data.rows.extend(estimate.map(|estimate| {
                let numbers = [estimate.mean, estimate.low, estimate.high].map(Entry::Number);
                [Entry::text(&config.name), Entry::text(stage)].into_iter().chain(numbers).collect()
            }));
        }
        table.push(row, true);
    }
    let caption =
        "Seconds on this machine, with ranges over runs. Each fit starts with an empty cache.".into();
    let panel = Panel {
        name: "9".into(),
        title: "Time to fit".into(),
        caption,
        charts: charts.into(),
        table,
        is_collapsed: false,
    };
    Ok(Report { data, panels: vec![panel], ..Report::default() })
}

/// The paper draws this figure for two other collections. Here it is drawn for the given one.
pub fn figure_10(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let measure = &SweepMeasure::Metric(scoring.clone());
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
            &SweepMeasure::Quantity(Quantity::Silhouette),
        ),
        ("Topics by accuracy", kmeans, along(&["topics"], TOPICS), measure),
        ("TFC against TF", rivals, Variable::Length, measure),
    ];
    figure(planner, 10, panels)
}

fn count(
    planner: &mut Planner,
    (name, title): (&str, &str),
    model: &str,
    variable: Variable,
) -> Result<Report> {
    let lines = vec![planner.published(model)?];
    let measure = &SweepMeasure::Quantity(Quantity::Propagated);
    report(planner, vec![Sweep { name: name.into(), title: title.into(), lines, variable, measure }])
}

pub fn table_5(planner: &mut Planner) -> Result<Report> {
    let variable = along(&["threshold"], &["0.25", "0.5", "0.75"]);
    count(planner, ("table-5", "Triplets propagated by threshold"), "tf-threshold", variable)
}

pub fn table_6(planner: &mut Planner) -> Result<Report> {
    count(
        planner,
        ("table-6", "Triplets propagated by feedback"),
        "tf-feedback",
        along(&["lambda_positive"], POSITIVE_WEIGHTS),
    )
}
