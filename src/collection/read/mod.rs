//! From people's files to a [`Collection`](super::Collection), with a [`ReadReport`] of all that was assumed.
//!
//! A [`Listing`] sorts the files. A [`Draft`] reads the tables, or stops with a [`TableQuestion`] where one is
//! ambiguous. The caller describes the draft's pictures, on threads or in workers, and finishes it.
//! [`read_files`] does all that in one call.

mod archive;
mod cells;
mod claims;
mod classes;
mod colour;
mod copies;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod draft;
mod gather;
mod images;
pub mod limits;
mod listing;
mod lists;
mod matching;
mod merge;
mod options;
mod paths;
pub mod picture;
mod report;
mod rows;
mod source;
mod table;
mod text;

#[cfg(not(target_arch = "wasm32"))]
pub use disk::{describe_all, files_at, open_path};
pub use draft::{Draft, PictureOutcome};
pub use listing::{Listing, PROJECT_MANIFEST};
pub use merge::merge;
pub use options::{Choice, ReadOptions, Role, Stop, TableQuestion};
pub use report::{Note, ReadReport};
pub use source::{Fetcher, FileEntry, Source};
pub use table::read_queries;

use super::project::Project;

/// Reads a project file, or tables and pictures. `describe` gives the outcome of each picture.
pub fn read_files<S: Source>(
    files: &[(String, S)],
    options: &ReadOptions,
    describe: impl FnOnce(&[FileEntry]) -> Vec<PictureOutcome>,
) -> Result<Project, Stop> {
    let listing = Listing::of(files, options)?;
    if listing.is_project {
        let (mut project, _) = Project::read(&files[0].0, &files[0].1)?;
        project.report.arguments = listing.names;
        return Ok(project);
    }
    let draft = Draft::new(listing, options, None)?;
    let outcomes = describe(&draft.pictures);
    let (collection, report) = draft.finish(outcomes)?;
    Ok(Project { collection, report, ..Project::default() })
}

/// Reads files that are in memory, on this thread.
pub fn read_bytes(files: &[(String, &[u8])], options: &ReadOptions) -> Result<Project, Stop> {
    let mut fetcher = Fetcher::default();
    read_files(files, options, |pictures| {
        pictures.iter().map(|entry| describe_entry(&mut fetcher, files, entry)).collect()
    })
}

fn describe_entry<S: Source>(
    fetcher: &mut Fetcher<S>,
    files: &[(String, S)],
    entry: &FileEntry,
) -> PictureOutcome {
    let file = picture::fetch(fetcher, &files[entry.source].1, entry);
    let described = file.and_then(|file| Ok(PictureOutcome::of(&picture::decode(&file)?, &file, false)));
    described.unwrap_or_else(|reason| PictureOutcome::Unreadable { reason: reason.to_string() })
}
