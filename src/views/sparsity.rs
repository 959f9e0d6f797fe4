//! The sparsity of the tensor before step 1, after step 1 and after step 2.

use serde::Serialize;
use tsify::Tsify;

use super::Context;
use super::recommend::Query;
use super::seriation::Seriate;
use crate::Result;
use crate::linalg::Tensor;

/// If the user has more non-empty cells than this, they are subsampled evenly.
const MAX_DOTS: usize = 3000;

#[derive(Debug, Serialize, Tsify)]
pub struct Sparsity {
    pub user: String,
    /// The original tensor, the tensor after step 1, and the tensor after step 2.
    pub stages: [SparsityStage; 3],
}

#[derive(Debug, Serialize, Tsify)]
pub struct SparsityStage {
    pub shape: [usize; 3],
    pub filled: usize,
    /// The user's non-empty cells, as [position of the tag or topic, position of the image].
    pub dots: Vec<[usize; 2]>,
}

pub fn sparsity(context: &Context, query: &Query) -> Result<Sparsity> {
    let pipeline = context.pipeline()?;
    let data = &pipeline.dataset;
    let (propagated, topics, tensor) = (pipeline.propagated()?, pipeline.topics()?, pipeline.tensor()?);
    let order = context.store.get(Seriate { tensor: tensor.clone() })?;
    let (user, _) = query.resolve(&pipeline)?;
    let mut tags: Vec<usize> = (0..data.tags.len()).collect();
    tags.sort_by_key(|&tag| topics.tags.labels[tag]);
    let mut tag_positions = vec![0; tags.len()];
    for (position, tag) in tags.into_iter().enumerate() {
        tag_positions[tag] = position;
    }
    let stage = |shape, filled, cells: Vec<[usize; 2]>, label_positions: &[usize]| {
        let sample = cells.iter().step_by(cells.len().div_ceil(MAX_DOTS).max(1));
        SparsityStage {
            shape,
            filled,
            dots: sample.map(|&[label, image]| [label_positions[label], order.positions[2][image]]).collect(),
        }
    };
    let of_tensor = |tensor: &Tensor, label_positions: &[usize]| {
        let cells = |fibre: usize| {
            tensor.cells().row(fibre).map(move |(image, _)| [tensor.fibres()[fibre][1] as usize, image])
        };
        stage(
            tensor.shape(),
            tensor.stored(),
            tensor.fibres_of(user.index()).flat_map(cells).collect(),
            label_positions,
        )
    };
    let given = data.triplets_of(user).iter().map(|row| [row.tag.index(), row.image.index()]).collect();
    Ok(Sparsity {
        user: data.users[user.index()].clone(),
        stages: [
            stage(data.shape(), data.triplets.len(), given, &tag_positions),
            of_tensor(&propagated, &tag_positions),
            of_tensor(&tensor, &order.positions[1]),
        ],
    })
}
