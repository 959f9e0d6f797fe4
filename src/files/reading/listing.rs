//! Classifies the chosen files, and the members of any zips, as tables, pictures or other files.

use std::collections::{BTreeSet, HashSet};
use std::io;

use crate::Error;
use crate::files::access::archive;
use crate::files::access::fetcher::{Fetcher, FileEntry, Source};
use crate::files::names::feature_names::FeatureNaming;
use crate::files::project::{FITTED_FILE, PROJECT_MANIFEST};
use crate::files::report::Notes;
use crate::files::sources::{FileContent, SourceFile, Sources};
use crate::files::text::encoding;
use crate::files::text::paths::{self, TABLE_EXTENSIONS, has_extension, is_document, is_one_of};
use crate::files::{Choice, ReadOptions, Stop, features, limits, picture};

/// MovieLens distributes these files with its tags. They hold no tags and can exceed the size limits.
const RATING_FILES: &str = "ratings rating genome-scores genome_scores";
/// The tables that `tfc fit` writes.
const FITTED_TABLES: &str = "cleaned.csv propagated.csv topics.csv tensor.csv";
const FITTED_TOPICS: &str = "topics.csv";
/// Array formats that are not supported.
const ARRAY_EXTENSIONS: &str = "pkl pickle pt pth h5 hdf5 mat parquet feather safetensors rds json";
const NO_DATA: &str = "Files that hold neither tags nor pictures";
const LARGE_BYTES: u64 = 10_000_000;
const SNIFFED_BYTES: u64 = 512;

#[derive(Debug, Default)]
pub struct Listing {
    /// Paths and contents of the files that may be tables, or arrays of features.
    pub tables: Vec<(String, Vec<u8>)>,
    pub pictures: Vec<FileEntry>,
    /// The files that hold no data, each with the reason.
    pub others: Vec<SourceFile>,
    /// The indices of the project files among the chosen files.
    pub projects: Vec<usize>,
    /// The chosen files and folders as command-line arguments. It is empty if two of them have the same name.
    pub names: Vec<String>,
    /// The paths of the zips that were chosen.
    pub zips: Vec<String>,
}

fn unreadable(entry: &FileEntry) -> impl Fn(io::Error) -> Error {
    let reason = match entry.member {
        Some(_) => "It can't be read, because its zip is damaged. Get a new copy of the zip.",
        None => "It can't be read. It may have been moved or changed, or you may lack permission.",
    };
    move |_| Error::file(&entry.path, reason)
}

impl Listing {
    /// Classifies files, each given with its path. Only the first bytes of a picture are read. `known`
    /// are the sources that the files are added to.
    pub fn of<S: Source>(
        files: &[(String, S)],
        options: &ReadOptions,
        known: &Sources,
    ) -> Result<Self, Stop> {
        let mut listing = Self { names: top_level_names(files), ..Self::default() };
        let mut fetcher = Fetcher::default();
        let mut entries = listing.unpack(files, options, known, &mut fetcher)?;
        if is_output_of_fit(files) {
            // The project file holds everything else, but the user may have edited the topics.
            entries.retain(|entry| paths::file_name(&entry.path) == FITTED_TOPICS);
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        // A file that is all there is must be meant as data, whatever its name.
        let is_alone = entries.len() == 1 && known.is_empty() && listing.projects.is_empty();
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
                listing.ignore(&entry, &text, true);
                continue;
            } else if !is_alone && (is_document(path) || is_ratings) {
                listing.ignore(&entry, NO_DATA, false);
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
                listing.ignore(
                    &entry,
                    "Arrays that were not read; to use them, call the file features.npz",
                    true,
                );
            } else if has_extension(path, "tfc") {
                listing.ignore(
                    &entry,
                    "Project files inside a zip, which were not opened; unpack them first",
                    true,
                );
            } else if has_extension(path, "zip 7z rar gz tar") {
                listing.ignore(&entry, "Archives that were not opened; unpack them first", true);
            } else {
                listing.ignore(&entry, NO_DATA, false);
            }
        }
        Ok(listing)
    }

    /// Returns whether the only data among the files is one project file.
    pub fn is_only_project(&self) -> bool {
        self.projects.len() == 1 && self.tables.is_empty() && self.pictures.is_empty()
    }

    fn ignore(&mut self, entry: &FileEntry, reason: &str, warning: bool) {
        let content = FileContent::Ignored { reason: reason.into(), warning };
        self.others.push(SourceFile::new(entry.path.clone(), entry.size, content));
    }

    /// Lists the members of a zip. The encoding of their names is remembered, so that it is asked for only once.
    fn members<S: Source>(
        &mut self,
        (source, zip, folder): (&S, &FileEntry, &str),
        options: &ReadOptions,
        known: &Sources,
        fetcher: &mut Fetcher<S>,
    ) -> Result<Vec<FileEntry>, Stop> {
        let mut options = options.clone();
        let remembered = known.zip_encoding(&zip.path).map(String::from);
        options
            .choices
            .insert(0, Choice { file: Some(zip.path.clone()), encoding: remembered, ..Choice::default() });
        let mut notes = Notes::default();
        let members = archive::members(fetcher, source, zip, folder, &options, &mut notes)?;
        if let Some(encoding) = options.encoding(&zip.path).filter(|_| !notes.0.is_empty()) {
            let content = FileContent::Archive { encoding: encoding.into(), notes };
            self.others.push(SourceFile::new(zip.path.clone(), zip.size, content));
        }
        Ok(members)
    }

    fn unpack<S: Source>(
        &mut self,
        files: &[(String, S)],
        options: &ReadOptions,
        known: &Sources,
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
                self.ignore(&entry, "Zips left out on request", false);
                self.zips.push(entry.path);
            } else if !start.starts_with(b"PK") {
                let is_damaged = is_named_as_zip
                    && (start.is_empty() || encoding::is_binary(&start))
                    && !picture::is_picture(&start);
                if let Some(error) = archive::damaged_file_error(path).filter(|_| is_damaged) {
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
                    self.ignore(&entry, "Zips left out, since their unpacked folder was opened too", false);
                    continue;
                }
                let members = self.members((source, &entry, unpacked), options, known, fetcher)?;
                let has = |name| members.iter().any(|member| paths::file_name(&member.path) == name);
                // A project file that lacks its manifest must not be read as a collection of thumbnails.
                let is_project = has(PROJECT_MANIFEST)
                    || (has("collection.json") && (has("0") || has_extension(path, "tfc")));
                if is_project {
                    self.projects.push(source_index);
                } else if members.is_empty() {
                    self.ignore(&entry, "Empty zips", true);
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

/// Returns whether the files hold no data except the output of `tfc fit`.
fn is_output_of_fit<S>(files: &[(String, S)]) -> bool {
    let names = || files.iter().map(|(path, _)| paths::file_name(path));
    let is_output =
        |name: &str| is_one_of(name, FITTED_TABLES) || is_document(name) || paths::is_system_name(name);
    names().filter(|name| !is_output(name)).eq([FITTED_FILE])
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

fn may_be_table(path: &str, start: &[u8]) -> bool {
    let is_text = encoding_rs::Encoding::for_bom(start).is_some() || !start.contains(&0);
    is_text || has_extension(path, TABLE_EXTENSIONS) || has_extension(path, "xls xlsb ods numbers")
}
