//! The intermediate stage of reading: the tables have been read, but the pictures have no descriptors yet.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use image::RgbImage;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::duplicates::{self, Content};
use super::parsed::ParsedTables;
use super::{attach, classes, images};
use crate::collection::{Collection, Image, Row, earliest};
use crate::descriptors::cedd::{self, Cedd};
use crate::files::features::{self, FeatureFile, FeatureSource};
use crate::files::names::path_index::PathIndex;
use crate::files::options::NO_FOLDER_CLASSES;
use crate::files::project::descriptors::{descriptors_of, set_descriptors};
use crate::files::report::{Notes, ReadReport};
use crate::files::table::{self, Table, TableKind};
use crate::files::text::paths;
use crate::files::{FileEntry, Listing, ReadOptions, Stop, limits};
use crate::keyed::Keyed;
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

pub struct Draft {
    /// The picture files that the caller must describe.
    pub pictures: Vec<FileEntry>,
    /// The paths and descriptors of the pictures in the collection being extended.
    described: Vec<(String, Cedd)>,
    /// The number of rows in that collection.
    earlier_rows: usize,
    /// The paths of `pictures`, followed by those of `described`.
    index: PathIndex,
    parsed: ParsedTables,
    feature_files: Vec<FeatureFile>,
    earlier_features: attach::ExistingFeatures,
    report: ReadReport,
    wants_folder_classes: bool,
}

impl Draft {
    /// Reads the tables. If `base` is given, the files are added to that collection.
    pub fn new(
        mut listing: Listing,
        options: &ReadOptions,
        base: Option<(&Collection, &ReadReport)>,
    ) -> std::result::Result<Self, Stop> {
        let mut parsed = ParsedTables::default();
        let mut report = ReadReport::default();
        let mut described = Vec::new();
        let mut earlier_features = Vec::new();
        if let Some((collection, earlier)) = base {
            for (image, Image { name, .. }) in collection.images.iter().enumerate() {
                earlier_features
                    .extend(collection.own.of(name).map(|row| (image, name.clone(), row.to_vec())));
            }
            parsed = ParsedTables::from_collection(collection, earlier.folder_classes != Some(true));
            report = carry_over_report(earlier, &listing, options);
            let pictures = collection.images.iter().zip(descriptors_of(collection));
            described.extend(pictures.filter_map(|(image, cedd)| Some((image.picture.clone()?.path, cedd?))));
            listing.avoid_path_collisions(&described.iter().map(|(path, _)| path.as_str()).collect());
            report.class_roots = classes::roots(&listing.pictures, collection, earlier);
        } else {
            listing.strip_shared_folder();
            if !listing.names.is_empty() {
                report.arguments = [listing.names.clone(), options.flags()].concat();
            }
        }
        let Listing { tables: files, pictures, notes, zips: mut names, .. } = listing;
        report.file_notes.merge(notes);
        limits::PICTURES.check("The collection", (pictures.len() + described.len()) as u64)?;
        let paths = pictures.iter().map(|entry| &entry.path).chain(described.iter().map(|(path, _)| path));
        let index = PathIndex::new(paths.cloned().collect());

        let mut tables = Vec::new();
        let mut feature_sources = Vec::new();
        let mut unpacked = 0;
        for (path, bytes) in files {
            if options.skips(&path) {
                report.leave_out(&path, "Tables left out on request");
            } else if features::is_npz(&path) {
                feature_sources.push(FeatureSource::Arrays(path.clone(), bytes));
            } else {
                for table in Table::read_all(&path, &bytes, options, &mut unpacked, &mut report.file_notes)? {
                    names.push(table.name.clone());
                    match features::naming_of_table(&table, options).filter(|_| !options.skips(&table.name)) {
                        Some(naming) => feature_sources.push(FeatureSource::Table(Box::new(table), naming)),
                        None => tables.push(table),
                    }
                }
            }
            names.push(path);
        }
        options.check_files(&names)?;
        let selected = table::select(&tables, options, &index, &mut report)?;
        let earlier_rows = parsed.rows.len();
        let is_only = base.is_none()
            && selected.iter().filter(|selection| selection.kind == TableKind::Taggings).count() == 1;
        for selection in &selected {
            parsed.add(selection, is_only, &index, options, &mut report)?;
        }
        let images = parsed.mentions.iter().map(|mention| &mention.spelling).chain(&index.paths);
        let feature_files = features::read_all(feature_sources, images, options, &mut report)?;
        let wants_folder_classes = !options.no_folder_classes;
        Ok(Self {
            pictures,
            described,
            earlier_rows,
            index,
            parsed,
            feature_files,
            earlier_features,
            report,
            wants_folder_classes,
        })
    }

