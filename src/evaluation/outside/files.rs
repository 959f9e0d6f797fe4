//! Writes a split as files for another program.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Result;
use crate::collection::{Dataset, Hide, Pair};
use crate::evaluation::split::SplitSpec;
use crate::files::export::{Cell, write_csv};
use crate::ids::{ImageId, TagId, UserId};
use crate::pipeline::{Job, Keyed, Stage, Store};

/// The texts of `train.csv`, `test.csv` and `candidates.csv`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SplitFiles {
    pub train: String,
    pub test: String,
    pub candidates: String,
    /// The text of `val.csv`, for a published split that has validation pairs.
    pub validation: Option<String>,
}

impl SplitFiles {
    /// A hash of the files' content, which is the same in every version. The first split's id identifies a whole export.
    pub fn id(&self) -> String {
        format!("s{:016x}", xxh3_64([&*self.train, &self.test, &self.candidates].concat().as_bytes()))
    }

    /// The path and text of each file, for the split of this number.
    pub fn named(&self, number: u32) -> Vec<(String, String)> {
        let texts = [("train", &self.train), ("test", &self.test), ("candidates", &self.candidates)];
        let texts = texts.into_iter().chain(self.validation.iter().map(|text| ("val", text)));
        texts.map(|(name, text)| (format!("{number}/{name}.csv"), text.clone())).collect()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WriteSplit {
    pub(in crate::evaluation) dataset: Keyed<Dataset>,
    pub(in crate::evaluation) spec: SplitSpec,
}

fn csv(header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> String {
    let mut bytes = Vec::new();
    write_csv(&mut bytes, header, rows).expect("writing to memory succeeds");
    String::from_utf8_lossy(&bytes).into()
}

fn triplets(data: &Dataset, rows: impl Iterator<Item = (UserId, Option<TagId>, ImageId)>) -> String {
    let names = |(user, tag, image): (UserId, Option<TagId>, ImageId)| {
        let tag = tag.map_or(String::new(), |tag| data.tags[tag.index()].clone());
        [&data.users[user.index()], &tag, &data.images[image.index()].name].map(Cell::from).into()
    };
    csv(&["user", "tag", "image"], rows.map(names))
}

impl Job for WriteSplit {
    type Output = SplitFiles;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, store: &Store) -> Result<SplitFiles> {
        let split = self.spec.split(store, &self.dataset)?;
        let training = &split.training;
        let images = training.images.iter().zip(&training.untagged);
        let candidates =
            images.filter(|&(_, &is_untagged)| is_untagged || self.spec.scenario.hide != Hide::ByAnyone);
        let rows = candidates.map(|(image, _)| vec![Cell::from(&image.name)]);
        let pairs = training.given.validation();
        let pair = |(user, image): &Pair| [user, &String::new(), image].map(Cell::from).into();
        Ok(SplitFiles {
            validation: (!pairs.is_empty()).then(|| csv(&["user", "tag", "image"], pairs.iter().map(pair))),
            train: triplets(
                training,
                training.triplets.iter().map(|row| (row.user, Some(row.tag), row.image)),
            ),
            test: triplets(&self.spec.reference, split.queries.iter().map(|query| query.drawn)),
            candidates: csv(&["image"], rows),
        })
    }
}
