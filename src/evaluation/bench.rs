//! What an experiment asks for results. It notes each trial, and hands over those that have finished.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::holdout::Draw;
use super::results::Results;
use super::trial::Work;
use super::{Outcome, Quantity, StudyRequest, Task, Trial};
use crate::Result;
use crate::collection::{Collection, Dataset, Edit};
use crate::parameters::{Experts, Parameters, Setting};
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::recommenders::{APPROXIMATE, Configuration, Family, Model};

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
    pub fn new(model: &'static Model, settings: &[Setting]) -> Result<Self> {
        let title = Configuration { model, settings, dataset: None }.title()?;
        Ok(Self { name: model.name.into(), title, model, settings: settings.to_vec() })
    }

    pub fn on<'a>(&'a self, dataset: &'a Dataset) -> Configuration<'a> {
        Configuration { model: self.model, settings: &self.settings, dataset: Some(dataset) }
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
    /// What was run.
    pub notes: Vec<String>,
    /// What a figure would mislead without.
    pub caveats: Vec<String>,
    pub refusals: Vec<String>,
    /// The largest share of a model's queries that named something which its training data lacked.
    pub unanswerable: f64,
    source: Source<'a>,
    ledger: &'a Ledger,
    seed: u64,
    seen: BTreeSet<String>,
    /// Each `name=value` by which some arm is off its defaults.
    changes: BTreeSet<String>,
}

impl<'a> Bench<'a> {
    pub fn new(source: Source<'a>, request: &'a StudyRequest, ledger: &'a Ledger) -> Result<Self> {
        let mut parameters = Parameters::new(request.settings.iter().cloned())?;
        parameters.cleaning.experts = Experts::Include;
        let reference = Pipeline::new(source.store, source.collection, source.edits, parameters)?.dataset;
        let (asked, notes, caveats, refusals, unanswerable, seen, changes) = Default::default();
        Ok(Self {
            request,
            reference,
            asked,
            notes,
            caveats,
            refusals,
            unanswerable,
            source,
            ledger,
            seed: parameters.chance.seed,
            seen,
            changes,
        })
    }

    /// One of the paper's models. Its preset overrules the request's settings, or it would not be that model.
    pub fn published(&self, name: &str) -> Result<Arm> {
        let model = Model::named(name)?;
        let mut settings = self.request.settings.clone();
        settings.retain(|(name, _)| model.preset.iter().all(|(own, _)| *own != name.trim()));
        Arm::new(model, &settings)
    }

    pub fn has_experts(&self) -> bool {
        self.reference.triplets.iter().any(|triplet| triplet.expert)
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn caveat(&mut self, caveat: String) {
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }

    /// The arm's data, as its own settings clean it.
    pub fn dataset_of(&self, arm: &Arm) -> Result<Keyed<Dataset>> {
        let Source { store, collection, edits } = self.source;
        Ok(Pipeline::new(store, collection, edits, arm.model.parameters(&arm.settings)?)?.dataset)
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
            self.caveat(format!("{}: {APPROXIMATE}", arm.model.title));
        }
        Ok(results)
    }

    /// Models that come to the same thing make the same trial.
    fn trial(&mut self, arm: &Arm) -> Result<Trial> {
        let dataset = self.dataset_of(arm)?;
        let (mut model, parameters) = (arm.model.name, arm.on(&dataset).in_effect()?);
        self.changes.extend(arm.on(&dataset).changes()?);
        if arm.model.family == Family::Published {
            let (store, parameters) = (self.source.store, arm.model.parameters(&arm.settings)?);
            for note in (Pipeline { store, dataset: dataset.clone(), parameters }).notes() {
                self.note(note);
            }
            model = "tfc";
        }
        Ok(Trial { dataset, model: model.into(), parameters, work: Work::Cluster })
    }

    /// The request's settings that changed a model or the splits, as `name=value`.
    pub fn settings_used(&self) -> Result<Vec<String>> {
        let asked = Parameters::new(self.request.settings.iter().cloned())?.settings();
        let swept = (self.request.experiment == "sweep").then_some(self.request.parameter.as_str());
        let is_given = |name: &str| {
            self.request.settings.iter().any(|(own, _)| own.trim() == name) && swept != Some(name)
        };
        let given =
            asked.iter().filter(|(name, _)| is_given(name)).map(|(name, value)| format!("{name}={value}"));
        let is_seed = |setting: &String| self.seed != 0 && setting.starts_with("seed=");
        Ok(given.filter(|setting| self.changes.contains(setting) || is_seed(setting)).collect())
    }
}
