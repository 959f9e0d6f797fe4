//! The splits of a request, for a model that is run elsewhere.

use serde_json::json;

use super::draw::Draw;
use super::outside::WriteSplit;
use super::planner::{Outcomes, Planner, Source};
use super::{Aggregates, StudyRequest, VERSION};
use crate::collection::{Collection, Edit};
use crate::pipeline::{Keyed, Store};
use crate::{Error, Result};

/// The files of the split of this number, from 1, each with its path. The first brings `splits.json`.
pub fn split_files(
    store: &Store,
    collection: &Keyed<Collection>,
    edits: &[Edit],
    request: &StudyRequest,
    number: u32,
) -> Result<Vec<(String, String)>> {
    request.check()?;
    let &[task] = &request.tasks()[..] else {
        return Err(Error::Unusable("Choose one protocol to export the splits of.".into()));
    };
    let mut planner =
        Planner::new(Source { store, collection, edits }, request, Outcomes::new(), Aggregates::default())?;
    let pipeline = planner.pipeline()?;
    let draw = Draw { repeat: number.saturating_sub(1), ..planner.draw(task, &pipeline.parameters) };
    let leaves_out = draw.scenario.hide;
    let split = store.get(WriteSplit { dataset: pipeline.dataset, draw })?;
    let mut files = Vec::from(split.named(number));
    if number == 1 {
        let settings: serde_json::Map<_, _> =
            request.settings.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        let manifest = json!({
            "version": VERSION, "hash": collection.fingerprint(), "id": split.id(), "protocol": task.protocol(),
            "hide": leaves_out, "repeats": request.repeats, "seed": pipeline.parameters.chance.seed,
            "settings": settings, "edits": edits, "notes": planner.caveats,
        });
        files.push(("splits.json".into(), format!("{manifest:#}\n")));
    }
    Ok(files)
}
