//! The lab's questions: the available experiments, the results of one so far, and its exports.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::axes::is_tunable;
use super::{Context, NoDetails};
use crate::Result;
use crate::collection::Edit;
use crate::evaluation::{
    BestSettings, Chart, Claim, Description, Experiment, Gauge, MAX_REPEATS, MAX_TOP, Measure, MeasureSpeed,
    Panel, Progress, QueryFilter, Report, Rung, Study, StudyRequest, protocol_of_splits, split_files,
    suggested_values, without_refused_lists,
};
use crate::parameters::Parameters;
use crate::recommenders::MODELS;
use crate::reports::svg::{self, Caption};
use crate::reports::{EditsFile, Format, Record};
use crate::splits::Protocol;

/// The choices that the lab offers for the open collection.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LabOffer {
    pub experiments: Vec<OfferedExperiment>,
    pub measures: Vec<OfferedMeasure>,
    /// Each protocol, with its title and a sentence on what it holds out. Only a published split is offered `given`.
    pub protocols: Vec<(Protocol, &'static str, &'static str)>,
    /// The default values for a sweep of each parameter.
    pub values: Vec<(&'static str, Vec<String>)>,
    pub default_repeats: u32,
    /// The collection's fingerprint, by which a record identifies its data.
    pub fingerprint: String,
    pub has_descriptors: bool,
    pub max_top: usize,
    pub max_repeats: u32,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OfferedExperiment {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub is_from_paper: bool,
    /// The experiment with its default options.
    pub defaults: Experiment,
    /// The names of the models that can be chosen for it.
    pub models: Vec<&'static str>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OfferedMeasure {
    pub name: Measure,
    pub title: &'static str,
    /// Whether it is a metric of lists. Only a sweep can measure anything else.
    pub is_metric: bool,
}

pub fn offer(context: &Context, _: &NoDetails) -> Result<LabOffer> {
    let offered = |name: Measure| OfferedMeasure {
        name,
        title: name.title(),
        is_metric: matches!(name, Measure::Metric(_)),
    };
    let described = |defaults: Experiment| {
        let Description { name, title, about, is_from_paper } = defaults.describe();
        let models = MODELS.iter().filter(|model| defaults.accepts(model)).map(|model| model.name).collect();
        OfferedExperiment { name, title, about, is_from_paper, defaults, models }
    };
    Ok(LabOffer {
        experiments: Experiment::all().into_iter().map(described).collect(),
        measures: Measure::all().map(offered).collect(),
        protocols: (Protocol::ALL.into_iter())
            .filter(|&protocol| protocol != Protocol::Given || !context.collection.given.is_empty())
            .map(|protocol| (protocol, protocol.title(), protocol.about()))
            .collect(),
        values: Parameters::declarations()
            .iter()
            .map(|declared| (declared.name, suggested_values(declared, context.collection)))
            .collect(),
        default_repeats: StudyRequest::default().repeats,
        fingerprint: context.fingerprint().into(),
        has_descriptors: !context.collection.descriptors().is_empty(),
        max_top: MAX_TOP,
        max_repeats: MAX_REPEATS,
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct LabQuestion {
    pub request: StudyRequest,
    /// Whether to start the missing runs. Finished runs are shown in either case.
    pub run: bool,
    /// The arguments that open the collection on the command line.
    pub data: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct LabView {
    /// The request that gave this result, which the page needs to ask for exports.
    pub request: StudyRequest,
    pub progress: Progress,
    pub panels: Vec<LabPanel>,
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
    pub refusals: Vec<String>,
    pub best_settings: Vec<BestSettings>,
    /// The rungs and baselines, if the experiment is the ladder.
    pub rungs: Vec<Rung>,
    pub command: String,
    /// The file of edits that the command names, if it names one.
    pub edits_file: Option<EditsFile>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct LabPanel {
    pub name: String,
    pub title: String,
    pub caption: String,
    pub is_collapsed: bool,
    pub charts: Vec<Chart>,
    pub header: Vec<String>,
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    /// The notes that an exported chart must carry.
    pub notes: Vec<String>,
}

impl From<Panel> for LabPanel {
    fn from(panel: Panel) -> Self {
        let Panel { name, title, caption, charts, table, is_collapsed } = panel;
        let rows = table.shown();
        let numeric = table.numeric();
        Self {
            name,
            title,
            caption,
            is_collapsed,
            charts,
            header: table.header,
            numeric,
            rows,
            notes: table.notes,
        }
    }
}

impl LabView {
    pub fn new(
        request: StudyRequest,
        progress: Progress,
        report: Report,
        command: String,
        edits: &[Edit],
    ) -> Self {
        let Report { panels, claims, notes, refusals, mut best_settings, rungs, .. } = report;
        let panels = panels.into_iter().map(Into::into).collect();
        for best in &mut best_settings {
            best.settings.retain(|(name, _)| is_tunable(name));
        }
        let edits_file = EditsFile::named_in(&command, edits);
        Self { request, progress, panels, claims, notes, refusals, best_settings, rungs, command, edits_file }
    }
}

fn with_lists(context: &Context, request: &StudyRequest) -> StudyRequest {
    let mut request = request.clone();
    for model in request.experiment.outside_mut() {
        model.lists = context.lab.lists.get(&model.digest).cloned();
    }
    request
}

/// Leaves out the outside models whose lists are refused, so that the others can run. Also returns the reasons.
pub fn runnable(context: &Context, request: &StudyRequest) -> Result<(StudyRequest, Vec<String>)> {
    without_refused_lists(context.store, context.collection, context.edits, &with_lists(context, request))
}

/// Calls `read` with the request's study in its current state, and caches its aggregates for the next question.
pub fn with_study<T>(
    context: &Context,
    request: &StudyRequest,
    edits: &[Edit],
    read: impl FnOnce(&mut Study) -> Result<T>,
) -> Result<T> {
    let request = with_lists(context, request);
    let mut study =
        Study::resume(context.store, context.collection, edits, &request, context.lab.aggregates.take())?;
    let read = read(&mut study);
    context.lab.aggregates.set(study.aggregates);
    read
}

/// Starts the next missing runs if `run` is true, and returns the study's progress.
pub fn advance(context: &Context, study: &mut Study, run: bool) -> Result<Progress> {
    let speed = *context.store.get(MeasureSpeed)?;
    if run {
        study.advance()?;
    }
    Ok(study.progress(speed))
}

pub fn study(context: &Context, LabQuestion { request, run, data }: &LabQuestion) -> Result<LabView> {
    let (request, refusals) = runnable(context, request)?;
    with_study(context, &request, context.edits, |study| {
        let progress = advance(context, study, *run)?;
        let mut report = std::mem::take(&mut study.report);
        report.refusals.extend(refusals);
        let command = request.command(data, context.edits);
        Ok(LabView::new(request.clone(), progress, report, command, context.edits))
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
    /// The name of a panel. Without one, the export is what the command line prints by default.
    pub table: Option<String>,
    pub format: Format,
    /// If this is given, the selected queries are exported instead of a table.
    #[tsify(optional)]
    pub queries: Option<QueryFilter>,
    /// If this is given, the figures come from this stored record instead of from the request.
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
pub struct ChartQuestion {
    pub chart: Chart,
    /// All the charts of its panel, which share one scale.
    pub panel: Vec<Chart>,
    pub width: f64,
    /// The title and notes, if the chart is to be saved as a file.
    #[tsify(optional)]
    pub caption: Option<Caption>,
}

/// Draws a chart as SVG.
pub fn chart(
    _: &Context,
    ChartQuestion { chart, panel, width, caption }: &ChartQuestion,
) -> Result<Exported> {
    Ok(Exported { text: svg::draw(chart, panel, *width, caption.as_ref()) })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct SplitQuestion {
    pub request: StudyRequest,
    /// The number of the split, from 1.
    pub number: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SplitView {
    /// The path and text of each file.
    pub files: Vec<(String, String)>,
}

pub fn split(context: &Context, SplitQuestion { request, number }: &SplitQuestion) -> Result<SplitView> {
    Ok(SplitView { files: split_files(context.store, context.collection, context.edits, request, *number)? })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct OriginQuestion {
    pub request: StudyRequest,
    /// The id that a file of ranked lists gives for its splits.
    pub id: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Origin {
    /// The protocol of those splits, unless they were made from other data or settings.
    pub protocol: Option<Protocol>,
}

pub fn origin(context: &Context, OriginQuestion { request, id }: &OriginQuestion) -> Result<Origin> {
    Ok(Origin {
        protocol: protocol_of_splits(context.store, context.collection, context.edits, request, id)?,
    })
}
