//! `tfc evaluate`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use tfc_workbench::evaluation::{
    Dimension, EXPERIMENTS, Format, Measure, OutsideModel, QueryFilter, Study, StudyRequest,
};
use tfc_workbench::parameters::Setting;
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::splits::Protocol;
use tfc_workbench::{Error, Result};

use crate::model::SetArgs;
use crate::open::DataArgs;
use crate::output::print;
use crate::report;
use crate::study::{finish, say_estimate};

#[derive(clap::Args)]
pub struct EvaluateArgs {
    #[command(flatten)]
    data: DataArgs,
    /// What to run
    #[arg(long, value_name = "NAME", default_value_t = StudyRequest::default().experiment, value_parser = experiments())]
    experiment: String,
    /// A recommender, or "all"; repeat it for more. The others are tested against the first [default: tfc]
    #[arg(long = "model", value_name = "NAME")]
    models: Vec<String>,
    /// Test the lists in FILE as a model called NAME; repeat it for more. `tfc split` writes their splits
    #[arg(long = "ranking", value_name = "NAME=FILE", value_parser = pair)]
    rankings: Vec<Setting>,
    /// paper, new-images, cold-images, cold-users or time; repeat it for more [default: the first two]
    #[arg(long = "protocol", value_name = "NAME")]
    protocols: Vec<Protocol>,
    /// How many splits to draw
    #[arg(long, value_name = "N", default_value_t = StudyRequest::default().repeats)]
    repeats: u32,
    /// The length of list for tests, verdicts and sweeps
    #[arg(long, value_name = "N", default_value_t = StudyRequest::default().top)]
    top: usize,
    /// A metric: recall, precision, f1, ndcg, mrr, map, coverage, novelty or gini. For a sweep, also silhouette,
    /// user-silhouette, image-silhouette, purity, propagated or seconds
    #[arg(long, value_name = "NAME", default_value_t = StudyRequest::default().measure)]
    measure: Measure,
    /// With --experiment sweep or grid: the parameter to vary
    #[arg(long, value_name = "NAME")]
    parameter: Option<String>,
    /// Its values, between commas [default: a spread over its range]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    values: Vec<String>,
    /// With --experiment grid: the other parameter
    #[arg(long, value_name = "NAME")]
    second: Option<String>,
    /// Its values
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    second_values: Vec<String>,
    /// With --experiment ab: a parameter of A, or model=NAME. B is --model with --set
    #[arg(long = "pin", value_name = "NAME=VALUE", value_parser = pair)]
    pinned: Vec<Setting>,
    #[command(flatten)]
    set: SetArgs,
    /// Print this table alone, such as summary, tests, curves, metrics, activity, tag-frequency, popularity, class,
    /// queries or a figure's panel (4a)
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// With --table queries: only those of one slice, such as class=food
    #[arg(long, value_name = "DIMENSION=LABEL", value_parser = slice)]
    slice: Option<(Dimension, String)>,
    /// Also add the experiment to this HTML report, which is made if it is not there
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Without --table, csv prints every figure in one long table, and the others print each table in turn
    #[arg(long, value_name = "csv|latex|markdown", default_value_t = Format::Csv)]
    format: Format,
    /// Say in every title and verdict that the data's users are simulated
    #[arg(long)]
    simulated: bool,
    /// Say how long it would take, and stop
    #[arg(long)]
    estimate: bool,
}

fn experiments() -> PossibleValuesParser {
    PossibleValuesParser::new(EXPERIMENTS.iter().map(|one| PossibleValue::new(one.name).help(one.about)))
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
        self.refuse_idle_flags()?;
        let ranking_files: Vec<&str> = self.rankings.iter().map(|(_, file)| file.as_str()).collect();
        let opened = self.set.over(self.data.open_apart_from(&ranking_files)?);
        let request =
            StudyRequest { rankings: self.outside_models()?, ..self.request(opened.settings, opened.model) };
        let store = Store::default();
        let collection = Keyed::by_content(opened.collection);
        let plan = || Study::plan(&store, &collection, &opened.edits, &request);
        let (mut study, _) = self.data.described(&collection, plan)?;
        // Names and files are checked before the wait, not after it.
        self.text(&study)?;
        self.report.as_deref().map(report::existing).transpose()?;
        say_estimate(&store, &study)?;
        if self.estimate {
            return Ok(());
        }
        finish(&mut study)?;

        for note in &study.report.notes {
            message!("{note}");
        }
        // Each output is attempted even if the other fails.
        let record = study.record(&opened.words, collection.fingerprint())?;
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
                    "Ranked lists answer one protocol's splits. Name it with --protocol.".into(),
                ));
            };
            let models = self.data.read_rankings(name, file)?.into_iter();
            Ok(models.map(|(name, lists)| OutsideModel::new(&name, file, protocol, lists)).collect())
        };
        Ok(self.rankings.iter().map(read).collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    /// A flag that the experiment would ignore is more likely a mistake than meant.
    fn refuse_idle_flags(&self) -> Result<()> {
        let takes_models =
            EXPERIMENTS.iter().any(|one| one.name == self.experiment && !one.models.is_empty());
        let varies = ["sweep", "grid"].contains(&self.experiment.as_str());
        if self.slice.is_some() && self.table.as_deref() != Some("queries") {
            return Err(Error::Unusable("--slice goes with --table queries.".into()));
        }
        let flags = [
            ("--parameter", self.parameter.is_some() && !varies),
            ("--values", !self.values.is_empty() && !varies),
            (
                "--second",
                (self.second.is_some() || !self.second_values.is_empty()) && self.experiment != "grid",
            ),
            ("--ranking", !self.rankings.is_empty() && self.experiment != "compare"),
            ("--pin", !self.pinned.is_empty() && self.experiment != "ab"),
            ("--model", !self.models.is_empty() && !takes_models),
            (
                "--protocol",
                !self.protocols.is_empty() && ["suggest", "stability"].contains(&self.experiment.as_str()),
            ),
        ];
        flags.iter().find(|(_, idle)| *idle).map_or(Ok(()), |(flag, _)| {
            Err(Error::Unusable(format!("{flag} has no effect with --experiment {}.", self.experiment)))
        })
    }

    fn request(&self, settings: Vec<Setting>, fitted: Option<String>) -> StudyRequest {
        let every = || MODELS.iter().map(|model| model.name.to_owned()).collect();
        let mut models: Vec<String> = self
            .models
            .iter()
            .flat_map(|name| if name == "all" { every() } else { vec![name.clone()] })
            .collect();
        if models.is_empty() && self.experiment != "suggest" {
            models.push(fitted.unwrap_or("tfc".into()));
        }
        StudyRequest {
            experiment: self.experiment.clone(),
            models,
            rankings: Vec::new(),
            protocols: self.protocols.clone(),
            repeats: self.repeats,
            top: self.top,
            measure: self.measure,
            parameter: self.parameter.clone().unwrap_or(StudyRequest::default().parameter),
            values: self.values.clone(),
            second: self.second.clone().unwrap_or(StudyRequest::default().second),
            second_values: self.second_values.clone(),
            pinned: self.pinned.clone(),
            settings,
            simulated: self.simulated,
        }
    }
}
