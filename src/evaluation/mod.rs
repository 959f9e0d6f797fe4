//! Evaluates recommenders on held-out data, and reproduces the paper's experiments.
//!
//! A [`StudyRequest`] describes an [`Experiment`], and a [`Study`] carries it out. Each experiment is a function
//! that asks a planner for [`Run`]s and builds a [`Report`] from those that have finished, so one pass gives both
//! the plan and the result so far. The page draws results as they arrive and the command line waits for them all,
//! with the same code.
//!
//! | module        | job                                                                  |
//! |---------------|----------------------------------------------------------------------|
//! | `metrics`     | computes metrics from ranked lists, whichever model they came from   |
//! | `runs`        | fits one model on one split, and estimates how long that takes       |
//! | `outside`     | exchanges splits and ranked lists with models that run elsewhere     |
//! | `results`     | aggregates runs into means, intervals and tests, using `statistics`  |
//! | `request`     | describes what to run                                                |
//! | `experiments` | plans the runs of each experiment, and fills in its `report`         |
//!
//! [`crate::reports`] renders and stores the results.

mod experiments;
mod export;
mod gauge;
pub mod leakage;
mod metrics;
mod outside;
mod report;
mod request;
mod results;
mod runs;
mod split;
pub mod statistics;
mod study;

pub use experiments::suggested_values;
pub use export::{TestSplit, protocol_of_splits, split_files, without_refused_lists};
pub use gauge::{Gauge, gauge};
pub use metrics::{Exposure, Hits, MAX_TOP, Measure, Metric, Outcome, Quantity, QueryKey, Task, measure};
pub use outside::OutsideModel;
pub(crate) use report::rounded;
pub use report::{
    BestSettings, Chart, ChartKind, Claim, Conclusion, Entry, Evidence, Finding, Panel, Point, Report, Rung,
    RungResult, Table, Untested, Verdict,
};
pub use request::{Axis, Description, Experiment, MAX_REPEATS, Scoring, StudyRequest, SweepMeasure};
pub use results::{Aggregates, Answer, Dimension, Queries, QueryFilter, QueryRow, Scope};
pub use runs::{MachineSpeed, MeasureSpeed, Run};
pub use study::{Progress, Study};

use crate::pipeline::JobKind;

/// The version of the program, which exported splits and records state.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The jobs of this module that a worker can be asked to run.
pub const JOBS: &[JobKind] =
    &[JobKind::of::<Run>(), JobKind::of::<MeasureSpeed>(), JobKind::of::<outside::WriteSplit>()];
