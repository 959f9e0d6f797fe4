//! Carries out an experiment.

use serde::Serialize;
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::experiments::planner::{Outcomes, Planner, Source};
use super::runs::cost;
use super::{Aggregates, Experiment, MachineSpeed, Queries, Report, Run, StudyRequest, experiments};
use crate::collection::{Collection, Edit, OwnSteps};
use crate::keyed::encode;
use crate::parameters::{Clustering, Parameters, Propagation};
use crate::pipeline::{Keyed, Store, key_of};
use crate::{Error, Result};

/// The number of runs that are submitted at a time. It keeps the workers busy without blocking other views' jobs.
const WINDOW: usize = 12;

/// How far a study has got.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Progress {
    /// The number of runs that have finished.
    pub finished: usize,
    /// The number of runs in the plan.
    pub trials: usize,
    /// A rough estimate of the time left, in seconds on one processor.
    pub seconds: f64,
}

/// An experiment in progress: its plan, the runs that have finished, and the report so far.
pub struct Study<'a> {
    /// The report on the runs that have finished.
    pub report: Report,
    /// A cache that can be passed to [`Study::resume`].
    pub aggregates: Aggregates,
    queries: Option<Queries>,
    source: Source<'a>,
    request: &'a StudyRequest,
    /// The runs in order of their repeat, so that a partial result compares the models on the same splits.
    plan: Vec<Run>,
    outcomes: Outcomes,
}

impl<'a> Study<'a> {
    /// Checks the request, plans its runs, and reports on those that are already in the store. It starts no run.
    pub fn plan(
        store: &'a Store,
        collection: &'a Keyed<Collection>,
        edits: &'a [Edit],
        request: &'a StudyRequest,
    ) -> Result<Self> {
        Self::resume(store, collection, edits, request, Aggregates::default())
    }

    /// Does the same as [`Study::plan`], but reuses an earlier study's aggregates.
    pub fn resume(
        store: &'a Store,
        collection: &'a Keyed<Collection>,
        edits: &'a [Edit],
        request: &'a StudyRequest,
        aggregates: Aggregates,
    ) -> Result<Self> {
        request.check()?;
        Self::pass(Source { store, collection, edits }, request, Outcomes::new(), aggregates)
    }

    fn pass(
        source: Source<'a>,
        request: &'a StudyRequest,
        outcomes: Outcomes,
        earlier: Aggregates,
    ) -> Result<Self> {
        let mut planner = Planner::new(source, request, outcomes, earlier)?;
        let report = experiments::run(&mut planner)?;
        let report = annotated(report, &mut planner)?;
        let Planner { mut planned, outcomes, aggregates, queries, .. } = planner;
        planned.sort_by_cached_key(|(repeat, run)| (*repeat, cost::cache_group(run)));
        let plan = planned.into_iter().map(|(_, run)| run).collect();
        Ok(Self { report, aggregates, queries, source, request, plan, outcomes })
    }

    /// The results for each query. Fails unless the experiment is a comparison.
    pub fn queries(&self) -> Result<&Queries> {
        self.queries
            .as_ref()
            .ok_or_else(|| Error::Unusable("Only a comparison of models has queries to show.".into()))
    }

    /// Whether every run has finished.
    pub fn is_finished(&self) -> bool {
        self.outcomes.len() == self.plan.len()
    }

    /// The request that the study carries out.
    pub fn request(&self) -> &StudyRequest {
        self.request
    }

    /// The edits that are applied to the collection.
    pub fn edits(&self) -> &[Edit] {
        self.source.edits
    }

    /// A hash of those of the user's own steps that the runs use, if they use any.
    pub fn own_steps(&self) -> Option<String> {
        let OwnSteps { neighbours, topics } = &self.source.collection.own_steps;
        let uses = |is_own: fn(&Parameters) -> bool| self.plan.iter().any(|run| is_own(&run.parameters));
        let neighbours =
            neighbours.as_deref().filter(|_| uses(|used| used.spreading.propagation == Propagation::Own));
        let topics = topics.as_deref().filter(|_| uses(|used| used.topics.clustering == Clustering::Own));
        let hash = || format!("{:08x}", xxh3_64(&encode(&(neighbours, topics))) >> 32);
        (neighbours.is_some() || topics.is_some()).then(hash)
    }

    /// The number of runs in the plan.
    pub fn trials(&self) -> usize {
        self.plan.len()
    }

    fn add_outcomes(&mut self, mut finished: Outcomes) -> Result<()> {
        if !finished.is_empty() {
            finished.append(&mut self.outcomes);
            *self = Self::pass(self.source, self.request, finished, std::mem::take(&mut self.aggregates))?;
        }
        Ok(())
    }

