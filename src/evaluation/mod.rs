//! Measures recommenders on hidden triplets, and reruns the paper's experiments.
//!
//! A [`StudyRequest`] names one of the [`EXPERIMENTS`]. An experiment is a function that asks a bench for
//! [`Trial`]s and writes a [`Report`] from those that have finished. Run before any has, it gives the
//! plan of a [`Study`]; run again later, it gives a partial or a final result. So the page, which draws
//! results as they arrive, and the command line, which waits for them all, share every line.

mod bench;
mod cost;
mod experiments;
mod holdout;
mod latex;
mod measures;
mod report;
mod request;
mod results;
pub mod statistics;
mod study;
mod table;
mod trial;

pub use cost::{MeasurePace, Pace};
pub use experiments::{EXPERIMENTS, Experiment, suggested_values};
pub use holdout::{Holdout, Query, Task};
pub use measures::{Answer, Measure, Metric, Quantity};
pub use report::{Chart, Claim, Finding, Layout, Panel, Point, Report, Verdict};
pub use request::{MAX_REPEATS, MAX_TOP, StudyRequest};
pub use study::{Progress, Study};
pub use table::{Entry, Table};
pub use trial::{Outcome, Trial};

use crate::pipeline::JobKind;

pub const JOBS: &[JobKind] = &[JobKind::of::<Trial>(), JobKind::of::<MeasurePace>()];