    /// Returns the content of each path in the index, or `None` if the file was unreadable.
    fn contents(&mut self, outcomes: Vec<PictureOutcome>) -> Vec<Option<Content>> {
        let mut contents = Vec::new();
        let notes = &mut self.report.file_notes;
        for (FileEntry { path, .. }, outcome) in self.pictures.iter().zip(outcomes) {
            contents.push(match outcome {
                PictureOutcome::Described { descriptor, digest, by_browser } => {
                    if by_browser {
                        notes.inform("Pictures that only the page can decode; the command line can use them only through a saved project", path);
                        self.report.arguments.clear();
                    }
                    Some(Content { descriptor, digest: Some(digest) })
                }
                PictureOutcome::Unreadable { reason } => {
                    notes.warn("Pictures that can't be read", format_args!("{path}: {reason}"));
                    None
                }
            });
        }
        let earlier =
            self.described.iter().map(|&(_, descriptor)| Some(Content { descriptor, digest: None }));
        contents.into_iter().chain(earlier).collect()
    }

    /// Builds the collection. `outcomes` must correspond to [`Self::pictures`], in order.
    pub fn finish(mut self, outcomes: Vec<PictureOutcome>) -> Result<(Collection, ReadReport)> {
        if outcomes.len() != self.pictures.len() {
            return Err(Error::Unusable("Not every picture was described.".into()));
        }
        let contents = self.contents(outcomes);
        let Self { earlier_rows, mut index, parsed, mut report, wants_folder_classes, .. } = self;
        let ParsedTables { users, tags, albums, mentions, mut rows, .. } = parsed;
        let notes = &mut report.match_notes;
        let mut joined = images::join(&mentions, &mut index, &contents, notes);
        let own = attach::attach(self.feature_files, self.earlier_features, &mut joined, notes)?;
        if !own.is_empty() {
            // The feature files may have added images.
            images::match_side_tables(&mentions, &joined.images, &mut joined.image_of_mention);
        }
        for row in &mut rows {
            row.image = joined.image_of_mention[row.image as usize]
                .expect("every tagged spelling is an image") as u32;
        }
        let has_classes = classes::from_tables(&mentions, &mut joined, notes);
        let mut collection = Collection {
            users: users.names,
            tags: tags.names,
            albums: albums.names,
            images: joined.images,
            rows,
            own: Keyed::by_content(own),
            ..Collection::default()
        };
        set_descriptors(&mut collection, &joined.descriptors);
        drop_duplicate_rows(&mut collection, earlier_rows, notes);
        let tables: Vec<&str> = report.tables.iter().map(|table| table.file.as_str()).collect();
        let in_albums = duplicates::in_albums(&index.paths, &index.originals, &contents);
        if !has_classes
            && let Some(classes) =
                classes::from_folders(&collection, &tables, &report.class_roots, &in_albums, notes)
        {
            report.folder_classes = Some(wants_folder_classes);
            if wants_folder_classes {
                for name in classes.iter().flatten().collect::<BTreeSet<_>>() {
                    notes.inform("Classes taken from sub-folders", name);
                }
                for (image, class) in collection.images.iter_mut().zip(classes) {
                    image.class = class;
                }
            }
        }
        warn_about_similar_names("Users", collection.users.iter(), notes);
        warn_about_similar_names("Images", collection.images.iter().map(|image| &image.name), notes);
        update_totals(&collection, &mut report);
        if collection.images.is_empty() {
            let findings: String = report.notes().map(|note| format!("\n{note}")).collect();
            return Err(Error::Unusable(format!(
                "There are no rows of tags and no readable pictures in these files.{findings}"
            )));
        }
        Ok((collection, report))
    }
}

