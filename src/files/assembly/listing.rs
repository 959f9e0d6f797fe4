//! Classifies the chosen files, and the members of any zips, as tables, pictures or other files.

use std::collections::{BTreeSet, HashSet};
use std::io;

use crate::Error;
use crate::files::names::feature_names::FeatureNaming;
use crate::files::project::{FITTED_FILE, PROJECT_MANIFEST};
use crate::files::report::Notes;
use crate::files::sources::archive;
use crate::files::sources::fetcher::{Fetcher, FileEntry, Source};
use crate::files::text::encoding;
use crate::files::text::paths::{self, TABLE_EXTENSIONS, has_extension, is_document, is_one_of};
use crate::files::{ReadOptions, Stop, features, limits, picture};

/// MovieLens distributes these files with its tags. They hold no tags and can exceed the size limits.
const RATING_FILES: &str = "ratings rating genome-scores genome_scores";
/// The tables that `tfc fit` writes.
const FITTED_TABLES: &str = "cleaned.csv propagated.csv topics.csv tensor.csv";
/// Array formats that are not supported.
const ARRAY_EXTENSIONS: &str = "pkl pickle pt pth h5 hdf5 mat parquet feather safetensors rds json";
const LARGE_BYTES: u64 = 10_000_000;
const SNIFFED_BYTES: u64 = 512;

#[derive(Debug, Default)]
pub struct Listing {
    /// Paths and contents of the files that may be tables, or arrays of features.
    pub tables: Vec<(String, Vec<u8>)>,
    pub pictures: Vec<FileEntry>,
    pub notes: Notes,
    /// Whether the chosen files are a single project file, or an output folder of `tfc fit` that contains one.
    pub is_project: bool,
    /// The index of that project file among the chosen files.
    pub project_index: usize,
    /// The chosen files and folders as command-line arguments. It is empty if two of them have the same name.
    pub names: Vec<String>,
    /// The paths of the zips that were chosen.
    pub zips: Vec<String>,
}

fn unreadable(entry: &FileEntry) -> impl Fn(io::Error) -> Error {
    let hint = if entry.member.is_some() { " Its zip is damaged." } else { "" };
    move |error| Error::file(&entry.path, format!("It can't be read: {error}.{hint}"))
}

impl Listing {
    /// Classifies files, each given with its path. Only the first bytes of a picture are read.
    pub fn of<S: Source>(files: &[(String, S)], options: &ReadOptions) -> Result<Self, Stop> {
        let mut listing = Self { names: top_level_names(files), ..Self::default() };
        if let Some(project_index) = fitted_project(files) {
            return Ok(Self { is_project: true, project_index, ..listing });
        }
        let mut fetcher = Fetcher::default();
        let mut entries = listing.unpack(files, options, &mut fetcher)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        make_paths_unique(&mut entries);
        let is_alone = entries.len() == 1;
        let mut table_bytes = 0;
        for entry in entries {
            let path = &entry.path;
            let source = &files[entry.source].1;
            let is_ratings = entry.size > LARGE_BYTES && is_one_of(paths::stem(path), RATING_FILES);
            if has_extension(path, "npy")
                || (has_extension(path, ARRAY_EXTENSIONS) && FeatureNaming::of(path).is_some())
            {
                let text = format!(
                    "Arrays that were not read; to use them as features, save them with {}",
                    features::ADVICE
                );
                listing.notes.warn(&text, path);
                continue;
            } else if !is_alone && (is_document(path) || is_ratings) {
                listing.notes.inform("Files that hold neither tags nor pictures", path);
                continue;
            }
            let named_as_picture = !is_alone && paths::is_picture_name(path);
            let start = if named_as_picture {
                Vec::new()
            } else {
                fetcher.read_prefix(source, &entry, SNIFFED_BYTES).map_err(unreadable(&entry))?
            };
            let is_features = features::is_npz(path) && (is_alone || FeatureNaming::of(path).is_some());
            if named_as_picture || picture::is_picture(&start) {
                listing.pictures.push(entry);
                limits::PICTURES.check("The collection", listing.pictures.len() as u64)?;
            } else if is_alone || is_features || may_be_table(path, &start) {
                table_bytes += entry.size;
                limits::TABLE_BYTES.check(path, table_bytes)?;
                listing
                    .tables
                    .push((path.clone(), fetcher.read_all(source, &entry).map_err(unreadable(&entry))?));
            } else if features::is_npz(path) {
                listing
                    .notes
                    .warn("Arrays that were not read; to use them, call the file features.npz", path);
            } else if has_extension(path, "zip 7z rar gz tar") {
                listing.notes.warn("Archives that were not opened; unpack them first", path);
            } else {
                listing.notes.inform("Files that hold neither tags nor pictures", path);
            }
        }
        Ok(listing)
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.pictures.is_empty()
    }

    /// Removes the common leading folders, so that a folder and its zip give the same paths.
    pub fn strip_shared_folder(&mut self) {
        let tables = self.tables.iter_mut().map(|(path, _)| path);
        let mut all: Vec<&mut String> =
            tables.chain(self.pictures.iter_mut().map(|entry| &mut entry.path)).collect();
        let length = paths::shared_folder_length(all.iter().map(|path| path.as_str()));
        for path in all.iter_mut() {
            path.replace_range(..length, "");
        }
    }

