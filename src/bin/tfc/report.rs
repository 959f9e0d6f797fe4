//! `tfc report` writes an HTML report, and `tfc rerun` checks one.

use std::path::{Path, PathBuf};

use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::Study;
use tfc_workbench::files::export::Cell;
use tfc_workbench::files::project::ProjectFile;
use tfc_workbench::files::{RankedLists, limits};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::reports::{Disagreement, HtmlReport, Record, TableAgreement, agreement};
use tfc_workbench::{Error, Result};

use crate::open::{DataArgs, read_within};
use crate::output::print_csv;
use crate::study::{print_estimate, run_to_completion};
use crate::write::replace_file;

/// Reads a report, and also returns whether it has been edited.
fn read(path: &Path) -> Result<(HtmlReport, bool)> {
    HtmlReport::read(&path.to_string_lossy(), &read_within(limits::TABLE_BYTES, path)?)
}

/// Reads the report to add to, or starts an empty one. Fails if the file is not a report or has been edited.
pub fn existing(path: &Path) -> Result<HtmlReport> {
    match path.exists().then(|| read(path)).transpose()? {
        Some((_, true)) => Err(Error::file(
            path.display(),
            "It has been edited, and adding to it would erase those edits. Choose another file.",
        )),
        found => Ok(found.map(|(report, _)| report).unwrap_or_default()),
    }
}

/// Reads, changes and rewrites a report under a lock, so that concurrent runs all keep their experiments.
pub fn update(path: &Path, change: impl FnOnce(&mut HtmlReport)) -> Result<()> {
    let mut count = 0;
    replace_file(path, || {
        let mut report = existing(path)?;
        change(&mut report);
        count = report.records.len();
        Ok(report.to_html())
    })?;
    message!("Experiments in {}: {count}.", path.display());
    Ok(())
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// A project file that the page saved
    project: PathBuf,
    /// The report to write, or to add to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl ReportArgs {
    pub fn run(&self) -> Result<()> {
        let project = ProjectFile::read(&self.project.to_string_lossy(), &self.project)?.0.saved;
        if project.experiments.is_empty() {
            return Err(Error::file(self.project.display(), "It contains no finished experiments."));
        }
        let records = project
            .experiments
            .iter()
            .map(|saved| Record::from_json(&saved.record))
            .collect::<Result<Vec<_>>>()?;
        update(&self.out, |report| {
            records.into_iter().for_each(|record| report.add(record));
            report
                .lists
                .extend(project.rankings.into_iter().map(|(_, lists)| (RankedLists::digest(&lists), lists)));
        })
    }
}

#[derive(clap::Args)]
pub struct RerunArgs {
    /// A report from the page or from tfc
    report: PathBuf,
    #[command(flatten)]
    data: DataArgs,
}

impl RerunArgs {
    fn rerun(
        &self,
        collection: &Keyed<Collection>,
        report: &HtmlReport,
        record: &Record,
    ) -> Result<Vec<TableAgreement>> {
        record.check_data(&collection.fingerprint())?;
        let mut request = record.request.clone();
        for model in request.experiment.outside_mut() {
            let lists = report.lists.get(&model.digest).map(|json| RankedLists::from_json(json));
            model.lists = lists.transpose()?.map(Keyed::by_content);
        }
        let store = Store::default();
        let (mut study, _) = self
            .data
            .with_embeddings(collection, || Study::plan(&store, collection, &record.edits, &request))?;
        print_estimate(&store, &study)?;
        run_to_completion(&mut study)?;
        Ok(agreement(record, &study.report))
    }

    /// Prints a row for each table, and one for each figure that differs. Fails unless all agree.
    pub fn run(&self) -> Result<()> {
        let (report, is_edited) = read(&self.report)?;
        let collection = Keyed::by_content(self.data.open()?.collection);
        let mut problems = Vec::from_iter(is_edited.then(|| {
            "The report's text has been changed since it was written, so it may not show the figures that were checked.".to_owned()
        }));
        if let Some(first) =
            report.records.first().filter(|first| report.records.iter().all(|other| other.data == first.data))
        {
            first.check_data(&collection.fingerprint())?;
        }
        let mut rows = Vec::new();
        let mut agreeing = 0;
        for (number, record) in (1_usize..).zip(&report.records) {
            let tables = self.rerun(&collection, &report, record).unwrap_or_else(|error| {
                problems.push(format!("Experiment {number} could not be run. {error}"));
                Vec::new()
            });
            if let Some(note) = record.outdated_note() {
                message!(
                    "Experiment {number}: {note} Its intervals and its Novelty column are not compared."
                );
            }
            let differing: usize = tables.iter().map(|table| table.disagreements.len()).sum();
            problems.extend(
                (differing > 0).then(|| format!("In experiment {number}, {differing} figures differ.")),
            );
            for table in tables {
                agreeing += table.agreeing;
                let mut row = |verdict: &str, count: usize, details: [&str; 4]| {
                    let start: [Cell; 4] =
                        [number.into(), (&table.title).into(), verdict.into(), count.into()];
                    rows.extend(
                        (count > 0)
                            .then(|| start.into_iter().chain(details.map(Cell::from)).collect::<Vec<_>>()),
                    );
                };
                row("agree", table.agreeing, [""; 4]);
                row("timings, not compared", table.timed, [""; 4]);
                row("earlier method, not compared", table.outdated, [""; 4]);
                for Disagreement { row: name, column, reported, found } in &table.disagreements {
                    row("differs", 1, [name, column, reported, found]);
                }
            }
        }
        print_csv(
            &["experiment", "table", "verdict", "figures", "row", "column", "reported", "found"],
            rows,
        )?;
        match (agreeing, problems.is_empty()) {
            (0, true) => {
                message!("Nothing was checked, because the report has no figure that can be compared.")
            }
            (_, true) => message!("All {agreeing} figures agree."),
            (_, false) => message!("{agreeing} figures agree."),
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::Unusable(problems.join(" "))) }
    }
}
