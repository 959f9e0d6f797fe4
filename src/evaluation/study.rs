//! An experiment under way: its plan, the runs that have finished, and the report so far.

use serde::Serialize;
use tsify::Tsify;

use super::planner::{Outcomes, Planner, Source};
use super::queries::Queries;
use super::{Aggregates, Experiment, Pace, Record, Report, Run, StudyRequest, VERSION, cost};
use crate::collection::{Collection, Edit};
use crate::parameters::Parameters;
use crate::pipeline::{Keyed, Store, key_of};
use crate::{Error, Result};

/// Runs handed out at a time: enough for a pool of workers, and few enough to let other views' jobs in.
const WINDOW: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Progress {
    pub finished: usize,
    pub trials: usize,
    /// A rough guess at the rest, in seconds of one processor.
    pub seconds: f64,
}

pub struct Study<'a> {
    /// Of the runs that have finished.
    pub report: Report,
    pub aggregates: Aggregates,
    queries: Option<Queries>,
    source: Source<'a>,
    request: &'a StudyRequest,
    /// Every model's first repeat comes first, so that an early result is a fair one.
    plan: Vec<Run>,
    outcomes: Outcomes,
}

impl<'a> Study<'a> {
    /// Checks the request, lists its runs, and reports on those that the store has. Starts none.
    pub fn plan(
        store: &'a Store,
        collection: &'a Keyed<Collection>,
        edits: &'a [Edit],
        request: &'a StudyRequest,
    ) -> Result<Self> {
        Self::resume(store, collection, edits, request, Aggregates::default())
    }

    /// The same, with what an earlier study has worked out.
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
        let report = (Experiment::named(&request.experiment)?.run)(&mut planner)?;
        let report = annotated(report, &mut planner)?;
        let Planner { mut asked, outcomes, aggregates, queries, .. } = planner;
        asked.sort_by_cached_key(|(repeat, run)| (*repeat, cost::lane(run)));
        let plan = asked.into_iter().map(|(_, run)| run).collect();
        Ok(Self { report, aggregates, queries, source, request, plan, outcomes })
    }

    /// Each query of the splits that every model has finished.
    pub fn queries(&self) -> Result<&Queries> {
        self.queries
            .as_ref()
            .ok_or_else(|| Error::Unusable("Only a comparison of models has queries to show.".into()))
    }

    pub fn is_finished(&self) -> bool {
        self.outcomes.len() == self.plan.len()
    }

    /// `data` holds the words that open the collection on the command line, and `hash` is its fingerprint.
    pub fn record(&self, data: &[String], hash: String) -> Result<Record> {
        let request = self.request;
        let experiment = Experiment::named(&request.experiment)?;
        let outside = request.rankings.iter().map(|model| model.name.as_str());
        let models: Vec<&str> = request.models.iter().map(String::as_str).chain(outside).collect();
        let protocols: Vec<String> = request.protocols.iter().map(ToString::to_string).collect();
        let settings = request.settings.iter().map(|(name, value)| format!("{name}={value}"));
        let measure = Some(request.measure).filter(|&measure| measure != StudyRequest::default().measure);
        let changes: Vec<String> = settings.chain(measure.map(|measure| measure.to_string())).collect();
        let details =
            [models.join(", "), request.varied().join(" × "), protocols.join(", "), changes.join(", ")];
        let details = details.into_iter().filter(|detail| !detail.is_empty());
        let record = Record {
            methods: Record::METHODS,
            version: VERSION.into(),
            title: [experiment.title.to_owned()].into_iter().chain(details).collect::<Vec<_>>().join(" · "),
            data: hash,
            seed: Parameters::new(request.settings.iter().cloned())?.chance.seed,
            command: request.command(data, self.source.edits),
            request: request.clone(),
            edits: self.source.edits.to_vec(),
            trials: self.plan.len(),
            report: self.report.clone(),
        };
        Ok(record.without_folders())
    }

    fn take_in(&mut self, mut finished: Outcomes) -> Result<()> {
        if !finished.is_empty() {
            finished.append(&mut self.outcomes);
            *self = Self::pass(self.source, self.request, finished, std::mem::take(&mut self.aggregates))?;
        }
        Ok(())
    }

    pub fn missing(&self) -> impl Iterator<Item = &Run> {
        self.plan.iter().filter(|run| !self.outcomes.contains_key(&key_of(*run)))
    }

    /// Asks the store for the next few runs. One that runs jobs on the spot finishes the study.
    pub fn order(&mut self) -> Result<()> {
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
        self.take_in(finished)
    }

    /// Does every run, splits side by side, and calls `finished` after each.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run_in_parallel(&mut self, finished: impl Fn() + Sync) -> Result<()> {
        use rayon::prelude::*;

        use super::run::Work;
        use crate::pipeline::Job;

        /// Each split in progress holds a model and a store of its own.
        const MOST_AT_ONCE: usize = 8;

        let in_turn = |runs: &[&Run]| -> Vec<_> {
            let store = Store::default();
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
        let lanes: Vec<_> = others.chunk_by(|a, b| cost::lane(a) == cost::lane(b)).collect();
        let mut outcomes = Outcomes::new();
        for batch in lanes.chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
            outcomes.par_extend(batch.par_iter().flat_map_iter(|lane| in_turn(lane)));
        }
        // A timing shares the machine with no other run.
        outcomes.extend(in_turn(&timed));
        self.take_in(outcomes)
    }

    /// The times of finished runs correct the guess.
    pub fn progress(&self, pace: Pace) -> Progress {
        let mut expected = 0.0;
        let mut spent = 0.0;
        let mut left = 0.0;
        for (run, guess) in self.plan.iter().zip(cost::of_plan(&self.plan, pace)) {
            match self.outcomes.get(&key_of(run)) {
                Some(Ok(outcome)) => (expected, spent) = (expected + guess, spent + outcome.seconds),
                Some(Err(_)) => {}
                None => left += guess,
            }
        }
        // The added second keeps a few quick runs from swinging it.
        let seconds = left * (spent + 1.0) / (expected + 1.0);
        Progress { finished: self.outcomes.len(), trials: self.plan.len(), seconds }
    }
}

/// The report with all that must be said beside its figures.
fn annotated(mut report: Report, planner: &mut Planner) -> Result<Report> {
    let mut caveats = Vec::new();
    if planner.request.simulated {
        caveats.push("The users are simulated, so these figures say nothing of real accuracy.".into());
    }
    caveats.append(&mut planner.caveats);
    if planner.unanswerable >= 0.05 {
        let share = 100.0 * planner.unanswerable;
        caveats.push(format!(
            "Up to {share:.0}% of queries name a tag or image that training lacks, and count as misses."
        ));
    }
    let settings = planner.settings_used()?;
    if !settings.is_empty() && planner.request.experiment != "ab" {
        planner.note(format!("Settings: {}.", settings.join(", ")));
    }

    // The page says these two in its own way, and an export must say them too.
    let mut gaps = planner.refusals.clone();
    if planner.outcomes.len() < planner.asked.len() {
        gaps.push(format!(
            "Unfinished: {} of {} trials are in.",
            planner.outcomes.len(),
            planner.asked.len()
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
