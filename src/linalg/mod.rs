//! Matrices, sparse tensors and eigensolvers. No other module knows the solver libraries.

mod band;
mod blocks;
mod bulges;
mod chebyshev;
mod eigen;
mod exact;
mod filtered;
mod inverse;
mod lanczos;
mod matrix;
mod portable;
mod rank2_update;
mod rational;
pub(crate) mod raw;
mod reflect;
mod ridge;
mod sparse;
mod spectrum;
mod structural_rank;
mod tensor;
mod tridiagonal;
mod vector;
mod zolotarev;

pub use blocks::independent_blocks;
pub use eigen::{Eigen, symmetric_eigen};
pub use exact::ExactBlock;
pub use filtered::{FilterSettings, FilteredBlock, PolynomialFilter};
pub use inverse::ridge_inverse;
pub use matrix::{Arithmetic, Matrix};
pub use rational::RationalFilter;
pub use ridge::RidgeSystem;
pub use sparse::{Sparse, interleaved};
pub use spectrum::Spectrum;
pub use tensor::{Mode, Tensor};
pub use tridiagonal::Tridiagonal;
pub use vector::{Aligned, add_scaled, aligned, dot, normalise};
