//! `tfc fit`

use std::fs::{self, File};
use std::path::PathBuf;

use serde_json::json;
use tfc_workbench::collection::Hide;
use tfc_workbench::files::export::{Cell, write_csv};
use tfc_workbench::files::project::FITTED_FILE;
use tfc_workbench::ids::{TagId, TopicId};
use tfc_workbench::pipeline::Store;
use tfc_workbench::recommenders::{Family, Recommender};
use tfc_workbench::{Error, Result};

use crate::model::{ModelArgs, Prepared};
use crate::output::{spinner, stage, write_file};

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
                "fit writes the steps of the paper's models, and {name} is not one. Use --model tfc, or tfc recommend."
            )));
        }
        let (propagated, propagate) = stage("Propagating tags", || pipeline.propagated())?;
        let (tensor, cluster) = stage("Finding topics", || pipeline.tensor())?;
        let (tfc, factorise) = stage("Factorising", || pipeline.fit())?;
        for note in pipeline.notes().iter().chain(&tfc.notes()) {
            eprintln!("{note}");
        }

        let _writing = spinner("Writing the tables");
        fs::create_dir_all(&self.out).map_err(|error| Error::file(self.out.display(), error))?;
        let data = &pipeline.dataset;
        let topics = &tfc.topics;
        let row = |user: usize, label: Cell, image: usize, weight: Option<f64>| -> Vec<Cell> {
            let names = [(&data.users[user]).into(), label, (&data.images[image].name).into()];
            names.into_iter().chain(weight.map(Cell::from)).collect()
        };
        let tag = |tag: usize| Cell::from(&data.tags[tag]);
        let cleaned =
            data.triplets.iter().map(|at| row(at.user.index(), tag(at.tag.index()), at.image.index(), None));
        self.write("cleaned.csv", &["user", "tag", "image"], cleaned)?;
        let copies = propagated
            .entries()
            .map(|([user, label, image], weight)| row(user, tag(label), image, Some(weight)));
        self.write("propagated.csv", &["user", "tag", "image", "weight"], copies)?;
        let membership = (0..data.tags.len()).map(|at| {
            let similarity = topics.tags.similarities[at];
            let silhouette = topics.tags.silhouettes[at].value;
            vec![tag(at), topics.of(TagId::new(at)).number().into(), similarity.into(), silhouette.into()]
        });
        self.write("topics.csv", &["tag", "topic", "similarity", "silhouette"], membership)?;
        let cells = (tensor.entries()).map(|([user, topic, image], weight)| {
            row(user, TopicId::new(topic).number().into(), image, Some(weight))
        });
        self.write("tensor.csv", &["user", "topic", "image", "weight"], cells)?;

        let path = self.out.join(FITTED_FILE);
        fs::write(&path, self.model.project_file(&prepared)?)
            .map_err(|error| Error::file(path.display(), error))?;

        let summary = json!({
            "shape": tensor.shape(),
            "ranks": tfc.kept.map(|kept| kept.count),
            "approximate": tfc.kept.map(|kept| kept.approximate),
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
        write_file(&self.out.join("summary.json"), &format!("{summary:#}\n"))
    }

    fn write(&self, name: &str, header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
        let path = self.out.join(name);
        File::create(&path)
            .and_then(|file| write_csv(file, header, rows))
            .map_err(|error| Error::file(path.display(), error))
    }
}
