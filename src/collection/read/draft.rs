//! A collection whose tables are read and whose pictures are still to be described.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::gather::Gathered;
use super::matching::Index;
use super::options::NO_FOLDER_CLASSES;
use super::report::{Notes, ReadReport};
use super::table::{self, Table};
use super::{FileEntry, Listing, ReadOptions, Stop, classes, images, limits, paths};
use crate::collection::{Collection, Descriptor, Picture};
use crate::{Error, Result};

/// What became of a picture file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PictureOutcome {
    Described {
        #[tsify(type = "number[]")]
        descriptor: Descriptor,
        /// The browser decoded it, which the command line can't repeat.
        by_browser: bool,
    },
    Unreadable {
        reason: String,
    },
}

pub struct Draft {
    /// The files to describe.
    pub pictures: Vec<FileEntry>,
    /// Those of the collection that is being added to.
    described: Vec<Picture>,
    /// Has `pictures`, then `described`.
    index: Index,
    gathered: Gathered,
    report: ReadReport,
    wants_folder_classes: bool,
}

impl Draft {
    /// Reads the tables. With a `base`, the files add to that collection.
    pub fn new(
        mut listing: Listing,
        options: &ReadOptions,
        base: Option<(&Collection, &ReadReport)>,
    ) -> std::result::Result<Self, Stop> {
        let (mut gathered, mut report, mut described) =
            (Gathered::default(), ReadReport::default(), Vec::new());
        if let Some((collection, earlier)) = base {
            // With no new files, only the choice about sub-folders changes. A project file takes no flags.
            let is_project = earlier.arguments.first().is_some_and(|name| paths::has_extension(name, "tfc"));
            if listing.is_empty() && !earlier.arguments.is_empty() && !is_project {
                report.arguments = earlier.arguments.clone();
                report.arguments.retain(|word| word != NO_FOLDER_CLASSES);
                report.arguments.extend(options.flags());
            }
            gathered = Gathered::from_collection(collection, earlier.folder_classes != Some(true));
            (report.tables, report.file_notes) = (earlier.tables.clone(), earlier.file_notes.clone());
            let arriving: HashSet<&str> = listing.pictures.iter().map(|entry| entry.path.as_str()).collect();
            for picture in collection.images.iter().filter_map(|image| image.picture.as_ref()) {
                if arriving.contains(picture.path.as_str()) {
                    report.file_notes.warn("Pictures replaced by a new file of the same name", &picture.path);
                } else {
                    described.push(picture.clone());
                }
            }
        } else {
            listing.strip_shared_folder();
            if !listing.names.is_empty() {
                report.arguments = [listing.names.clone(), options.flags()].concat();
            }
        }
        let Listing { tables: files, pictures, notes, .. } = listing;
        report.file_notes.0.extend(notes.0);
        limits::PICTURES.check("The collection", (pictures.len() + described.len()) as u64)?;
        let paths =
            pictures.iter().map(|entry| &entry.path).chain(described.iter().map(|picture| &picture.path));
        let index = Index::new(paths.cloned().collect());

        let (mut tables, mut unpacked) = (Vec::new(), 0);
        let mut names: Vec<String> = files.iter().map(|(path, _)| path.clone()).collect();
        for (path, bytes) in files {
            if options.about(&path, |choice| choice.skip.then_some(())).is_some() {
                report.file_notes.inform("Tables left out on request", path);
            } else {
                tables.extend(Table::all_in(&path, &bytes, options, &mut unpacked)?);
            }
        }
        names.extend(tables.iter().map(|table| table.name.clone()));
        options.check_files(&names)?;
        for selected in table::select(&tables, options, &index, &mut report.file_notes)? {
            gathered.add(&selected, &index, &mut report)?;
        }
        Ok(Self {
            pictures,
            described,
            index,
            gathered,
            report,
            wants_folder_classes: !options.no_folder_classes,
        })
    }

