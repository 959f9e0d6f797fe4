//! Reads the DATA argument with the reader's flags, and files of queries and ranked lists.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use tfc_workbench::collection::{Collection, Edit};
use tfc_workbench::descriptors::mobilenet::Embedding;
use tfc_workbench::files::limits::{self, Limit};
use tfc_workbench::files::project::{Project, SavedState};
use tfc_workbench::files::{
    self, Choice, FileEntry, RankedLists, RankingFile, ReadOptions, ReadReport, Role, Source,
};
use tfc_workbench::parameters::Parameters;
use tfc_workbench::{Error, Result};

use crate::output::{advance, counter, spinner};
use crate::weights::WeightsArgs;

const HEADING: &str = "Reading the data";

#[derive(clap::Args)]
pub struct DataArgs {
    /// Folders, zips, tables, pictures and project files, read together
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Each column's role, from the left: user, tag, tags, words, image, picture, class, album, title, expert, time, feature or ignore; for ranked lists also rank, score, split or model
    #[arg(long, value_name = "[FILE=]ROLE,...", value_parser = columns, help_heading = HEADING)]
    columns: Vec<Choice>,
    /// The line that has the column names, or 0 for none
    #[arg(long, value_name = "[FILE=]LINE", value_parser = header_line, help_heading = HEADING)]
    header_line: Vec<Choice>,
    /// The encoding of tables, or of the names in a zip, that are not UTF-8, such as windows-1252, cp850 or shift_jis
    #[arg(long, value_name = "[FILE=]NAME", help_heading = HEADING)]
    encoding: Vec<String>,
    /// How to read dates such as 01/02/2024: day-first, month-first or year-first; none reads no times
    #[arg(long, value_name = "[FILE=]ORDER", value_parser = date_order, help_heading = HEADING)]
    date_order: Vec<Choice>,
    /// Leave a table or a zip out
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    skip: Vec<String>,
    /// Name the user of a table without a user column after its file
    #[arg(long, help_heading = HEADING)]
    user_from_file_name: bool,
    /// Don't take classes from the pictures' sub-folders
    #[arg(long, help_heading = HEADING)]
    no_folder_classes: bool,
    #[command(flatten)]
    weights: WeightsArgs,
    /// MobileNet's embeddings, once [`Self::with_embeddings`] has computed them.
    #[arg(skip)]
    pub embeddings: OnceLock<Vec<(String, Embedding)>>,
    /// Where the collection's pictures are, once it has been opened.
    #[arg(skip)]
    pictures: OnceLock<Vec<FileEntry>>,
}

/// Splits `[FILE=]VALUE` into a default [`Choice`] for that file, and the value.
fn split_file_prefix(argument: &str) -> (Choice, &str) {
    match argument.rsplit_once('=') {
        Some((file, value)) => (Choice { file: Some(file.into()), ..Choice::default() }, value),
        None => (Choice::default(), argument),
    }
}

fn columns(argument: &str) -> std::result::Result<Choice, <Role as std::str::FromStr>::Err> {
    let (choice, roles) = split_file_prefix(argument);
    Ok(Choice {
        columns: Some(roles.split(',').map(str::parse).collect::<std::result::Result<_, _>>()?),
        ..choice
    })
}

fn header_line(argument: &str) -> std::result::Result<Choice, std::num::ParseIntError> {
    let (choice, line) = split_file_prefix(argument);
    Ok(Choice { header_line: Some(line.parse()?), ..choice })
}

fn date_order(argument: &str) -> std::result::Result<Choice, String> {
    let (choice, order) = split_file_prefix(argument);
    Ok(Choice { date_order: Some(order.parse()?), ..choice })
}

pub struct Opened {
    pub collection: Collection,
    /// The parameters stored in a project file, if any.
    pub settings: Vec<(String, String)>,
    /// The edits stored in a project file, if any.
    pub edits: Vec<Edit>,
    /// The model that `tfc fit` fitted, if the data is its output.
    pub model: Option<String>,
    pub report: ReadReport,
    /// The command-line arguments that reopen the data.
    pub arguments: Vec<String>,
    pub read_seconds: f64,
    pub describe_seconds: f64,
}

impl DataArgs {
    fn options(&self) -> ReadOptions {
        let encodings = self.encoding.iter().map(|argument| {
            let (choice, name) = split_file_prefix(argument);
            Choice { encoding: Some(name.into()), ..choice }
        });
        let skips =
            self.skip.iter().map(|file| Choice { file: Some(file.clone()), skip: true, ..Choice::default() });
        ReadOptions {
            choices: self
                .columns
                .iter()
                .chain(&self.header_line)
                .chain(&self.date_order)
                .cloned()
                .chain(encodings)
                .chain(skips)
                .collect(),
            user_from_file_name: self.user_from_file_name,
            no_folder_classes: self.no_folder_classes,
            ask_doubts: false,
        }
    }

