//! A collection as the page keeps it: a project file that is reloaded before every addition.

use tfc_workbench::files::project::{Project, ProjectFile, SavedState};
use tfc_workbench::files::{
    Assembly, Draft, Fetcher, FileEntry, FileOutcome, FileStatus, PictureOutcome, ReadOptions, Sources, Stop,
    assemble, picture,
};

use crate::support::Files;

pub struct Page {
    pub file: Vec<u8>,
    pub revision: u64,
    pub assembly: Assembly,
    pub outcomes: Vec<FileOutcome>,
    pub saved: Vec<SavedState>,
}

fn sources_in(file: &[u8]) -> Sources {
    ProjectFile::read("stored.tfc", &file).unwrap().0.sources
}

impl Page {
    pub fn read(base: Option<&[u8]>, files: &Files, options: &ReadOptions) -> Result<Self, Stop> {
        let files: Vec<_> = files.iter().map(|&(path, bytes)| (path.to_owned(), bytes)).collect();
        let draft = Draft::new(&files, options, base.map(sources_in).unwrap_or_default())?;
        let describe = |entry: &FileEntry| {
            let file = picture::fetch(&mut Fetcher::default(), &files[entry.source].1, entry).unwrap();
            match picture::decode(&file) {
                Ok(pixels) => PictureOutcome::of(&pixels, &file, false),
                Err(reason) => PictureOutcome::Unreadable { reason: reason.to_string() },
            }
        };
        let outcomes = draft.pictures.iter().map(describe).collect();
        let addition = draft.finish(outcomes)?;
        let file =
            ProjectFile { sources: addition.sources.clone(), ..ProjectFile::default() }.write(&[]).unwrap();
        let revision = addition.sources.revision();
        let (assembly, outcomes, saved) = addition.assemble()?;
        let reloaded = assemble(sources_in(&file))?;
        assert_eq!((&reloaded.collection, &reloaded.report), (&assembly.collection, &assembly.report));
        Ok(Self { file, revision, assembly, outcomes, saved })
    }

    #[track_caller]
    pub fn open(files: &Files) -> Self {
        Self::read(None, files, &ReadOptions::default()).unwrap()
    }

    #[track_caller]
    pub fn add(&self, files: &Files) -> Self {
        self.try_add(files, &ReadOptions::default()).unwrap()
    }

    pub fn try_add(&self, files: &Files, options: &ReadOptions) -> Result<Self, Stop> {
        Self::read(Some(&self.file), files, options)
    }

    /// Returns the project file that saving with this state gives.
    pub fn save(&self, saved: SavedState) -> Vec<u8> {
        ProjectFile { sources: sources_in(&self.file), saved }.write(&[]).unwrap()
    }

    pub fn project(&self) -> Project {
        let Assembly { collection, report, .. } = &self.assembly;
        Project { collection: collection.clone(), report: report.clone(), ..Project::default() }
    }

    pub fn statuses(&self) -> Vec<FileStatus> {
        self.outcomes.iter().map(|outcome| outcome.status).collect()
    }
}
