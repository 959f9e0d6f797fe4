//! Runs MobileNet over the pictures of files that have been read.

use crate::descriptors::mobilenet::{Embedding, Network};
use crate::files::{Fetcher, FileEntry, Source, picture};
use crate::{Error, Result};

/// Returns an error if there are no `pictures`, as in the project file that `tfc fit` writes.
pub fn check_embeddable<S>(files: &[(String, S)], pictures: &[FileEntry]) -> Result<()> {
    let reason = "It holds no pictures for MobileNet to describe. Leave out the parameter descriptor \
                  to use the one that the model was fitted with, or open the original files.";
    match files.iter().find(|(name, _)| pictures.is_empty() && name.ends_with(".tfc")) {
        Some((name, _)) => Err(Error::file(name, reason)),
        None => Ok(()),
    }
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
