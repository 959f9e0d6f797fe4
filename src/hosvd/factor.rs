//! One mode's spectrum, and how much of it a rank keeps.

use serde::{Deserialize, Serialize};

use crate::linalg::{ExactBlock, FilteredBlock, Mode, Sparse, Tensor, independent_blocks};
use crate::parameters::{Rank, RankBasis};
use crate::threads::side_by_side;

/// The largest independent block that is solved exactly, by the smaller side of its unfolding.
pub const DENSE_LIMIT: usize = 4096;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Solved {
    Exact(ExactBlock),
    Filtered(FilteredBlock),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Block {
    pub members: Vec<u32>,
    /// Its eigenvalues above rounding noise, falling.
    #[serde(with = "crate::linalg::raw")]
    pub values: Vec<f64>,
    pub solved: Solved,
}

/// The Gram matrix of a mode's unfolding, in a form that can be cut at any rank.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Factor {
    size: usize,
    pub(super) blocks: Vec<Block>,
    #[serde(with = "crate::linalg::raw")]
    values: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Kept {
    pub count: usize,
    /// Whether the cut falls among the estimated eigenvalues of a block past [`DENSE_LIMIT`].
    pub approximate: bool,
}

impl Block {
    fn new(members: Vec<u32>, rows: Sparse, dense_limit: usize) -> Self {
        if rows.height().min(rows.width()) > dense_limit {
            let (block, values) = FilteredBlock::new(&rows);
            return Self { members, values, solved: Solved::Filtered(block) };
        }
        let (block, mut values) = ExactBlock::new(rows);
        let noise = values[0] * members.len() as f64 * f64::EPSILON;
        values.retain(|&value| value > noise);
        Self { members, values, solved: Solved::Exact(block) }
    }
}

impl Factor {
    pub fn of(tensor: &Tensor, mode: Mode) -> Self {
        Self::of_unfolding(&tensor.unfolded(mode), DENSE_LIMIT)
    }

    /// `rows` is the transpose of an unfolding. Blocks larger than `dense_limit` are filtered.
    pub fn of_unfolding(rows: &Sparse, dense_limit: usize) -> Self {
        let parts = independent_blocks(rows).into_iter().filter(|(_, part)| part.stored() > 0);
        let blocks = side_by_side(parts, |(members, part)| Block::new(members, part, dense_limit));
        let mut values: Vec<f64> = blocks.iter().flat_map(|block| block.values.iter().copied()).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        Self { size: rows.width(), blocks, values }
    }

    /// How many users, topics or images the mode has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The squared singular values, falling. There are as many as the numerical rank.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.values
    }

    pub fn singular_values(&self) -> Vec<f64> {
        self.values.iter().map(|value| value.sqrt()).collect()
    }

    /// How many of the leading values are certain. The rest include estimates.
    pub fn certain(&self) -> usize {
        let ceilings = self.blocks.iter().filter_map(|block| match &block.solved {
            Solved::Filtered(filtered) => block.values.get(filtered.reach()),
            Solved::Exact(_) => None,
        });
        let ceiling = ceilings.copied().fold(0.0, f64::max);
        self.values.partition_point(|&value| value > ceiling)
    }

    /// At least 1 and at most the numerical rank. A cut between equal singular values has no unique
    /// answer, so all of them are kept.
    pub fn kept(&self, rank: Rank, basis: RankBasis) -> Kept {
        let (wanted, reads_all) = match (rank, basis) {
            (Rank::Count(count), _) => (count, false),
            (Rank::Percent(percent), RankBasis::Size) => {
                ((self.size as f64 * percent / 100.0 + 0.5) as usize, false)
            }
            (Rank::Percent(percent), RankBasis::Spectrum) => (self.holding(percent / 100.0), true),
        };
        let values = &self.values;
        let certain = self.certain();
        // Equal to 1e-9 as singular values, or closer than the solver's rounding.
        let splits_equals = |count: usize| {
            let closest = |above: f64| (2e-9 * above).max(64.0 * f64::EPSILON * values[0]);
            count < values.len() && values[count - 1] - values[count] <= closest(values[count - 1])
        };
        let count = (wanted.max(1).min(values.len())..).find(|&count| !splits_equals(count)).unwrap_or(0);
        let read = if reads_all { values.len() } else { count };
        Kept { count, approximate: count < values.len() && read > certain }
    }

    /// How many singular values make up this share of their sum.
    fn holding(&self, share: f64) -> usize {
        let values = self.singular_values();
        let mut missing = values.iter().sum::<f64>() * share * (1.0 - 1e-12);
        let reaches = |value: &f64| {
            missing -= value;
            missing <= 0.0
        };
        values.iter().position(reaches).map_or(values.len(), |last| last + 1)
    }
}
