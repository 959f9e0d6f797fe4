//! The state in which a question is answered: the collection, its edits, the model and its settings.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use crate::Result;
use crate::collection::{Collection, Edit, Hide};
use crate::evaluation::Aggregates;
use crate::files::RankedLists;
use crate::parameters::Setting;
use crate::pipeline::{Keyed, Pipeline, Store};
use crate::recommenders::Model;

pub struct Context<'a> {
    pub store: &'a Store,
    pub collection: &'a Keyed<Collection>,
    pub model: &'static Model,
    pub settings: &'a [Setting],
    pub edits: &'a [Edit],
    pub lab: &'a LabState,
}

/// The lab's state, which persists between questions.
#[derive(Default)]
pub struct LabState {
    pub aggregates: Cell<Aggregates>,
    /// The ranked lists imported from external models, keyed by digest.
    pub lists: BTreeMap<String, Keyed<RankedLists>>,
    pub fingerprint: OnceCell<String>,
}

impl<'a> Context<'a> {
    pub fn fingerprint(&self) -> &str {
        self.lab.fingerprint.get_or_init(|| self.collection.fingerprint())
    }

    pub fn pipeline(&self) -> Result<Pipeline<'a>> {
        self.pipeline_for(self.model)
    }

    pub fn pipeline_for(&self, model: &Model) -> Result<Pipeline<'a>> {
        self.pipeline_for_lists(model, Hide::Tagged)
    }

    pub fn pipeline_for_lists(&self, model: &Model, hide: Hide) -> Result<Pipeline<'a>> {
        Pipeline::for_lists(self.store, self.collection, self.edits, model.parameters(self.settings)?, hide)
    }
}
