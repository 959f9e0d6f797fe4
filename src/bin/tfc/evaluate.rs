//! `tfc evaluate` runs an experiment and prints its results.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use tfc_workbench::evaluation::{
    Axis, Dimension, Experiment, Measure, OutsideModel, QueryFilter, Scoring, Study, StudyRequest,
    SweepMeasure,
};
use tfc_workbench::parameters::Setting;
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::reports::{Format, Record};
use tfc_workbench::splits::Protocol;
use tfc_workbench::{Error, Result};

use crate::model::SetArgs;
use crate::open::DataArgs;
use crate::output::print;
use crate::report;
use crate::study::{print_estimate, run_to_completion};

#[derive(clap::Args)]
pub struct EvaluateArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The experiment to run
    #[arg(long, value_name = "NAME", default_value = Experiment::default().describe().name, value_parser = experiments())]
    experiment: String,
    /// A recommender, or "all" that the experiment can test; repeat it for more. The others are tested against the first [default: tfc]
    #[arg(long = "model", value_name = "NAME")]
    models: Vec<String>,
    /// Test the lists in FILE as a model called NAME; repeat it for more. `tfc split` writes their splits
    #[arg(long = "ranking", value_name = "NAME=FILE", value_parser = pair)]
    rankings: Vec<Setting>,
    /// The protocol: paper, new-images, cold-images, cold-users, time, no-tag or given; repeat it for more [default: paper and new-images]
    #[arg(long = "protocol", value_name = "NAME")]
    protocols: Vec<Protocol>,
    /// How many splits to draw
    #[arg(long, value_name = "N", default_value_t = StudyRequest::default().repeats)]
    repeats: u32,
    /// The list length for tests, verdicts and sweeps
    #[arg(long, value_name = "N", default_value_t = Scoring::default().top)]
    top: usize,
    /// A metric: recall, precision, f1, ndcg, mrr, map, coverage, novelty or gini. For a sweep, also silhouette,
    /// user-silhouette, image-silhouette, purity, propagated or seconds
    #[arg(long, value_name = "NAME", default_value_t = Measure::Metric(Scoring::default().metric))]
    measure: Measure,
    /// With --experiment sweep or grid: the parameter to vary
    #[arg(long, value_name = "NAME")]
    parameter: Option<String>,
    /// That parameter's values, separated by commas [default: a spread over its range]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    values: Vec<String>,
    /// With --experiment grid: the other parameter
    #[arg(long, value_name = "NAME")]
    second: Option<String>,
    /// The other parameter's values
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    second_values: Vec<String>,
    /// With --experiment ab: a parameter of A, or model=NAME. B is --model with --set
    #[arg(long = "pin", value_name = "NAME=VALUE", value_parser = pair)]
    pinned: Vec<Setting>,
    #[command(flatten)]
    set: SetArgs,
    /// Print only this table, such as summary, tests, curves, metrics, activity, tag-frequency, popularity, class,
    /// long-tail, queries or a figure's panel (4a)
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// With --table queries: print only the queries of one slice, such as class=food
    #[arg(long, value_name = "DIMENSION=LABEL", value_parser = slice)]
    slice: Option<(Dimension, String)>,
    /// Also add the experiment to this HTML report, which is created if necessary
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Without --table, csv prints every figure in one long table, and the others print each table in turn
    #[arg(long, value_name = "csv|latex|markdown", default_value_t = Format::Csv)]
    format: Format,
    /// Say in every title and verdict that the data's users are simulated
    #[arg(long)]
    simulated: bool,
    /// Print an estimate of the time, and exit
    #[arg(long)]
    estimate: bool,
}

fn experiments() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Experiment::all()
            .iter()
            .map(Experiment::describe)
            .map(|each| PossibleValue::new(each.name).help(each.about)),
    )
}

fn pair(text: &str) -> std::result::Result<Setting, &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

