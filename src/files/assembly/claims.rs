//! Resolves conflicts between image names that match the same picture.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::gathered::Mention;
use crate::files::names::path_index::{Fit, Found, Index, split_extension};
use crate::files::report::Notes;
use crate::files::text::paths;

/// Returns the picture of each mention. An inexact match is rejected if another name matches the picture better.
pub fn match_pictures(mentions: &[Mention], pictures: &Index, notes: &mut Notes) -> Vec<Option<usize>> {
    let exact: HashMap<&str, usize> = pictures.paths.iter().map(String::as_str).zip(0..).collect();
    let settled = Fit { name_agrees: true, extension_agrees: true, parts: 1, is_elsewhere: false };
    let find = |mention: &Mention| match mention.picture.as_deref().and_then(|path| exact.get(path)) {
        Some(&index) => Found::One(index, settled),
        None => pictures.find(&mention.spelling, &mention.folder),
    };
    let found: Vec<Found> = mentions.iter().map(find).collect();
    let contested = contested(mentions, &found, pictures);
    let mut best = HashMap::<(usize, usize), Fit>::new();
    for (mention, found) in mentions.iter().zip(&found) {
        if let Found::One(index, fit) = *found {
            best.entry((mention.table, index)).and_modify(|best| *best = fit.max(*best)).or_insert(fit);
        }
    }
    let folders: HashSet<&str> =
        pictures.paths.iter().map(|path| paths::file_name(paths::folder(path))).collect();
    let means_another = |mention: &Mention, index: usize, fit: Fit| {
        let best = best[&(mention.table, index)];
        let spelling = paths::tidy(&mention.spelling);
        let folder = paths::file_name(paths::folder(&spelling));
        let is_other_folder =
            folders.contains(folder) && !pictures.paths[index].split('/').any(|part| part == folder);
        (best.extension_agrees && !fit.extension_agrees)
            || (fit.is_elsewhere && (best.parts > 1 || is_other_folder))
    };
    let mut reported = HashSet::new();
    let decide = |(position, (mention, found)): (usize, (&Mention, Found))| {
        let spelling = &mention.spelling;
        let is_news = mention.is_tagged && !pictures.is_empty() && reported.insert(spelling.clone());
        match found {
            Found::One(index, fit) if !means_another(mention, index, fit) => {
                let path = &pictures.paths[index];
                if contested.contains(&position) {
                    if is_news {
                        let text = "Images left without a picture, since other paths have the same file name";
                        notes.warn(text, format_args!("{spelling} may or may not be {path}"));
                    }
                    return None;
                }
                if is_news && !(fit.name_agrees && fit.extension_agrees) {
                    let how = if fit.name_agrees {
                        "under another extension"
                    } else {
                        "despite an upload's prefix"
                    };
                    notes.inform(&format!("Pictures found {how}"), format_args!("{spelling} is {path}"));
                }
                return Some(pictures.originals[index]);
            }
            Found::Several(candidates) if is_news => {
                let candidates: Vec<&str> =
                    candidates.iter().map(|&index| pictures.paths[index].as_str()).collect();
                let text =
                    "Images left without a picture, since more than one fits; add the folder or extension";
                notes.warn(text, format_args!("{spelling} could be {}", candidates.join(" or ")));
            }
            _ if is_news => notes.warn("Images whose picture is missing", spelling),
            _ => {}
        }
        None
    };
    mentions.iter().zip(found).enumerate().map(decide).collect()
}

/// Returns the mentions that match a picture no better than a different path does. Different paths are treated as
/// different images.
fn contested(mentions: &[Mention], found: &[Found], pictures: &Index) -> HashSet<usize> {
    let mut claims = HashMap::<usize, Vec<_>>::new();
    for (position, (mention, found)) in mentions.iter().zip(found).enumerate() {
        if let Found::One(index, fit) = *found {
            let place = |path: &str| {
                let path = paths::fold(&paths::tidy(&percent_decode_str(path).decode_utf8_lossy()));
                format!("/{}", split_extension(&path).0)
            };
            let said = place(&mention.spelling);
            let own = place(&pictures.paths[index]);
            let strength = (mention.picture.is_some(), own.ends_with(&said), fit.name_agrees, fit.parts);
            claims.entry(index).or_default().push((position, said, strength));
        }
    }
    // Each person's table may contain absolute paths from their own computer.
    let is_local = |path: &str| {
        path.starts_with(['/', '\\', '~']) || path.starts_with("file:") || path.get(1..2) == Some(":")
    };
    let is_general = |mention: &Mention| mention.is_tagged && !is_local(&mention.spelling);
    let mut losers = HashSet::new();
    for rivals in claims.values() {
        for (position, said, strength) in rivals {
            let mention = &mentions[*position];
            let outdoes = |(other, other_said, other_strength): &(usize, String, _)| {
                let other = &mentions[*other];
                (other.table == mention.table || (is_general(other) && is_general(mention)))
                    && other_strength >= strength
                    && !(other_said.ends_with(said) || said.ends_with(other_said))
            };
            // A name that is a suffix of the picture's path always matches it.
            if !strength.0 && !strength.1 && rivals.iter().any(outdoes) {
                losers.insert(*position);
            }
        }
    }
    losers
}
