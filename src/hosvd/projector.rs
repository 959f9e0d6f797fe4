//! P = UUᵀ for a mode's leading singular vectors U, applied without ever finding U.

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
    /// The members of blocks that lose nothing. P is the identity on them, with no rounding.
    whole: Vec<u32>,
    /// Each block that the cut passes through, by its place.
    cut: Vec<(usize, Filter)>,
}

impl Projector {
    /// `rank` is a count that [`Factor::kept`] gave.
    pub fn new(factor: Arc<Factor>, rank: usize) -> Self {
        let values = factor.eigenvalues();
        let least = values[..rank].last().copied().unwrap_or(f64::INFINITY);
        let mut whole = Vec::new();
        let mut cut = Vec::new();
        for (place, Block { members, values: own, solved }) in factor.blocks.iter().enumerate() {
            let count = own.partition_point(|&value| value >= least);
            match solved {
                _ if count == 0 => {}
                // Where nothing is cut, U is taken to be square. Its added vectors change no score.
                _ if count == members.len() || rank == values.len() => whole.extend(members),
                Solved::Filtered(_) if count == own.len() => whole.extend(members),
                Solved::Filtered(block) => cut.push((place, Filter::Polynomial(block.filter(own, count)))),
                Solved::Exact(block) => cut.push((place, Filter::Rational(block.filter(own, count)))),
            }
        }
        Self { factor, whole, cut }
    }

    /// P × `vectors`. Many columns at once are several times quicker than each alone.
    pub fn project(&self, vectors: &Matrix) -> Matrix {
        let mut projected = Matrix::zeros(vectors.height(), vectors.width());
        for (column, vector) in vectors.columns().enumerate() {
            let target = projected.column_mut(column);
            for &member in &self.whole {
                target[member as usize] = vector[member as usize];
            }
        }
        for (place, filter) in &self.cut {
            let Block { members, solved, .. } = &self.factor.blocks[*place];
            let part_of =
                |column: usize| members.iter().map(move |&member| vectors.column(column)[member as usize]);
            let touching: Vec<usize> =
                (0..vectors.width()).filter(|&column| part_of(column).any(|value| value != 0.0)).collect();
            if touching.is_empty() {
                continue;
            }
            let parts =
                Matrix::from_columns(members.len(), touching.iter().copied().flat_map(part_of).collect());
            let parts = match (solved, filter) {
                (Solved::Exact(block), Filter::Rational(filter)) => block.project(filter, parts),
                (Solved::Filtered(block), Filter::Polynomial(filter)) => block.project(filter, &parts),
                _ => unreachable!("each filter was made by its own block"),
            };
            for (&column, part) in touching.iter().zip(parts.columns()) {
                let target = projected.column_mut(column);
                for (&member, &value) in members.iter().zip(part) {
                    target[member as usize] = value;
                }
            }
        }
        projected
    }

    /// A column for each index: that row of P, or the sum of all rows where there is no index.
    pub fn rows(&self, indices: &[Option<usize>]) -> Matrix {
        let unit = |row: usize, column: usize| f64::from(indices[column].is_none_or(|index| index == row));
        self.project(&Matrix::from_fn(self.factor.size(), indices.len(), unit))
    }

    pub fn row(&self, index: Option<usize>) -> Vec<f64> {
        self.rows(&[index]).as_slice().to_vec()
    }
}
