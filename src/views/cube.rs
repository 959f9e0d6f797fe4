//! The tensor as a cube for drawing. Each mode is reordered and binned, so a small tensor has a block for
//! each cell.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::seriation::{Seriate, Seriation};
use super::shown::{ShownImage, ShownTopic, TopicStatistics};
use super::{Context, NoDetails};
use crate::Result;
use crate::linalg::Tensor;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::largest;

/// The maximum numbers of bins for users, topics and images.
const MAX_BINS: [usize; 3] = [12, 9, 16];

#[derive(Debug, Serialize, Tsify)]
pub struct Cube {
    pub shape: [usize; 3],
    /// Each bin is represented by its member with the largest total weight, here and in the next two fields.
    pub users: Vec<String>,
    pub topics: Vec<ShownTopic>,
    pub images: Vec<ShownImage>,
    /// The bin indices and total weight of each non-empty block.
    pub blocks: Vec<([usize; 3], f64)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BinTensor {
    tensor: Keyed<Tensor>,
    order: Keyed<Seriation>,
}

#[derive(Serialize, Deserialize)]
pub struct Binned {
    representatives: [Vec<usize>; 3],
    blocks: Vec<([usize; 3], f64)>,
}

impl Job for BinTensor {
    type Output = Binned;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Binned> {
        let shape = self.tensor.shape();
        let counts = [0, 1, 2].map(|mode| shape[mode].min(MAX_BINS[mode]));
        let bin =
            |mode: usize, member: usize| self.order.positions[mode][member] * counts[mode] / shape[mode];
        let mut sums = [[[0.0; MAX_BINS[2]]; MAX_BINS[1]]; MAX_BINS[0]];
        for ([user, topic, image], weight) in self.tensor.entries() {
            sums[bin(0, user)][bin(1, topic)][bin(2, image)] += weight;
        }
        let representative = |mode: usize, index: usize| {
            let members = (0..shape[mode]).filter(|&member| bin(mode, member) == index);
            largest(members.map(|member| (member, 1.0 + self.order.weights[mode][member])), 1)[0].0
        };
        let block_indices = (0..counts[0])
            .flat_map(|a| (0..counts[1]).flat_map(move |b| (0..counts[2]).map(move |c| [a, b, c])));
        Ok(Binned {
            representatives: [0, 1, 2]
                .map(|mode| (0..counts[mode]).map(|index| representative(mode, index)).collect()),
            blocks: block_indices
                .map(|[a, b, c]| ([a, b, c], sums[a][b][c]))
                .filter(|block| block.1 > 0.0)
                .collect(),
        })
    }
}

pub fn cube(context: &Context, _: &NoDetails) -> Result<Cube> {
    let pipeline = context.pipeline()?;
    let (data, tensor, statistics) = (&pipeline.dataset, pipeline.tensor()?, TopicStatistics::of(&pipeline)?);
    let order = context.store.get(Seriate { tensor: tensor.clone() })?;
    let Binned { representatives: [users, topics, images], blocks } =
        &*context.store.now(BinTensor { tensor: tensor.clone(), order })?;
    Ok(Cube {
        shape: tensor.shape(),
        users: users.iter().map(|&user| data.users[user].clone()).collect(),
        topics: topics.iter().map(|&topic| statistics.topic(topic)).collect(),
        images: images.iter().map(|&image| ShownImage::of(data, image)).collect(),
        blocks: blocks.clone(),
    })
}
