//! Derives a collection and its report from a set of [sources](super::sources).
//!
//! [`gather`] concatenates the sources' rows and reports. [`images`] matches their image names to pictures,
//! [`attach`] adds the features, and [`classes`] assigns the classes.

mod attach;
mod classes;
mod conflicts;
mod duplicates;
mod gather;
mod held_out;
mod images;
mod keys;
mod origins;
mod own_steps;
mod reasons;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::limits;
use super::names::path_index::PathIndex;
use super::own_steps::{UNUSABLE_STEP, match_images};
use super::report::{Notes, ReadReport};
use super::sources::Sources;
use super::sources::placement::Placement;
use super::sources::snapshot::{Snapshot, set_descriptors};
use super::text::paths;
use crate::collection::Collection;
use crate::keyed::Keyed;
use crate::{Error, Result};
use gather::{FileFate, Gathered};
pub use keys::KeyedPicture;

pub struct Assembly {
    pub collection: Collection,
    pub report: ReadReport,
    /// The images that have a picture, in order of path.
    pub pictures: Vec<KeyedPicture>,
    /// The image that each picture key or other spelling refers to.
    pub aliases: HashMap<String, String>,
    /// The first file of features that names none of the images. Its images may yet be added in the page.
    unmatched_features: Option<Error>,
    pub(super) files: Vec<FileFate>,
}

pub fn assemble(sources: Sources) -> Result<Assembly> {
    let placement = Placement::of(&sources);
    let mut index = PathIndex::new(placement.pictures.iter().map(|picture| picture.path.clone()).collect());
    limits::PICTURES.check("The collection", index.paths.len() as u64)?;
    let origins: Vec<_> = sources.files.iter().map(|file| file.origins.clone()).collect();
    let wants_folder_classes = !sources.no_folder_classes;
    let mut gathered = Gathered::from_sources(sources, &placement, &index)?;
    if let Some(Snapshot { mut collection, report, .. }) = gathered.only_snapshot.take() {
        let (pictures, aliases) = keys::of_snapshot(&collection, &placement);
        let ReadReport { match_notes, folder_classes, .. } = report;
        let mut report = ReadReport { match_notes, folder_classes, ..gathered.report };
        report.set_totals(&collection);
        let mut files = gathered.files;
        own_steps::attach(gathered.steps, &mut collection, &mut files, &mut report.match_notes);
        return Ok(Assembly { collection, report, pictures, aliases, unmatched_features: None, files });
    }

    let Gathered { users, tags, albums, mentions, mut rows, features, stored_features, .. } = gathered;
    let Gathered { mut report, mut files, snapshot_rows, table_files, held_out, .. } = gathered;
    let Gathered { steps, stored_steps, .. } = gathered;
    let notes = &mut report.match_notes;
    index.originals = duplicates::originals(&placement.pictures);
    let companions = origins::Companions::new(&table_files, &origins, &placement.pictures, &index);
    let mut joined = images::join(&mentions, &mut index, &placement.pictures, &companions, notes);
    let attached = attach::attach(features, stored_features, &mut joined, notes)?;
    for (file, error) in &attached.unmatched {
        notes.warn("Files of features that match no image", error);
        // Features that come first are waiting for their images.
        files[*file].unused =
            (!joined.images.is_empty()).then(|| "Its features match none of the images.".into());
    }
    if !attached.features.is_empty() {
        // The feature files may have added images.
        images::match_side_tables(&mentions, &joined.images, &mut joined.image_of_mention);
    }
    for row in &mut rows {
        row.image =
            joined.image_of_mention[row.image as usize].expect("every tagged spelling is an image") as u32;
    }
    duplicates::drop_shared_rows(&mut rows, &snapshot_rows);
    let has_classes = classes::from_tables(&mentions, &mut joined, notes);
    let (pictures, aliases) = keys::of_joined(&joined, &placement, &mentions, attached.spellings);
    let mut collection = Collection {
        users: users.names,
        tags: tags.names,
        albums: albums.names,
        images: joined.images,
        rows,
        own: Keyed::by_content(attached.features),
        ..Collection::default()
    };
    set_descriptors(&mut collection, &joined.descriptors);
    collection.given = Keyed::by_content(held_out.into_split(&collection, &joined.image_of_mention, notes));
    for mut step in stored_steps {
        match_images(&mut step, &collection.images);
        collection.own_steps.set(step);
    }
    own_steps::attach(steps, &mut collection, &mut files, notes);
    let tables: Vec<&str> = report.tables.iter().map(|table| table.file.as_str()).collect();
    let in_albums = duplicates::in_albums(&index.paths, &index.originals);
    if !has_classes
        && let Some(classes) =
            classes::from_folders(&collection, &placement.pictures, &tables, &in_albums, notes)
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
    report.set_totals(&collection);
    let unmatched_features = attached.unmatched.into_iter().next().map(|(_, error)| error);
    Ok(Assembly { collection, report, pictures, aliases, unmatched_features, files })
}

impl Assembly {
    /// Returns the present name of the image that a key or a former name refers to.
    pub fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        self.aliases.get(name).map_or(name, String::as_str)
    }

    /// Returns an error if the collection needs more files, which only the page can add.
    pub fn check_complete(&self) -> Result<()> {
        self.unmatched_features.clone().map_or(Ok(()), Err)?;
        if self.collection.images.is_empty() { Err(self.nothing_usable()) } else { Ok(()) }
    }

    /// Returns an error if none of the sources is of any use, even once more are added.
    pub fn check_usable(&self) -> Result<()> {
        let is_unusable =
            self.collection.images.is_empty() && self.files.iter().all(|file| file.unused.is_some());
        if is_unusable { Err(self.nothing_usable()) } else { Ok(()) }
    }

    fn nothing_usable(&self) -> Error {
        let step = self
            .report
            .notes()
            .find(|note| note.text == UNUSABLE_STEP)
            .and_then(|note| note.examples.first());
        if let (Some(reason), 1) = (step, self.files.len()) {
            return Error::Unusable(reason.clone());
        }
        let findings: String = self.report.notes().map(|note| format!("\n{note}")).collect();
        Error::Unusable(format!(
            "There are no rows of tags and no readable pictures in these files.{findings}"
        ))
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
