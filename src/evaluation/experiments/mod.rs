//! Plans the runs of each experiment, and builds its report from those that have finished.

mod claims;
mod compare;
mod grid;
mod ladder;
mod paper;
pub mod planner;
mod stability;
mod sweep;
mod versus;

pub use sweep::suggested_values;

use self::planner::Planner;
use super::{Experiment, Report, Task};
use crate::Result;

/// Makes one pass over the planner's experiment.
pub fn run(planner: &mut Planner) -> Result<Report> {
    match &planner.request.experiment {
        Experiment::Compare { models, outside, scoring } => {
            let configs = planner.configure(models)?;
            compare::run(planner, &configs, outside, &scoring.tasks(), scoring.metric, scoring.top)
        }
        Experiment::Suggest { models, metric, top } => {
            let configs = planner.configure(models)?;
            compare::run(planner, &configs, &[], &[Task::Tags], *metric, *top)
        }
        Experiment::Claims(scoring) => claims::run(planner, scoring),
        Experiment::Ladder(scoring) => ladder::run(planner, scoring),
        Experiment::Sweep { models, axis, measure } => sweep::run(planner, models, axis, measure),
        Experiment::Grid { model, axes, scoring } => grid::run(planner, model, axes, scoring),
        Experiment::Stability { model } => stability::run(planner, model),
        Experiment::Ab { pinned_model, pinned_settings, model, scoring } => {
            versus::a_against_b(planner, pinned_model, pinned_settings, model, scoring)
        }
        Experiment::Ablation(scoring) => versus::ablation(planner, scoring),
        Experiment::Figure4 => paper::figure_4(planner),
        Experiment::Figure5(scoring) => paper::figure_5(planner, scoring),
        Experiment::Figure6(scoring) => paper::figure_6(planner, scoring),
        Experiment::Figure7(scoring) => paper::figure_7(planner, scoring),
        Experiment::Figure8(scoring) => paper::figure_8(planner, scoring),
        Experiment::Figure9 => paper::figure_9(planner),
        Experiment::Figure10(scoring) => paper::figure_10(planner, scoring),
        Experiment::Table5 => paper::table_5(planner),
        Experiment::Table6 => paper::table_6(planner),
    }
}