fn slice(text: &str) -> std::result::Result<(Dimension, String), String> {
    let (dimension, label) = pair(text)?;
    Ok((dimension.parse()?, label))
}

impl EvaluateArgs {
    pub fn run(&self) -> Result<()> {
        self.reject_unused_flags()?;
        let ranking_files: Vec<&str> = self.rankings.iter().map(|(_, file)| file.as_str()).collect();
        let opened = self.set.apply_to(self.data.open_apart_from(&ranking_files)?);
        let request = StudyRequest {
            experiment: self.experiment(opened.model)?,
            repeats: self.repeats,
            settings: opened.settings,
            simulated: self.simulated,
        };
        let store = Store::default();
        let collection = Keyed::by_content(opened.collection);
        let plan = || Study::plan(&store, &collection, &opened.edits, &request);
        let (mut study, _) = self.data.with_embeddings(&collection, plan)?;
        // A wrong table name or an unusable report file is rejected before the long run, not after it.
        self.text(&study)?;
        self.report.as_deref().map(report::existing).transpose()?;
        print_estimate(&store, &study)?;
        if self.estimate {
            return Ok(());
        }
        run_to_completion(&mut study)?;

        for note in &study.report.notes {
            message!("{note}");
        }
        // Each output is attempted even if the other fails.
        let record = Record::new(&study, &opened.arguments, collection.fingerprint())?;
        let saved =
            self.report.as_deref().map_or(Ok(()), |path| report::update(path, |report| report.add(record)));
        let printed = print(&self.text(&study)?);
        saved.and(printed)?;
        match study.report.refusals.join(" ") {
            refusals if refusals.is_empty() => Ok(()),
            refusals => Err(Error::Unusable(format!("Some results are missing. {refusals}"))),
        }
    }

    fn text(&self, study: &Study) -> Result<String> {
        if self.table.as_deref() != Some("queries") {
            return study.report.export(self.table.as_deref(), self.format);
        }
        let filter = QueryFilter { task: None, slice: self.slice.clone() };
        Ok(study.queries()?.panel(&filter, &study.report.data.notes)?.export(self.format))
    }

