//! Estimates how long runs will take, from the size of the data and two small benchmarks of this machine.

use std::collections::BTreeSet;
use std::hint::black_box;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Run, Work};
use crate::Result;
use crate::hosvd::{EXACT_LIMIT, Factor, Solver};
use crate::linalg::{Mode, Tensor};
use crate::parameters::{Clustering, OrAuto, Parameters, Propagation};
use crate::pipeline::{Job, Stage, Store};
use crate::propagation::MAX_TRIPLETS;
use crate::random::Random;
use crate::recommenders::Model;

/// The seconds that one unit of each kind of work takes. A browser is much further behind native code in dense
/// algebra than in sparse sums, so the two are measured separately.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct MachineSpeed {
    /// Factorising a mode of size n takes n³ of these units.
    dense: f64,
    /// Visiting one stored entry of a sparse matrix takes one of these units.
    sparse: f64,
}

/// The job that benchmarks this machine.
#[derive(Debug, Serialize, Deserialize)]
pub struct MeasureSpeed;

impl Job for MeasureSpeed {
    type Output = MachineSpeed;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<MachineSpeed> {
        const SIZE: usize = 320;
        const PASSES: usize = 200;
        let mut tensor = Tensor::with_capacity([SIZE, 1, SIZE], 0);
        let mut random = Random::new(0, "pace");
        for user in 0..SIZE {
            tensor.push_fibre(user, 0, (user % 7..SIZE).step_by(5).map(|image| (image, random.fraction())));
        }
        let factorise = || drop(black_box(Factor::of(&tensor, Mode::User)));
        let sum = || {
            for _ in 0..PASSES {
                black_box(tensor.cells().transposed_times(&[1.0; SIZE]));
            }
        };
        Ok(MachineSpeed {
            dense: best_time(factorise) / (SIZE as f64).powi(3),
            sparse: best_time(sum) / (PASSES * tensor.stored()) as f64,
        })
    }
}

/// Takes the best of four timings, because the first includes a browser's compilation and any may be interrupted.
fn best_time(work: impl Fn()) -> f64 {
    let timing = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..4).map(timing).fold(f64::INFINITY, f64::min)
}

/// Runs in the same group have the same training set, and so can share cached stages.
pub fn cache_group(run: &Run) -> String {
    match &run.work {
        Work::Test(task, spec) | Work::Score(task, spec, _) => {
            format!("{} {task:?} {}", spec.repeat, spec.is_validation)
        }
        work => format!("{work:?} {}", run.parameters.random.seed),
    }
}

/// Estimates the seconds of each run. A run that differs from an earlier one only in its ranks needs no new fit.
pub fn of_plan(plan: &[Run], speed: MachineSpeed) -> Vec<f64> {
    let mut fitted = BTreeSet::new();
    let seconds = |run: &Run| {
        let cost = Cost::of(run, speed);
        let unranked = Parameters { ranks: Parameters::default().ranks, ..run.parameters };
        let is_new = fitted.insert(format!("{} {} {unranked:?}", cache_group(run), run.model));
        let fit = cost.propagate + cost.cluster + cost.factorise;
        Model::named(&run.model).map_or(1.0, |model| model.effort)
            * match run.work {
                Work::Test(..) if is_new => fit + cost.answer,
                Work::Test(..) => cost.answer,
                Work::Score(..) => 0.0,
                Work::Cluster => cost.propagate + cost.cluster,
                Work::Count => cost.propagate,
                Work::Time(_) => fit,
            }
    };
    plan.iter().map(seconds).collect()
}

/// The estimated seconds of each stage. The constants come from timings of collections of the paper's size.
struct Cost {
    propagate: f64,
    cluster: f64,
    factorise: f64,
    answer: f64,
}

impl Cost {
    fn of(Run { dataset, parameters, .. }: &Run, MachineSpeed { dense, sparse }: MachineSpeed) -> Self {
        let [users, tags, images] = dataset.shape().map(|size| size as f64);
        let rows = dataset.triplets.len() as f64;
        let method =
            if dataset.has_descriptors() { parameters.spreading.propagation } else { Propagation::None };
        let (triplets, search) = match method {
            Propagation::None => (rows, 0.0),
            Propagation::Own => (4.0 * rows, 0.0),
            Propagation::Feedback => (rows * (1.0 + 0.3 * parameters.feedback.neighbours as f64), 60.0),
            Propagation::Threshold => {
                let reach = (2.0 * (1.0 - parameters.spreading.threshold).powi(2)).min(1.0);
                (rows + dataset.fibres().count() as f64 * images * reach, 20.0)
            }
        };
        let triplets = triplets.min(MAX_TRIPLETS as f64);
        let count = match parameters.topics.topics {
            OrAuto::Given(count) => count.among(dataset.tags.len()) as f64,
            OrAuto::Auto => 300.0,
        };
        let (topics, passes) = match parameters.topics.clustering {
            Clustering::None => (tags, 0.0),
            Clustering::Own => (count, 5.0),
            Clustering::KMeans => (count, 130.0),
            Clustering::Tripartite => (count, 200.0),
        };
        // A filter takes about as long to fit as the dense solver does on a mode of 2,000. Users are
        // seldom approximated well enough, and the two-stage solver then takes as long as on 0.7 of their number.
        let size = |size: f64, if_large: f64| {
            if size > Solver::QUICKEST.dense_limit as f64 { if_large } else { size }
        };
        let sizes =
            [size(users, 0.7 * users.min(EXACT_LIMIT as f64)), size(topics, 2000.0), size(images, 2000.0)];
        let powers = |power| sizes.iter().map(|size| size.powi(power)).sum::<f64>();
        Self {
            propagate: sparse * (search * images * images + 20.0 * triplets),
            cluster: sparse * passes * count * triplets.min(tags * images),
            factorise: dense * 1.5 * powers(3) + sparse * 1000.0 * triplets,
            answer: sparse * users * (2.0 * triplets + 0.6 * powers(2)),
        }
    }
}
