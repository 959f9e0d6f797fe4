//! Detects duplicate picture files, which count as one picture.

use std::collections::{HashMap, HashSet};

use crate::descriptors::cedd::Cedd;
use crate::files::text::paths;

/// The descriptor and hash of a picture. Collections store no hashes, so pictures that were read earlier have none.
#[derive(Clone, Copy)]
pub struct Content {
    pub descriptor: Cedd,
    pub digest: Option<u64>,
}

/// Returns, for each path, the index of the first picture with the same content and file name. Pictures that are
/// already in the collection take precedence.
pub fn originals(paths: &[String], contents: &[Option<Content>]) -> Vec<usize> {
    let name = |index: usize| paths::fold_case(paths::file_name(&paths[index]));
    let readable = || contents.iter().enumerate().filter_map(|(index, content)| Some((index, (*content)?)));
    let earlier: HashMap<_, usize> = readable()
        .filter(|(_, content)| content.digest.is_none())
        .map(|(index, content)| ((name(index), content.descriptor.0), index))
        .collect();
    let (mut originals, mut first): (Vec<usize>, _) = ((0..paths.len()).collect(), HashMap::new());
    for (index, Content { descriptor, digest }) in readable().filter(|(_, content)| content.digest.is_some())
    {
        let known = earlier.get(&(name(index), descriptor.0)).copied();
        originals[index] = known.unwrap_or_else(|| *first.entry((name(index), digest)).or_insert(index));
    }
    originals
}

/// Marks renamed copies, such as `a (1).png`, as duplicates of the pictures in `named`. Files that the rows refer to
/// by different names remain different images.
pub fn add_renamed(originals: &mut [usize], contents: &[Option<Content>], named: &HashSet<usize>) {
    let digest = |index: usize| contents[index].and_then(|content| content.digest);
    let by_digest: HashMap<u64, usize> = (0..contents.len())
        .filter(|index| named.contains(index))
        .filter_map(|index| Some((digest(index)?, index)))
        .collect();
    for (index, original) in
        originals.iter_mut().enumerate().filter(|(_, original)| !named.contains(original))
    {
        *original = digest(index).and_then(|digest| by_digest.get(&digest)).copied().unwrap_or(*original);
    }
}

/// Returns the pictures that have a duplicate in a differently named folder. Such folders are albums, not classes.
pub fn in_albums<'a>(
    paths: &'a [String],
    originals: &[usize],
    contents: &[Option<Content>],
) -> HashSet<&'a str> {
    let folder = |index: usize| paths::file_name(paths::folder(&paths[index]));
    let is_new = |index: usize| contents[index].is_some_and(|content| content.digest.is_some());
    let in_other_folders = originals
        .iter()
        .enumerate()
        .filter(|&(copy, &original)| is_new(original) && folder(copy) != folder(original));
    in_other_folders.map(|(_, &original)| paths[original].as_str()).collect()
}
