//! Reads the tables that are new to the sources, and those that the user wants to be read differently.

use std::collections::BTreeMap;

use super::read_table::read_rows;
use crate::files::features::{self, FeatureSource};
use crate::files::names::path_index::PathIndex;
use crate::files::names::resolver::Names;
use crate::files::own_steps::{StepLayout, UNUSABLE_STEP};
use crate::files::report::{Notes, ReadReport};
use crate::files::sources::placement::Placement;
use crate::files::sources::tables::{PLACEHOLDER, TableBody, TableSource};
use crate::files::sources::{FileContent, Sources, are_same_path};
use crate::files::table::{self, Table};
use crate::files::{Choice, ReadOptions, Stop};
use crate::{Error, Result};

/// The bytes of the tables that were given, by the index of their source.
pub type GivenTables = BTreeMap<usize, Vec<u8>>;

/// The tables that are being read. Each has an entry in its file's source, which is filled in as it is read.
struct TableReader<'a> {
    sources: &'a mut Sources,
    placement: Placement,
    options: ReadOptions,
    /// The index of the file of each table that is being read, and its position in that file, by name.
    files: BTreeMap<String, (usize, usize)>,
    tables: Vec<Table>,
    features: Vec<FeatureSource>,
    steps: Vec<(Table, StepLayout)>,
    /// The names that the options may refer to.
    names: Vec<String>,
    unpacked: u64,
}

/// Reads the given tables into `sources`, and returns the indices of the files that changed. `zips` are the paths of
/// the zips that were given.
pub fn read(
    sources: &mut Sources,
    given: GivenTables,
    zips: Vec<String>,
    options: &ReadOptions,
) -> std::result::Result<Vec<usize>, Stop> {
    release_from_snapshots(sources, &given, options)?;
    let mut reader = TableReader {
        placement: Placement::of(sources),
        sources,
        options: options.clone(),
        files: BTreeMap::new(),
        tables: Vec::new(),
        features: Vec::new(),
        steps: Vec::new(),
        names: zips,
        unpacked: 0,
    };
    let mut given: Vec<_> = given.into_iter().collect();
    given.sort_by_key(|(file, _)| reader.placement.paths[*file].clone());
    for (file, bytes) in given {
        reader.open(file, bytes)?;
    }
    options.check_files(&reader.names)?;
    reader.read_rows()?;
    reader.read_features()?;
    reader.read_steps()?;
    Ok(reader.files.into_values().map(|(file, _)| file).collect())
}

/// Removes the tables from any snapshot that has a table under review, so that they can be read again.
fn release_from_snapshots(sources: &mut Sources, given: &GivenTables, options: &ReadOptions) -> Result<()> {
    let Sources { files, snapshots, .. } = sources;
    for snapshot in snapshots.iter_mut() {
        let tables = &snapshot.report.tables;
        let Some(reviewed) = options.reviewed().find(|name| tables.iter().any(|table| table.file == *name))
        else {
            continue;
        };
        let is_given = |digest| given.keys().any(|&file| Some(files[file].digest as u32) == digest);
        let are_all_given = tables.iter().all(|table| is_given(table.digest));
        let names: Vec<&str> = tables.iter().map(|table| table.file.as_str()).collect();
        let advice =
            match snapshot.without_tables().filter(|_| tables.iter().all(|table| table.digest.is_some())) {
                Some(released) if are_all_given => {
                    *snapshot = released;
                    continue;
                }
                Some(_) => format!("Choose all of its tables together and unchanged: {}.", names.join(", ")),
                None => "Open the original files as a new collection.".into(),
            };
        let reason = "This collection was saved without keeping the rows of each table apart.";
        return Err(Error::file(reviewed, format!("{reason} {advice}")));
    }
    snapshots.sort_by_key(|snapshot| snapshot.digest);
    Ok(())
}

