//! Collects the runs that an experiment needs, and returns those that have finished.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use crate::collection::{Collection, Dataset, Edit};
use crate::evaluation::outside::WriteSplit;
use crate::evaluation::results::{Aggregates, Dimension, Queries, Results, Slices};
use crate::evaluation::runs::Work;
use crate::evaluation::split::{self, SplitSpec};
use crate::evaluation::{Outcome, OutsideModel, Quantity, Run, StudyRequest, Task, leakage, rounded};
use crate::keyed::Key;
use crate::parameters::{Experts, Parameters, Setting};
use crate::pipeline::{Keyed, Pipeline, Store, key_of};
use crate::recommenders::{APPROXIMATE, Configuration, Family, Model};
use crate::splits::{Protocol, fifth_of};
use crate::{Error, Result};

/// The largest number of caveats that are shown from the repeats of one model.
const MAX_CAVEATS: usize = 6;

/// A model with all its settings: one row of a table, or one line of a chart.
#[derive(Clone)]
pub struct ModelConfig {
    /// The name in the long table.
    pub name: String,
    /// The name in panels and messages.
    pub title: String,
    pub model: &'static Model,
    pub settings: Vec<Setting>,
}

impl ModelConfig {
    /// The settings override the model's preset, as they do outside the lab.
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

/// The outcomes of finished runs, by the runs' keys.
pub type Outcomes = BTreeMap<Key, Result<Arc<Outcome>>>;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub store: &'a Store,
    pub collection: &'a Keyed<Collection>,
    pub edits: &'a [Edit],
}

pub struct Planner<'a> {
    pub request: &'a StudyRequest,
    /// The dataset from which held-out rows are drawn. It always includes the experts' rows, so that excluding
    /// them from training does not change the queries.
    pub reference: Keyed<Dataset>,
    /// Each distinct run that the experiment needs, with the index of its repeat.
    pub planned: Vec<(u32, Run)>,
    /// Remarks on what was run.
    pub notes: Vec<String>,
    /// Warnings that must be shown with the figures.
    pub caveats: Vec<String>,
    pub refusals: Vec<String>,
    /// The largest share of a model's queries that name something missing from its training set.
    pub unanswerable: f64,
    /// The outcomes of the planned runs that have finished.
    pub outcomes: Outcomes,
    pub aggregates: Aggregates,
    /// The queries of a comparison, if the experiment is one.
    pub queries: Option<Queries>,
    /// The aggregates of the previous pass.
    earlier: Aggregates,
    source: Source<'a>,
    seed: u64,
    seen: BTreeSet<Key>,
    /// Each `name=value` in which some configuration differs from its defaults.
    changes: BTreeSet<String>,
    /// The value of `given` in the first run whose splits depend on it.
    first_given: Option<usize>,
}

impl<'a> Planner<'a> {
    pub fn new(
        source: Source<'a>,
        request: &'a StudyRequest,
        outcomes: Outcomes,
        earlier: Aggregates,
    ) -> Result<Self> {
        let mut parameters = Parameters::new(request.settings.iter().cloned())?;
        parameters.cleaning.experts = Experts::Include;
        let dataset = Pipeline::new(source.store, source.collection, source.edits, parameters)?.dataset;
        let reference = split::reference(source.store, dataset)?;
        if let Some(lack) = request
            .experiment
            .protocols()
            .iter()
            .find_map(|protocol| protocol.scenario(0).held_out.unmet_requirement(&reference))
        {
            return Err(Error::Unusable(lack.into()));
        }
        let held_out = request.experiment.protocols().iter().map(|protocol| protocol.scenario(0).held_out);
        let caveats = held_out.flat_map(|held_out| held_out.caveats(&reference)).collect();
        Ok(Self {
            request,
            reference,
            planned: Vec::new(),
            notes: Vec::new(),
            caveats,
            refusals: Vec::new(),
            unanswerable: 0.0,
            outcomes,
            aggregates: Aggregates::default(),
            queries: None,
            earlier,
            source,
            seed: parameters.random.seed,
            seen: BTreeSet::new(),
            changes: BTreeSet::new(),
            first_given: None,
        })
    }

