//! What an experiment asks for results. It notes each trial, and hands over those that have finished.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::holdout::Draw;
use super::results::Results;
use super::trial::Work;
use super::{Outcome, Quantity, StudyRequest, Task, Trial};
use crate::Result;
use crate::collection::{Collection, Dataset, Edit};
use crate::parameters::{Clustering, Experts, Parameters, Propagation, Setting};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::recommenders::{APPROXIMATE, Family, Model};

/// A model with all its settings: one row or line of a result.
#[derive(Clone)]
pub struct Arm {
    /// In CSV.
    pub name: String,
    /// For people.
    pub title: String,
    pub model: &'static Model,
    pub settings: Vec<Setting>,
}

impl Arm {
    /// As everywhere else, the settings overrule the model's preset.
    pub fn new(model: &'static Model, settings: &[Setting]) -> Self {
        Self { name: model.name.into(), title: model.title.into(), model, settings: settings.to_vec() }
    }

    pub fn with(mut self, settings: &[(&str, &str)]) -> Self {
        self.settings.extend(settings.iter().map(|&(name, value)| (name.into(), value.into())));
        self
    }

    pub fn called(self, title: impl ToString) -> Self {
        Self { name: title.to_string(), title: title.to_string(), ..self }
    }
}

/// Finished trials, by [`identity`].
pub type Ledger = BTreeMap<String, Result<Arc<Outcome>>>;

pub fn identity(trial: &Trial) -> String {
    format!("{trial:?}")
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub store: &'a Store,
    pub collection: &'a Keyed<Collection>,
    pub edits: &'a [Edit],
}

pub struct Bench<'a> {
    pub request: &'a StudyRequest,
    /// The data that triplets are drawn from. It always has the experts' rows, so that leaving them
    /// out changes no question.
    pub reference: Keyed<Dataset>,
    /// Each distinct trial asked for, with the number of its repeat.
    pub asked: Vec<(u32, Trial)>,
    pub notes: Vec<String>,
    pub refusals: Vec<String>,
    /// The largest share of a model's queries that named something which its training data lacked.
    pub unanswerable: f64,
    source: Source<'a>,
    ledger: &'a Ledger,
    seed: u64,
    seen: BTreeSet<String>,
}

impl<'a> Bench<'a> {
    pub fn new(source: Source<'a>, request: &'a StudyRequest, ledger: &'a Ledger) -> Result<Self> {
        let mut parameters = Parameters::new(request.settings.iter().cloned())?;
        parameters.cleaning.experts = Experts::Include;
        let reference = Pipeline::new(source.store, source.collection, source.edits, parameters)?.dataset;
        let (asked, notes, refusals, unanswerable, seen) = Default::default();
        Ok(Self {
            request,
            reference,
            asked,
            notes,
            refusals,
            unanswerable,
            source,
            ledger,
            seed: parameters.chance.seed,
            seen,
        })
    }

    /// One of the paper's models. Its preset overrules the request's settings, or it would not be that model.
    pub fn published(&self, name: &str) -> Result<Arm> {
        let model = Model::named(name)?;
        Ok(Arm::new(model, &self.request.settings).with(model.preset))
    }

    pub fn has_experts(&self) -> bool {
        self.reference.triplets.iter().any(|triplet| triplet.expert)
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The arm on every split of the task.
    pub fn test(&mut self, arm: &Arm, task: Task) -> Result<Results> {
        let (reference, seed) = (self.reference.clone(), self.seed);
        let results = self.repeat(arm, self.request.repeats, |trial, repeat| {
            trial.work = Work::Test(task, Draw { reference: reference.clone(), seed, repeat });
        })?;
        self.unanswerable = self.unanswerable.max(results.unanswerable());
        Ok(results)
    }

    /// The arm on all the data. Clusterings are repeated from successive seeds; a count is exact.
    pub fn inspect(&mut self, arm: &Arm, quantity: Quantity) -> Result<Results> {
        use Quantity::*;
        let repeats = self.request.repeats;
        match quantity {
            Propagated => self.repeat(arm, 1, |trial, _| trial.work = Work::Count),
            Silhouette | UserSilhouette | ImageSilhouette | Purity => {
                self.repeat(arm, repeats, |trial, repeat| trial.parameters.chance.seed += u64::from(repeat))
            }
            // Three timings allow a test, and five settle it.
            Seconds | PropagateSeconds | ClusterSeconds | FactoriseSeconds => {
                self.repeat(arm, repeats.clamp(3, 5), |trial, repeat| trial.work = Work::Time(repeat))
            }
        }
    }

    fn repeat(&mut self, arm: &Arm, repeats: u32, vary: impl Fn(&mut Trial, u32)) -> Result<Results> {
        let (pattern, mut results) = (self.trial(arm)?, Results::default());
        for repeat in 0..repeats {
            let mut trial = pattern.clone();
            vary(&mut trial, repeat);
            let known = self.ledger.get(&identity(&trial));
            if let Some(Err(error)) = known {
                results.refusal = Some(error.to_string());
            }
            results.repeats.push(known.cloned().and_then(Result::ok));
            if self.seen.insert(identity(&trial)) {
                self.asked.push((repeat, trial));
            }
        }
        let refusal = results.refusal.as_ref().map(|reason| format!("{}: {reason}", arm.title));
        self.refusals.extend(refusal.filter(|refusal| !self.refusals.contains(refusal)));
        if results.is_approximate() {
            self.note(format!("{}: {APPROXIMATE}", arm.model.title));
        }
        Ok(results)
    }

    fn trial(&mut self, arm: &Arm) -> Result<Trial> {
        let Source { store, collection, edits } = self.source;
        let pipeline = Pipeline::new(store, collection, edits, arm.model.parameters(&arm.settings)?)?;
        let (mut model, mut parameters) = (arm.model.name, pipeline.parameters);
        if arm.model.family == Family::Published {
            pipeline.notes().into_iter().for_each(|note| self.note(note));
            (model, parameters) = ("tfc", in_effect(&pipeline));
        }
        Ok(Trial { dataset: pipeline.dataset, model: model.into(), parameters, work: Work::Cluster })
    }
}

/// The parameters with those that this data and method ignore at their defaults, so that published
/// models which come to the same thing are one trial.
fn in_effect(pipeline: &Pipeline) -> Parameters {
    let (mut parameters, usual) = (pipeline.parameters, Parameters::default());
    let method = pipeline.propagation();
    if method == Propagation::None {
        parameters.spreading = usual.spreading;
    }
    parameters.spreading.propagation = method;
    if method != Propagation::Feedback {
        parameters.feedback = usual.feedback;
    }
    if parameters.topics.clustering == Clustering::None && !pipeline.has_stand_ins() {
        parameters.topics.init = usual.topics.init;
    }
    parameters
}
