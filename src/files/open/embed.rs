//! Runs MobileNet over the pictures of files that have been read.

use std::collections::HashSet;

use crate::collection::Collection;
use crate::descriptors::mobilenet::{Embedding, Network};
use crate::files::project::Project;
use crate::files::{Fetcher, FileEntry, Listing, ReadOptions, Source, Stop, picture};
use crate::{Error, Result};

/// Returns the entries of the pictures of `collection`, which was read from `files`. For a project file, these are
/// its thumbnails.
pub fn picture_entries<S: Source>(
    files: &[(String, S)],
    options: &ReadOptions,
    collection: &Collection,
) -> Result<Vec<FileEntry>> {
    let mut listing = Listing::of(files, options).map_err(Stop::into_error)?;
    listing.strip_shared_folder();
    let mut entries = if listing.is_project {
        let (name, file) = &files[listing.project_index];
        let thumbnails = Project::thumbnail_entries(name, file)?;
        if thumbnails.is_empty() {
            let reason = "It holds no pictures for MobileNet to describe. Leave out the parameter descriptor \
                          to use the one that the model was fitted with, or open the original files.";
            return Err(Error::file(name, reason));
        }
        thumbnails
    } else {
        listing.pictures
    };
    let paths: HashSet<&String> =
        collection.images.iter().filter_map(|image| Some(&image.picture.as_ref()?.path)).collect();
    entries.retain(|entry| paths.contains(&entry.path));
    Ok(entries)
}

pub fn embed_entry<S: Source>(
    network: &Network,
    fetcher: &mut Fetcher<S>,
    files: &[(String, S)],
    entry: &FileEntry,
) -> Result<(String, Embedding)> {
    let pixels =
        picture::fetch(fetcher, &files[entry.source].1, entry).and_then(|file| picture::decode(&file));
    let pixels = pixels.map_err(|reason| Error::file(&entry.path, reason))?;
    Ok((entry.path.clone(), network.describe(&pixels)))
}
