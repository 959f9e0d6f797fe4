//! Step 3: the truncated higher-order singular value decomposition (HOSVD) of the user × topic × image tensor.
//!
//! The tensor A has the shape (users, topics, images), and nearly all of its cells are empty. Its mode-n unfolding is
//! the matrix that has one row for each user, topic or image, and all of that one's cells in the row. The leading
//! left singular vectors Uₙ of an unfolding, of shape (size, rank), are the strongest patterns in that mode. HOSVD
//! keeps only those patterns (equations 9 and 10 of the paper), which fills in empty cells:
//!
//! ```text
//! S = A ×₁ U₁ᵀ ×₂ U₂ᵀ ×₃ U₃ᵀ        the core, of shape (user rank, topic rank, image rank)
//! Â = S ×₁ U₁  ×₂ U₂  ×₃ U₃         the reconstruction, of the same shape as A
//! ```
//!
//! With the projectors Pₙ = UₙUₙᵀ, each of shape (size, size), the two equations become one:
//!
//! ```text
//! Â[u, k, i] = Σ over stored (u', k', i', w) of  w · P₁[u, u'] · P₂[k, k'] · P₃[i, i']
//! ```
//!
//! A score is therefore a sum of votes, one from each stored entry, and it splits exactly into them. The core, Â and
//! even Uₙ are never built.
//!
//! | type | what it is |
//! |---|---|
//! | [`Factor`] | one mode's decomposition, which can be cut at any rank |
//! | [`Projector`] | a factor cut at a rank, which applies Pₙ to vectors |
//! | [`Reconstruction`] | the tensor with its three projectors, which gives scores |
//! | [`Solver`] | how a large mode is decomposed; [`estimate_errors`] checks that it is accurate enough |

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
