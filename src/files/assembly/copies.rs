//! Identical files are one picture.

use std::collections::{HashMap, HashSet};

use crate::descriptors::cedd::Cedd;
use crate::files::text::paths;

/// What is known of a picture's content. A collection keeps no digests, so its own pictures have none.
#[derive(Clone, Copy)]
pub struct Content {
    pub descriptor: Cedd,
    pub digest: Option<u64>,
}

/// For each path, the first with its content and file name. A picture that the collection has goes first.
pub fn originals(paths: &[String], contents: &[Option<Content>]) -> Vec<usize> {
    let name = |index: usize| paths::fold(paths::file_name(&paths[index]));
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

/// Adds the copies under other names, such as `a (1).png`, of the pictures that are `named`.
/// Files that rows name differently stay different images.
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

/// The pictures with a copy in a folder of another name. Such folders are albums, and say nothing of class.
pub fn in_albums<'a>(
    paths: &'a [String],
    originals: &[usize],
    contents: &[Option<Content>],
) -> HashSet<&'a str> {
    let folder = |index: usize| paths::file_name(paths::folder(&paths[index]));
    let is_new = |index: usize| contents[index].is_some_and(|content| content.digest.is_some());
    let strays = originals
        .iter()
        .enumerate()
        .filter(|&(copy, &original)| is_new(original) && folder(copy) != folder(original));
    strays.map(|(_, &original)| paths[original].as_str()).collect()
}
