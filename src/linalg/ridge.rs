//! Solves a ridge regression's normal equations without forming them, by preconditioned conjugate gradients.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{Sparse, aligned};

const LANES: usize = 8;
const MAX_ITERATIONS: usize = 500;

type Lanes = [f64; LANES];

/// The system (MᵀM + ridge × I) z = b, for a sparse matrix M. It takes as much memory as M.
#[derive(Serialize, Deserialize)]
pub struct RidgeSystem {
    /// The rows of M, sorted by length so that the processor predicts the end of each.
    matrix: Sparse,
    ridge: f64,
    /// The reciprocals of the system's diagonal, which are the Jacobi preconditioner.
    scales: Vec<f64>,
}

#[inline(always)]
fn dots(left: &[Lanes], right: &[Lanes]) -> Lanes {
    left.iter().zip(right).fold([0.0; LANES], |sums, (a, b)| from_fn(|lane| sums[lane] + a[lane] * b[lane]))
}

impl RidgeSystem {
    /// `ridge` must be positive.
    pub fn new(unsorted: &Sparse, ridge: f64) -> Self {
        let mut order: Vec<usize> = (0..unsorted.height()).collect();
        order.sort_by_key(|&row| unsorted.row(row).len());
        let mut matrix = Sparse::with_capacity(unsorted.width(), unsorted.stored());
        for row in order {
            matrix.push_row(unsorted.row(row));
        }
        let squares = matrix.mapped(|_, _, value| value * value).column_sums();
        Self { matrix, ridge, scales: squares.into_iter().map(|square| 1.0 / (square + ridge)).collect() }
    }

    /// Returns z for each b, once its residual has shrunk by the factor `tolerance`. Several right-hand sides share
    /// each pass over the matrix, which changes no result.
    pub fn solve(&self, sides: &[Vec<f64>], tolerance: f64) -> Vec<Vec<f64>> {
        let mut solutions = Vec::with_capacity(sides.len());
        for batch in sides.chunks(LANES) {
            let solved = pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.solve_batch(batch, tolerance),
            );
            solutions.extend((0..batch.len()).map(|lane| solved.iter().map(|entry| entry[lane]).collect()));
        }
        solutions
    }

    #[inline(always)]
    fn solve_batch(&self, sides: &[Vec<f64>], tolerance: f64) -> Vec<Lanes> {
        let size = self.scales.len();
        let entry = |index: usize| from_fn(|lane| sides.get(lane).map_or(0.0, |side| side[index]));
        let mut residual: Vec<Lanes> = (0..size).map(entry).collect();
        let mut solution = vec![[0.0; LANES]; size];
        let mut direction = aligned(solution.iter().copied());
        let mut product = direction.clone();
        let (mut previous, mut goal) = ([1.0; LANES], None);
        for _ in 0..MAX_ITERATIONS {
            let mut norms = [0.0; LANES];
            for (entry, scale) in residual.iter().zip(&self.scales) {
                norms = from_fn(|lane| norms[lane] + entry[lane] * entry[lane] * scale);
            }
            let goal = goal.get_or_insert(norms.map(|norm| norm * tolerance * tolerance));
            // A lane that has converged takes steps of length 0.
            let is_active: [bool; LANES] = from_fn(|lane| norms[lane] > goal[lane]);
            if !is_active.contains(&true) {
                break;
            }
            let ratio = |below: Lanes| -> Lanes {
                from_fn(|lane| if is_active[lane] { norms[lane] / below[lane] } else { 0.0 })
            };
            let momentum = ratio(previous);
            for index in 0..size {
                let (entry, scale) = (residual[index], self.scales[index]);
                direction[index] =
                    from_fn(|lane| entry[lane] * scale + momentum[lane] * direction[index][lane]);
                product[index] = from_fn(|lane| self.ridge * direction[index][lane]);
            }
            self.matrix.add_gram_times_each(&direction, &mut product);
            let step = ratio(dots(&direction, &product));
            for index in 0..size {
                solution[index] = from_fn(|lane| solution[index][lane] + step[lane] * direction[index][lane]);
                residual[index] = from_fn(|lane| residual[index][lane] - step[lane] * product[index][lane]);
            }
            previous = norms;
        }
        solution
    }
}