    /// Configures a chosen model with the request's settings, except for the parameters that are varied.
    pub fn configure_one(&mut self, name: &str) -> Result<ModelConfig> {
        let config = ModelConfig::new(Model::named(name)?, &self.request.fixed_settings())?;
        if config.title != config.model.title {
            self.caveat(format!("The settings make this a test of {}.", config.title));
        }
        Ok(config)
    }

    /// Configures each distinct model in a list.
    pub fn configure(&mut self, names: &[String]) -> Result<Vec<ModelConfig>> {
        if names.is_empty() && self.request.experiment.outside().is_empty() {
            return Err(Error::Unusable("Choose at least one model.".into()));
        }
        let distinct = names.iter().enumerate().filter(|(index, name)| !names[..*index].contains(name));
        distinct.map(|(_, name)| self.configure_one(name)).collect()
    }

    /// Configures one of the paper's models. Its preset overrides the request's settings, so that it stays that model.
    pub fn published(&self, name: &str) -> Result<ModelConfig> {
        let model = Model::named(name)?;
        let mut settings = self.request.settings.clone();
        settings.retain(|(name, _)| model.preset.iter().all(|(own, _)| *own != name.trim()));
        ModelConfig::new(model, &settings)
    }

    pub fn collection(&self) -> &Collection {
        self.source.collection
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

    /// The dataset as this configuration's settings clean it.
    pub fn dataset_of(&self, config: &ModelConfig) -> Result<Keyed<Dataset>> {
        let Source { store, collection, edits } = self.source;
        Ok(Pipeline::new(store, collection, edits, config.model.parameters(&config.settings)?)?.dataset)
    }

    /// The first test split under these parameters.
    pub fn first_split(&mut self, task: Task, parameters: &Parameters) -> SplitSpec {
        let given = parameters.splits.given;
        let scenario = task.protocol().scenario(given);
        if scenario != task.protocol().scenario(Parameters::default().splits.given) {
            self.changes.insert(format!("given={given}"));
        }
        if task.protocol() == Protocol::ColdUsers && *self.first_given.get_or_insert(given) != given {
            let caveat =
                "Under cold-users, each value of given has its own test users and held-out triplets.";
            self.caveat(caveat.into());
        }
        if let Some(top) = self.request.experiment.top().filter(|_| scenario.is_cold()) {
            let count = fifth_of(self.reference.descriptors().described().count());
            let recall = rounded((top as f64 / count as f64).min(1.0));
            self.note(format!(
                "Among {count} untagged pictures, {top} random guesses have a recall of {recall}."
            ));
            if self.reference.has_classes() {
                self.note(
                    "These pictures keep their classes, which help to find them with any descriptor.".into(),
                );
            }
        }
        self.split_of(task.protocol(), parameters)
    }

    fn split_of(&self, protocol: Protocol, parameters: &Parameters) -> SplitSpec {
        SplitSpec {
            reference: self.reference.clone(),
            scenario: protocol.scenario(parameters.splits.given),
            seed: self.seed,
            repeat: 0,
            is_validation: false,
        }
    }

    /// Tests the configuration on every split of the task.
    pub fn test(&mut self, config: &ModelConfig, task: Task) -> Result<Rc<Results>> {
        self.test_on(config, task, self.request.repeats, false)
    }

    /// Tests it on `repeats` test splits, or on that many validation splits of the first test split.
    pub fn test_on(
        &mut self,
        config: &ModelConfig,
        task: Task,
        repeats: u32,
        is_validation: bool,
    ) -> Result<Rc<Results>> {
        let spec = self.first_split(task, &config.model.parameters(&config.settings)?);
        for caveat in leakage::caveats(config.on(&*self.dataset_of(config)?), &[])? {
            self.caveat(caveat);
        }
        let is_drawn = is_validation && self.reference.given.validation().is_empty();
        let repeats = if is_drawn { repeats } else { task.protocol().split_count(repeats) };
        let results = self.repeat(config, repeats, |run, repeat| {
            run.work = Work::Test(task, SplitSpec { repeat, is_validation, ..spec.clone() });
        })?;
        // A published split's caveats already give these counts.
        if task.protocol() != Protocol::Given {
            self.unanswerable = self.unanswerable.max(results.unanswerable());
        }
        Ok(results)
    }

    /// The pipeline under the request's own settings.
    pub fn pipeline(&self) -> Result<Pipeline<'a>> {
        let Source { store, collection, edits } = self.source;
        Pipeline::new(store, collection, edits, Parameters::new(self.request.settings.iter().cloned())?)
    }

