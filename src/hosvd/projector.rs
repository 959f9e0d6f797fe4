//! Applies the projector P = UUᵀ onto a mode's leading singular vectors U, without computing U.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Factor;
use super::factor::{Block, Solved};
use crate::linalg::{Matrix, PolynomialFilter, RationalFilter};

#[derive(Debug, Clone)]
enum Filter {
    Rational(RationalFilter),
    Polynomial(PolynomialFilter),
}

/// A [`Factor`] cut at a rank. Making one costs about as much as one query, so a change of rank refits nothing.
#[derive(Debug, Clone)]
pub struct Projector {
    factor: Arc<Factor>,
    /// The members of the blocks that are kept whole. P is exactly the identity on them.
    whole: Vec<u32>,
    /// The filter of each block that the cut passes through, by the block's index.
    cut: BTreeMap<usize, Filter>,
}

impl Projector {
    /// `rank` is a count that [`Factor::kept`] gave.
    pub fn new(factor: Arc<Factor>, rank: usize) -> Self {
        let values = factor.eigenvalues();
        let least = values[..rank].last().copied().unwrap_or(f64::INFINITY);
        let mut whole = Vec::new();
        let mut cut = BTreeMap::new();
        for (index, Block { members, values: block_values, solved }) in factor.blocks.iter().enumerate() {
            let count = block_values.partition_point(|&value| value >= least);
            match solved {
                _ if count == 0 => {}
                // Where nothing is cut, U is taken to be square. The extra vectors change no score.
                _ if count == members.len() || rank == values.len() => whole.extend(members),
                Solved::Filtered(_) if count == block_values.len() => whole.extend(members),
                Solved::Filtered(block) => {
                    cut.extend([(index, Filter::Polynomial(block.filter(block_values, count)))])
                }
                Solved::Exact(block) => {
                    cut.extend([(index, Filter::Rational(block.filter(block_values, count)))])
                }
            }
        }
        Self { factor, whole, cut }
    }

    /// Returns P × `vectors`. Many columns at once are several times quicker than each alone.
    pub fn project(&self, vectors: &Matrix) -> Matrix {
        Self::project_each(&[self], vectors).swap_remove(0)
    }

    /// Applies each of several projectors of one [`Factor`]. Polynomial filters share most of their work.
    pub fn project_each(projectors: &[&Self], vectors: &Matrix) -> Vec<Matrix> {
        let mut results: Vec<Matrix> =
            projectors.iter().map(|projector| projector.copy_whole(vectors)).collect();
        let cut: BTreeSet<usize> =
            projectors.iter().flat_map(|projector| projector.cut.keys().copied()).collect();
        for index in cut {
            let Block { members, solved, .. } = &projectors[0].factor.blocks[index];
            let part_of =
                |column: usize| members.iter().map(move |&member| vectors.column(column)[member as usize]);
            let touching: Vec<usize> =
                (0..vectors.width()).filter(|&column| part_of(column).any(|value| value != 0.0)).collect();
            if touching.is_empty() {
                continue;
            }
            let parts =
                Matrix::from_columns(members.len(), touching.iter().copied().flat_map(part_of).collect());
            let (targets, filters): (Vec<&mut Matrix>, Vec<&Filter>) = (results.iter_mut().zip(projectors))
                .filter_map(|(result, projector)| Some((result, projector.cut.get(&index)?)))
                .unzip();
            for (target, parts) in targets.into_iter().zip(apply_filters(solved, &filters, &parts)) {
                for (&column, part) in touching.iter().zip(parts.columns()) {
                    let target = target.column_mut(column);
                    for (&member, &value) in members.iter().zip(part) {
                        target[member as usize] = value;
                    }
                }
            }
        }
        results
    }

    /// The vectors, with zeros outside the blocks that are kept whole.
    fn copy_whole(&self, vectors: &Matrix) -> Matrix {
        let mut copied = Matrix::zeros(vectors.height(), vectors.width());
        for (column, vector) in vectors.columns().enumerate() {
            let target = copied.column_mut(column);
            for &member in &self.whole {
                target[member as usize] = vector[member as usize];
            }
        }
        copied
    }

    /// Returns a column for each index: that row of P, or the sum of all rows where there is no index.
    pub fn rows(&self, indices: &[Option<usize>]) -> Matrix {
        self.project(&indicators(self.factor.size(), indices))
    }

    pub fn row(&self, index: Option<usize>) -> Vec<f64> {
        self.rows(&[index]).as_slice().to_vec()
    }
}

/// A column for each index, with 1 at that index, or everywhere if there is no index.
pub(super) fn indicators(size: usize, indices: &[Option<usize>]) -> Matrix {
    Matrix::from_fn(size, indices.len(), |row, column| {
        f64::from(indices[column].is_none_or(|index| index == row))
    })
}

fn apply_filters(solved: &Solved, filters: &[&Filter], vectors: &Matrix) -> Vec<Matrix> {
    let (mut rational, mut polynomial) = (Vec::new(), Vec::new());
    for filter in filters {
        match filter {
            Filter::Rational(filter) => rational.push(filter),
            Filter::Polynomial(filter) => polynomial.push(filter),
        }
    }
    match solved {
        Solved::Exact(block) => {
            rational.iter().map(|filter| block.project(filter, vectors.clone())).collect()
        }
        Solved::Filtered(block) => block.project(&polynomial, vectors),
    }
}