    /// `outcomes` are those of [`Self::pictures`], in order.
    pub fn finish(self, outcomes: Vec<PictureOutcome>) -> Result<(Collection, ReadReport)> {
        let Self { pictures, described, index, gathered, mut report, wants_folder_classes } = self;
        if outcomes.len() != pictures.len() {
            return Err(Error::Unusable("Not every picture was described.".into()));
        }
        if outcomes
            .iter()
            .any(|outcome| matches!(outcome, PictureOutcome::Described { by_browser: true, .. }))
        {
            report.arguments.clear();
        }
        let mut descriptors: Vec<Option<Descriptor>> = pictures
            .iter()
            .zip(outcomes)
            .map(|(entry, outcome)| descriptor(&entry.path, outcome, &mut report.file_notes))
            .collect();
        descriptors.extend(described.iter().map(|picture| Some(picture.descriptor)));

        let Gathered { users, tags, mentions, mut rows, .. } = gathered;
        let notes = &mut report.match_notes;
        let mut joined = images::join(&mentions, &index, &descriptors, notes);
        for row in &mut rows {
            row.image =
                joined.of_mention[row.image as usize].expect("every tagged spelling is an image") as u32;
        }
        let has_classes = classes::from_tables(&mentions, &mut joined, notes);
        let mut collection = Collection { users: users.list, tags: tags.list, images: joined.images, rows };
        let tables: Vec<&str> = report.tables.iter().map(|table| table.file.as_str()).collect();
        if !has_classes
            && let Some(classes) =
                classes::from_folders(&collection.images, &collection.users, &tables, notes)
        {
            report.folder_classes = Some(wants_folder_classes);
            if wants_folder_classes {
                let names: BTreeSet<&String> = classes.iter().flatten().collect();
                names.iter().for_each(|name| notes.inform("Classes taken from sub-folders", name));
                collection.images.iter_mut().zip(classes).for_each(|(image, class)| image.class = class);
            }
        }
        note_lookalikes("Users", collection.users.iter(), notes);
        note_lookalikes("Images", collection.images.iter().map(|image| &image.name), notes);
        count(&collection, &mut report);
        if collection.images.is_empty() {
            let findings: String = report.notes().map(|note| format!("\n{note}")).collect();
            return Err(Error::Unusable(format!(
                "There are no rows of tags and no readable pictures in these files.{findings}"
            )));
        }
        Ok((collection, report))
    }
}

fn descriptor(path: &str, outcome: PictureOutcome, notes: &mut Notes) -> Option<Descriptor> {
    match outcome {
        PictureOutcome::Described { descriptor, by_browser } => {
            if by_browser {
                notes.inform("Pictures that only the page can decode; the command line repeats them only from a saved project", path);
            }
            Some(descriptor)
        }
        PictureOutcome::Unreadable { reason } => {
            notes.warn("Pictures that can't be read", format_args!("{path}: {reason}"));
            None
        }
    }
}

/// Ids are text, so these stay apart, but they are more often a slip than two things.
fn note_lookalikes<'a>(what: &str, names: impl Iterator<Item = &'a String>, notes: &mut Notes) {
    let looks = |name: &str| {
        let folded = paths::fold(name);
        folded.strip_suffix(".0").unwrap_or(&folded).trim_start_matches('0').to_owned()
    };
    let mut seen = BTreeMap::new();
    for name in names {
        if let Some(other) = seen.insert(looks(name), name) {
            notes.warn(
                &format!("{what} kept apart, though their names are nearly the same"),
                format_args!("{other} and {name}"),
            );
        }
    }
}

fn count(collection: &Collection, report: &mut ReadReport) {
    let Collection { users, tags, images, rows } = collection;
    (report.taggings, report.users, report.tags, report.images) =
        (rows.len(), users.len(), tags.len(), images.len());
    report.pictures = images.iter().filter(|image| image.picture.is_some()).count();
    report.classes = images.iter().filter_map(|image| image.class.as_ref()).collect::<HashSet<_>>().len();
}
