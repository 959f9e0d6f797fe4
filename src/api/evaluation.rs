//! Compares models on held-out data.

use std::collections::BTreeMap;
use std::fmt;

use super::lists::OwnModel;
use super::{CustomModel, Data, Variant};
use crate::evaluation::statistics::{Estimate, PairedTest, holm};
use crate::evaluation::{Experiment, Metric, OutsideModel, Report, Scope, Scoring, Study, StudyRequest};
use crate::parameters::Params;
use crate::recommenders::Algorithm;
use crate::reports::Format;
use crate::splits::Protocol;
use crate::{Error, Result};

/// A comparison of models on the same random splits, as the `tfc evaluate` command makes it.
///
/// Each split holds out some taggings, as the [`Protocol`] says. Every model is fitted to the rest, and is asked for
/// a list for the user and the tag of each held-out tagging. The metric measures whether the held-out image is in it.
/// Under [`Protocol::NoTag`] and [`Protocol::Given`] a query has no tag, and one list should find all of a user's held-out images.
///
/// ```
/// use tfc_workbench::{Algorithm, Data, Evaluation, Protocol};
///
/// let rows = (0..600).map(|row| [("u", row % 30), ("t", row % 3), ("i", row * row % 37 * 3 + row % 3)]);
/// let data = Data::from_triplets(rows.map(|row| row.map(|(kind, index)| format!("{kind}{index}")).into()));
///
/// let results = Evaluation::new(Protocol::NewImages)
///     .repeats(3)
///     .model(Algorithm::Popular)
///     .model(Algorithm::TagPopular)
///     .run(&data)?;
/// println!("{results}");
/// assert!(results.models[1].estimate.mean > results.models[0].estimate.mean);
/// # Ok::<(), tfc_workbench::Error>(())
/// ```
#[must_use]
pub struct Evaluation<'a> {
    protocol: Protocol,
    repeats: u32,
    metric: Metric,
    top: usize,
    params: Params,
    algorithms: Vec<Algorithm>,
    custom: Vec<(String, OwnModel<'a>)>,
}

/// What an [`Evaluation`] measured. It displays as Markdown tables of the means and the significance tests, in which
/// built-in models have their titles, such as "Tag search" for [`Algorithm::TagPopular`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct EvaluationResults {
    /// The built-in models in the order in which they were added, and then the custom ones and the variants.
    pub models: Vec<ModelResult>,
    /// Caveats that should be reported with the figures.
    pub notes: Vec<String>,
    report: Report,
}

/// One model's results for the chosen metric and list length.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ModelResult {
    /// The [name](Algorithm::name) of a built-in model, or the name that a custom one was given.
    pub name: String,
    /// The mean over users, with its 95% confidence interval. Coverage and Gini have their range over splits instead.
    pub estimate: Estimate,
    /// Each user's mean over the splits. It is empty for coverage and Gini, which are not defined for one user.
    pub per_user: BTreeMap<String, f64>,
    /// This model minus the baseline, paired by user, with no correction for multiple tests. The baseline is the first
    /// of the [models](EvaluationResults::models). The test is `None` for the baseline itself, for coverage and Gini, and where there are too few users.
    pub test: Option<PairedTest>,
    /// The p-value of the `test`'s t-test, after Holm's correction for the tests of all the models.
    pub holm: Option<f64>,
}

impl<'a> Evaluation<'a> {
    /// Starts an evaluation of recall@10 on 10 splits, with the default parameters and no models.
    pub fn new(protocol: Protocol) -> Self {
        let (Scoring { metric, top, .. }, repeats) = (Scoring::default(), StudyRequest::default().repeats);
        Self {
            protocol,
            repeats,
            metric,
            top,
            params: Params::new(),
            algorithms: Vec::new(),
            custom: Vec::new(),
        }
    }

    /// Adds a built-in model. All other models, including custom ones, are tested against the first built-in one.
    pub fn model(mut self, algorithm: Algorithm) -> Self {
        self.algorithms.push(algorithm);
        self
    }

