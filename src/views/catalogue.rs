//! The parameters and models that the page offers, and the parameters' current values.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use crate::parameters::{Declaration, Descriptor, Parameters, Setting};
use crate::pipeline::Pipeline;
use crate::recommenders::{Configuration, MODELS, Model};
use crate::{Error, Result};

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    pub parameters: Vec<Declaration>,
    #[tsify(type = "Model[]")]
    pub models: &'static [Model],
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { parameters: Parameters::declarations(), models: MODELS }
    }
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ValuesQuestion {
    /// The models on screen, which share the settings. If it is empty, the inquiry's model is used.
    #[serde(default)]
    pub models: Vec<String>,
}

/// The state of the parameter controls. The values are those of the first model.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Values {
    /// Every parameter's value on this data, with the model's preset and the defaults filled in.
    pub settings: Vec<Setting>,
    /// The value that each parameter would have if it were not set.
    pub defaults: Vec<Setting>,
    /// The parameters that have an effect on any of the models.
    pub read: Vec<&'static str>,
    /// The names of the invalid settings.
    pub refused: Vec<String>,
    pub titles: Vec<String>,
    /// The descriptor that `descriptor=auto` selects.
    pub auto_descriptor: Descriptor,
}

/// Returns the values even if some settings are invalid, because the user needs the controls to correct them.
pub fn values(context: &Context, question: &ValuesQuestion) -> Result<Values> {
    let is_valid = |setting: &Setting| Parameters::new([setting.clone()]).is_ok();
    let (settings, refused): (Vec<Setting>, Vec<Setting>) =
        context.settings.iter().cloned().partition(is_valid);
    let parameters = context.model.parameters(&settings)?;
    let dataset = match Pipeline::new(context.store, context.collection, context.edits, parameters) {
        Err(Error::Pending) => return Err(Error::Pending),
        cleaned => cleaned.ok().map(|pipeline| pipeline.dataset),
    };
    let mut models: Vec<&Model> = question.models.iter().filter_map(|name| Model::named(name).ok()).collect();
    models.extend(models.is_empty().then_some(context.model));
    let configuration = |model| Configuration { model, settings: &settings, dataset: dataset.as_deref() };
    let mut read =
        models.iter().map(|model| configuration(model).reads()).collect::<Result<Vec<_>>>()?.concat();
    read.sort_unstable();
    read.dedup();
    Ok(Values {
        settings: configuration(models[0]).values()?,
        defaults: configuration(models[0]).defaults()?,
        read,
        refused: refused.into_iter().map(|(name, _)| name).collect(),
        titles: models.iter().map(|model| configuration(model).title()).collect::<Result<_>>()?,
        auto_descriptor: context.collection.resolve(Descriptor::Auto),
    })
}
