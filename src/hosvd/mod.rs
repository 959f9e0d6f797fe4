//! Step 3: truncated higher-order SVD of the sparse user × topic × image tensor A.
//!
//! With Uₙ the leading singular vectors of mode n and Pₙ = UₙUₙᵀ, equations 9 and 10 come to
//!
//! ```text
//! Â[u, k, i] = Σ over stored (u', k', i', w) of  w · P₁[u, u'] · P₂[k, k'] · P₃[i, i']
//! ```
//!
//! So neither the core, nor Â, nor even Uₙ is ever built, a change of rank needs no new factorisation, and each
//! score splits exactly into the entries behind it.

mod accuracy;
mod factor;
mod projector;
mod scores;
mod solver;

pub use accuracy::{TOLERATED_ERROR, changed_share, estimate_errors};
pub use factor::{Factor, Kept};
pub use projector::Projector;
pub use scores::{Contribution, Fibre, Reconstruction};
pub use solver::{EXACT_LIMIT, LEADING_LIMIT, Shortfall, Solver};
