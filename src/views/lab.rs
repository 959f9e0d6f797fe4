//! The lab: the experiments on offer, and one of them as far as it has got.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Context, NoDetails};
use crate::Result;
use crate::collection::Edit;
use crate::evaluation::{
    BestSettings, Chart, Claim, EXPERIMENTS, Experiment, Format, Gauge, MAX_REPEATS, MAX_TOP, Measure,
    MeasurePace, Panel, Progress, QueryFilter, Record, Report, Study, StudyRequest, split_files,
    suggested_values,
};
use crate::parameters::Parameters;
use crate::splits::Protocol;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LabOffer {
    #[tsify(type = "Experiment[]")]
    pub experiments: &'static [Experiment],
    pub measures: Vec<OfferedMeasure>,
    /// Each with its title, and what it hides.
    pub protocols: Vec<(Protocol, &'static str, &'static str)>,
    /// The values that a sweep of each parameter takes unless others are given.
    pub values: Vec<(&'static str, Vec<String>)>,
    pub defaults: StudyRequest,
    /// The collection's, by which records say what they were run on.
    pub fingerprint: String,
    pub has_descriptors: bool,
    pub max_top: usize,
    pub max_repeats: u32,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OfferedMeasure {
    pub name: Measure,
    pub title: &'static str,
    /// Any other measure is for sweeps alone.
    pub is_metric: bool,
}

pub fn offer(context: &Context, _: &NoDetails) -> Result<LabOffer> {
    let offered = |name: Measure| OfferedMeasure {
        name,
        title: name.title(),
        is_metric: matches!(name, Measure::Metric(_)),
    };
    Ok(LabOffer {
        experiments: EXPERIMENTS,
        measures: Measure::all().map(offered).collect(),
        protocols: Protocol::ALL.map(|protocol| (protocol, protocol.title(), protocol.about())).into(),
        values: Parameters::declarations()
            .iter()
            .map(|one| (one.name, suggested_values(one, context.collection)))
            .collect(),
        defaults: StudyRequest::default(),
        fingerprint: context.fingerprint().into(),
        has_descriptors: !context.collection.descriptors().is_empty(),
        max_top: MAX_TOP,
        max_repeats: MAX_REPEATS,
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct LabQuestion {
    pub request: StudyRequest,
    /// Whether to start the trials that are missing. Those already made are shown either way.
    pub run: bool,
    /// The words that open the collection on the command line.
    pub data: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct LabView {
    /// What it is the result of, for asking for its exports.
    pub request: StudyRequest,
    pub progress: Progress,
    pub panels: Vec<LabPanel>,
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
    pub refusals: Vec<String>,
    pub choices: Vec<BestSettings>,
    pub command: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct LabPanel {
    pub name: String,
    pub title: String,
    pub caption: String,
    pub detail: bool,
    pub charts: Vec<Chart>,
    pub header: Vec<String>,
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// What its exports say besides.
    pub notes: Vec<String>,
}

impl From<Panel> for LabPanel {
    fn from(panel: Panel) -> Self {
        let Panel { name, title, caption, charts, table, detail } = panel;
        let rows = table.shown();
        let numeric = table.numeric();
        Self { name, title, caption, detail, charts, header: table.header, numeric, rows, notes: table.notes }
    }
}

impl LabView {
    pub fn new(request: StudyRequest, progress: Progress, report: Report, command: String) -> Self {
        let Report { panels, claims, notes, refusals, choices, .. } = report;
        let panels = panels.into_iter().map(Into::into).collect();
        Self { request, progress, panels, claims, notes, refusals, choices, command }
    }
}

/// Gives `read` the request's study as far as it has got, and keeps its sums for the next question.
pub fn with_study<T>(
    context: &Context,
    request: &StudyRequest,
    edits: &[Edit],
    read: impl FnOnce(&mut Study) -> Result<T>,
) -> Result<T> {
    let mut request = request.clone();
    for model in &mut request.rankings {
        model.lists = context.lab.lists.get(&model.digest).cloned();
    }
    let mut study =
        Study::resume(context.store, context.collection, edits, &request, context.lab.aggregates.take())?;
    let read = read(&mut study);
    context.lab.aggregates.set(study.aggregates);
    read
}

/// If `run`, it starts the trials that are missing.
pub fn advance(context: &Context, study: &mut Study, run: bool) -> Result<Progress> {
    let pace = *context.store.get(MeasurePace)?;
    if run {
        study.order()?;
    }
    Ok(study.progress(pace))
}

pub fn study(context: &Context, LabQuestion { request, run, data }: &LabQuestion) -> Result<LabView> {
    with_study(context, request, context.edits, |study| {
        let progress = advance(context, study, *run)?;
        Ok(LabView::new(
            request.clone(),
            progress,
            std::mem::take(&mut study.report),
            request.command(data, context.edits),
        ))
    })
}

pub fn gauge(context: &Context, _: &NoDetails) -> Result<Gauge> {
    crate::evaluation::gauge(
        context.store,
        context.collection,
        context.edits,
        context.model,
        context.settings,
    )
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ExportQuestion {
    pub request: StudyRequest,
    /// A panel's name. With none, what the command line prints.
    pub table: Option<String>,
    pub format: Format,
    /// These queries, in place of a table.
    #[tsify(optional)]
    pub queries: Option<QueryFilter>,
    /// A record, whose figures are taken in place of the request's.
    #[tsify(optional)]
    pub record: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Exported {
    pub text: String,
}

pub fn export(context: &Context, question: &ExportQuestion) -> Result<Exported> {
    let ExportQuestion { request, table, format, queries, record } = question;
    let text = match record {
        Some(json) => Record::from_json(json)?.report.export(table.as_deref(), *format),
        None => with_study(context, request, context.edits, |study| match queries {
            Some(filter) => Ok(study.queries()?.panel(filter, &study.report.data.notes)?.export(*format)),
            None => study.report.export(table.as_deref(), *format),
        }),
    };
    Ok(Exported { text: text? })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SplitQuestion {
    pub request: StudyRequest,
    /// From 1.
    pub number: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SplitView {
    /// Each with its path.
    pub files: Vec<(String, String)>,
}

pub fn split(context: &Context, SplitQuestion { request, number }: &SplitQuestion) -> Result<SplitView> {
    Ok(SplitView { files: split_files(context.store, context.collection, context.edits, request, *number)? })
}
