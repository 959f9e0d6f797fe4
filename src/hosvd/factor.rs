//! One mode's spectrum, and how much of it a rank keeps.

use serde::{Deserialize, Serialize};

use super::solver::{Shortfall, Solver};
use crate::linalg::{ExactBlock, FilteredBlock, Mode, Sparse, Tensor, independent_blocks};
use crate::parameters::{Rank, RankBasis};
use crate::threads::parallel_map;

/// Moving a cut by this share of the filter's resolution changes lists about as much as the filter's blur does.
const IMAGE_BLUR: f64 = 0.6;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Solved {
    Exact(ExactBlock),
    Filtered(FilteredBlock),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Block {
    pub members: Vec<u32>,
    /// The eigenvalues that exceed rounding error, in descending order.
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
    /// The number of singular vectors that are kept.
    pub count: usize,
    /// Whether the cut falls among the estimated eigenvalues of a block that is filtered.
    pub approximate: bool,
}

impl Block {
    fn new(members: Vec<u32>, rows: Sparse, solver: Solver) -> Self {
        if rows.height().min(rows.width()) > solver.dense_limit {
            let (block, values) = FilteredBlock::new(&rows, solver.filter);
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
        Self::of_unfolding(&tensor.unfolded(mode), Solver::QUICKEST)
    }

    /// Decomposes the Gram matrix of `rows`, which is the transpose of an unfolding.
    pub fn of_unfolding(rows: &Sparse, solver: Solver) -> Self {
        let parts = independent_blocks(rows).into_iter().filter(|(_, part)| part.stored() > 0);
        let blocks = parallel_map(parts, |(members, part)| Block::new(members, part, solver));
        let mut values: Vec<f64> = blocks.iter().flat_map(|block| block.values.iter().copied()).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        Self { size: rows.width(), blocks, values }
    }

    /// The number of users, topics or images in the mode.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The squared singular values, in descending order. Their number is the numerical rank.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.values
    }

    pub fn singular_values(&self) -> Vec<f64> {
        self.values.iter().map(|value| value.sqrt()).collect()
    }

    /// The number of leading eigenvalues that are exact. The others include estimates.
    pub fn exact_count(&self) -> usize {
        let ceilings = self.blocks.iter().filter_map(|block| match &block.solved {
            Solved::Filtered(filtered) => block.values.get(filtered.leading_count()),
            Solved::Exact(_) => None,
        });
        let ceiling = ceilings.copied().fold(0.0, f64::max);
        self.values.partition_point(|&value| value > ceiling)
    }

    /// Resolves a rank to a count between 1 and the numerical rank. A cut between equal singular values has no
    /// unique result, so all of them are kept.
    pub fn kept(&self, rank: Rank, basis: RankBasis) -> Kept {
        let (wanted, depends_on_all) = match (rank, basis) {
            (Rank::Count(count), _) => (count, false),
            (Rank::Percent(100.0), _) => (self.size, false),
            (Rank::Percent(percent), RankBasis::Size) => {
                ((self.size as f64 * percent / 100.0 + 0.5) as usize, false)
            }
            (Rank::Percent(percent), RankBasis::Spectrum) => {
                (count_holding(&self.singular_values(), percent), true)
            }
        };
        let values = &self.values;
        let exact_count = self.exact_count();
        // Singular values are equal if they agree to 1e-9, or to the solver's rounding error.
        let splits_a_tie = |count: usize| {
            let closest = |above: f64| (2e-9 * above).max(64.0 * f64::EPSILON * values[0]);
            count < values.len() && values[count - 1] - values[count] <= closest(values[count - 1])
        };
        let count = (wanted.max(1).min(values.len())..).find(|&count| !splits_a_tie(count)).unwrap_or(0);
        let values_used = if depends_on_all { values.len() } else { count };
        Kept { count, approximate: count < values.len() && values_used > exact_count }
    }

    fn filtered_blocks(&self) -> impl Iterator<Item = &FilteredBlock> {
        self.blocks.iter().filter_map(|block| match &block.solved {
            Solved::Filtered(filtered) => Some(filtered),
            Solved::Exact(_) => None,
        })
    }

    /// The distance between singular values that the filters can tell apart, near the singular value `cut`.
    fn resolution(&self, cut: f64) -> f64 {
        self.filtered_blocks().map(|block| block.resolution(cut * cut)).fold(0.0, f64::max)
    }

    /// Describes a cut of this mode at `rank` whose error was `excess` times too large.
    pub fn shortfall(&self, mode: Mode, rank: usize, excess: f64) -> Shortfall {
        // While the filter cannot tell the cut from 0, the error for users and topics hardly falls with the degree.
        let cut = self.values[rank - 1].sqrt();
        let is_unresolved = mode != Mode::Image && cut < self.resolution(cut);
        Shortfall {
            rank,
            size: self.filtered_blocks().map(|block| block.size).max().unwrap_or(0),
            query_cost: self.filtered_blocks().map(FilteredBlock::query_cost).sum(),
            excess: if is_unresolved { f64::INFINITY } else { excess },
        }
    }

    /// The ends of the range of ranks that the filter cannot tell from this one, or none if the cut is exact. The
    /// range allows for the filter's blur, and for the sampling error of the estimated spectrum.
    pub fn uncertain_ranks(&self, mode: Mode, rank: Rank, basis: RankBasis) -> Vec<usize> {
        let Kept { count, approximate: true } = self.kept(rank, basis) else { return Vec::new() };
        let (total, exact_count) = (self.values.len(), self.exact_count());
        let singular_values = self.singular_values();
        let above = |limit: f64| singular_values.partition_point(|&value| value > limit);
        let cut = singular_values[count - 1];
        let blur = if count > exact_count { self.resolution(cut) } else { 0.0 };
        // Hutchinson's estimate of the trace of a projector has about this variance at most.
        let probes = self.filtered_blocks().map(|block| block.settings.probes).min().unwrap_or(1);
        let variance =
            2.0 * count.saturating_sub(exact_count) as f64 * (total - count) as f64 / (total * probes) as f64;
        let margin =
            |limit: f64| libm::hypot(above(limit).abs_diff(count) as f64, variance.sqrt()).ceil() as usize;

        // The image filter is applied to rows of the tensor, in which a pattern weighs as its singular value, so the
        // lower end would overstate its error. A user or a topic can lie wholly in the weakest patterns.
        let mut ends = if mode == Mode::Image {
            vec![count + margin(cut - IMAGE_BLUR * blur)]
        } else {
            vec![
                count + margin(cut - blur),
                count.saturating_sub(margin(cut + blur)).max(exact_count.min(count)),
            ]
        };
        if let (Rank::Percent(percent), RankBasis::Spectrum) = (rank, basis) {
            // Singular values that are too small to resolve may all be 0, and their sum is then smaller.
            ends.push(count_holding(
                &singular_values[..above(self.resolution(0.0)).max(exact_count)],
                percent,
            ));
        }
        ends.into_iter().map(|end| end.clamp(1, total)).collect()
    }
}

/// The number of leading singular values that make up this percentage of their sum.
fn count_holding(values: &[f64], percent: f64) -> usize {
    let mut missing = values.iter().sum::<f64>() * (percent / 100.0) * (1.0 - 1e-12);
    let reaches = |value: &f64| {
        missing -= value;
        missing <= 0.0
    };
    values.iter().position(reaches).map_or(values.len(), |last| last + 1)
}
