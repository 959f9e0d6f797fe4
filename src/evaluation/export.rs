//! Exports the splits of a request, for a model that is run elsewhere.

use serde_json::json;

use super::experiments::planner::{Outcomes, Planner, Source};
use super::outside::WriteSplit;
use super::split::SplitSpec;
use super::{Aggregates, StudyRequest, Task, VERSION};
use crate::collection::{Collection, Edit};
use crate::pipeline::{Keyed, Store};
use crate::{Error, Result};

/// Returns the path and text of each file of a split. Splits are numbered from 1, and the first includes `splits.json`.
pub fn split_files(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    request: &StudyRequest,
    number: u32,
) -> Result<Vec<(String, String)>> {
    request.check()?;
    let &[protocol] = request.experiment.protocols() else {
        return Err(Error::Unusable("Choose exactly one protocol to export its splits.".into()));
    };
    let mut planner =
        Planner::new(Source { store, collection, edits }, request, Outcomes::new(), Aggregates::default())?;
    let pipeline = planner.pipeline()?;
    let spec = SplitSpec {
        repeat: number.saturating_sub(1),
        ..planner.first_split(Task::Images(protocol), &pipeline.parameters)
    };
    let hide = spec.scenario.hide;
    let split = store.get(WriteSplit { dataset: pipeline.dataset, spec })?;
    let mut files = Vec::from(split.named(number));
    if number == 1 {
        let settings: serde_json::Map<_, _> =
            request.settings.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        let manifest = json!({
            "version": VERSION, "hash": collection.fingerprint(), "id": split.id(), "protocol": protocol,
            "hide": hide, "repeats": request.repeats, "seed": pipeline.parameters.random.seed,
            "settings": settings, "edits": edits, "notes": planner.caveats,
        });
        files.push(("splits.json".into(), format!("{manifest:#}\n")));
    }
    Ok(files)
}
