//! Builds the list of images, with one for each picture and one for each name that matches no picture.

use std::collections::{HashMap, HashSet};

use super::conflicts::match_pictures;
use super::duplicates;
use super::origins::Companions;
use crate::collection::{Image, Picture};
use crate::descriptors::cedd::Cedd;
use crate::files::names::path_index::{PathIndex, PathMatch};
use crate::files::report::Notes;
use crate::files::sources::placement::PlacedPicture;
use crate::files::sources::rows::Mention;
use crate::files::text::paths;

pub struct JoinedImages {
    pub images: Vec<Image>,
    pub descriptors: Vec<Option<Cedd>>,
    /// The image index of each mention. It is `None` if a side table mentions an image that is not in the collection.
    pub image_of_mention: Vec<Option<usize>>,
    pub image_of_picture: Vec<Option<usize>>,
}

/// Joins mentions with pictures. `pictures` is the index of the paths in `contents`.
pub fn join(
    mentions: &[Mention],
    pictures: &mut PathIndex,
    contents: &[PlacedPicture],
    companions: &Companions,
    notes: &mut Notes,
) -> JoinedImages {
    let matches = match_pictures(mentions, pictures, companions, notes);
    duplicates::add_renamed(&mut pictures.originals, contents, &matches.iter().flatten().copied().collect());
    let picture =
        |index: usize| contents[index].descriptor.map(|_| Picture { path: pictures.paths[index].clone() });
    let mut groups: Vec<(Option<usize>, Vec<&str>)> = Vec::new();
    let mut group_indices = HashMap::new();
    let identity = |index: usize| matches[index].ok_or(mentions[index].spelling.as_str());
    for (index, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.is_tagged) {
        let group = *group_indices.entry(identity(index)).or_insert_with(|| {
            groups.push((matches[index], Vec::new()));
            groups.len() - 1
        });
        let source = matches[index].filter(|_| mention.is_source).map(|index| &pictures.paths[index]);
        groups[group].1.push(source.map_or(&mention.spelling, |path| paths::file_name(path)));
    }
    let has_rows = !groups.is_empty();
    for (index, &original) in
        pictures.originals.iter().enumerate().filter(|(index, _)| contents[*index].descriptor.is_some())
    {
        if original != index {
            let [copy, original] = [index, original].map(|index| &pictures.paths[index]);
            notes
                .inform("Identical copies, which count as one picture", format_args!("{copy} is {original}"));
            continue;
        }
        group_indices.entry(Ok(index)).or_insert_with(|| {
            if has_rows {
                notes.inform("Pictures that have no rows", &pictures.paths[index]);
            }
            groups.push((Some(index), Vec::new()));
            groups.len() - 1
        });
    }

    let path = |index: Option<usize>| index.map(|index| pictures.paths[index].as_str());
    let preferred_names: Vec<_> = groups
        .iter_mut()
        .map(|(index, spellings)| (name(spellings, path(*index), notes), path(*index)))
        .collect();
    let images: Vec<Image> = (unique_names(&preferred_names).into_iter().zip(&groups))
        .map(|(name, (index, _))| Image { name, picture: index.and_then(picture), ..Image::default() })
        .collect();
    let mut image_of_mention: Vec<Option<usize>> =
        (0..mentions.len()).map(|index| group_indices.get(&identity(index)).copied()).collect();
    match_side_tables(mentions, &images, &mut image_of_mention);
    let descriptors = groups.iter().map(|&(index, _)| contents[index?].descriptor).collect();
    let image_of_picture =
        pictures.originals.iter().map(|&index| group_indices.get(&Ok(index)).copied()).collect();
    JoinedImages { images, descriptors, image_of_mention, image_of_picture }
}

/// Chooses an image's name among its spellings, preferring the file name and then the shortest. The choice does not
/// depend on the order of the rows.
fn name<'a>(spellings: &mut Vec<&'a str>, path: Option<&'a str>, notes: &mut Notes) -> &'a str {
    let file_name = path.map_or("", paths::file_name);
    spellings.sort_unstable_by_key(|spelling| (*spelling != file_name, spelling.len(), *spelling));
    spellings.dedup();
    if spellings.len() > 1 {
        notes.inform(
            "Spellings merged, since they name one picture",
            spellings[..spellings.len().min(5)].join(" = "),
        );
    }
    spellings.first().copied().unwrap_or(file_name)
}

/// Makes the names unique. If several images have the same name, those with a picture are named by its path.
fn unique_names(preferred_names: &[(&str, Option<&str>)]) -> Vec<String> {
    let mut counts = HashMap::<&str, usize>::new();
    for (name, _) in preferred_names.iter() {
        *counts.entry(name).or_default() += 1;
    }
    let mut taken: HashSet<String> = HashSet::new();
    let choose = |&(preferred, path): &(&str, Option<&str>)| match path {
        Some(path) if counts[preferred] > 1 => {
            let mut name = path.to_owned();
            while counts.contains_key(name.as_str()) || !taken.insert(name.clone()) {
                name.insert_str(0, "./");
            }
            name
        }
        _ => preferred.to_owned(),
    };
    preferred_names.iter().map(choose).collect()
}

/// Matches the remaining mentions by image name, because a table of classes may spell a name differently from the
/// table of tags even if there is no picture.
pub fn match_side_tables(mentions: &[Mention], images: &[Image], image_of_mention: &mut [Option<usize>]) {
    if image_of_mention.iter().all(Option::is_some) {
        return;
    }
    let names = PathIndex::new(images.iter().map(|image| image.name.clone()).collect());
    let described: HashSet<(usize, usize)> = mentions
        .iter()
        .zip(&*image_of_mention)
        .filter_map(|(mention, image)| Some((mention.table, (*image)?)))
        .collect();
    for (mention, image) in mentions.iter().zip(image_of_mention).filter(|(_, image)| image.is_none()) {
        if let PathMatch::One(index, quality) = names.find(&mention.spelling, "")
            && quality.extension_matches
            && !(quality.folder_differs && images[index].name.contains(['/', '\\']))
            && !described.contains(&(mention.table, index))
        {
            *image = Some(index);
        }
    }
}
