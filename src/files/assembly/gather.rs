//! Concatenates the rows, features and reports of all sources, in an order that depends only on their paths.

use std::collections::HashMap;
use std::mem::take;

use super::attach::{FeatureFile, StoredFeatures};
use super::held_out::HeldOut;
use super::reasons;
use crate::Result;
use crate::collection::{Interner, OwnStep, Row};
use crate::files::limits;
use crate::files::names::path_index::PathIndex;
use crate::files::report::{Notes, ReadReport};
use crate::files::sources::placement::Placement;
use crate::files::sources::rows::{Mention, NO_TAG, ParsedRows, Spellings};
use crate::files::sources::snapshot::{Snapshot, picture_id, pictures_of};
use crate::files::sources::tables::{PLACEHOLDER, TableBody, TableSource};
use crate::files::sources::{FileContent, Sources, are_same_path};
use crate::files::table::{Exclusion, NUMERIC_DOUBT, SplitPart, TableKind, TableSet, picture_in};

/// A table of topics or of neighbours.
pub struct StepFile {
    pub name: String,
    /// The index of its source.
    pub file: usize,
    pub step: OwnStep,
}

const UNREADABLE: &str = "Pictures that can't be read";

/// What became of a source.
pub struct FileFate {
    /// Its path in the report, or `None` if another source supersedes it.
    pub path: Option<String>,
    /// The reason why nothing in it is used.
    pub unused: Option<String>,
}

#[derive(Default)]
pub struct Gathered {
    pub users: Interner,
    pub tags: Interner,
    pub albums: Interner,
    pub mentions: Vec<Mention>,
    /// The `image` of each row is an index into `mentions`.
    pub rows: Vec<Row>,
    /// The end of each snapshot's rows. They come first.
    pub snapshot_rows: Vec<usize>,
    pub features: Vec<FeatureFile>,
    pub stored_features: StoredFeatures,
    pub steps: Vec<StepFile>,
    /// The steps in snapshots, which those in tables replace.
    pub stored_steps: Vec<OwnStep>,
    pub held_out: HeldOut,
    pub report: ReadReport,
    pub files: Vec<FileFate>,
    /// The snapshot, if no other source adds any data to it. It is then the collection, exactly as it was saved.
    pub only_snapshot: Option<Snapshot>,
    tag_names: HashMap<String, String>,
    /// The index of the source of each table that a mention refers to. A snapshot has none.
    pub table_files: Vec<Option<usize>>,
}

struct NamedTable {
    name: String,
    folder: String,
    file: usize,
    table: TableSource,
}

impl Gathered {
    pub fn from_sources(mut sources: Sources, placement: &Placement, pictures: &PathIndex) -> Result<Self> {
        let mut gathered = Self::default();
        gathered.report.arguments = take(&mut sources.arguments);
        let mut tables = gathered.add_files(&mut sources, placement);
        let traits = tables.iter().filter_map(|named| Some((named.name.clone(), named.table.traits()?)));
        let set = TableSet::new(traits.chain(sources.snapshot_traits()).collect());
        for snapshot in &sources.snapshots {
            gathered.add_snapshot_report(&snapshot.report, &tables, placement);
        }

        let adds_nothing =
            tables.iter().all(|named| matches!(named.table.body, TableBody::Unused | TableBody::Step(_)))
                && placement
                    .pictures
                    .iter()
                    .all(|picture| picture.file.is_none() || picture.descriptor.is_none());
        let keeps_option =
            |snapshot: &Snapshot| snapshot.report.folder_classes != Some(sources.no_folder_classes);
        if adds_nothing && matches!(&sources.snapshots[..], [only] if keeps_option(only)) {
            gathered.only_snapshot = sources.snapshots.pop();
        }
        for mut snapshot in sources.snapshots {
            gathered.take_split(&mut snapshot, &set);
            gathered.add_snapshot(snapshot, placement)?;
        }

        let has_features = |named: &NamedTable| matches!(named.table.body, TableBody::Features { .. });
        let feature_files = tables.iter().filter(|named| has_features(named)).count();
        tables.sort_by_key(|named| (has_features(named), named.table.traits().map(|traits| traits.kind)));
        let mut used = Vec::new();
        for named in tables {
            let file = named.file;
            // Held-out pairs that come first are waiting for their training set.
            let is_waiting =
                set.exclusion(&named.name) == Some(Exclusion::NoSplit) && gathered.rows.is_empty();
            let (is_used, report) = gathered.add_table(named, &set, feature_files, pictures)?;
            gathered.files[file].unused = reasons::from_notes(&report.file_notes);
            used.extend((is_used || is_waiting).then_some(file));
            gathered.report.extend(report);
        }
        for file in used {
            gathered.files[file].unused = None;
        }
        let mentions = gathered.held_out.mentions(gathered.mentions.len());
        gathered.add_rows(
            "The held-out pairs",
            "",
            None,
            ParsedRows { mentions, ..ParsedRows::default() },
        )?;
        Ok(gathered)
    }

