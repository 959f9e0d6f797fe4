//! What an experiment asks for results. It notes each run, and hands over those that have finished.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::draw::Draw;
use super::queries::Queries;
use super::results::{Aggregates, Results};
use super::run::Work;
use super::slices::{Dimension, Slices};
use super::table::rounded;
use super::{Outcome, OutsideModel, Quantity, Run, StudyRequest, Task};
use crate::collection::{Collection, Dataset, Edit};
use crate::keyed::Key;
use crate::parameters::{Experts, Parameters, Setting};
use crate::pipeline::{Keyed, Pipeline, Store, key_of};
use crate::recommenders::{APPROXIMATE, Configuration, Family, Model};
use crate::splits::{Protocol, fifth_of};
use crate::{Error, Result};

/// Of one model's repeats.
const MOST_CAVEATS: usize = 6;

/// A model with all its settings: one row or line of a result.
#[derive(Clone)]
pub struct ModelConfig {
    /// In CSV.
    pub name: String,
    /// For people.
    pub title: String,
    pub model: &'static Model,
    pub settings: Vec<Setting>,
}

impl ModelConfig {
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

/// Finished runs, by their keys.
pub type Outcomes = BTreeMap<Key, Result<Arc<Outcome>>>;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub store: &'a Store,
    pub collection: &'a Keyed<Collection>,
    pub edits: &'a [Edit],
}

