//! Identifies and builds the splits that models are tested on.

use serde::{Deserialize, Serialize};

use crate::collection::Dataset;
use crate::pipeline::{Job, Keyed, Stage, Store};
use crate::random::Random;
use crate::splits::{HoldoutUnit, Sampling, Scenario, Split, draw};
use crate::{Error, Result};

/// Everything that determines a split. It names no model, so every model is tested on the same rows.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SplitSpec {
    /// The dataset from which the held-out rows are drawn.
    pub reference: Keyed<Dataset>,
    pub scenario: Scenario,
    pub seed: u64,
    pub repeat: u32,
    /// Whether this is a validation split, which is drawn from the training set of the first test split,
    /// unless it is a published split's own.
    pub is_validation: bool,
}

impl SplitSpec {
    /// Holds out the split's rows from `dataset`, which may be cleaned differently from the reference.
    pub fn split(&self, store: &Store, dataset: &Keyed<Dataset>) -> Result<Keyed<Split>> {
        store.now(MakeSplit { dataset: dataset.clone(), spec: self.clone() })
    }

    pub fn first_test(&self) -> Self {
        Self { repeat: 0, is_validation: false, ..self.clone() }
    }
}

/// Returns the dataset whose ids name held-out rows. For a published split, it also has the held-out names.
pub fn reference(store: &Store, dataset: Keyed<Dataset>) -> Result<Keyed<Dataset>> {
    if dataset.given.is_empty() { Ok(dataset) } else { store.now(AddHeldOutNames(dataset)) }
}

#[derive(Debug, Serialize, Deserialize)]
struct AddHeldOutNames(Keyed<Dataset>);

impl Job for AddHeldOutNames {
    type Output = Dataset;
    const STAGE: Stage = Stage::Draw;

    fn run(&self, _: &Store) -> Result<Dataset> {
        Ok(self.0.with_held_out_names())
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct MakeSplit {
    dataset: Keyed<Dataset>,
    spec: SplitSpec,
}

impl Job for MakeSplit {
    type Output = Split;
    const STAGE: Stage = Stage::Evaluate;

    fn run(&self, store: &Store) -> Result<Split> {
        let SplitSpec { reference, scenario, seed, repeat, is_validation } = &self.spec;
        let given = &reference.given;
        if scenario.held_out == HoldoutUnit::Given && !(*is_validation && given.validation().is_empty()) {
            if let Some(lack) = scenario.held_out.unmet_requirement(reference) {
                return Err(Error::Unusable(lack.into()));
            }
            let (pairs, for_tuning) = if *is_validation {
                (given.validation(), &[][..])
            } else {
                (given.test(), given.validation())
            };
            return Ok(Split::given(&self.dataset, reference, pairs, for_tuning));
        }
        let source = |whole: &Keyed<Dataset>| -> Result<_> {
            Ok(if *is_validation {
                self.spec.first_test().split(store, whole)?.training.clone()
            } else {
                whole.clone()
            })
        };
        let reference = source(reference)?;
        let purpose = if *is_validation { "validation" } else { "test" };
        let mut random = Random::new(*seed, &format!("{purpose} split {repeat}"));
        let drawn = draw(&reference, scenario.held_out, Sampling::LeaveOneOut, &mut random);
        if drawn.targets.is_empty() {
            let reason = scenario
                .held_out
                .unmet_requirement(&reference)
                .map_or_else(|| scenario.held_out.why_no_queries(), Into::into);
            return Err(Error::Unusable(reason));
        }
        let split = if scenario.has_tag { Split::new } else { Split::without_tags };
        Ok(split(&*source(&self.dataset)?, &reference, &drawn))
    }
}