    /// Scores an outside model's lists. This is done at once, so that wrong lists are rejected before any long run.
    pub fn score(&mut self, model: &OutsideModel, task: Task, tasks: &[Task]) -> Result<Rc<Results>> {
        let protocols: Vec<_> = tasks.iter().map(|task| task.protocol()).collect();
        let repeats = task.protocol().split_count(self.request.repeats);
        let lists = model.checked(&protocols, repeats)?;
        if lists.id.is_none() {
            let risk = "so it cannot be checked that the model was trained on these splits";
            self.note(format!("The file of {} has no id column, {risk}.", model.name));
        }
        let Pipeline { store, dataset, parameters } = self.pipeline()?;
        let spec = self.first_split(task, &parameters);
        let run = |repeat| {
            let work = Work::Score(task, SplitSpec { repeat, ..spec.clone() }, lists.clone());
            Run { dataset: dataset.clone(), model: String::new(), parameters: Parameters::default(), work }
        };
        let runs: Vec<Run> = (0..repeats).map(run).collect();
        for run in &runs {
            match store.get(run.clone()) {
                Ok(_) | Err(Error::Pending) => {}
                Err(refusal) => {
                    let origin = lists.id.as_ref().map_or(Ok(None), |id| self.protocol_of(id))?;
                    let reason = match origin.filter(|&origin| origin != task.protocol()) {
                        Some(origin) => format!(
                            "Its lists were made for the splits of the protocol {origin}. Test them under that one."
                        ),
                        None => refusal.to_string(),
                    };
                    return Err(Error::Unusable(format!("{}: {reason}", model.name)));
                }
            }
        }
        Ok(self.add_runs(&model.name, runs))
    }

