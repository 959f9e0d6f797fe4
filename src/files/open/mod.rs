//! Reads files in one call.

#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
pub mod embed;
#[cfg(not(target_arch = "wasm32"))]
pub mod input;

use super::project::{Project, SavedState};
use super::{Draft, Fetcher, FileEntry, PictureOutcome, ReadOptions, Source, Sources, Stop, picture};

/// Reads project files, tables and pictures. `describe` must return an outcome for each picture.
pub fn read_files<S: Source>(
    files: &[(String, S)],
    options: &ReadOptions,
    describe: impl FnOnce(&[FileEntry]) -> Vec<PictureOutcome>,
) -> Result<Project, Stop> {
    let draft = Draft::new(files, options, Sources::default())?;
    let outcomes = describe(&draft.pictures);
    let mut addition = draft.finish(outcomes)?;
    let entries = std::mem::take(&mut addition.entries);
    let (assembly, _, states) = addition.assemble()?;
    assembly.check_complete()?;
    let pictures = (assembly.pictures.into_iter())
        .filter_map(|picture| Some(FileEntry { path: picture.path, ..entries.get(&picture.id)?.clone() }))
        .collect();
    let saved = states.into_iter().reduce(SavedState::with_work_of).unwrap_or_default();
    Ok(Project { saved, collection: assembly.collection, report: assembly.report, pictures })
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