pub struct Planner<'a> {
    pub request: &'a StudyRequest,
    /// The data that triplets are drawn from. It always has the experts' rows, so that leaving them
    /// out changes no question.
    pub reference: Keyed<Dataset>,
    /// Each distinct run asked for, with the number of its repeat.
    pub asked: Vec<(u32, Run)>,
    /// What was run.
    pub notes: Vec<String>,
    /// What a figure would mislead without.
    pub caveats: Vec<String>,
    pub refusals: Vec<String>,
    /// The largest share of a model's queries that named something which its training data lacked.
    pub unanswerable: f64,
    /// Those of the runs asked for that have finished.
    pub outcomes: Outcomes,
    pub aggregates: Aggregates,
    /// The queries of a comparison, if the experiment is one.
    pub queries: Option<Queries>,
    /// From the last pass.
    earlier: Aggregates,
    source: Source<'a>,
    seed: u64,
    seen: BTreeSet<Key>,
    /// Each `name=value` by which some config is off its defaults.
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
        let reference = Pipeline::new(source.store, source.collection, source.edits, parameters)?.dataset;
        if let Some(lack) =
            request.protocols.iter().find_map(|protocol| protocol.scenario(0).held_out.lack(&reference))
        {
            return Err(Error::Unusable(lack.into()));
        }
        let held_out = request.protocols.iter().map(|protocol| protocol.scenario(0).held_out);
        let caveats = held_out.flat_map(|held_out| held_out.caveats(&reference)).collect();
        Ok(Self {
            request,
            reference,
            asked: Vec::new(),
            notes: Vec::new(),
            caveats,
            refusals: Vec::new(),
            unanswerable: 0.0,
            outcomes,
            aggregates: Aggregates::default(),
            queries: None,
            earlier,
            source,
            seed: parameters.chance.seed,
            seen: BTreeSet::new(),
            changes: BTreeSet::new(),
            first_given: None,
        })
    }

    /// One of the paper's models. Its preset overrules the request's settings, or it would not be that model.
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

    /// The config's data, as its own settings clean it.
    pub fn dataset_of(&self, config: &ModelConfig) -> Result<Keyed<Dataset>> {
        let Source { store, collection, edits } = self.source;
        Ok(Pipeline::new(store, collection, edits, config.model.parameters(&config.settings)?)?.dataset)
    }

    /// The first test split, as these parameters draw it.
    pub fn draw(&mut self, task: Task, parameters: &Parameters) -> Draw {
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
        if scenario.is_cold() {
            let count = fifth_of(self.reference.descriptors().described().count());
            let top = self.request.top;
            let chance = rounded((top as f64 / count as f64).min(1.0));
            self.note(format!("Among {count} untagged pictures, {top} guesses have a recall of {chance}."));
            if self.reference.has_classes() {
                self.note("They keep their classes, which help to find them whatever the descriptor.".into());
            }
        }
        Draw { reference: self.reference.clone(), scenario, seed: self.seed, repeat: 0, is_validation: false }
    }

    /// The config on every split of the task.
    pub fn test(&mut self, config: &ModelConfig, task: Task) -> Result<Rc<Results>> {
        self.test_on(config, task, self.request.repeats, false)
    }

    /// On so many test splits, or validation splits of the first one.
    pub fn test_on(
        &mut self,
        config: &ModelConfig,
        task: Task,
        repeats: u32,
        is_validation: bool,
    ) -> Result<Rc<Results>> {
        let draw = self.draw(task, &config.model.parameters(&config.settings)?);
        let results = self.repeat(config, repeats, |run, repeat| {
            run.work = Work::Test(task, Draw { repeat, is_validation, ..draw.clone() });
        })?;
        self.unanswerable = self.unanswerable.max(results.unanswerable());
        Ok(results)
    }

    /// The request's own parameters, and the data as they clean it.
    pub fn pipeline(&self) -> Result<Pipeline<'a>> {
        let Source { store, collection, edits } = self.source;
        Pipeline::new(store, collection, edits, Parameters::new(self.request.settings.iter().cloned())?)
    }

    /// An outside model's lists. They are measured at once, so that wrong ones are refused before any wait.
    pub fn score(&mut self, model: &OutsideModel, task: Task) -> Result<Rc<Results>> {
        let protocols: Vec<_> = self.request.tasks().into_iter().map(Task::protocol).collect();
        let lists = model.checked(&protocols, self.request.repeats)?;
        if lists.id.is_none() {
            let risk = "so nothing shows that it was trained on these splits' training rows";
            self.note(format!("The lists of {} have no column id, {risk}.", model.name));
        }
        let Pipeline { store, dataset, parameters } = self.pipeline()?;
        let draw = self.draw(task, &parameters);
        let run = |repeat| {
            let work = Work::Score(task, Draw { repeat, ..draw.clone() }, lists.clone());
            Run { dataset: dataset.clone(), model: String::new(), parameters: Parameters::default(), work }
        };
        let runs: Vec<Run> = (0..self.request.repeats).map(run).collect();
        for run in &runs {
            match store.get(run.clone()) {
                Ok(_) | Err(Error::Pending) => {}
                Err(refusal) => return Err(Error::Unusable(format!("{}: {refusal}", model.name))),
            }
        }
        Ok(self.enter(&model.name, runs))
    }

    pub fn slices(&self, dimension: Dimension) -> Result<Keyed<Slices>> {
        Slices::new(self.source.store, &self.reference, dimension)
    }

    /// Step 2 on all the data, from so many successive seeds.
    pub fn cluster(&mut self, config: &ModelConfig, seeds: u32) -> Result<Rc<Results>> {
        self.repeat(config, seeds, |run, repeat| run.parameters.chance.seed += u64::from(repeat))
    }

    /// The config on all the data. Clusterings are repeated from successive seeds; a count is exact.
    pub fn inspect(&mut self, config: &ModelConfig, quantity: Quantity) -> Result<Rc<Results>> {
        use Quantity::*;
        let repeats = self.request.repeats;
        match quantity {
            Propagated => self.repeat(config, 1, |run, _| run.work = Work::Count),
            Silhouette | UserSilhouette | ImageSilhouette | Purity => self.cluster(config, repeats),
            // Three timings allow a test, and five settle it.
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
        let pattern = self.run(config)?;
        let varied = |repeat| {
            let mut run = pattern.clone();
            vary(&mut run, repeat);
            run
        };
        let results = self.enter(&config.title, (0..repeats).map(varied).collect());
        if results.is_approximate() {
            self.caveat(format!("{}: {APPROXIMATE}", config.model.title));
        }
        Ok(results)
    }

    /// Notes one model's repeats, and gives their results so far.
    fn enter(&mut self, title: &str, runs: Vec<Run>) -> Rc<Results> {
        let mut keys = Vec::new();
        for (repeat, run) in (0..).zip(runs) {
            let key = key_of(&run);
            if self.seen.insert(key) {
                self.outcomes.extend(
                    self.source.store.peek(&run).map(|found| (key, found.map(|found| found.shared()))),
                );
                self.asked.push((repeat, run));
            }
            keys.push((key, self.outcomes.contains_key(&key)));
        }
        let results = self.results_of(keys);
        let refusal = results.refusal.as_ref().map(|reason| format!("{title}: {reason}"));
        self.refusals.extend(refusal.filter(|refusal| !self.refusals.contains(refusal)));
        let mut caveats: Vec<&String> = results.finished().flat_map(|outcome| &outcome.caveats).collect();
        caveats.dedup();
        let more = caveats.len().saturating_sub(MOST_CAVEATS);
        for caveat in caveats.into_iter().take(MOST_CAVEATS) {
            self.caveat(format!("{title}: {caveat}"));
        }
        if more > 0 {
            self.caveat(format!("{title}: Later splits have {more} more such remarks."));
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

    /// Models that come to the same thing make the same run.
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

    /// The request's settings that changed a model or the splits, as `name=value`.
    pub fn settings_used(&self) -> Result<Vec<String>> {
        let asked = Parameters::new(self.request.settings.iter().cloned())?.settings();
        let is_given = |name: &str| {
            self.request.settings.iter().any(|(own, _)| own.trim() == name)
                && !self.request.varied().contains(&name)
        };
        let given =
            asked.iter().filter(|(name, _)| is_given(name)).map(|(name, value)| format!("{name}={value}"));
        let is_seed = |setting: &String| self.seed != 0 && setting.starts_with("seed=");
        Ok(given.filter(|setting| self.changes.contains(setting) || is_seed(setting)).collect())
    }
}
