//! How much work goes into a mode's factor, and what to try when that proves too little.

use serde::{Deserialize, Serialize};

use crate::linalg::FilterSettings;

/// The largest block that is ever solved exactly. It takes 8 bytes times the square of its size. Passing it between
/// workers needs about three times that, and a browser gives a worker 4 GiB.
pub const EXACT_LIMIT: usize = if cfg!(target_arch = "wasm32") { 10_000 } else { 16_000 };
/// The highest rank that is exact in a block of any size, because Lanczos finds its eigenvectors.
pub const LEADING_LIMIT: usize = 256;
/// A filter may not have a higher degree, or take more multiplications for one query, which is then a few seconds.
const MAX_DEGREE: usize = 5120;
const MAX_QUERY_COST: f64 = 4e9;
/// The error falls about as the degree to this power. It is 0.5 to 0.7 on real and simulated tables.
const CONVERGENCE_RATE: f64 = 0.6;
/// Methods are compared by the cost of fitting and then answering this many queries.
const QUERIES: f64 = 1000.0;

/// Chooses the method for each independent block of a Gram matrix.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Solver {
    /// Blocks up to this size are solved exactly. A block's size is the smaller side of its unfolding.
    pub dense_limit: usize,
    /// The polynomial filter for larger blocks.
    pub filter: FilterSettings,
}

/// What is known of a cut that was not accurate enough.
pub struct Shortfall {
    /// The number of singular vectors kept.
    pub rank: usize,
    /// The size of the largest block that was filtered.
    pub size: usize,
    /// The multiplications that one query took.
    pub query_cost: f64,
    /// How many times too large the error was.
    pub excess: f64,
}

impl Solver {
    /// The solver that every fit starts with.
    pub const QUICKEST: Self =
        Self { dense_limit: 4096, filter: FilterSettings { leading: 32, degree: 160, probes: 16 } };
    /// The solver for blocks that no affordable filter approximates well.
    pub const EXACT: Self = Self { dense_limit: EXACT_LIMIT, ..Self::QUICKEST };

    /// The cheapest solver that is expected to make up the shortfall, if there is one within the limits.
    pub fn improved(self, Shortfall { rank, size, query_cost, excess }: Shortfall) -> Option<Self> {
        if self.filter.leading < rank && rank <= LEADING_LIMIT {
            let leading = rank.next_power_of_two();
            return Some(Self { filter: FilterSettings { leading, ..self.filter }, ..self });
        }
        // Powers of two let nearby ranks share a factor.
        let growth =
            (libm::pow(excess, 1.0 / CONVERGENCE_RATE) as usize).clamp(2, MAX_DEGREE).next_power_of_two();
        let (degree, query_cost) = (self.filter.degree * growth, query_cost * growth as f64);
        let is_affordable = degree <= MAX_DEGREE && query_cost <= MAX_QUERY_COST;
        if size <= EXACT_LIMIT && (!is_affordable || exact_cost(size) <= QUERIES * query_cost) {
            return Some(Self::EXACT);
        }
        // Past this degree, the sampling error of the spectrum matters as much as the filter's blur.
        let probes = if degree > 640 { 64 } else { self.filter.probes };
        is_affordable.then_some(Self { filter: FilterSettings { degree, probes, ..self.filter }, ..self })
    }
}

/// Estimates the cost of solving a block exactly and answering [`QUERIES`] queries. The unit is one multiplication in
/// a sparse product, which takes about as long as ten operations in a dense product or four in a reflection.
fn exact_cost(size: usize) -> f64 {
    let size = size as f64;
    4.0 / 3.0 * size * size * size / 10.0 + QUERIES * 8.0 * size * size / 4.0
}