/// Returns the parts of a report that remain valid when files are added.
fn carry_over_report(earlier: &ReadReport, listing: &Listing, options: &ReadOptions) -> ReadReport {
    let mut report = ReadReport { match_notes: Notes::default(), folder_classes: None, ..earlier.clone() };
    // Without new files, only the option for sub-folders can change. A project file takes no flags.
    if listing.is_empty() && report.arguments.first().is_some_and(|name| !paths::has_extension(name, "tfc")) {
        report.arguments.retain(|word| word != NO_FOLDER_CLASSES);
        report.arguments.extend(options.flags());
    } else {
        report.arguments.clear();
    }
    report
}

/// Drops the added rows that the collection already has. A duplicated row keeps its earliest time.
pub(in crate::files) fn drop_duplicate_rows(
    collection: &mut Collection,
    earlier_rows: usize,
    notes: &mut Notes,
) {
    let Collection { users, tags, images, rows, .. } = collection;
    let keys = |row: &Row| [None, row.album].map(|album| (row.user, row.tag, row.image, album));
    let known: HashMap<_, usize> =
        (0..earlier_rows).flat_map(|index| keys(&rows[index]).map(|key| (key, index))).collect();
    let repeats: Vec<Row> =
        rows.extract_if(earlier_rows.., |row| known.contains_key(&keys(row)[1])).collect();
    let mut first_times = HashMap::new();
    for row in &rows[..earlier_rows] {
        let first = first_times.entry(keys(row)[0]).or_insert(None);
        *first = earliest(*first, row.time);
    }
    for row in repeats {
        // Adding the same rows again must change nothing, even if the collection already has duplicates.
        let first = first_times.entry(keys(&row)[0]).or_insert(None);
        if earliest(*first, row.time) != *first {
            *first = row.time;
            rows[known[&keys(&row)[1]]].time = row.time;
        }
        let user = &users[row.user as usize];
        let tag = &tags[row.tag as usize];
        let image = &images[row.image as usize].name;
        notes.inform("Taggings that were already in the collection", format_args!("{user}, {tag}, {image}"));
    }
}

/// Warns about nearly identical names. Ids are text, so they stay distinct, but they are usually typing errors.
fn warn_about_similar_names<'a>(entities: &str, names: impl Iterator<Item = &'a String>, notes: &mut Notes) {
    let similarity_key = |name: &str| {
        let folded = paths::fold_case(name);
        folded.strip_suffix(".0").unwrap_or(&folded).trim_start_matches('0').to_owned()
    };
    let mut seen = BTreeMap::new();
    for name in names {
        if let Some(other) = seen.insert(similarity_key(name), name) {
            notes.warn(
                &format!("{entities} kept separate, although their names are nearly the same"),
                format_args!("{other} and {name}"),
            );
        }
    }
}

pub(in crate::files) fn update_totals(collection: &Collection, report: &mut ReadReport) {
    let Collection { users, tags, images, rows, .. } = collection;
    (report.taggings, report.users, report.tags, report.images) =
        (rows.len(), users.len(), tags.len(), images.len());
    report.pictures = images.iter().filter(|image| image.picture.is_some()).count();
    report.features = collection.own.rows().len();
    report.classes = images.iter().filter_map(|image| image.class.as_ref()).collect::<HashSet<_>>().len();
}
