//! The arguments, and what all commands share.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, Parser};
use indicatif::ProgressBar;
use tfc_workbench::collection::Edits;
use tfc_workbench::collection::export::{Cell, write_csv};
use tfc_workbench::parameters::{Parameters, Setting};
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::recommenders::{Configuration, Model};
use tfc_workbench::{Error, Result};

use crate::open::{self, DataArgs, Opened};
use crate::{evaluate, fit, recommend};

/// Recommends pictures from social tags with the TFC model, and with its rivals.
#[derive(Parser)]
#[command(name = "tfc", version)]
enum Command {
    /// Print each picture's 144 CEDD values
    Describe {
        #[arg(required = true, value_name = "PICTURE")]
        pictures: Vec<PathBuf>,
    },
    /// Run the three steps and write what each one gives
    Fit(fit::FitArgs),
    /// Print the top images for a user, or for each query in a file
    Recommend(recommend::RecommendArgs),
    /// Measure models on hidden triplets, or rerun one of the paper's experiments
    Evaluate(evaluate::EvaluateArgs),
    /// Print every parameter, as a Markdown table
    Parameters,
}

pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Describe { pictures } => open::describe(&pictures),
        Command::Fit(args) => args.run(),
        Command::Recommend(args) => args.run(),
        Command::Evaluate(args) => args.run(),
        Command::Parameters => {
            printed(io::Write::write_all(&mut io::stdout(), Parameters::manual().as_bytes()))
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[derive(Args)]
pub struct SetArgs {
    /// Set a parameter; `tfc parameters` lists them
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<Setting>,
    /// Leave out the parameters and edits that a project file holds
    #[arg(long)]
    reset: bool,
    /// Edits made in the page, as the lab's command gives them
    #[arg(long, value_name = "JSON", value_parser = |text: &str| Edits::try_from(text.to_owned()))]
    edits: Option<Edits>,
}

impl SetArgs {
    /// Arguments overrule what a project file holds.
    pub fn over(&self, mut opened: Opened) -> Opened {
        if self.reset {
            opened.settings.clear();
            opened.edits.clear();
        }
        opened.settings.extend_from_slice(&self.settings);
        opened.edits.extend(self.edits.iter().flat_map(|edits| edits.0.iter().cloned()));
        opened
    }
}

fn setting(text: &str) -> std::result::Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Parameters::new([(name, value)]).map_err(|error| error.to_string())?;
    Ok((name.into(), value.into()))
}

/// A collection and one model of it.
#[derive(Args)]
pub struct ModelArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The recommender
    #[arg(long, default_value = "tfc", value_parser = Model::named)]
    model: &'static Model,
    #[command(flatten)]
    set: SetArgs,
}

pub struct Prepared<'a> {
    pub model: &'static Model,
    pub pipeline: Pipeline<'a>,
    /// Cleaning counts as reading.
    pub read_seconds: f64,
    pub describe_seconds: f64,
}

impl ModelArgs {
    /// Reads and cleans the collection.
    pub fn prepare<'a>(&self, store: &'a Store) -> Result<Prepared<'a>> {
        let opened = self.set.over(self.data.open()?);
        let (model, settings) = (self.model, opened.settings);
        let (parameters, collection) = (model.parameters(&settings)?, opened.collection);
        let clean = || Pipeline::new(store, &Keyed::by_content(collection), &opened.edits, parameters);
        let (pipeline, seconds) = stage("Cleaning", clean)?;
        eprintln!("{}", pipeline.dataset.report);
        let title = Configuration { model, settings: &settings, dataset: Some(&pipeline.dataset) }.title()?;
        if title != model.title {
            eprintln!("The model is {title}.");
        }
        let read_seconds = opened.read_seconds + seconds;
        Ok(Prepared { model, pipeline, read_seconds, describe_seconds: opened.describe_seconds })
    }
}

/// Runs `work` under a spinner, and returns its result with the seconds that it took.
pub fn stage<T>(name: &'static str, work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let spinner = ProgressBar::new_spinner().with_message(name);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let start = Instant::now();
    let result = work();
    let seconds = start.elapsed().as_secs_f64();
    spinner.finish_and_clear();
    Ok((result?, seconds))
}

pub fn print_csv(header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
    printed(write_csv(io::stdout().lock(), header, rows))
}

/// A reader that stops early, such as `head`, is no failure.
pub fn printed(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::file("standard output", error)),
        _ => Ok(()),
    }
}