    /// Takes a snapshot's held-out pairs, or removes its rows if another source has the published split.
    fn take_split(&mut self, Snapshot { collection, .. }: &mut Snapshot, set: &TableSet) {
        let given = &collection.given;
        if !given.is_empty() && !set.has_split_tables() && self.held_out.test.is_empty() {
            (self.held_out.validation, self.held_out.test) =
                (given.validation().to_vec(), given.test().to_vec());
        } else if set.has_split() && !collection.rows.is_empty() {
            let text = "Taggings left out, since a published split is trained on its train table alone";
            self.report.file_notes.warn(text, format_args!("{} from a project file", collection.rows.len()));
            (collection.rows, collection.users, collection.tags) = Default::default();
        }
    }

    /// Reports the files that hold no data, and returns the tables.
    fn add_files(&mut self, sources: &mut Sources, placement: &Placement) -> Vec<NamedTable> {
        self.files =
            placement.paths.iter().map(|path| FileFate { path: path.clone(), unused: None }).collect();
        let mut files: Vec<_> = (take(&mut sources.files).into_iter().zip(&placement.paths).enumerate())
            .filter_map(|(index, (file, path))| Some((path.as_ref()?, index, file)))
            .collect();
        files.sort_by_key(|(path, ..)| *path);
        let mut named = Vec::new();
        for (path, index, file) in files {
            let all_notes = &mut self.report.file_notes;
            let fate = &mut self.files[index];
            match file.content {
                FileContent::Picture { by_browser: false, .. } => {}
                FileContent::Picture { .. } => {
                    let text = "Pictures that only the page can decode; the command line can use them only \
                                through a saved project";
                    all_notes.inform(text, path);
                    self.report.arguments.clear();
                }
                FileContent::Unreadable { reason } => {
                    all_notes
                        .warn(UNREADABLE, format_args!("{path}: {}", reason.as_deref().unwrap_or_default()));
                    fate.unused = reason;
                }
                FileContent::Ignored { reason, warning } => {
                    all_notes.add(warning, &reason, path);
                    fate.unused = Some(reasons::from_heading(&reason));
                }
                FileContent::Archive { notes, .. } => all_notes.merge(notes),
                FileContent::Tables { mut notes, tables } => {
                    notes.rename(PLACEHOLDER, path);
                    fate.unused = reasons::from_notes(&notes).filter(|_| tables.is_empty());
                    all_notes.merge(notes);
                    for mut table in tables {
                        let name = format!("{path}{}", table.sheet);
                        table.report.rename(PLACEHOLDER, path);
                        let folder = placement.folder(&file.path).into();
                        named.push(NamedTable { name, folder, file: index, table });
                    }
                }
            }
        }
        named
    }

    /// Adds a snapshot's report, without its findings about files that have been given again since.
    fn add_snapshot_report(&mut self, report: &ReadReport, tables: &[NamedTable], placement: &Placement) {
        let mut report = report.clone();
        let is_given = |name: &str| tables.iter().any(|named| are_same_path(&named.name, name));
        let given: Vec<String> = report.left_out.extract_if(.., |name| is_given(name)).collect();
        let is_readable = |path: &str| {
            let mut readable = placement.pictures.iter().filter(|picture| picture.file.is_some());
            readable.any(|picture| are_same_path(&picture.path, path))
        };
        report.file_notes.remove(|text, example| {
            let path = example.split(": ").next().unwrap_or(example);
            given.iter().any(|name| name == path) || (text == UNREADABLE && is_readable(path))
        });
        self.report.extend(report);
    }

    fn add_snapshot(
        &mut self,
        Snapshot { collection, report, .. }: Snapshot,
        placement: &Placement,
    ) -> Result<()> {
        self.stored_steps.extend(collection.own_steps.to_vec());
        // Classes that came from folders are derived again.
        let keeps_classes = report.folder_classes != Some(true);
        let mut mentions = Vec::new();
        for (index, image) in collection.images.iter().enumerate() {
            let features = collection.own.of(&image.name).map(<[f32]>::to_vec);
            self.stored_features
                .extend(features.map(|row| (self.mentions.len() + index, image.name.clone(), row)));
            mentions.push(Mention {
                spelling: image.name.clone(),
                classes: image.class.iter().filter(|_| keeps_classes).cloned().collect(),
                title: image.title.clone(),
                ..Mention::default()
            });
        }
        for (image, path, descriptor) in pictures_of(&collection) {
            mentions[image].picture = placement.index_of_id.get(&picture_id(path, &descriptor)).copied();
        }
        let (users, tags, albums, rows) =
            (collection.users, collection.tags, collection.albums, collection.rows);
        self.add_rows(
            "The project file",
            "",
            None,
            ParsedRows { users, tags, albums, mentions, rows, ..ParsedRows::default() },
        )?;
        self.snapshot_rows.push(self.rows.len());
        Ok(())
    }

