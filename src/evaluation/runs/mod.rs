//! Fits and measures one model at a time.

pub mod cost;
mod rankings;
mod run;

pub use cost::{MachineSpeed, MeasureSpeed};
pub use run::{Run, Work};
