//! Assigns classes to images, from the tables or else from the pictures' folders.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::images::JoinedImages;
use crate::collection::{Collection, Image};
use crate::files::report::Notes;
use crate::files::sources::placement::{PlacedPicture, Root};
use crate::files::sources::rows::Mention;
use crate::files::text::cells;
use crate::files::text::paths::{self, is_one_of};

/// Folder names that do not describe the content of their pictures.
const GENERIC_FOLDERS: &str =
    "images image img imgs pictures photos pics dcim train test val valid validation";

fn class_key(class: &str) -> String {
    paths::fold_case(class).trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Sets classes and titles. Returns whether any table has classes.
pub fn from_tables(mentions: &[Mention], joined: &mut JoinedImages, notes: &mut Notes) -> bool {
    let mut spellings = BTreeMap::<String, BTreeMap<&str, usize>>::new();
    let mut classes_by_image = BTreeMap::<usize, BTreeSet<String>>::new();
    for (mention, &image) in mentions.iter().zip(&joined.image_of_mention) {
        let Some(image) = image else {
            if !mention.classes.is_empty() {
                notes.inform("Classes of images that are not in the collection", &mention.spelling);
            }
            continue;
        };
        let title = &mut joined.images[image].title;
        *title = title.take().or_else(|| mention.title.clone());
        for class in &mention.classes {
            *spellings.entry(class_key(class)).or_default().entry(class).or_default() += 1;
            classes_by_image.entry(image).or_default().insert(class_key(class));
        }
    }
    for same in spellings.values().filter(|same| same.len() > 1) {
        notes.inform("Spellings merged into one class", same.keys().copied().collect::<Vec<_>>().join(" = "));
    }
    let most_common =
        |key: &String| spellings[key].iter().max_by_key(|(_, count)| **count).map_or("", |(class, _)| *class);
    for (index, image) in joined.images.iter_mut().enumerate().filter(|_| !classes_by_image.is_empty()) {
        match classes_by_image.get(&index).into_iter().flatten().map(most_common).collect::<Vec<_>>()[..] {
            [] => notes.warn("Images without a class", &image.name),
            [class] => image.class = Some(class.into()),
            ref several => notes.warn(
                "Images left without a class, since they were given more than one",
                format_args!("{}: {}", image.name, several.join(" or ")),
            ),
        }
    }
    !classes_by_image.is_empty()
}

/// Returns whether the name is generic, such as "images", "photos 2" or "Photos from 2020".
fn is_generic(folder: &str) -> bool {
    let mut words = folder.split([' ', '_', '-']);
    words.next().is_some_and(|word| is_one_of(word, GENERIC_FOLDERS))
        && words.all(|word| word == "from" || cells::is_number(word))
}

fn is_informative(folder: &&str) -> bool {
    !folder.is_empty() && !folder.starts_with('(') && !is_generic(folder)
}

/// Returns the folders that may name each picture's class, by the picture's path. They are those below the leading
/// folders that all pictures of its root share, so that `pets/cats` and `more/cats` are one class.
fn class_folders<'a>(pictures: impl Iterator<Item = &'a PlacedPicture>) -> HashMap<&'a str, Vec<&'a str>> {
    let mut roots = HashMap::<&Root, Vec<&PlacedPicture>>::new();
    for picture in pictures.filter(|picture| picture.root != Root::Loose) {
        roots.entry(&picture.root).or_default().push(picture);
    }
    let folders_from = |picture: &'a PlacedPicture, depth: usize| {
        paths::folder(&picture.given_path).split('/').skip(depth).filter(is_informative)
    };
    let shared_folders = |pictures: &[&'a PlacedPicture]| -> Vec<&'a str> {
        let shared = paths::shared_folder(pictures.iter().map(|picture| picture.given_path.as_str()));
        shared.split_terminator('/').collect()
    };
    let mut subfolders = HashSet::new();
    for pictures in roots.values() {
        let depth = shared_folders(pictures).len();
        subfolders.extend(pictures.iter().flat_map(|picture| folders_from(picture, depth)));
    }

    let mut folders = HashMap::new();
    for pictures in roots.values() {
        let shared = shared_folders(pictures);
        // Beside other roots, a shared folder is a class if it is one elsewhere, or holds most of the pictures itself.
        let known = (1..shared.len()).find(|&depth| subfolders.contains(shared[depth]));
        let direct = pictures.iter().filter(|picture| folders_from(picture, shared.len()).next().is_none());
        let innermost =
            shared.iter().rposition(is_informative).filter(|_| direct.count() * 2 > pictures.len());
        let depth = known.or(innermost).filter(|_| roots.len() > 1).unwrap_or(shared.len());
        for picture in pictures {
            folders.insert(picture.path.as_str(), folders_from(picture, depth).collect());
        }
    }
    folders
}

/// Returns each image's class according to its folders, if that gives at least two classes. `tables` are the paths of
/// the tables. A folder that contains a table is a submission rather than a class.
pub fn from_folders<'a>(
    Collection { images, users, .. }: &'a Collection,
    pictures: &[PlacedPicture],
    tables: &[&str],
    in_albums: &HashSet<&str>,
    notes: &mut Notes,
) -> Option<Vec<Option<String>>> {
    let path = |image: &'a Image| image.picture.as_ref().map(|picture| picture.path.as_str());
    let user_key = |name: &str| paths::fold_case(name).replace(|c: char| !c.is_alphanumeric(), "");
    let users: HashSet<String> =
        users.iter().map(|user| user_key(user.split('@').next().unwrap_or(user))).collect();
    let submissions: HashSet<&str> =
        tables.iter().map(|table| paths::file_name(paths::folder(table))).collect();
    let used: HashSet<&str> = images.iter().filter_map(path).collect();
    let by_path = class_folders(pictures.iter().filter(|picture| used.contains(picture.path.as_str())));
    let folders = |image| {
        let path = path(image).filter(|path| !in_albums.contains(path));
        path.and_then(|path| by_path.get(path)).into_iter().flatten().copied()
    };

    // Learning platforms append to the user's name, as in "u1_2041_submission".
    let is_personal = |folder: &&str| {
        let mut names = folder.match_indices(['_', '-', ' ']).map(|(end, _)| &folder[..end]).chain([*folder]);
        submissions.contains(folder) || names.any(|name| users.contains(&user_key(name)))
    };
    let all: BTreeSet<&str> = images.iter().flat_map(folders).collect();
    let mut personal: BTreeSet<&str> = all.iter().copied().filter(is_personal).collect();
    let outermost: BTreeSet<&str> = images.iter().filter_map(|image| folders(image).next()).collect();
    // A student may have submitted pictures without any tags.
    if outermost.intersection(&personal).count() * 2 >= outermost.len() {
        personal.extend(outermost);
    }
    for folder in &personal {
        notes.inform("Folders named after users, which are not used as classes", folder);
    }

    let class = |image| {
        let parts: Vec<&str> = folders(image).filter(|folder| !personal.contains(folder)).collect();
        (!parts.is_empty()).then(|| parts.join("/"))
    };
    let classes: Vec<Option<String>> = images.iter().map(class).collect();
    (classes.iter().flatten().collect::<HashSet<_>>().len() > 1).then_some(classes)
}
