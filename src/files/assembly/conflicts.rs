//! Resolves conflicts between image names that match the same picture.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::origins::Companions;
use crate::files::names::path_index::{MatchQuality, PathIndex, PathMatch, split_extension};
use crate::files::report::Notes;
use crate::files::sources::rows::Mention;
use crate::files::text::paths;

/// Returns the picture of each mention. An inexact match is rejected if another name matches the picture better.
pub fn match_pictures(
    mentions: &[Mention],
    pictures: &PathIndex,
    companions: &Companions,
    notes: &mut Notes,
) -> Vec<Option<usize>> {
    let exact_match =
        MatchQuality { name_matches: true, extension_matches: true, parts: 1, folder_differs: false };
    let find = |mention: &Mention| match mention.picture {
        Some(index) => PathMatch::One(index, exact_match),
        None => companions.find(mention, pictures),
    };
    let found: Vec<PathMatch> = mentions.iter().map(find).collect();
    let contested = contested(mentions, &found, pictures);
    let mut best = HashMap::<(usize, usize), MatchQuality>::new();
    for (mention, found) in mentions.iter().zip(&found) {
        if let PathMatch::One(index, quality) = *found {
            best.entry((mention.table, index))
                .and_modify(|best| *best = quality.max(*best))
                .or_insert(quality);
        }
    }
    let folders: HashSet<&str> =
        pictures.paths.iter().map(|path| paths::file_name(paths::folder(path))).collect();
    let refers_to_another = |mention: &Mention, index: usize, quality: MatchQuality| {
        let best = best[&(mention.table, index)];
        let spelling = paths::normalise(&mention.spelling);
        let folder = paths::file_name(paths::folder(&spelling));
        let is_other_folder =
            folders.contains(folder) && !pictures.paths[index].split('/').any(|part| part == folder);
        (best.extension_matches && !quality.extension_matches)
            || (quality.folder_differs && (best.parts > 1 || is_other_folder))
    };
    let mut reported = HashSet::new();
    let decide = |(mention_index, (mention, found)): (usize, (&Mention, PathMatch))| {
        let spelling = &mention.spelling;
        let should_report = mention.is_tagged && !pictures.is_empty() && reported.insert(spelling.clone());
        match found {
            PathMatch::One(index, quality) if !refers_to_another(mention, index, quality) => {
                let path = &pictures.paths[index];
                if contested.contains(&mention_index) {
                    if should_report {
                        let text = "Images left without a picture, since other paths have the same file name";
                        notes.warn(text, format_args!("{spelling} may or may not be {path}"));
                    }
                    return None;
                }
                if should_report && !(quality.name_matches && quality.extension_matches) {
                    let how = if quality.name_matches {
                        "under another extension"
                    } else {
                        "despite an upload's prefix"
                    };
                    notes.inform(&format!("Pictures found {how}"), format_args!("{spelling} is {path}"));
                }
                return Some(pictures.originals[index]);
            }
            PathMatch::Several(candidates) if should_report => {
                let candidates: Vec<&str> =
                    candidates.iter().map(|&index| pictures.paths[index].as_str()).collect();
                let text = "Images left without a picture, since more than one file matches; add the folder or extension";
                notes.warn(text, format_args!("{spelling} could be {}", candidates.join(" or ")));
            }
            _ if should_report => notes.warn("Images whose picture is missing", spelling),
            _ => {}
        }
        None
    };
    mentions.iter().zip(found).enumerate().map(decide).collect()
}

/// Returns the mentions that match a picture no better than a different path does. Different paths are treated as
/// different images.
fn contested(mentions: &[Mention], found: &[PathMatch], pictures: &PathIndex) -> HashSet<usize> {
    let mut matches_by_picture = HashMap::<usize, Vec<_>>::new();
    for (mention_index, (mention, found)) in mentions.iter().zip(found).enumerate() {
        if let PathMatch::One(index, quality) = *found {
            let comparable_path = |path: &str| {
                let path = paths::fold_case(&paths::normalise(&percent_decode_str(path).decode_utf8_lossy()));
                format!("/{}", split_extension(&path).0)
            };
            let mentioned = comparable_path(&mention.spelling);
            let actual = comparable_path(&pictures.paths[index]);
            let strength = (
                mention.picture.is_some(),
                actual.ends_with(&mentioned),
                quality.name_matches,
                quality.parts,
            );
            matches_by_picture.entry(index).or_default().push((mention_index, mentioned, strength));
        }
    }
    // Each person's table may contain absolute paths from their own computer.
    let is_local = |path: &str| {
        path.starts_with(['/', '\\', '~']) || path.starts_with("file:") || path.get(1..2) == Some(":")
    };
    let is_portable = |mention: &Mention| mention.is_tagged && !is_local(&mention.spelling);
    let mut rejected = HashSet::new();
    for competitors in matches_by_picture.values() {
        for (mention_index, mentioned, strength) in competitors {
            let mention = &mentions[*mention_index];
            let takes_precedence = |(other, other_mentioned, other_strength): &(usize, String, _)| {
                let other = &mentions[*other];
                (other.table == mention.table || (is_portable(other) && is_portable(mention)))
                    && other_strength >= strength
                    && !(other_mentioned.ends_with(mentioned) || mentioned.ends_with(other_mentioned))
            };
            // A name that is a suffix of the picture's path always matches it.
            if !strength.0 && !strength.1 && competitors.iter().any(takes_precedence) {
                rejected.insert(*mention_index);
            }
        }
    }
    rejected
}
