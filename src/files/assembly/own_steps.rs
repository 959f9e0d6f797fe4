//! Chooses the collection's own steps among its sources.

use std::collections::BTreeSet;

use super::gather::{FileFate, StepFile};
use crate::collection::{Collection, OwnStep};
use crate::files::limits::grouped;
use crate::files::own_steps::match_images;
use crate::files::report::Notes;

fn heading(step: &OwnStep) -> &'static str {
    match step {
        OwnStep::Neighbours(_) => "Your own neighbours, which step 1 can use",
        OwnStep::Topics(_) => "Your own topics, which step 2 can use",
    }
}

/// Gives the collection the table of each kind that has the shortest path.
pub fn attach(
    mut files: Vec<StepFile>,
    collection: &mut Collection,
    fates: &mut [FileFate],
    notes: &mut Notes,
) {
    files.sort_by_key(|file| (file.name.matches('/').count(), file.name.len(), file.name.clone()));
    // The report of a snapshot may name a table that one of these replaces.
    notes.remove(|text, _| files.iter().any(|file| heading(&file.step) == text));
    let mut parameters = BTreeSet::new();
    for StepFile { name, file, mut step } in files {
        if !parameters.insert(step.parameter()) {
            notes.warn(
                "Tables of topics or neighbours that are left out, since only one of each is used",
                name,
            );
            fates[file].unused = Some("Another table of its kind is used.".into());
            continue;
        }
        let (count, unit) = match &step {
            OwnStep::Neighbours(own) => (own.links.len(), "pairs"),
            OwnStep::Topics(own) => (own.rows().len(), "tags"),
        };
        notes.inform(heading(&step), format_args!("{name} has {} {unit}", grouped(count as u64)));
        match_images(&mut step, &collection.images);
        collection.own_steps.set(step);
    }
}