impl TableReader<'_> {
    fn path(&self, file: usize) -> String {
        self.placement.paths[file].clone().unwrap_or_default()
    }

    /// Iterates over all tables of the sources, with their names.
    fn known(&self) -> impl Iterator<Item = (String, &TableSource)> {
        self.sources.files.iter().enumerate().flat_map(move |(index, file)| {
            file.tables().iter().map(move |table| (self.path(index) + &table.sheet, table))
        })
    }

    /// Queues those tables of a file that must be read.
    fn open(&mut self, file: usize, bytes: Vec<u8>) -> Result<()> {
        let path = self.path(file);
        let source = &self.sources.files[file];
        let digest = source.digest;
        let mut settled = Vec::new();
        for table in source.tables() {
            let name = format!("{path}{}", table.sheet);
            if !self.options.choices.iter().any(|choice| choice.file.as_ref() == Some(&name)) {
                settled.push(name.clone());
            } else if let (Some(read), true) =
                (table.report.tables.first(), table.traits().is_some_and(|traits| traits.is_assigned))
            {
                // A review starts from the earlier answer.
                let columns = Some(read.columns.iter().map(|(_, role)| *role).collect());
                let earlier = Choice { file: Some(name.clone()), columns, ..Choice::default() };
                self.options.choices.insert(0, Choice { header_line: read.header_line, ..earlier });
            }
            self.names.push(name);
        }
        self.names.push(path.clone());
        let is_skipped = self.options.skips(&path);
        if !source.is_pending() && settled.len() == source.tables().len() && !is_skipped {
            return Ok(());
        }

        let mut notes = Notes::default();
        let mut kept = source.tables().to_vec();
        kept.retain(|table| !is_skipped && settled.contains(&format!("{path}{}", table.sheet)));
        let mut tables = Vec::new();
        if is_skipped || features::is_npz(&path) {
            self.files.insert(path.clone(), (file, 0));
            self.features.extend((!is_skipped).then(|| FeatureSource::Arrays(path.clone(), bytes)));
        } else {
            tables = Table::read_all(&path, &bytes, &self.options, &mut self.unpacked, &mut notes)?;
            if tables.is_empty() {
                notes.warn("Empty files", &path);
            }
        }
        notes.rename(&path, PLACEHOLDER);
        self.sources.files[file].content = FileContent::Tables { notes, tables: kept };
        if is_skipped {
            let mut report = ReadReport::default();
            report.leave_out(&path, "Tables left out on request");
            self.store(&path, report, TableBody::Unused);
        }
        for (position, table) in tables.into_iter().enumerate() {
            let name = &table.name;
            self.names.push(name.clone());
            let is_chosen = self.options.for_table(name, Some).is_some();
            let is_in_snapshot = self.sources.snapshots.iter().any(|snapshot| {
                let was_left_out = snapshot.report.left_out.iter().any(|other| are_same_path(other, name));
                snapshot.has_table(name, digest) || (was_left_out && !is_chosen)
            });
            if settled.contains(name) || is_in_snapshot {
                continue;
            }
            self.files.insert(name.clone(), (file, position));
            let is_assigned = self.options.for_table(name, |choice| choice.columns.as_ref()).is_some();
            if let Some(layout) =
                StepLayout::detect(&table).filter(|_| !is_assigned && !self.options.skips(name))
            {
                self.steps.push((table, layout));
                continue;
            }
            match features::naming_of_table(&table, &self.options).filter(|_| !self.options.skips(name)) {
                Some(naming) => self.features.push(FeatureSource::Table(Box::new(table), naming)),
                None => self.tables.push(table),
            }
        }
        Ok(())
    }

    fn store(&mut self, name: &str, mut report: ReadReport, body: TableBody) {
        let (file, position) = self.files[name];
        let path = self.path(file);
        report.rename(&path, PLACEHOLDER);
        if let FileContent::Tables { tables, .. } = &mut self.sources.files[file].content {
            tables.push(TableSource { sheet: name[path.len()..].into(), position, report, body });
            tables.sort_by_key(|table| table.position);
        }
    }

    fn read_rows(&mut self) -> std::result::Result<(), Stop> {
        let tables = std::mem::take(&mut self.tables);
        if tables.is_empty() {
            return Ok(());
        }
        let pictures =
            PathIndex::new(self.placement.pictures.iter().map(|picture| picture.path.clone()).collect());
        let mut known: Vec<_> =
            self.known().filter_map(|(name, table)| Some((name, table.traits()?))).collect();
        known.extend(self.sources.snapshot_traits());
        let mut reports = vec![ReadReport::default(); tables.len()];
        let (selected, set) = table::select(&tables, known, &self.options, &pictures, &mut reports)?;
        for (table, mut report) in tables.iter().zip(reports) {
            let body = match selected.iter().find(|selected| selected.table.name == table.name) {
                Some(selected) => read_rows(selected, &set, &self.options, &mut report)?,
                None => TableBody::Unused,
            };
            self.store(&table.name, report, body);
        }
        Ok(())
    }

    /// An unusable step is only a warning, because the collection does not need it.
    fn read_steps(&mut self) -> std::result::Result<(), Stop> {
        for (table, layout) in std::mem::take(&mut self.steps) {
            let mut report = ReadReport::default();
            let body = layout.read(&table)?.map(TableBody::Step).unwrap_or_else(|reason| {
                report.file_notes.warn(UNUSABLE_STEP, Error::file(&table.name, reason));
                TableBody::Unused
            });
            self.store(&table.name, report, body);
        }
        Ok(())
    }

    fn read_features(&mut self) -> std::result::Result<(), Stop> {
        let files = std::mem::take(&mut self.features);
        if files.is_empty() {
            return Ok(());
        }
        let mut count = files.len();
        let mut images: Vec<&String> = self.placement.pictures.iter().map(|picture| &picture.path).collect();
        for table in self.sources.files.iter().flat_map(|file| file.tables()) {
            match &table.body {
                TableBody::Rows { rows: Some(rows), .. } => {
                    images.extend(rows.mentions.iter().map(|mention| &mention.spelling));
                }
                body => count += usize::from(matches!(body, TableBody::Features { .. })),
            }
        }
        let in_snapshots = self.sources.snapshots.iter().flat_map(|snapshot| &snapshot.collection.images);
        images.extend(in_snapshots.map(|image| &image.name));
        images.sort_unstable();
        images.dedup();
        let known = Names::new(images);
        for file in files {
            let mut report = ReadReport::default();
            let is_explicit = file.is_explicit();
            let rows = match is_explicit || count == 1 {
                true => file.read(&known, &self.options, &mut report)?,
                false => Vec::new(),
            };
            let width = rows.first().map_or(0, |(_, row)| row.len());
            if let Some((image, row)) = rows.iter().find(|(_, row)| row.len() != width) {
                let reason = format!("{image} has {} values, and the first image has {width}.", row.len());
                return Err(Error::file(file.name(), reason).into());
            }
            let (images, vectors): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
            self.store(
                file.name(),
                report,
                TableBody::Features { is_explicit, images, width, values: vectors.concat() },
            );
        }
        Ok(())
    }
}