    /// Adds a table, and returns whether it is used, with its report.
    fn add_table(
        &mut self,
        NamedTable { name, folder, file, table }: NamedTable,
        set: &TableSet,
        feature_files: usize,
        pictures: &PathIndex,
    ) -> Result<(bool, ReadReport)> {
        let TableSource { mut report, body, .. } = table;
        let mut left_out = ReadReport::default();
        if let Some(exclusion) = set.exclusion(&name) {
            exclusion.report(&name, &mut left_out);
            if let (Exclusion::BesideSplit, TableBody::Rows { rows: Some(rows), .. }) = (exclusion, body) {
                self.held_out.left_out.push((name, rows.all_pairs()));
            }
            return Ok((false, left_out));
        }
        if let (Some(part), TableBody::Rows { rows: Some(rows), traits, .. }) =
            (set.held_out_part(&name), &body)
        {
            let HeldOut { validation, test, .. } = &mut self.held_out;
            if part == SplitPart::Test { test } else { validation }.extend(rows.all_pairs());
            // A held-out row needs no tag.
            report.file_notes.0.retain(|note| !note.text.ends_with(NO_TAG));
            for table in report.tables.iter_mut().filter(|_| traits.kind == TableKind::Taggings) {
                table.dropped = table.dropped.saturating_sub(rows.pairs.len());
            }
            return Ok((true, report));
        }
        match body {
            TableBody::Unused => return Ok((false, report)),
            TableBody::Step(step) => {
                self.steps.push(StepFile { name, file, step });
                return Ok((true, report));
            }
            TableBody::Rows { rows: None, .. } => {
                left_out.leave_out(&name, "Tables left out in favour of a table that is no longer used");
            }
            TableBody::Features { is_explicit: false, images, .. }
                if feature_files > 1 || images.is_empty() =>
            {
                left_out.suggest_features(&name);
            }
            TableBody::Features { images, width, values, .. } => {
                let rows = images.into_iter().zip(values.chunks(width.max(1)).map(<[f32]>::to_vec)).collect();
                self.features.push(FeatureFile { name, file, rows });
                return Ok((true, report));
            }
            TableBody::Rows { traits, rows: Some(mut rows), doubt_if_alone } => {
                let alone = doubt_if_alone.filter(|_| set.taggings().count() == 1);
                let numeric = set.doubts_numbers(&traits).then(|| NUMERIC_DOUBT.into());
                report.add_doubts(&name, &alone.into_iter().chain(numeric).collect::<Vec<_>>());
                if traits.kind == TableKind::Taggings && !traits.has_user {
                    let user = set.user_of(&name);
                    report.file_notes.inform("Users named after their file", user);
                    for stored in &mut rows.users {
                        *stored = stored.replace(PLACEHOLDER, user);
                    }
                }
                if traits.uses_ids {
                    self.name_tags(&mut rows, &mut report.file_notes);
                }
                for mention in rows.mentions.iter_mut().filter(|_| rows.spellings == Spellings::Headings) {
                    mention.spelling_without_pictures =
                        Some(picture_in(&mention.spelling, &PathIndex::default()).into());
                    mention.spelling = picture_in(&mention.spelling, pictures).into();
                }
                let is_used = !rows.is_empty();
                self.add_rows(&name, &folder, Some(file), rows)?;
                return Ok((is_used, report));
            }
        }
        Ok((false, left_out))
    }

    fn name_tags(&self, table: &mut ParsedRows, notes: &mut Notes) {
        let names: Vec<Option<&String>> = table.tags.iter().map(|id| self.tag_names.get(id)).collect();
        for row in table.rows.iter().filter(|row| names[row.tag as usize].is_none()) {
            let text = "Rows whose tag id is used as the tag, since no table gives its name";
            notes.warn(text, &table.tags[row.tag as usize]);
        }
        for (tag, name) in table.tags.iter_mut().zip(names) {
            name.inspect(|name| tag.clone_from(name));
        }
    }

    fn add_rows(&mut self, name: &str, folder: &str, file: Option<usize>, table: ParsedRows) -> Result<()> {
        let ParsedRows { users, tags, albums, spellings, mut mentions, mut rows, tag_names, .. } = table;
        limits::ROWS.check(name, (self.rows.len() + rows.len()) as u64)?;
        let [users, tags, albums] =
            [(&mut self.users, users), (&mut self.tags, tags), (&mut self.albums, albums)]
                .map(|(all, names)| names.iter().map(|name| all.intern(name)).collect::<Vec<u32>>());
        for mention in &mut mentions {
            (mention.folder, mention.table) = (folder.into(), self.table_files.len());
            mention.is_source = spellings == Spellings::SourcePaths;
        }
        for row in &mut rows {
            mentions[row.image as usize].is_tagged = true;
            (row.user, row.tag) = (users[row.user as usize], tags[row.tag as usize]);
            row.image += self.mentions.len() as u32;
            row.album = row.album.map(|album| albums[album as usize]);
        }
        // Moving the first table's rows avoids holding millions of them twice.
        if self.rows.is_empty() {
            self.rows = rows;
        } else {
            self.rows.append(&mut rows);
        }
        self.mentions.append(&mut mentions);
        self.tag_names.extend(tag_names);
        self.table_files.push(file);
        Ok(())
    }
}
