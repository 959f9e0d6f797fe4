//! Detects duplicate picture files, which count as one picture, and the rows that snapshots share.

use std::collections::{HashMap, HashSet};

use crate::collection::Row;
use crate::files::sources::placement::PlacedPicture;
use crate::files::text::paths;

/// Returns, for each picture, the index of the first picture with the same content and file name.
pub fn originals(pictures: &[PlacedPicture]) -> Vec<usize> {
    let mut first = HashMap::new();
    let original = |(index, picture): (usize, &PlacedPicture)| match picture.descriptor {
        Some(_) => {
            *first.entry((paths::fold_case(paths::file_name(&picture.path)), picture.id)).or_insert(index)
        }
        None => index,
    };
    pictures.iter().enumerate().map(original).collect()
}

/// Marks renamed copies, such as `a (1).png`, as duplicates of the pictures in `named`. Files that the rows refer to
/// by different names remain different images.
pub fn add_renamed(originals: &mut [usize], pictures: &[PlacedPicture], named: &HashSet<usize>) {
    let digest = |index: usize| pictures[index].descriptor.map(|_| pictures[index].id);
    let by_digest: HashMap<u64, usize> = (0..pictures.len())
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
pub fn in_albums<'a>(paths: &'a [String], originals: &[usize]) -> HashSet<&'a str> {
    let folder = |index: usize| paths::file_name(paths::folder(&paths[index]));
    let in_other_folders =
        originals.iter().enumerate().filter(|&(copy, &original)| folder(copy) != folder(original));
    in_other_folders.map(|(_, &original)| paths[original].as_str()).collect()
}

/// Drops the rows of each snapshot that an earlier snapshot has too, as those of one course do. `ends` has the end of
/// each snapshot's rows.
pub fn drop_shared_rows(rows: &mut Vec<Row>, ends: &[usize]) {
    let [_, .., end] = *ends else { return };
    let mut first_snapshot = HashMap::new();
    let mut indices = 0..end;
    rows.retain(|row| {
        indices.next().is_none_or(|index| {
            let snapshot = ends.partition_point(|&end| end <= index);
            *first_snapshot.entry(*row).or_insert(snapshot) == snapshot
        })
    });
}
