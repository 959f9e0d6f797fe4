//! `tfc split` exports the splits for a model that is run elsewhere.

use std::io::Write;
use std::path::PathBuf;

use tfc_workbench::Result;
use tfc_workbench::evaluation::{Experiment, MAX_REPEATS, Scoring, StudyRequest, split_files};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::splits::Protocol;

use crate::model::SetArgs;
use crate::open::{DataArgs, Opened};
use crate::output::counter;
use crate::write::Transaction;

#[derive(clap::Args)]
pub struct SplitArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The protocol: paper, new-images, cold-images, cold-users, time, no-tag or given
    #[arg(long, value_name = "NAME")]
    protocol: Protocol,
    /// How many splits to draw
    #[arg(long, value_name = "N", default_value_t = StudyRequest::default().repeats)]
    repeats: u32,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    set: SetArgs,
}

impl SplitArgs {
    pub fn run(&self) -> Result<()> {
        let Opened { collection, settings, edits, .. } = self.set.apply_to(self.data.open()?);
        let scoring = Scoring { protocols: vec![self.protocol], ..Scoring::default() };
        let request = StudyRequest {
            experiment: Experiment::Compare { models: Vec::new(), outside: Vec::new(), scoring },
            repeats: self.repeats,
            settings,
            ..StudyRequest::default()
        };
        let store = Store::default();
        let collection = Keyed::by_content(collection);
        let mut out = Transaction::begin(&self.out)?;
        let count = request.split_count();
        let bar = counter("Writing splits", count as usize);
        for number in 1..=count.max(1) {
            store.next_round();
            let (files, _) = self.data.with_embeddings(&collection, || {
                split_files(&store, &collection, &edits, &request, number)
            })?;
            files
                .iter()
                .try_for_each(|(path, text)| out.write(path, |file| file.write_all(text.as_bytes())))?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        let previous = files_of(&out.read_manifest("splits.json"));
        out.commit_in_place_of(previous)?;
        message!("Wrote {count} split{} to {}.", if count == 1 { "" } else { "s" }, self.out.display());
        Ok(())
    }
}

/// The files that were written with this `splits.json`.
fn files_of(manifest: &serde_json::Value) -> Vec<String> {
    let Some(repeats) = manifest["repeats"].as_u64().filter(|_| manifest["hash"].is_string()) else {
        return Vec::new();
    };
    let tables = |number| ["train", "test", "candidates"].map(|name| format!("{number}/{name}.csv"));
    let validation = (manifest["protocol"] == "given").then(|| "1/val.csv".into());
    (1..=repeats.min(MAX_REPEATS.into()))
        .flat_map(tables)
        .chain(validation)
        .chain(["splits.json".into()])
        .collect()
}
