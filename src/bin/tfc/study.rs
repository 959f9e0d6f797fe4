//! Runs a study, with an estimate of its time and a progress bar.

use tfc_workbench::Result;
use tfc_workbench::evaluation::{MeasureSpeed, Study};
use tfc_workbench::pipeline::Store;

use crate::output::counter;

pub fn print_estimate(store: &Store, study: &Study) -> Result<()> {
    let plan = study.progress(*store.get(MeasureSpeed)?);
    let seconds = plan.seconds / rayon::current_num_threads().min(plan.trials).clamp(1, 8) as f64;
    let trials = if plan.trials == 1 { "trial" } else { "trials" };
    message!("{} {trials}, which should take roughly {:.0} s.", plan.trials, seconds.ceil());
    Ok(())
}

pub fn run_to_completion(study: &mut Study) -> Result<()> {
    let bar = counter("Trials", study.missing().count());
    study.run_in_parallel(|| bar.inc(1))?;
    bar.finish_and_clear();
    Ok(())
}
