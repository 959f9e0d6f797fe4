//! An experiment under way: its plan, the trials that have finished, and the report so far.

use serde::Serialize;
use tsify::Tsify;

use super::bench::{Bench, Ledger, Source, identity};
use super::{Experiment, Pace, Report, StudyRequest, Trial, cost};
use crate::collection::{Collection, Edit};
use crate::pipeline::{Keyed, Store};
use crate::{Error, Result};

/// Trials handed out at a time: enough for a pool of workers, and few enough to let other views' jobs in.
const WINDOW: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Progress {
    pub finished: usize,
    pub trials: usize,
    /// A rough guess at the rest, in seconds of one processor.
    pub seconds: f64,
}

pub struct Study<'a> {
    source: Source<'a>,
    request: &'a StudyRequest,
    /// Every model's first repeat comes first, so that an early result is a fair one.
    plan: Vec<Trial>,
    ledger: Ledger,
}

impl<'a> Study<'a> {
    /// Checks the request and lists its trials. Runs none.
    pub fn plan(
        store: &'a Store,
        collection: &'a Keyed<Collection>,
        edits: &'a [Edit],
        request: &'a StudyRequest,
    ) -> Result<Self> {
        request.check()?;
        let (source, ledger) = (Source { store, collection, edits }, Ledger::new());
        let mut bench = Bench::new(source, request, &ledger)?;
        (Experiment::named(&request.experiment)?.run)(&mut bench)?;
        let mut asked = bench.asked;
        asked.sort_by_cached_key(|(repeat, trial)| (*repeat, cost::lane(trial)));
        Ok(Self { source, request, plan: asked.into_iter().map(|(_, trial)| trial).collect(), ledger })
    }

    /// Takes the outcomes that the store already has.
    pub fn gather(&mut self) {
        let found =
            |trial| Some((identity(trial), self.source.store.peek(trial)?.map(|found| found.shared())));
        self.ledger.extend(self.plan.iter().filter_map(found));
    }

    /// Asks the store for the next few trials. One that runs jobs on the spot finishes the study.
    pub fn order(&mut self) {
        let mut awaited = 0;
        for trial in &self.plan {
            match self.source.store.get(trial.clone()) {
                Err(Error::Pending) => awaited += 1,
                outcome => drop(self.ledger.insert(identity(trial), outcome.map(|found| found.shared()))),
            }
            if awaited == WINDOW {
                break;
            }
        }
    }

    /// Runs every trial, splits side by side, and calls `finished` after each.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run_in_parallel(&mut self, finished: impl Fn() + Sync) {
        use rayon::prelude::*;

        use super::trial::Work;
        use crate::pipeline::Job;

        /// Each split in progress holds a model and a store of its own.
        const MOST_AT_ONCE: usize = 8;

        let run = |trials: &[&Trial]| -> Vec<_> {
            let store = Store::default();
            let outcomes = trials.iter().map(|trial| {
                store.next_round();
                let outcome = trial.run(&store).map(Into::into);
                finished();
                (identity(trial), outcome)
            });
            outcomes.collect()
        };
        let (timed, others): (Vec<_>, Vec<_>) =
            self.plan.iter().partition(|trial| matches!(trial.work, Work::Time(_)));
        let lanes: Vec<_> = others.chunk_by(|a, b| cost::lane(a) == cost::lane(b)).collect();
        for batch in lanes.chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
            self.ledger.par_extend(batch.par_iter().flat_map_iter(|lane| run(lane)));
        }
        // A timing shares the machine with no other trial.
        self.ledger.extend(run(&timed));
    }

    /// The times of finished trials correct the guess.
    pub fn progress(&self, pace: Pace) -> Progress {
        let (mut expected, mut spent, mut left) = (0.0, 0.0, 0.0);
        for (trial, guess) in self.plan.iter().zip(cost::of_plan(&self.plan, pace)) {
            match self.ledger.get(&identity(trial)) {
                Some(Ok(outcome)) => (expected, spent) = (expected + guess, spent + outcome.spent),
                Some(Err(_)) => {}
                None => left += guess,
            }
        }
        // The added second keeps a few quick trials from swinging it.
        let seconds = left * (spent + 1.0) / (expected + 1.0);
        Progress { finished: self.ledger.len(), trials: self.plan.len(), seconds }
    }

    /// The results of the trials that have finished.
    pub fn report(&self) -> Result<Report> {
        let mut bench = Bench::new(self.source, self.request, &self.ledger)?;
        let mut report = (Experiment::named(&self.request.experiment)?.run)(&mut bench)?;
        let mut caveats = Vec::new();
        if self.request.simulated {
            caveats.push("The users are simulated, so these figures say nothing of real accuracy.".into());
        }
        caveats.append(&mut bench.caveats);
        if bench.unanswerable >= 0.05 {
            let share = 100.0 * bench.unanswerable;
            caveats.push(format!(
                "Up to {share:.0}% of queries name a tag or image that training lacks, and count as misses."
            ));
        }
        let settings = bench.settings_used()?;
        if !settings.is_empty() && self.request.experiment != "ab" {
            bench.note(format!("Settings: {}.", settings.join(", ")));
        }

        // The page says these two in its own way, and an export must say them too.
        let mut gaps = bench.refusals.clone();
        if self.ledger.len() < self.plan.len() {
            gaps.push(format!("Unfinished: {} of {} trials are in.", self.ledger.len(), self.plan.len()));
        }
        report.data.notes = [&gaps[..], &caveats].concat();
        for panel in &mut report.panels {
            panel.title += if self.request.simulated { " (simulated)" } else { "" };
            panel.table.notes = [&report.data.notes[..], &bench.notes].concat();
        }
        Ok(Report { notes: [caveats, bench.notes].concat(), refusals: bench.refusals, ..report })
    }
}
