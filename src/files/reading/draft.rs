//! The intermediate stage of reading: the tables have been read, but the pictures have no descriptors yet.

use std::collections::HashMap;

use image::RgbImage;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::listing::Listing;
use super::tables::{self, GivenTables};
use crate::descriptors::cedd::{self, Cedd};
use crate::files::assembly::{Assembly, assemble};
use crate::files::options::NO_FOLDER_CLASSES;
use crate::files::project::{ProjectFile, SavedState};
use crate::files::report::{FileOutcome, FileStatus, Notes};
use crate::files::sources::placement::Placement;
use crate::files::sources::tables::TableSource;
use crate::files::sources::{FileContent, SourceFile, Sources, are_same_path};
use crate::files::text::paths;
use crate::files::{FileEntry, ReadOptions, Source, Stop};
use crate::{Error, Result};

/// The result of decoding and describing a picture file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PictureOutcome {
    Described {
        #[tsify(type = "number[]")]
        descriptor: Cedd,
        /// A hash of the file. It has 48 bits, so that a JavaScript number holds it exactly.
        digest: u64,
        /// Whether the browser decoded the picture, which the command line cannot reproduce.
        by_browser: bool,
    },
    Unreadable {
        reason: String,
    },
}

impl PictureOutcome {
    /// Describes the `pixels` that were decoded from `file`.
    pub fn of(pixels: &RgbImage, file: &[u8], by_browser: bool) -> Self {
        Self::Described { descriptor: cedd::describe(pixels), digest: xxh3_64(file) >> 16, by_browser }
    }
}

#[derive(Default)]
pub struct Draft {
    /// The picture files that the caller must describe.
    pub pictures: Vec<FileEntry>,
    /// Whether each chosen file was given on its own, rather than in a folder.
    is_top_level: Vec<bool>,
    addition: Addition,
    /// The revision of the sources that files are being added to.
    base_revision: Option<u64>,
}

/// The sources after files were added to them, and what is needed to say what became of each file.
#[derive(Default)]
pub struct Addition {
    pub sources: Sources,
    /// Where each picture that was given is, by id: in its own file, or as a thumbnail in a project file.
    pub entries: HashMap<u64, FileEntry>,
    given: Vec<(SourceFile, FileStatus)>,
    outcomes: Vec<FileOutcome>,
    /// The state of each project file, with the key of each of its images if there are other sources too.
    saved: Vec<(SavedState, HashMap<String, String>)>,
}

impl Draft {
    /// Adds project files and tables to `sources`, which are empty if the files are opened on their own.
    pub fn new<S: Source>(
        files: &[(String, S)],
        options: &ReadOptions,
        sources: Sources,
    ) -> std::result::Result<Self, Stop> {
        let is_first = sources.is_empty();
        let listing = Listing::of(files, options, &sources)?;
        let is_only_project = listing.is_only_project();
        let Listing { tables, pictures, others, projects, names, zips } = listing;
        let base_revision = (!is_first && !files.is_empty()).then(|| sources.revision());
        let mut addition = Addition { sources, ..Addition::default() };
        for index in projects {
            addition.add_project(&files[index], index, is_first && is_only_project)?;
        }
        addition.set_options(options, files.is_empty());
        if is_first {
            let flags = if is_only_project || names.is_empty() { Vec::new() } else { options.flags() };
            addition.sources.arguments = [names, flags].concat();
        }

        // A zip that was left out before has been opened now.
        addition.sources.files.retain(|file| {
            !matches!(file.content, FileContent::Ignored { .. })
                || !zips.contains(&file.path)
                || others.iter().any(|other| other.path == file.path)
        });
        addition.add_files(others);
        addition.sources.add_files(pictures.iter().map(|entry| {
            SourceFile::new(entry.path.clone(), entry.size, FileContent::Unreadable { reason: None })
        }));
        addition.add_tables(tables, zips, options)?;
        let is_top_level = files.iter().map(|(path, _)| !paths::normalise(path).contains('/')).collect();
        Ok(Self { pictures, is_top_level, addition, base_revision })
    }

    /// Adds the pictures. `outcomes` must correspond to [`Self::pictures`], in order.
    pub fn finish(self, outcomes: Vec<PictureOutcome>) -> Result<Addition> {
        let Self { pictures, is_top_level, mut addition, base_revision } = self;
        if outcomes.len() != pictures.len() {
            return Err(Error::Unusable("Not every picture was described.".into()));
        }
        addition.sources.drop_redundant();
        let source = |(entry, outcome): (FileEntry, PictureOutcome)| {
            let path = entry.path.clone();
            let is_zipped = entry.member.is_some() && is_top_level[entry.source];
            let file = match outcome {
                PictureOutcome::Described { descriptor, digest, by_browser } => {
                    addition.entries.insert(digest, entry);
                    SourceFile::new(path, digest, FileContent::Picture { descriptor, by_browser })
                }
                PictureOutcome::Unreadable { reason } => {
                    SourceFile::new(path, entry.size, FileContent::Unreadable { reason: Some(reason) })
                }
            };
            SourceFile { is_zipped, ..file }
        };
        let files = pictures.into_iter().zip(outcomes).map(source).collect();
        addition.add_files(files);
        if base_revision.is_some_and(|revision| revision != addition.sources.revision()) {
            addition.sources.arguments.clear();
        }
        Ok(addition)
    }
}