    /// The runs that have not finished.
    pub fn missing(&self) -> impl Iterator<Item = &Run> {
        self.plan.iter().filter(|run| !self.outcomes.contains_key(&key_of(*run)))
    }

    /// Submits the next few runs to the store. If the store runs jobs immediately, this finishes the study.
    pub fn advance(&mut self) -> Result<()> {
        let mut finished = Outcomes::new();
        let mut awaited = 0;
        for run in self.missing() {
            match self.source.store.get(run.clone()) {
                Err(Error::Pending) => awaited += 1,
                outcome => drop(finished.insert(key_of(run), outcome.map(|found| found.shared()))),
            }
            if awaited == WINDOW {
                break;
            }
        }
        self.add_outcomes(finished)
    }

    /// Performs the remaining runs, with different splits in parallel, and calls `finished` after each run.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run_in_parallel(&mut self, finished: impl Fn() + Sync) -> Result<()> {
        use rayon::prelude::*;

        use super::runs::Work;
        use crate::pipeline::Job;

        /// Each split in progress holds a model and a store of its own.
        const MAX_PARALLEL: usize = 8;

        let monitor = &self.source.store.monitor;
        let run_in_sequence = |runs: &[&Run]| -> Vec<_> {
            let store = Store::default().with_monitor(monitor);
            let outcomes = runs.iter().map(|&run| {
                store.next_round();
                let outcome = run.run(&store).map(Into::into);
                finished();
                (key_of(run), outcome)
            });
            outcomes.collect()
        };
        let (timed, others): (Vec<_>, Vec<_>) =
            self.missing().partition(|run| matches!(run.work, Work::Time(_)));
        let mut groups: Vec<Vec<&Run>> =
            others.chunk_by(|a, b| cost::cache_group(a) == cost::cache_group(b)).map(Vec::from).collect();
        // With a single split, the paper's models share their steps and the other models run beside them.
        if let [only] = &groups[..] {
            let (published, rest) = only.iter().copied().partition(|run| run.model == "tfc");
            groups = vec![published, rest];
        }
        let mut outcomes = Outcomes::new();
        for batch in groups.chunks(rayon::current_num_threads().min(MAX_PARALLEL)) {
            outcomes.par_extend(batch.par_iter().flat_map_iter(|group| run_in_sequence(group)));
        }
        // Timings run last and one at a time, so that no other run slows them down.
        outcomes.extend(run_in_sequence(&timed));
        self.add_outcomes(outcomes)
    }

    /// Counts the finished runs, and uses their actual times to correct the estimate of the time left.
    pub fn progress(&self, speed: MachineSpeed) -> Progress {
        let mut expected = 0.0;
        let mut spent = 0.0;
        let mut left = 0.0;
        for (run, estimate) in self.plan.iter().zip(cost::of_plan(&self.plan, speed)) {
            match self.outcomes.get(&key_of(run)) {
                Some(Ok(outcome)) => (expected, spent) = (expected + estimate, spent + outcome.seconds),
                Some(Err(_)) => {}
                None => left += estimate,
            }
        }
        // The added second stops a few quick runs from changing the estimate much.
        let seconds = left * (spent + 1.0) / (expected + 1.0);
        Progress { finished: self.outcomes.len(), trials: self.plan.len(), seconds }
    }
}

/// Adds the caveats and notes to the report and to each of its tables.
fn annotated(mut report: Report, planner: &mut Planner) -> Result<Report> {
    let mut caveats = Vec::new();
    if planner.request.simulated {
        caveats.push("The users are simulated, so these figures say nothing about real accuracy.".into());
    }
    caveats.append(&mut planner.caveats);
    if planner.unanswerable >= 0.05 {
        let share = 100.0 * planner.unanswerable;
        caveats.push(format!(
            "Up to {share:.0}% of queries name a tag or image that is not in the training set, and count as misses."
        ));
    }
    let settings = planner.settings_used()?;
    // A against B already lists the settings of each side.
    if !settings.is_empty() && !matches!(planner.request.experiment, Experiment::Ab { .. }) {
        planner.note(format!("Settings: {}.", settings.join(", ")));
    }

    // The page shows refusals and progress separately, but an exported table must carry them.
    let mut gaps = planner.refusals.clone();
    if planner.outcomes.len() < planner.planned.len() {
        gaps.push(format!(
            "Unfinished: {} of {} trials have finished.",
            planner.outcomes.len(),
            planner.planned.len()
        ));
    }
    report.data.notes = [&gaps[..], &caveats].concat();
    for panel in &mut report.panels {
        panel.title += if planner.request.simulated { " (simulated)" } else { "" };
        panel.table.notes = [&report.data.notes[..], &planner.notes].concat();
    }
    Ok(Report {
        notes: [caveats, planner.notes.clone()].concat(),
        refusals: planner.refusals.clone(),
        ..report
    })
}