    fn outside_models(&self) -> Result<Vec<OutsideModel>> {
        let read = |(name, file): &Setting| {
            let &[protocol] = &self.protocols[..] else {
                return Err(Error::Unusable(
                    "Ranked lists belong to the splits of one protocol. Name it with --protocol.".into(),
                ));
            };
            let models = self.data.read_rankings(name, file)?.into_iter();
            Ok(models.map(|(name, lists)| OutsideModel::new(&name, file, protocol, lists)).collect())
        };
        Ok(self.rankings.iter().map(read).collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    /// Rejects a flag that the experiment would ignore, since that is probably a mistake.
    fn reject_unused_flags(&self) -> Result<()> {
        if self.slice.is_some() && self.table.as_deref() != Some("queries") {
            return Err(Error::Unusable("--slice needs --table queries.".into()));
        }
        let experiment = Experiment::named(&self.experiment)?;
        let axes = experiment.axes().len();
        let takes_protocols =
            !matches!(experiment, Experiment::Suggest { .. } | Experiment::Stability { .. });
        // Each flag, whether it was given, and whether the experiment takes it.
        let flags = [
            ("--parameter", self.parameter.is_some(), axes > 0),
            ("--values", !self.values.is_empty(), axes > 0),
            ("--second", self.second.is_some() || !self.second_values.is_empty(), axes > 1),
            ("--ranking", !self.rankings.is_empty(), matches!(experiment, Experiment::Compare { .. })),
            ("--pin", !self.pinned.is_empty(), matches!(experiment, Experiment::Ab { .. })),
            ("--model", !self.models.is_empty(), !experiment.models().is_empty()),
            ("--protocol", !self.protocols.is_empty(), takes_protocols),
        ];
        flags.iter().find(|(_, is_given, is_taken)| *is_given && !is_taken).map_or(Ok(()), |(flag, ..)| {
            Err(Error::Unusable(format!("{flag} has no effect with --experiment {}.", self.experiment)))
        })
    }

    /// Builds the experiment from its defaults and the flags. `fitted` is the model, if the data came from `tfc fit`.
    fn experiment(&self, fitted: Option<String>) -> Result<Experiment> {
        use Experiment::*;
        let experiment = Experiment::named(&self.experiment)?;
        let (accepted, others): (Vec<_>, Vec<_>) = MODELS.iter().partition(|model| experiment.accepts(model));
        let accepted: Vec<String> = accepted.iter().map(|model| model.name.into()).collect();
        if let Some(model) = others.iter().find(|model| self.models.iter().any(|name| name == model.name)) {
            let (experiment, accepted) = (&self.experiment, accepted.join(", "));
            return Err(Error::Unusable(format!(
                "--experiment {experiment} cannot test {}. Choose from {accepted}.",
                model.name
            )));
        }
        let expand = |name: &String| match name.as_str() {
            "all" => accepted.clone(),
            _ => vec![name.clone()],
        };
        let models: Vec<String> = match (fitted, experiment.models()) {
            _ if !self.models.is_empty() => self.models.iter().flat_map(expand).collect(),
            (Some(fitted), [_]) => vec![fitted],
            (_, defaults) => defaults.into(),
        };
        let model = || match &models[..] {
            [first, others @ ..] if others.iter().all(|other| other == first) => Ok(first.clone()),
            _ => Err(Error::Unusable(format!("--experiment {} takes one --model.", self.experiment))),
        };
        let scoring = || match self.measure {
            Measure::Metric(metric) => {
                Ok(Scoring { protocols: self.protocols.clone(), metric, top: self.top })
            }
            Measure::Quantity(quantity) => Err(Error::Unusable(format!(
                "Only a sweep measures {quantity}. Choose a metric, such as recall."
            ))),
        };
        let axis = |default: Axis, parameter: &Option<String>, values: &[String]| Axis {
            parameter: parameter.clone().unwrap_or(default.parameter),
            values: values.into(),
        };
        Ok(match experiment {
            Compare { .. } => Compare { models, outside: self.outside_models()?, scoring: scoring()? },
            Sweep { axis: default, .. } => {
                let measure = match self.measure {
                    Measure::Metric(_) => SweepMeasure::Metric(scoring()?),
                    Measure::Quantity(quantity) => SweepMeasure::Quantity(quantity),
                };
                Sweep { models, axis: axis(default, &self.parameter, &self.values), measure }
            }
            Grid { axes: [first, second], .. } => {
                let axes = [
                    axis(first, &self.parameter, &self.values),
                    axis(second, &self.second, &self.second_values),
                ];
                Grid { model: model()?, axes, scoring: scoring()? }
            }
            Stability { .. } => Stability { model: model()? },
            Ab { pinned_model: default, .. } => {
                let (named, pinned_settings): (Vec<_>, _) =
                    self.pinned.iter().cloned().partition(|(name, _)| name == "model");
                let pinned_model = named.into_iter().next().map_or(default, |(_, model)| model);
                Ab { pinned_model, pinned_settings, model: model()?, scoring: scoring()? }
            }
            Suggest { .. } => Suggest { models, metric: scoring()?.metric, top: self.top },
            Claims(_) => Claims(scoring()?),
            Ladder(_) => Ladder(scoring()?),
            Ablation(_) => Ablation(scoring()?),
            Figure5(_) => Figure5(scoring()?),
            Figure6(_) => Figure6(scoring()?),
            Figure7(_) => Figure7(scoring()?),
            Figure8(_) => Figure8(scoring()?),
            Figure10(_) => Figure10(scoring()?),
            Figure4 | Figure9 | Table5 | Table6 => experiment,
        })
    }
}
