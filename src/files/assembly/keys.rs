//! Gives pictures keys that stay the same when adding files changes their names.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::images::JoinedImages;
use crate::collection::{Collection, Image};
use crate::descriptors::cedd::Cedd;
use crate::files::sources::placement::Placement;
use crate::files::sources::rows::Mention;
use crate::files::sources::snapshot::{picture_id, pictures_of};
use crate::files::text::paths;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct KeyedPicture {
    pub key: String,
    /// The name of its image.
    pub name: String,
    pub path: String,
    /// The id under which its thumbnail is stored.
    pub id: u64,
}

type Keys = (Vec<KeyedPicture>, HashMap<String, String>);

/// A readable picture file, with the index of its image. Identical copies have the same image.
struct Pictured<'a> {
    image: usize,
    path: &'a str,
    id: u64,
    descriptor: Cedd,
}

pub fn of_snapshot(collection: &Collection, placement: &Placement) -> Keys {
    let pictured = pictures_of(collection).map(|(image, path, descriptor)| Pictured {
        image,
        path,
        id: picture_id(path, &descriptor),
        descriptor,
    });
    keys(&collection.images, pictured.collect(), placement)
}

/// `of_features` are the spellings in files of features, each with the index of its image.
pub fn of_joined(
    joined: &JoinedImages,
    placement: &Placement,
    mentions: &[Mention],
    of_features: Vec<(String, usize)>,
) -> Keys {
    let pictured = placement.pictures.iter().zip(&joined.image_of_picture).filter_map(|(picture, image)| {
        Some(Pictured {
            image: (*image)?,
            path: &picture.path,
            id: picture.id,
            descriptor: picture.descriptor?,
        })
    });
    let (pictures, mut aliases) = keys(&joined.images, pictured.collect(), placement);
    let mentioned = mentions.iter().zip(&joined.image_of_mention);
    let mut spellings: Vec<(&String, usize)> = mentioned
        .filter_map(|(mention, image)| Some((mention, (*image)?)))
        .flat_map(|(mention, image)| {
            [&mention.spelling]
                .into_iter()
                .chain(&mention.spelling_without_pictures)
                .map(move |spelling| (spelling, image))
        })
        .chain(of_features.iter().map(|(spelling, image)| (spelling, *image)))
        .filter(|(spelling, image)| **spelling != joined.images[*image].name)
        .collect();
    if !spellings.is_empty() {
        let names: HashSet<&String> = joined.images.iter().map(|image| &image.name).collect();
        spellings.retain(|(spelling, _)| !names.contains(spelling));
    }
    for (spelling, image) in spellings {
        aliases.entry(spelling.clone()).or_insert_with(|| joined.images[image].name.clone());
    }
    (pictures, aliases)
}

/// A key is the file name and a hash of the descriptor, so a picture has the same key in a snapshot as in its own
/// file. If different images would share a key, each gets its id too.
fn keys(images: &[Image], pictured: Vec<Pictured>, placement: &Placement) -> Keys {
    let short_key = |picture: &Pictured| {
        let name = paths::fold_case(paths::file_name(picture.path));
        format!("{:08x}/{name}", xxh3_64(&picture.descriptor.0) as u32)
    };
    let mut owners = HashMap::<String, Vec<usize>>::new();
    for picture in &pictured {
        owners.entry(short_key(picture)).or_default().push(picture.image);
    }
    let mut pictures = Vec::new();
    let mut aliases = HashMap::new();
    for picture in &pictured {
        let Image { name, picture: own, .. } = &images[picture.image];
        let mut key = short_key(picture);
        aliases.entry(key.clone()).or_insert_with(|| name.clone());
        if owners[&key].iter().any(|&image| image != picture.image) {
            key = format!("{:012x}/{key}", picture.id);
            aliases.insert(key.clone(), name.clone());
        }
        if own.as_ref().is_some_and(|own| own.path == picture.path) {
            // A snapshot may have no thumbnails, so the picture's own file is preferred.
            let id = placement.files_of_ids.get(&picture.id).copied().unwrap_or(picture.id);
            pictures.push(KeyedPicture { key, name: name.clone(), path: picture.path.into(), id });
        }
    }
    pictures.sort_by(|a, b| a.path.cmp(&b.path));
    (pictures, aliases)
}
