//! Parses the command line and runs the chosen subcommand.

use std::process::ExitCode;

use clap::Parser;
use tfc_workbench::parameters::Parameters;

use crate::output::print;
use crate::{describe, evaluate, fit, recommend, report, split};

/// Recommends pictures from social tags with the TFC model and baseline models.
#[derive(Parser)]
#[command(name = "tfc", version)]
enum Command {
    /// Print each picture's descriptor
    Describe(describe::DescribeArgs),
    /// Run the three steps and write the output of each
    Fit(fit::FitArgs),
    /// Print the top images for a user, or for each query in a file
    Recommend(recommend::RecommendArgs),
    /// Measure models on held-out triplets, or rerun one of the paper's experiments
    Evaluate(Box<evaluate::EvaluateArgs>),
    /// Write the splits that evaluate uses, for a model that is run elsewhere
    Split(split::SplitArgs),
    /// Gather the experiments in a project file into an HTML report
    Report(report::ReportArgs),
    /// Run a report's experiments again, and say which figures agree
    Rerun(report::RerunArgs),
    /// Print every parameter, as a Markdown table
    Parameters,
}

pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Describe(args) => args.run(),
        Command::Fit(args) => args.run(),
        Command::Recommend(args) => args.run(),
        Command::Evaluate(args) => args.run(),
        Command::Split(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Rerun(args) => args.run(),
        Command::Parameters => print(&Parameters::manual()),
    };
    outcome.map_or_else(
        |error| {
            message!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
