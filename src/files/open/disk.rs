//! Opens collections from the file system.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::describe_entry;
use super::embed::{check_embeddable, embed_entry};
use crate::collection::Collection;
use crate::descriptors::mobilenet::{Embedding, Network};
use crate::files::sources::snapshot::{picture_id, pictures_of};
use crate::files::text::paths;
use crate::files::{
    Fetcher, FileEntry, PictureOutcome, ReadOptions, Source, Stop, limits, picture, read_files,
};
use crate::{Error, Result};

impl Source for PathBuf {
    type Reader = BufReader<File>;

    fn size(&self) -> u64 {
        fs::metadata(self).map_or(0, |metadata| metadata.len())
    }

    fn open(&self) -> io::Result<Self::Reader> {
        File::open(self).map(BufReader::new)
    }
}

/// Lists the files at or below the given paths. They get the same names as when they are dropped on the page
/// together.
pub fn files_at(roots: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for root in roots {
        add_files(root, &mut files)?;
    }
    Ok(files)
}

fn add_files(root: &Path, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
    let metadata = fs::metadata(root).map_err(|error| Error::file(root.display(), error))?;
    // "." and ".." are replaced by the name of the folder that they refer to.
    let resolved = root.canonicalize().unwrap_or_default();
    let name = root.file_name().or(resolved.file_name()).unwrap_or_default().to_string_lossy();
    if metadata.is_file() {
        files.push((name.into(), root.into()));
        return Ok(());
    } else if !metadata.is_dir() {
        return Err(Error::file(root.display(), "It is a pipe or a device. Save the data to a file first."));
    }
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !paths::is_system_name(&entry.file_name().to_string_lossy())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Err(error) if error.loop_ancestor().is_none() => match error.path() {
                // A dangling link to a picture is reported with the other unreadable pictures.
                Some(path) if paths::is_picture_name(&path.to_string_lossy()) => path.into(),
                _ => return Err(Error::file(root.display(), error)),
            },
            _ => continue,
        };
        let inner = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
        files.push((paths::normalise(&format!("{name}/{inner}")), path));
        limits::FILES.check(&root.to_string_lossy(), files.len() as u64)?;
    }
    Ok(())
}

/// Computes the pictures' descriptors in parallel, and calls `done` after each. An error from it ends the work.
pub fn describe_all<S: Source + Sync>(
    files: &[(String, S)],
    pictures: &[FileEntry],
    done: impl Fn() -> Result<()> + Sync,
) -> Vec<PictureOutcome> {
    let describe = |fetcher: &mut Fetcher<S>, entry: &FileEntry| {
        // A decoder that panics on one damaged file must not abort the whole collection.
        let outcome = catch_unwind(AssertUnwindSafe(|| describe_entry(fetcher, files, entry)))
            .unwrap_or_else(|_| PictureOutcome::Unreadable { reason: "Its decoder failed.".into() });
        done().ok().map(|()| outcome)
    };
    pictures.par_iter().map_init(Fetcher::default, describe).collect::<Option<_>>().unwrap_or_default()
}

/// Runs MobileNet over pictures on all cores, and calls `done` after each. An error from it ends the work.
pub fn embed_all<S: Source + Sync>(
    network: &Network,
    files: &[(String, S)],
    pictures: &[FileEntry],
    done: impl Fn() -> Result<()> + Sync,
) -> Result<Vec<(String, Embedding)>> {
    check_embeddable(files, pictures)?;
    let embed = |fetcher: &mut Fetcher<S>, entry| {
        embed_entry(network, fetcher, files, entry).and_then(|embedding| done().map(|()| embedding))
    };
    pictures.par_iter().map_init(Fetcher::default, embed).collect()
}

/// Makes a thumbnail of each picture that can still be read, with the id that a snapshot of the collection gives it.
pub fn thumbnails<S: Source + Sync>(
    files: &[(String, S)],
    pictures: &[FileEntry],
    collection: &Collection,
) -> Vec<(u64, Vec<u8>)> {
    let ids: HashMap<_, _> =
        pictures_of(collection).map(|(_, path, cedd)| (path, picture_id(path, &cedd))).collect();
    let thumbnail = |fetcher: &mut Fetcher<S>, entry: &FileEntry| {
        let (name, source) = &files[entry.source];
        let file = picture::fetch(fetcher, source, entry).ok()?;
        let is_thumbnail = paths::has_extension(name, "tfc");
        let small = if is_thumbnail {
            file
        } else {
            picture::thumbnail(&picture::decode(&file).ok()?, &file).ok()?
        };
        Some((*ids.get(entry.path.as_str())?, small))
    };
    pictures.par_iter().map_init(Fetcher::default, thumbnail).flatten().collect()
}

/// Reads a folder, a zip, a single table or a project file with the default options.
pub fn open_path(path: &Path) -> Result<Collection> {
    let files = files_at(&[path.into()])?;
    Ok(read_files(&files, &ReadOptions::default(), |pictures| describe_all(&files, pictures, || Ok(())))
        .map_err(Stop::into_error)?
        .collection)
}
