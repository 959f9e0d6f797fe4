//! Seriation: reorders each mode so that the tensor's block structure is visible.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::linalg::{Mode, Tensor};
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::top::largest;

/// Sorts users and images by the topic in which they have the most weight, and topics by their number.
#[derive(Debug, Serialize, Deserialize)]
pub struct Seriate {
    pub tensor: Keyed<Tensor>,
}

#[derive(Serialize, Deserialize)]
pub struct Seriation {
    /// For each mode, each member's position in the order.
    pub positions: [Vec<usize>; 3],
    /// For each mode, each member's total weight.
    pub weights: [Vec<f64>; 3],
}

impl Job for Seriate {
    type Output = Seriation;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Seriation> {
        let by_topic = Mode::ALL.map(|mode| self.tensor.links(mode, Mode::Label));
        let positions = by_topic.each_ref().map(|links| {
            let mut order: Vec<usize> = (0..links.height()).collect();
            order.sort_by_cached_key(|&member| {
                largest(links.row(member), 1).first().map_or(usize::MAX, |best| best.0)
            });
            let mut positions = vec![0; order.len()];
            for (position, member) in order.into_iter().enumerate() {
                positions[member] = position;
            }
            positions
        });
        Ok(Seriation { positions, weights: by_topic.map(|links| links.row_sums()) })
    }
}