    /// Reads the data, and prints the report on standard error.
    pub fn open(&self) -> Result<Opened> {
        self.open_apart_from(&[])
    }

    /// Like [`Self::open`], but the reader's flags may also refer to `others`, which are files of ranked lists.
    pub fn open_apart_from(&self, others: &[&str]) -> Result<Opened> {
        let start = Instant::now();
        let reading = spinner("Reading");
        let files = files::files_at(&self.data)?;
        let mut describe_seconds = 0.0;
        let project = files::read_files(&files, &self.options().apart_from(others), |pictures| {
            let start = Instant::now();
            reading.finish_and_clear();
            let bar = counter("Describing pictures", pictures.len());
            let outcomes = files::describe_all(&files, pictures, || advance(&bar));
            bar.finish_and_clear();
            describe_seconds = start.elapsed().as_secs_f64();
            outcomes
        })
        .map_err(files::Stop::into_error)?;
        reading.finish_and_clear();
        let edits = project.edits();
        let Project { collection, report, pictures, saved: SavedState { mut settings, view, model, .. } } =
            project;
        self.pictures.get_or_init(|| pictures);
        message!("{report}");
        if report.folder_classes == Some(true) {
            message!("  To avoid taking classes from sub-folders, pass --no-folder-classes.");
        }
        if let Some((_, model)) = view.iter().find(|(name, _)| name == "model" && model.is_none()) {
            message!(
                "  The page showed the model {model:?} when this project was saved; --model chooses it here."
            );
        }
        Parameters::drop_unknown(&mut settings);
        let read_seconds = start.elapsed().as_secs_f64() - describe_seconds;
        let arguments = self
            .data
            .iter()
            .map(|path| path.to_string_lossy().into())
            .chain(self.options().flags())
            .collect();
        Ok(Opened { collection, settings, edits, model, report, arguments, read_seconds, describe_seconds })
    }

    /// Reads a file of ranked lists as a model called `name`, and prints its report on standard error. If the file
    /// has several models, each is called `name` followed by its own name. Passing such a name selects only that
    /// model.
    pub fn read_rankings(&self, name: &str, file: &str) -> Result<Vec<(String, RankedLists)>> {
        let bytes = read_within(limits::TABLE_BYTES, Path::new(file))?;
        // The page saves lists in their stored form when no table reproduces them.
        if file.ends_with(".lists.json") {
            return Ok(vec![(name.into(), RankedLists::from_json(&String::from_utf8_lossy(&bytes))?)]);
        }
        let RankingFile { mut models, report } =
            RankingFile::read(file, &bytes, &self.options()).map_err(files::Stop::into_error)?;
        let lines =
            report.tables.iter().map(ToString::to_string).chain(report.notes().map(ToString::to_string));
        message!("Read the lists in {}", lines.collect::<Vec<_>>().join("\n  "));
        let is_selected = |model_name: &str| {
            models.len() == 1 || name == model_name || name.ends_with(&format!(" {model_name}"))
        };
        let selected = (0..models.len())
            .filter(|&index| is_selected(&models[index].0))
            .max_by_key(|&index| models[index].0.len());
        Ok(match selected {
            Some(index) => vec![(name.into(), models.swap_remove(index).1)],
            None => models
                .into_iter()
                .map(|(model_name, lists)| (format!("{name} {model_name}"), lists))
                .collect(),
        })
    }

    /// Runs `work`, first computing MobileNet's embeddings if it needs them. Also returns the seconds that they took.
    pub fn with_embeddings<T>(
        &self,
        collection: &Collection,
        work: impl Fn() -> Result<T>,
    ) -> Result<(T, f64)> {
        match work() {
            Err(Error::Undescribed) => {}
            outcome => return Ok((outcome?, 0.0)),
        }
        let network = self.weights.network()?;
        let start = Instant::now();
        let files = files::files_at(&self.data)?;
        let entries = self.pictures.get().map_or(&[][..], Vec::as_slice);
        let bar = counter("Describing pictures by MobileNet", entries.len());
        let embeddings = files::embed_all(&network, &files, entries, || advance(&bar))?;
        collection.set_embeddings(self.embeddings.get_or_init(|| embeddings).clone())?;
        bar.finish_and_clear();
        let seconds = start.elapsed().as_secs_f64();
        Ok((work()?, seconds))
    }
}

pub fn read_within(limit: Limit, path: &Path) -> Result<Vec<u8>> {
    limit.check(&path.to_string_lossy(), path.to_path_buf().size())?;
    std::fs::read(path).map_err(|error| Error::file(path.display(), error))
}

/// Reads the (user, tag) pairs of a table. A tag may be empty.
pub fn read_queries(path: &Path) -> Result<Vec<(String, String)>> {
    files::read_queries(&path.to_string_lossy(), &read_within(limits::TABLE_BYTES, path)?)
}
