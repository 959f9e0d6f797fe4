//! Reads files in one call.

#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
pub mod embed;

use super::project::Project;
use super::{Draft, Fetcher, FileEntry, Listing, PictureOutcome, ReadOptions, Source, Stop, picture};

/// Reads a project file, or tables and pictures. `describe` must return an outcome for each picture.
pub fn read_files<S: Source>(
    files: &[(String, S)],
    options: &ReadOptions,
    describe: impl FnOnce(&[FileEntry]) -> Vec<PictureOutcome>,
) -> Result<Project, Stop> {
    let listing = Listing::of(files, options)?;
    if listing.is_project {
        let (name, file) = &files[listing.project_index];
        let (mut project, _) = Project::read(name, file)?;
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
