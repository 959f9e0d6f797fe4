//! `tfc fit` runs the three steps and writes their outputs to a folder.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use tfc_workbench::collection::Hide;
use tfc_workbench::files::export::{Cell, write_csv};
use tfc_workbench::files::project::FITTED_FILE;
use tfc_workbench::ids::TopicId;
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::{Family, Recommender};
use tfc_workbench::{Error, Result};

use crate::model::{ModelArgs, Prepared};
use crate::output::{spinner, stage};
use crate::write::Transaction;

const FILES: [&str; 6] =
    ["cleaned.csv", "propagated.csv", "topics.csv", "tensor.csv", FITTED_FILE, "summary.json"];

#[derive(clap::Args)]
pub struct FitArgs {
    #[command(flatten)]
    model: ModelArgs,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl FitArgs {
    pub fn run(&self) -> Result<()> {
        let store = Store::default();
        let prepared = self.model.prepare(&store, Hide::Tagged)?;
        let Prepared { model, pipeline, read_seconds, describe_seconds, .. } = &prepared;
        if model.family != Family::Published {
            let name = model.name;
            return Err(Error::Unusable(format!(
                "tfc fit writes the steps of the paper's models, and {name} is not one of them. Use --model tfc, or tfc recommend."
            )));
        }
        let (propagated, propagate) = stage("Propagating tags", || pipeline.propagated())?;
        let (tensor, cluster) = stage("Finding topics", || pipeline.tensor())?;
        let (tfc, factorise) = stage("Factorising", || pipeline.fit())?;
        for note in pipeline.notes().iter().chain(&tfc.notes()) {
            message!("{note}");
        }

        let _writing = spinner("Writing the tables");
        let mut out = Transaction::begin(&self.out)?;
        let data = &pipeline.dataset;
        let topics = &tfc.topics;
        let row = |user: usize, label: Cell, image: usize, weight: Option<f64>| -> Vec<Cell> {
            let names = [(&data.users[user]).into(), label, (&data.images[image].name).into()];
            names.into_iter().chain(weight.map(Cell::from)).collect()
        };
        let tag = |tag: usize| Cell::from(&data.tags[tag]);
        let cleaned = data
            .triplets
            .iter()
            .map(|triplet| row(triplet.user.index(), tag(triplet.tag.index()), triplet.image.index(), None));
        out.write("cleaned.csv", |file| write_csv(file, &["user", "tag", "image"], cleaned))?;
        let copies = propagated
            .entries()
            .map(|([user, label, image], weight)| row(user, tag(label), image, Some(weight)));
        out.write("propagated.csv", |file| write_csv(file, &["user", "tag", "image", "weight"], copies))?;
        out.write("topics.csv", |file| topics.write_table(file, data, |topic| topic.number().into()))?;
        let cells = (tensor.entries()).map(|([user, topic, image], weight)| {
            row(user, TopicId::new(topic).number().into(), image, Some(weight))
        });
        out.write("tensor.csv", |file| write_csv(file, &["user", "topic", "image", "weight"], cells))?;

        let project = self.model.project_file(&prepared)?;
        out.write(FITTED_FILE, |file| file.write_all(&project))?;

        let summary = json!({
            "shape": tensor.shape(),
            "ranks": tfc.kept.map(|kept| kept.count),
            "approximate": tfc.kept.map(|kept| kept.approximate),
            "estimated_overlap": tfc.estimated_overlap(),
            "no_clear_count": topics.is_unclear,
            "cleaning": data.report,
            "triplets": { "cleaned": data.triplets.len(), "propagated": propagated.stored(), "tensor": tensor.stored() },
            "silhouette": {
                "tags": topics.tags.mean_silhouette(),
                "users": topics.users.as_ref().map(|users| users.mean_silhouette()),
                "images": topics.images.as_ref().map(|images| images.mean_silhouette()),
            },
            "purity": topics.image_purity(data),
            "seconds": {
                "read": read_seconds, "describe": describe_seconds,
                "propagate": propagate, "cluster": cluster, "factorise": factorise,
            },
        });
        out.write("summary.json", |file| writeln!(file, "{summary:#}"))?;
        let was_fitted_here = out.read_manifest("summary.json")["ranks"].is_array();
        out.commit_in_place_of(FILES.iter().filter(|_| was_fitted_here))
    }
}
