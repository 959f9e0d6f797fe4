//! Exports the splits of a request, for a model that is run elsewhere, and matches its lists to them.

use serde_json::json;

use super::experiments::planner::{Outcomes, Planner, Source};
use super::outside::WriteSplit;
use super::split::SplitSpec;
use super::{Aggregates, Experiment, StudyRequest, Task, VERSION};
use crate::collection::{Collection, Dataset, Edit};
use crate::pipeline::{Keyed, Store};
use crate::splits::{Protocol, Scenario, Split};
use crate::{Error, Result};

/// Returns the path and text of each file of a split. Splits are numbered from 1, and the first includes `splits.json`.
pub fn split_files(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    request: &StudyRequest,
    number: u32,
) -> Result<Vec<(String, String)>> {
    let (job, planner, protocol) = plan(Source { store, collection, edits }, request, number)?;
    let (hide, seed) = (job.spec.scenario.hide, job.spec.seed);
    let split = store.get(job)?;
    let mut files = split.named(number);
    if number == 1 {
        let settings: serde_json::Map<_, _> =
            request.settings.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        let manifest = json!({
            "version": VERSION, "hash": collection.fingerprint(), "id": split.id(), "protocol": protocol,
            "hide": hide, "repeats": request.split_count(), "seed": seed,
            "settings": settings, "edits": edits, "notes": planner.caveats,
        });
        files.push(("splits.json".into(), format!("{manifest:#}\n")));
    }
    Ok(files)
}

/// One split of a request, for a model that is run in the same process.
pub struct TestSplit {
    /// The dataset from which the split was drawn.
    pub reference: Keyed<Dataset>,
    pub split: Keyed<Split>,
    pub scenario: Scenario,
    /// The id of the exported splits. Only the first split has it.
    pub id: Option<String>,
}

impl TestSplit {
    /// Draws the split that [`split_files`] writes for the same arguments.
    pub fn new(
        store: &Store,
        collection: &Keyed<Collection>,
        edits: &[Edit],
        request: &StudyRequest,
        number: u32,
    ) -> Result<Self> {
        let (job, planner, _) = plan(Source { store, collection, edits }, request, number)?;
        let split = job.spec.split(store, &job.dataset)?;
        let scenario = job.spec.scenario;
        let id = if number == 1 { Some(store.get(job)?.id()) } else { None };
        Ok(Self { reference: planner.reference, split, scenario, id })
    }
}

/// The protocol whose splits have this id when they are exported with the request's settings, if there is one.
pub fn protocol_of_splits(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    request: &StudyRequest,
    id: &str,
) -> Result<Option<Protocol>> {
    let source = Source { store, collection, edits };
    Planner::new(source, request, Outcomes::new(), Aggregates::default())?.protocol_of(id)
}

/// Returns the request without the outside models whose lists are refused, and the reason for each of those.
pub fn without_refused_lists(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    request: &StudyRequest,
) -> Result<(StudyRequest, Vec<String>)> {
    let (mut accepted, mut refusals) = (request.clone(), Vec::new());
    if let Experiment::Compare { outside, scoring, .. } = &mut accepted.experiment {
        request.check()?;
        let source = Source { store, collection, edits };
        let mut planner = Planner::new(source, request, Outcomes::new(), Aggregates::default())?;
        let tasks = scoring.tasks();
        for model in std::mem::take(outside) {
            match planner.score(&model, tasks[0], &tasks) {
                Ok(_) => outside.push(model),
                Err(Error::Unusable(reason)) => refusals.push(format!("{reason} It is left out.")),
                Err(error) => return Err(error),
            }
        }
    }
    Ok((accepted, refusals))
}

fn plan<'a>(
    source: Source<'a>,
    request: &'a StudyRequest,
    number: u32,
) -> Result<(WriteSplit, Planner<'a>, Protocol)> {
    request.check()?;
    let &[protocol] = request.experiment.protocols() else {
        return Err(Error::Unusable("Choose exactly one protocol to export its splits.".into()));
    };
    let mut planner = Planner::new(source, request, Outcomes::new(), Aggregates::default())?;
    let pipeline = planner.pipeline()?;
    let first = planner.first_split(Task::Images(protocol), &pipeline.parameters);
    let spec = SplitSpec { repeat: number.saturating_sub(1), ..first };
    Ok((WriteSplit { dataset: pipeline.dataset, spec }, planner, protocol))
}
