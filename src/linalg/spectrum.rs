//! The leading eigenpairs of a sparse matrix's Gram matrix XᵀX: X's squared singular values and right singular
//! vectors. They are bitwise identical on every processor.

use super::blocks::independent_blocks;
use super::lanczos::leading_eigen;
use super::{Arithmetic, Eigen, Matrix, Sparse, symmetric_eigen};

/// Lanczos stops when residuals are this fraction of the last eigenvalue. Clustering needs no more.
const TOLERANCE: f64 = 1e-2;

pub struct Spectrum {
    /// The eigenvalues, in descending order.
    pub values: Vec<f64>,
    /// Uᵀ: column j holds the coordinates of X's column j.
    pub coordinates: Matrix,
}

impl Spectrum {
    /// Finds at most `count` pairs, exactly for a small matrix and roughly for a large one. Eigenvalues up to n·ε·λmax
    /// are rounding noise, and are left out.
    pub fn sketch(rows: &Sparse, count: usize) -> Self {
        let blocks: Vec<(Vec<u32>, Eigen)> = independent_blocks(rows)
            .into_iter()
            .map(|(members, part)| (members, solve(&part, count)))
            .collect();
        let mut pairs: Vec<(f64, &[u32], &[f64])> = Vec::new();
        for (members, Eigen { values, vectors }) in &blocks {
            pairs.extend(
                values.iter().zip(vectors.columns()).map(|(&value, vector)| (value, &**members, vector)),
            );
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let noise = pairs.first().map_or(0.0, |top| top.0) * rows.width() as f64 * f64::EPSILON;
        pairs.retain(|pair| pair.0 > noise);
        pairs.truncate(count);

        let mut coordinates = Matrix::zeros(pairs.len(), rows.width());
        for (index, (_, members, vector)) in pairs.iter().enumerate() {
            for (&member, &value) in members.iter().zip(*vector) {
                coordinates[(index, member as usize)] = value;
            }
        }
        Self { values: pairs.iter().map(|pair| pair.0).collect(), coordinates }
    }
}

fn solve(rows: &Sparse, count: usize) -> Eigen {
    // Lanczos needs a basis of about three times `count`, so it gains nothing on a smaller block.
    if rows.width() <= 4 * count + 64 {
        symmetric_eigen(rows.lower_gram(), count)
    } else {
        leading_eigen(rows, count, TOLERANCE, Arithmetic::Portable)
    }
}
