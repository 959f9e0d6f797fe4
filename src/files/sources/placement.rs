//! Gives each source the path under which the collection and its report know it.

use std::collections::{HashMap, HashSet};

use super::snapshot::{picture_id, pictures_of};
use super::{FileContent, Sources, are_same_path};
use crate::descriptors::cedd::Cedd;
use crate::files::text::paths;

pub struct Placement {
    /// The path of each file. It is `None` for a picture that another source supersedes.
    pub paths: Vec<Option<String>>,
    /// The leading folders that were removed, so that a folder and its zip give the same paths.
    prefix: String,
    /// The pictures of files and snapshots, in order of path.
    pub pictures: Vec<PlacedPicture>,
    /// The index in `pictures` of the picture that each id refers to.
    pub index_of_id: HashMap<u64, usize>,
    /// For the id of a snapshot's picture, the digest of a file that is the same picture.
    pub files_of_ids: HashMap<u64, u64>,
}

pub struct PlacedPicture {
    pub path: String,
    /// The file's digest, or the [`picture_id`] of a snapshot's picture. Thumbnails are stored under it.
    pub id: u64,
    /// It is `None` if the file is unreadable.
    pub descriptor: Option<Cedd>,
    /// The index of its file, unless it belongs to a snapshot.
    pub file: Option<usize>,
    pub root: Root,
    /// The path under which it was given, starting with the root's name. A snapshot's name is empty.
    pub given_path: String,
}

/// The folder, zip or snapshot that a picture came in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Root {
    Loose,
    Folder(String),
    Zip(String),
    Snapshot(u64),
}

impl Placement {
    pub fn of(sources: &Sources) -> Self {
        let name = |path: &str| paths::fold_case(paths::file_name(path));
        let mut pictures: Vec<PlacedPicture> = Vec::new();
        // Snapshots store no digests, so their pictures are recognised by file name and descriptor.
        let mut in_snapshots = HashMap::new();
        let mut same_ids = HashMap::new();
        for snapshot in &sources.snapshots {
            let start = pictures.len();
            for (_, path, descriptor) in pictures_of(&snapshot.collection) {
                let id = picture_id(path, &descriptor);
                let first = *in_snapshots.entry((name(path), descriptor.0)).or_insert(pictures.len());
                if first < start {
                    same_ids.entry(id).or_insert(pictures[first].id);
                } else {
                    pictures.push(PlacedPicture {
                        path: path.into(),
                        id,
                        descriptor: Some(descriptor),
                        file: None,
                        root: Root::Snapshot(snapshot.digest),
                        given_path: format!("/{path}"),
                    });
                }
            }
        }

        let mut paths = mended_paths(sources);
        let given_paths = paths.clone();
        let mut prefix = None;
        let mut files_of_ids = HashMap::new();
        for (file, path) in sources.files.iter().zip(&mut paths).filter(|_| !pictures.is_empty()) {
            if let FileContent::Picture { descriptor, .. } = file.content
                && let Some(&index) = in_snapshots.get(&(name(&file.path), descriptor.0))
            {
                prefix = prefix.or(file.path.strip_suffix(&pictures[index].path));
                files_of_ids.entry(pictures[index].id).or_insert(file.digest);
                *path = None;
            }
        }
        let is_data = |index: usize| {
            !matches!(sources.files[index].content, FileContent::Ignored { .. } | FileContent::Archive { .. })
        };
        // The paths in a snapshot have lost their leading folders already.
        let prefix = prefix.or((!pictures.is_empty()).then_some("")).map(String::from).unwrap_or_else(|| {
            let data = paths.iter().enumerate().filter(|(index, _)| is_data(*index));
            paths::shared_folder(data.filter_map(|(_, path)| path.as_deref())).into()
        });
        for path in paths.iter_mut().flatten().filter(|path| path.starts_with(&prefix)) {
            path.replace_range(..prefix.len(), "");
        }
        let data = paths.iter_mut().enumerate().filter(|(index, _)| is_data(*index));
        let of_snapshots = pictures.iter_mut().map(|picture| &mut picture.path);
        make_unique(of_snapshots.chain(data.filter_map(|(_, path)| path.as_mut())).collect());

        let zipped: HashSet<&String> =
            sources.files.iter().filter(|file| file.is_zipped).map(|file| &file.path).collect();
        for (index, (file, path)) in sources.files.iter().zip(&paths).enumerate() {
            let descriptor = match file.content {
                FileContent::Picture { descriptor, .. } => Some(descriptor),
                FileContent::Unreadable { .. } => None,
                _ => continue,
            };
            let Some((path, given_path)) = path.clone().zip(given_paths[index].clone()) else { continue };
            let root = match given_path.split_once('/') {
                None => Root::Loose,
                Some((name, _)) if zipped.contains(&given_path) => Root::Zip(name.into()),
                Some((name, _)) => Root::Folder(name.into()),
            };
            pictures.push(PlacedPicture {
                path,
                id: file.digest,
                descriptor,
                file: Some(index),
                root,
                given_path,
            });
        }
        pictures.sort_by(|a, b| a.path.cmp(&b.path));
        let mut index_of_id: HashMap<u64, usize> =
            pictures.iter().map(|picture| picture.id).zip(0..).collect();
        for (id, same) in same_ids {
            let index = index_of_id[&same];
            index_of_id.entry(id).or_insert(index);
        }
        Self { paths, prefix, pictures, index_of_id, files_of_ids }
    }

    /// Returns the folder against which a table's picture paths are resolved.
    pub fn folder<'a>(&self, given_path: &'a str) -> &'a str {
        paths::folder(given_path.strip_prefix(&self.prefix).unwrap_or(given_path))
    }
}

/// Returns the files' paths, with each readable picture in the place of an unreadable one of the same path.
fn mended_paths(sources: &Sources) -> Vec<Option<String>> {
    let mut paths: Vec<_> = sources.files.iter().map(|file| Some(file.path.clone())).collect();
    let mut readable = HashMap::<&str, Vec<usize>>::new();
    // Readable pictures come first among the sources.
    for (index, file) in sources.files.iter().enumerate() {
        let namesakes = readable.entry(paths::file_name(&file.path)).or_default();
        let is_same =
            |other: &&usize| paths[**other].as_ref().is_some_and(|path| are_same_path(path, &file.path));
        match file.content {
            FileContent::Picture { .. } => namesakes.push(index),
            FileContent::Unreadable { .. } => {
                if let Some(&mended) = namesakes.iter().find(is_same) {
                    let both = [paths[index].take(), paths[mended].take()];
                    paths[mended] = both.into_iter().flatten().max_by_key(String::len);
                }
            }
            _ => break,
        }
    }
    paths
}

/// Moves each of several different files with one path to a numbered folder.
fn make_unique(mut paths: Vec<&mut String>) {
    paths.sort();
    for same in paths.chunk_by_mut(|a, b| a == b).filter(|same| same.len() > 1) {
        for (path, number) in same.iter_mut().zip(1..) {
            path.insert_str(0, &format!("({number})/"));
        }
    }
}
