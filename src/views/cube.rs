//! The tensor as a cube for drawing. Each mode is reordered and binned, so a small tensor has a block for
//! each cell.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::seriation::{Seriate, Seriation};
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use crate::Result;
use crate::linalg::Tensor;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::largest;

/// The maximum numbers of bins for users, topics and images.
const MAX_BINS: [usize; 3] = [12, 9, 16];

#[derive(Debug, Deserialize, Tsify)]
pub struct CubeQuestion {
    /// Whether to bin the reconstruction Â as well as the tensor A.
    #[serde(default)]
    pub rebuilt: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Cube {
    pub shape: [usize; 3],
    /// Each bin is represented by its member with the largest total weight, here and in the next two fields.
    pub users: Vec<String>,
    pub topics: Vec<ShownTopic>,
    pub images: Vec<ShownImage>,
    /// The bin indices and total weight of each non-empty block.
    pub blocks: Vec<([usize; 3], f64)>,
    /// The same for Â, if it was asked for. Its totals can be negative.
    pub rebuilt: Option<Vec<([usize; 3], f64)>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BinTensor {
    tensor: Keyed<Tensor>,
    order: Keyed<Seriation>,
}

#[derive(Serialize, Deserialize)]
pub struct Binned {
    /// For each mode, the bin of each member.
    bins: [Vec<usize>; 3],
    representatives: [Vec<usize>; 3],
    blocks: Vec<([usize; 3], f64)>,
}

fn non_empty(sums: &[Vec<Vec<f64>>]) -> Vec<([usize; 3], f64)> {
    let mut blocks = Vec::new();
    for (user, sheet) in sums.iter().enumerate() {
        for (topic, row) in sheet.iter().enumerate() {
            blocks.extend(row.iter().enumerate().map(|(image, &sum)| ([user, topic, image], sum)));
        }
    }
    blocks.retain(|&(_, sum)| sum != 0.0);
    blocks
}

impl Job for BinTensor {
    type Output = Binned;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Binned> {
        let shape = self.tensor.shape();
        let counts = [0, 1, 2].map(|mode| shape[mode].min(MAX_BINS[mode]));
        let bins: [Vec<usize>; 3] = [0, 1, 2].map(|mode| {
            self.order.positions[mode].iter().map(|position| position * counts[mode] / shape[mode]).collect()
        });
        let mut sums = vec![vec![vec![0.0; counts[2]]; counts[1]]; counts[0]];
        for ([user, topic, image], weight) in self.tensor.entries() {
            sums[bins[0][user]][bins[1][topic]][bins[2][image]] += weight;
        }
        let representative = |mode: usize, index: usize| {
            let members = (0..shape[mode]).filter(|&member| bins[mode][member] == index);
            largest(members.map(|member| (member, 1.0 + self.order.weights[mode][member])), 1)[0].0
        };
        Ok(Binned {
            representatives: [0, 1, 2]
                .map(|mode| (0..counts[mode]).map(|index| representative(mode, index)).collect()),
            blocks: non_empty(&sums),
            bins,
        })
    }
}

pub fn cube(context: &Context, question: &CubeQuestion) -> Result<Cube> {
    let pipeline = context.pipeline()?;
    let (data, tensor, statistics) = (&pipeline.dataset, pipeline.tensor()?, TopicStatistics::of(&pipeline)?);
    let order = context.store.get(Seriate { tensor: tensor.clone() })?;
    let Binned { bins, representatives, blocks } =
        &*context.store.now(BinTensor { tensor: tensor.clone(), order })?;
    let rebuilt = question.rebuilt.then(|| pipeline.fit()).transpose()?.map(|tfc| {
        let counts = representatives.each_ref().map(Vec::len);
        non_empty(&tfc.reconstruction().block_sums(bins.each_ref().map(Vec::as_slice), counts))
    });
    let [users, topics, images] = representatives;
    Ok(Cube {
        shape: tensor.shape(),
        users: users.iter().map(|&user| data.users[user].clone()).collect(),
        topics: topics.iter().map(|&topic| statistics.topic(topic)).collect(),
        images: images.iter().map(|&image| ShownImage::of(data, image)).collect(),
        blocks: blocks.clone(),
        rebuilt,
    })
}
