//! Measures recommenders on hidden triplets, and reruns the paper's experiments.
//!
//! A [`StudyRequest`] names one of the [`EXPERIMENTS`]. An experiment is a function that asks a planner for
//! [`Run`]s and writes a [`Report`] from those that have finished, so one pass gives both the plan of a
//! [`Study`] and its result so far. The page, which draws results as they arrive, and the command line,
//! which waits for them all, share every line.
//!
//! A run fits a model and ranks; [`measure`] takes ranked lists from anywhere.

mod agreement;
mod command;
mod cost;
mod draw;
mod experiments;
mod export;
mod exposure;
mod gauge;
mod html;
mod latex;
mod measures;
mod outcome;
mod outside;
mod planner;
mod queries;
mod rankings;
mod record;
mod report;
mod request;
mod results;
mod run;
mod slices;
pub mod statistics;
mod study;
mod table;
mod task;
pub mod text;

pub use agreement::{Disagreement, TableAgreement, agreement};
pub use cost::{MeasurePace, Pace};
pub use experiments::{EXPERIMENTS, Experiment, suggested_values};
pub use export::split_files;
pub use exposure::Exposure;
pub use gauge::{Gauge, gauge};
pub use html::HtmlReport;
pub use measures::{Hits, Measure, Metric, Quantity};
pub use outcome::{Outcome, QueryKey, measure};
pub use outside::OutsideModel;
pub use queries::{Answer, Queries, QueryFilter, QueryRow};
pub use record::Record;
pub use report::{BestSettings, Chart, Claim, Finding, Format, Layout, Panel, Point, Report, Verdict};
pub use request::{MAX_REPEATS, MAX_TOP, StudyRequest};
pub use results::Aggregates;
pub use run::Run;
pub use slices::Dimension;
pub use study::{Progress, Study};
pub use table::{Entry, Table};
pub use task::Task;

use crate::pipeline::JobKind;

/// What exported splits and records say made them.
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const JOBS: &[JobKind] =
    &[JobKind::of::<Run>(), JobKind::of::<MeasurePace>(), JobKind::of::<outside::WriteSplit>()];