    /// The protocol whose exported splits have this id under the request's settings, if there is one.
    pub fn protocol_of(&self, id: &str) -> Result<Option<Protocol>> {
        let Pipeline { store, dataset, parameters } = self.pipeline()?;
        for &protocol in self.request.experiment.protocols().iter().chain(&Protocol::ALL) {
            let spec = self.split_of(protocol, &parameters);
            match store.get(WriteSplit { dataset: dataset.clone(), spec }) {
                Ok(files) if files.id() == id => return Ok(Some(protocol)),
                Err(Error::Pending) => return Err(Error::Pending),
                // The data may not allow this protocol.
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn slices(&self, dimension: Dimension) -> Result<Keyed<Slices>> {
        Slices::new(self.source.store, &self.reference, dimension, self.request.experiment.protocols())
    }

    /// Runs step 2 on all the data, once for each of `seeds` consecutive seeds.
    pub fn cluster(&mut self, config: &ModelConfig, seeds: u32) -> Result<Rc<Results>> {
        self.repeat(config, seeds, |run, repeat| run.parameters.random.seed += u64::from(repeat))
    }

    /// Measures a quantity on all the data. A clustering is repeated from consecutive seeds, and a count is not repeated.
    pub fn inspect(&mut self, config: &ModelConfig, quantity: Quantity) -> Result<Rc<Results>> {
        use Quantity::*;
        let repeats = self.request.repeats;
        match quantity {
            Propagated => self.repeat(config, 1, |run, _| run.work = Work::Count),
            Silhouette | UserSilhouette | ImageSilhouette | Purity => self.cluster(config, repeats),
            // Three timings are enough for a test, and more than five would only add to the wait.
            Seconds | PropagateSeconds | ClusterSeconds | FactoriseSeconds => {
                self.repeat(config, repeats.clamp(3, 5), |run, repeat| run.work = Work::Time(repeat))
            }
        }
    }

    fn repeat(
        &mut self,
        config: &ModelConfig,
        repeats: u32,
        vary: impl Fn(&mut Run, u32),
    ) -> Result<Rc<Results>> {
        let template = self.run(config)?;
        let varied = |repeat| {
            let mut run = template.clone();
            vary(&mut run, repeat);
            run
        };
        let results = self.add_runs(&config.title, (0..repeats).map(varied).collect());
        if results.is_approximate() {
            self.caveat(format!("{}: {APPROXIMATE}", config.model.title));
        }
        Ok(results)
    }

    /// Adds one model's repeats to the plan, and returns their results so far.
    fn add_runs(&mut self, title: &str, runs: Vec<Run>) -> Rc<Results> {
        let mut keys = Vec::new();
        for (repeat, run) in (0..).zip(runs) {
            let key = key_of(&run);
            if self.seen.insert(key) {
                self.outcomes.extend(
                    self.source.store.peek(&run).map(|found| (key, found.map(|found| found.shared()))),
                );
                self.planned.push((repeat, run));
            }
            keys.push((key, self.outcomes.contains_key(&key)));
        }
        let results = self.results_of(keys);
        let refusal = results.refusal.as_ref().map(|reason| format!("{title}: {reason}"));
        self.refusals.extend(refusal.filter(|refusal| !self.refusals.contains(refusal)));
        let mut caveats: Vec<&String> = results.finished().flat_map(|outcome| &outcome.caveats).collect();
        caveats.dedup();
        let more = caveats.len().saturating_sub(MAX_CAVEATS);
        for caveat in caveats.into_iter().take(MAX_CAVEATS) {
            self.caveat(format!("{title}: {caveat}"));
        }
        if more > 0 {
            self.caveat(format!("{title}: Later splits have {more} more notes like these."));
        }
        results
    }

    fn results_of(&mut self, keys: Vec<(Key, bool)>) -> Rc<Results> {
        let aggregate = |keys: &Vec<(Key, bool)>| {
            self.earlier.0.remove(keys).unwrap_or_else(|| {
                let known = keys.iter().map(|(key, _)| self.outcomes.get(key));
                let refusal = known.clone().rev().find_map(|known| Some(known?.as_ref().err()?.to_string()));
                Rc::new(Results::new(known.map(|known| known?.clone().ok()).collect(), refusal))
            })
        };
        self.aggregates.0.entry(keys).or_insert_with_key(aggregate).clone()
    }

    /// Builds the run for a configuration. Equivalent configurations give the same run, so it is only done once.
    fn run(&mut self, config: &ModelConfig) -> Result<Run> {
        let dataset = self.dataset_of(config)?;
        let mut model = config.model.name;
        let parameters = config.on(&dataset).in_effect()?;
        self.changes.extend(config.on(&dataset).changes()?);
        if config.model.family == Family::Published {
            let store = self.source.store;
            let parameters = config.model.parameters(&config.settings)?;
            for note in (Pipeline { store, dataset: dataset.clone(), parameters }).notes() {
                self.note(note);
            }
            model = "tfc";
        }
        Ok(Run { dataset, model: model.into(), parameters, work: Work::Cluster })
    }

    /// Those of the request's settings that changed a model or the splits, as `name=value`.
    pub fn settings_used(&self) -> Result<Vec<String>> {
        let all = Parameters::new(self.request.settings.iter().cloned())?.settings();
        let fixed = self.request.fixed_settings();
        let is_given = |name: &str| fixed.iter().any(|(own, _)| own.trim() == name);
        let given =
            all.iter().filter(|(name, _)| is_given(name)).map(|(name, value)| format!("{name}={value}"));
        let is_seed = |setting: &String| self.seed != 0 && setting.starts_with("seed=");
        Ok(given.filter(|setting| self.changes.contains(setting) || is_seed(setting)).collect())
    }
}
