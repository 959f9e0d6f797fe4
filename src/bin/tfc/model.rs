//! The arguments that choose a model and its parameters.

use clap::Args;
use tfc_workbench::collection::{Collection, Edits, Hide};
use tfc_workbench::files::project::{FITTED_FILE, Project, SavedState};
use tfc_workbench::parameters::{Parameters, Setting};
use tfc_workbench::pipeline::{Keyed, Pipeline, Store};
use tfc_workbench::random::fresh_seed;
use tfc_workbench::recommenders::{Configuration, Model};
use tfc_workbench::{Error, Result};

use crate::open::{DataArgs, Opened};
use crate::output::stage;

#[derive(Args)]
pub struct SetArgs {
    /// Set a parameter; `tfc parameters` lists them. seed=random draws a seed, and prints it
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<Setting>,
    /// Ignore the parameters and edits stored in a project file
    #[arg(long)]
    reset: bool,
    /// Edits made in the page, in the JSON form that the lab's command shows, or a file of them
    #[arg(long, value_name = "JSON|FILE", value_parser = edits)]
    edits: Option<Edits>,
}

impl SetArgs {
    /// Applies the arguments, which override the settings stored in a project file.
    pub fn apply_to(&self, mut opened: Opened) -> Opened {
        if self.reset {
            opened.settings.clear();
            opened.edits.clear();
        }
        // A recorded command lists all settings and edits explicitly, so it must ignore the stored ones.
        opened.arguments.extend(
            (self.reset || !opened.settings.is_empty() || !opened.edits.is_empty()).then(|| "--reset".into()),
        );
        opened.settings.extend_from_slice(&self.settings);
        opened.edits.extend(self.edits.iter().flat_map(|edits| edits.0.iter().cloned()));
        opened
    }
}

fn edits(argument: &str) -> std::result::Result<Edits, Box<dyn std::error::Error + Send + Sync>> {
    let is_json = argument.trim_start().starts_with('[');
    Ok(Edits::try_from(if is_json { argument.into() } else { std::fs::read_to_string(argument)? })?)
}

fn setting(text: &str) -> std::result::Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    if (name.trim(), value.trim()) == ("seed", "random") {
        let seed = fresh_seed().map_err(|error| error.to_string())?;
        message!("The seed is {seed}. To repeat this run, pass --set seed={seed}.");
        return Ok((name.into(), seed.to_string()));
    }
    Parameters::new([(name, value)]).map_err(|error| error.to_string())?;
    Ok((name.into(), value.into()))
}

/// The arguments that choose a collection and a model.
#[derive(Args)]
pub struct ModelArgs {
    #[command(flatten)]
    data: DataArgs,
    /// The recommender [default: tfc, or the fitted model if DATA is the output of tfc fit]
    #[arg(long, value_parser = Model::named)]
    model: Option<&'static Model>,
    #[command(flatten)]
    set: SetArgs,
}

pub struct Prepared<'a> {
    pub model: &'static Model,
    pub pipeline: Pipeline<'a>,
    /// The time taken by reading and cleaning.
    pub read_seconds: f64,
    pub describe_seconds: f64,
    collection: Keyed<Collection>,
    /// The settings, edits and report that the model was fitted with.
    project: Project,
}

impl ModelArgs {
    /// Reads the collection, and cleans it for rankings that exclude the images given by `hide`.
    pub fn prepare<'a>(&self, store: &'a Store, hide: Hide) -> Result<Prepared<'a>> {
        let opened = self.set.apply_to(self.data.open()?);
        let model = self.model.map_or_else(|| Model::named(opened.model.as_deref().unwrap_or("tfc")), Ok)?;
        let settings = opened.settings;
        let parameters = model.parameters(&settings)?;
        let collection = Keyed::by_content(opened.collection);
        let clean =
            || stage("Cleaning", || Pipeline::for_lists(store, &collection, &opened.edits, parameters, hide));
        let ((pipeline, seconds), embed_seconds) = self.data.with_embeddings(&collection, clean)?;
        message!("{}", pipeline.dataset.report);
        let title = Configuration { model, settings: &settings, dataset: Some(&pipeline.dataset) }.title()?;
        if title != model.title {
            message!("The model is {title}.");
        }
        let read_seconds = opened.read_seconds + seconds;
        Ok(Prepared {
            model,
            pipeline,
            read_seconds,
            describe_seconds: opened.describe_seconds + embed_seconds,
            collection,
            project: Project {
                saved: SavedState { settings, edits: opened.edits, ..SavedState::default() },
                report: opened.report,
                ..Project::default()
            },
        })
    }

    /// Returns a project file that reopens as the prepared model.
    pub fn project_file(&self, prepared: &Prepared) -> Result<Vec<u8>> {
        let project =
            Project { collection: Collection::clone(&prepared.collection), ..prepared.project.clone() };
        let project =
            project.with_model(prepared.model.name, self.data.embeddings.get().map(Vec::as_slice))?;
        project.into_file().write(&[]).map_err(|error| Error::file(FITTED_FILE, error))
    }
}
