//! Writes files so that neither a failure nor a second `tfc` can damage what is already there.
//!
//! New files are written in full to a hidden folder beside their destination, and are then renamed into place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempDir;
use tfc_workbench::{Error, Result};

/// An exclusive lock on a folder. Other `tfc` processes wait for it.
struct FolderLock {
    path: PathBuf,
    _file: Handle,
}

impl FolderLock {
    fn acquire(folder: &Path) -> io::Result<Self> {
        let path = folder.join(".tfc-lock");
        loop {
            let file = File::create(&path)?;
            file.lock()?;
            let file = Handle::from_file(file)?;
            // The previous holder deletes the file, and a lock on a deleted file would exclude nobody.
            if Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Changes to the files of one folder, which take effect together in [`commit`](Self::commit) or not at all.
pub struct Transaction {
    folder: PathBuf,
    staging: TempDir,
    written: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    _lock: FolderLock,
}

impl Transaction {
    /// Creates the folder if necessary, and locks it until the transaction is dropped.
    pub fn begin(folder: &Path) -> Result<Self> {
        let begin = || {
            fs::create_dir_all(folder)?;
            let _lock = FolderLock::acquire(folder)?;
            let staging = TempDir::with_prefix_in(".tfc-", folder)?;
            io::Result::Ok(Self {
                folder: folder.into(),
                staging,
                written: Vec::new(),
                removed: Vec::new(),
                _lock,
            })
        };
        begin().map_err(|error| Error::file(folder.display(), error))
    }

    /// Stages a file, whose `name` is relative to the folder. It keeps the permissions of any file that it replaces.
    pub fn write(
        &mut self,
        name: impl AsRef<Path>,
        content: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let target = self.folder.join(&name);
        let stage = || {
            let mut file = File::create(self.staged(self.written.len()))?;
            if let Ok(existing) = fs::metadata(&target) {
                if !existing.is_file() || existing.permissions().readonly() {
                    return Err(io::Error::other(
                        "It is read-only or is not a file, so it was not replaced.",
                    ));
                }
                file.set_permissions(existing.permissions())?;
            }
            content(&mut file)?;
            file.sync_all()
        };
        stage().map_err(|error| Error::file(target.display(), error))?;
        self.written.push(target);
        Ok(())
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.staging.path().join(format!("new-{index}"))
    }

    /// Puts the staged files in place. If that fails, the previous files are restored.
    pub fn commit(mut self) -> Result<()> {
        let mut renames = Vec::new();
        // One file is replaced by one atomic rename. Of several, all the old ones are first moved aside, so that
        // even a process that is killed here leaves no mixture of old and new.
        if self.written.len() + self.removed.len() > 1 {
            let old = self.written.iter().chain(&self.removed).filter(|path| path.is_file());
            let aside = |index| self.staging.path().join(format!("old-{index}"));
            renames.extend(old.enumerate().map(|(index, path)| (path.clone(), aside(index), path)));
        }
        renames.extend(
            self.written.iter().enumerate().map(|(index, path)| (self.staged(index), path.clone(), path)),
        );
        for (done, (from, to, target)) in renames.iter().enumerate() {
            if let Err(error) = fs::create_dir_all(parent(to)).and_then(|()| fs::rename(from, to)) {
                let restored =
                    renames[..done].iter().rev().try_for_each(|(from, to, _)| fs::rename(to, from));
                self.staging.disable_cleanup(restored.is_err());
                return Err(Error::file(target.display(), error));
            }
        }
        for path in &self.removed {
            // This succeeds only for a sub-folder that is now empty.
            _ = fs::remove_dir(parent(path));
        }
        Ok(())
    }

    /// Commits the output of a command, which replaces the files named in `previous`, those of its last run.
    /// Fails if that would overwrite any other file.
    pub fn commit_in_place_of(mut self, previous: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        let previous: Vec<PathBuf> = previous.into_iter().map(|name| self.folder.join(name)).collect();
        if let Some(path) = self.written.iter().find(|path| path.exists() && !previous.contains(path)) {
            let reason =
                "This command did not write it, and will not overwrite it. Move it, or choose another --out.";
            return Err(Error::file(path.display(), reason));
        }
        self.removed = previous.into_iter().filter(|path| !self.written.contains(path)).collect();
        self.commit()
    }

    /// Reads the JSON file in which the last run described itself. Returns null if there is none.
    pub fn read_manifest(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.folder.join(name)).unwrap_or_default()).unwrap_or_default()
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// Replaces one file with the result of `content`, which runs under the lock and so may read the file first.
pub fn replace_file<T: AsRef<[u8]>>(path: &Path, content: impl FnOnce() -> Result<T>) -> Result<()> {
    // A symbolic link is followed, not replaced.
    let path = if path.is_symlink() { path.canonicalize().unwrap_or(path.into()) } else { path.into() };
    let mut transaction = Transaction::begin(parent(&path))?;
    let content = content()?;
    transaction.write(path.file_name().unwrap_or_default(), |file| file.write_all(content.as_ref()))?;
    transaction.commit()
}