    /// Adds a model of your own, under a name that no built-in model has.
    pub fn custom(mut self, name: &str, model: impl CustomModel + 'a) -> Self {
        self.custom.push((name.into(), OwnModel::Custom(Box::new(model))));
        self
    }

    /// Adds a built-in model with parameters or steps of its own, under a name that no built-in model has.
    pub fn variant(mut self, name: &str, variant: Variant<'a>) -> Self {
        self.custom.push((name.into(), OwnModel::Variant(variant)));
        self
    }

    /// Sets the number of splits, from 1 to 100.
    pub fn repeats(self, repeats: u32) -> Self {
        Self { repeats, ..self }
    }

    /// Sets the metric, and the length of list at which it is measured, from 1 to 100.
    pub fn metric(self, metric: Metric, top: usize) -> Self {
        Self { metric, top, ..self }
    }

    /// Sets the parameters of the built-in models and of cleaning, and the [seed](Params::seed) of the splits.
    ///
    /// They apply to every model, except where a [variant](Evaluation::variant) overrides them.
    pub fn params(self, params: &Params) -> Self {
        Self { params: params.clone(), ..self }
    }

    /// Fits and tests every model on every split. The built-in models use all cores.
    ///
    /// # Errors
    ///
    /// Fails if no model was added, if the data does not suit the protocol, or if any model cannot be fitted.
    pub fn run(self, data: &Data) -> Result<EvaluationResults> {
        let Self { protocol, repeats, metric, top, params, algorithms, custom } = self;
        let request = |outside| StudyRequest {
            experiment: Experiment::Compare {
                models: algorithms.iter().map(|algorithm| algorithm.name().into()).collect(),
                outside,
                scoring: Scoring { protocols: vec![protocol], metric, top },
            },
            repeats,
            settings: data.settings(&params),
            simulated: false,
        };
        let mut outside = Vec::new();
        for (name, mut model) in custom {
            let lists = model.ranked_lists(&name, data, &request(Vec::new()))?;
            outside.push(OutsideModel::new(&name, "", protocol, lists));
        }
        let request = request(outside);
        let mut study = Study::plan(&data.store, &data.collection, &data.edits, &request)?;
        let monitor = &data.store.monitor;
        monitor.begin("Evaluating", study.missing().count());
        study.run_in_parallel(|| drop(monitor.advance()))?;
        if !study.report.refusals.is_empty() {
            return Err(Error::Unusable(study.report.refusals.join(" ")));
        }

        let (queries, scope) = (study.queries()?, Scope::all_queries(metric, top));
        let results = queries.results(0);
        let summarise = |(index, (name, _)): (usize, &(String, String))| {
            let no_lists = || Error::Unusable(format!("{name} listed no images, so it has no {metric}."));
            let per_user = results[index].per_user(scope).into_iter();
            let contrast = results[index].against(&results[0], scope).filter(|_| index > 0);
            Ok(ModelResult {
                name: name.clone(),
                estimate: results[index].metric(scope).ok_or_else(no_lists)?,
                per_user: per_user
                    .map(|(user, value)| (queries.reference.users[user.index()].clone(), value))
                    .collect(),
                test: contrast.and_then(|contrast| contrast.test.ok()),
                holm: None,
            })
        };
        let mut models: Vec<_> = queries.models.iter().enumerate().map(summarise).collect::<Result<_>>()?;
        let adjusted = holm(&Vec::from_iter(models.iter().filter_map(|model| Some(model.test?.t_test))));
        for (model, p_value) in models.iter_mut().filter(|model| model.test.is_some()).zip(adjusted) {
            model.holm = Some(p_value);
        }
        Ok(EvaluationResults { models, notes: study.report.notes.clone(), report: study.report })
    }
}

impl EvaluationResults {
    /// Every metric at several list lengths, as the CSV that `tfc evaluate` prints.
    pub fn to_csv(&self) -> String {
        self.report.data.csv()
    }
}

impl fmt::Display for EvaluationResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let panels = ["summary", "tests"].into_iter().filter_map(|name| self.report.panel(name).ok());
        out.write_str(&panels.map(|panel| panel.export(Format::Markdown)).collect::<Vec<_>>().join("\n"))
    }
}