impl Addition {
    fn add_project<S: Source>(
        &mut self,
        (path, file): &(String, S),
        index: usize,
        is_alone: bool,
    ) -> Result<()> {
        let (ProjectFile { mut sources, saved }, thumbnails) = ProjectFile::read(path, file)?;
        self.entries
            .extend(thumbnails.into_iter().map(|(id, entry)| (id, FileEntry { source: index, ..entry })));
        let keys = match is_alone || !saved.names_images() {
            true => HashMap::new(),
            false => assemble(sources.clone())?
                .pictures
                .into_iter()
                .map(|picture| (picture.name, picture.key))
                .collect(),
        };
        self.saved.push((saved, keys));
        sources.set_origin();
        let status = if self.sources.add(sources) { FileStatus::Added } else { FileStatus::Known };
        self.outcomes.push(FileOutcome { path: path.clone(), status, reason: None, step: None });
        Ok(())
    }

    /// Sets the option for folder classes. Adding files never switches folder classes back on.
    fn set_options(&mut self, options: &ReadOptions, has_no_files: bool) {
        let Sources { no_folder_classes, arguments, .. } = &mut self.sources;
        *no_folder_classes = options.no_folder_classes || (*no_folder_classes && !has_no_files);
        arguments.retain(|word| word != NO_FOLDER_CLASSES);
        if *no_folder_classes && !arguments.is_empty() {
            arguments.push(NO_FOLDER_CLASSES.into());
        }
    }

    fn add_files(&mut self, files: Vec<SourceFile>) {
        for file in &files {
            let status =
                if self.sources.find(file).is_some() { FileStatus::Known } else { FileStatus::Added };
            self.given.push((file.clone(), status));
        }
        self.sources.add_files(files);
    }

    fn add_tables(
        &mut self,
        tables: Vec<(String, Vec<u8>)>,
        zips: Vec<String>,
        options: &ReadOptions,
    ) -> std::result::Result<(), Stop> {
        let pending = |(path, bytes): &(String, Vec<u8>)| {
            SourceFile::new(
                path.clone(),
                xxh3_64(bytes),
                FileContent::Tables { notes: Notes::default(), tables: Vec::new() },
            )
        };
        let mut files: Vec<SourceFile> = tables.iter().map(pending).collect();
        self.locate_reviewed(&mut files, options)?;
        let start = self.given.len();
        self.add_files(files);
        let indices: Vec<usize> =
            self.given[start..].iter().filter_map(|(file, _)| self.sources.find(file)).collect();
        let given: GivenTables =
            indices.iter().copied().zip(tables.into_iter().map(|(_, bytes)| bytes)).collect();
        let changed = tables::read(&mut self.sources, given, zips, options)?;
        self.sources.drop_replaced_steps(&indices);
        for ((_, status), index) in self.given[start..].iter_mut().zip(indices) {
            if *status == FileStatus::Known && changed.contains(&index) {
                *status = FileStatus::Replaced;
            }
        }
        Ok(())
    }

    /// Gives each file under review the path that it had before, wherever it was chosen from now.
    fn locate_reviewed(&self, files: &mut [SourceFile], options: &ReadOptions) -> Result<()> {
        for name in options.reviewed() {
            let placement = Placement::of(&self.sources);
            let known = self.sources.files.iter().zip(&placement.paths).find(|(file, path)| {
                let sheet = path.as_ref().and_then(|path| name.strip_prefix(path));
                file.tables().iter().any(|table| Some(table.sheet.as_str()) == sheet)
            });
            let is_given = match known {
                Some((known, _)) => {
                    let same = files.iter_mut().filter(|file| file.digest == known.digest);
                    let best = same.max_by_key(|file| are_same_path(&file.path, &known.path));
                    best.map(|file| file.path.clone_from(&known.path)).is_some()
                }
                None => {
                    files.iter().any(|file| name.split('/').any(|part| part == paths::file_name(&file.path)))
                }
            };
            if !is_given {
                let reason = "It is not among the files that were chosen, or it has changed since it was read. \
                              Choose the same file again, or its folder or zip.";
                return Err(Error::file(name, reason));
            }
        }
        Ok(())
    }

    /// Assembles the collection. Also returns what became of each file, and the state of each project file.
    pub fn assemble(self) -> Result<(Assembly, Vec<FileOutcome>, Vec<SavedState>)> {
        let Self { sources, given, mut outcomes, saved, .. } = self;
        let indices: Vec<Option<usize>> = given.iter().map(|(file, _)| sources.find(file)).collect();
        let step_of = |file: &SourceFile| file.tables().iter().find_map(TableSource::step_parameter);
        let steps: Vec<_> = sources.files.iter().map(step_of).collect();
        let assembly = assemble(sources)?;
        for ((file, status), index) in given.into_iter().zip(indices) {
            let fate = index.map(|index| &assembly.files[index]);
            let reason = fate.and_then(|fate| fate.unused.clone());
            let path = fate.and_then(|fate| fate.path.clone());
            let status = match (&reason, &path) {
                (Some(_), _) if status != FileStatus::Replaced => FileStatus::Unused,
                (_, None) => FileStatus::Known,
                _ => status,
            };
            let step = index.and_then(|index| steps[index]).filter(|_| reason.is_none());
            outcomes.push(FileOutcome { path: path.unwrap_or(file.path), status, reason, step });
        }
        let renamed = |(mut state, keys): (SavedState, HashMap<String, String>)| {
            state.rename_images(|name| assembly.resolve(keys.get(name).map_or(name, String::as_str)).into());
            state
        };
        let saved = saved.into_iter().map(renamed).collect();
        Ok((assembly, outcomes, saved))
    }
}