    /// Moves all files to a new folder if any picture's path is in `taken`. Cameras give many photos the same name.
    pub fn avoid_path_collisions(&mut self, taken: &HashSet<&str>) {
        let is_free = |folder: &String| {
            self.pictures.iter().all(|entry| !taken.contains(format!("{folder}{}", entry.path).as_str()))
        };
        let mut folders = [String::new()].into_iter().chain((2..).map(|number| format!("({number})/")));
        let folder = folders.find(is_free).unwrap_or_default();
        let tables = self.tables.iter_mut().map(|(path, _)| path);
        for path in tables.chain(self.pictures.iter_mut().map(|entry| &mut entry.path)) {
            path.insert_str(0, &folder);
        }
    }

    fn unpack<S: Source>(
        &mut self,
        files: &[(String, S)],
        options: &ReadOptions,
        fetcher: &mut Fetcher<S>,
    ) -> Result<Vec<FileEntry>, Stop> {
        let is_alone = files.len() == 1;
        let folders: HashSet<&str> =
            files.iter().flat_map(|(path, _)| path.match_indices('/').map(|(end, _)| &path[..end])).collect();
        // The chosen folder itself may have any name, including that of a hidden folder.
        let shared = paths::shared_folder_length(files.iter().map(|(path, _)| path.as_str()));
        let mut entries = Vec::new();
        for (source_index, (path, source)) in files.iter().enumerate() {
            if !is_alone && paths::is_system_path(&paths::normalise(&path[shared..])) {
                continue;
            }
            let entry = FileEntry {
                path: paths::normalise(path),
                source: source_index,
                member: None,
                size: source.size(),
            };
            let is_named_as_zip = has_extension(path, "zip tfc");
            let start = match is_alone || is_named_as_zip {
                true => fetcher.read_prefix(source, &entry, SNIFFED_BYTES).map_err(unreadable(&entry))?,
                false => Vec::new(),
            };
            if is_named_as_zip && options.skips(&entry.path) {
                self.notes.inform("Zips left out on request", path);
                self.zips.push(entry.path);
            } else if !start.starts_with(b"PK") {
                let is_damaged = is_named_as_zip
                    && (start.is_empty() || encoding::is_binary(&start))
                    && !picture::is_picture(&start);
                if let Some(error) =
                    archive::damaged_file_error(path, "its first bytes do not match its file type")
                        .filter(|_| is_damaged)
                {
                    return Err(error.into());
                }
                entries.push(entry);
            } else if features::is_npz(path)
                || (!is_named_as_zip && fetcher.archive(source, source_index).is_err())
            {
                entries.push(entry);
            } else {
                self.zips.push(entry.path.clone());
                let unpacked = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
                if folders.contains(unpacked) {
                    self.notes.inform("Zips left out, since their unpacked folder was opened too", path);
                    continue;
                }
                let members = archive::members(
                    fetcher,
                    source,
                    &entry,
                    if is_alone { "" } else { unpacked },
                    options,
                    &mut self.notes,
                )?;
                let has = |name| members.iter().any(|member| paths::file_name(&member.path) == name);
                // A project file that lacks its manifest must not be read as a collection of thumbnails.
                let is_project = has(PROJECT_MANIFEST)
                    || (has("collection.json") && (has("0") || has_extension(path, "tfc")));
                if is_project && is_alone {
                    self.is_project = true;
                } else if is_project {
                    self.notes.inform("Project files left out; open one on its own", path);
                } else if has("[Content_Types].xml") || has("mimetype") || has("workbook.xml") {
                    // An office document is a zip too.
                    entries.push(entry);
                } else {
                    entries.extend(members);
                }
            }
            limits::FILES.check(path, entries.len() as u64)?;
        }
        Ok(entries)
    }
}

/// Returns the index of the project file, if the files hold no data except the output of `tfc fit`.
fn fitted_project<S>(files: &[(String, S)]) -> Option<usize> {
    let index = files.iter().position(|(path, _)| paths::file_name(path) == FITTED_FILE)?;
    let is_output = |path: &str| {
        let name = paths::file_name(path);
        is_one_of(name, FITTED_TABLES) || is_document(name) || paths::is_system_name(name)
    };
    files.iter().enumerate().all(|(other, (path, _))| other == index || is_output(path)).then_some(index)
}

fn top_level_names<S>(files: &[(String, S)]) -> Vec<String> {
    let all: BTreeSet<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
    if all.len() < files.len() {
        return Vec::new();
    }
    let tops: BTreeSet<&str> = all.iter().filter_map(|path| path.split('/').next()).collect();
    tops.into_iter()
        .map(|name| if name.starts_with('-') { format!("./{name}") } else { name.into() })
        .collect()
}

/// Moves each file with a duplicate path to its own folder. Files from different folders can arrive with the same
/// name.
fn make_paths_unique(entries: &mut [FileEntry]) {
    for same in entries.chunk_by_mut(|a, b| a.path == b.path).filter(|same| same.len() > 1) {
        for (index, entry) in same.iter_mut().enumerate() {
            entry.path = format!("({})/{}", index + 1, entry.path);
        }
    }
}

fn may_be_table(path: &str, start: &[u8]) -> bool {
    let is_text = encoding_rs::Encoding::for_bom(start).is_some() || !start.contains(&0);
    is_text || has_extension(path, TABLE_EXTENSIONS) || has_extension(path, "xls xlsb ods numbers")
}
