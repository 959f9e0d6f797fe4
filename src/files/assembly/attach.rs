//! Matches feature vectors to the collection's images.

use std::collections::{BTreeMap, HashMap};

use super::images::JoinedImages;
use crate::collection::Image;
use crate::descriptors::Features;
use crate::files::features::FeatureFile;
use crate::files::names::resolver::Names;
use crate::files::report::Notes;
use crate::{Error, Result};

/// The features of the collection being extended, each with the index of its image's mention and its name.
pub type ExistingFeatures = Vec<(usize, String, Vec<f32>)>;

/// Matches each feature vector to an image. If there are no pictures, an unmatched vector becomes an untagged image.
pub fn attach(
    files: Vec<FeatureFile>,
    earlier: ExistingFeatures,
    joined: &mut JoinedImages,
    notes: &mut Notes,
) -> Result<Features> {
    if files.is_empty() && earlier.is_empty() {
        return Ok(Features::default());
    }
    let width = |file: &FeatureFile| file.rows.first().map(|(_, row)| row.len());
    let new_width = files.first().and_then(width);
    if let Some(other) = files.iter().find(|file| width(file) != new_width) {
        let reason = format!(
            "Its rows have a different length from those of {}. Keep one of the two files.",
            files[0].name
        );
        return Err(Error::file(&other.name, reason));
    }
    let mut rows = BTreeMap::new();
    for (mention, name, row) in earlier {
        if new_width.is_some_and(|width| width != row.len()) {
            notes.warn("Earlier features dropped, since the new ones have a different length", name);
        } else {
            rows.insert(joined.image_of_mention[mention].unwrap_or_else(|| add_image(joined, name)), row);
        }
    }

    let names = Names::with_paths(
        (joined.images.iter())
            .map(|image| (&image.name, image.picture.as_ref().map_or(&image.name, |picture| &picture.path))),
    );
    let has_pictures = joined.descriptors.iter().any(Option::is_some);
    let mut added = HashMap::new();
    let mut sources = HashMap::new();
    for (file_index, FeatureFile { name: file, rows: named }) in files.into_iter().enumerate() {
        notes.inform("Features read", format_args!("{file}: {} × {}", named.len(), new_width.unwrap_or(0)));
        let count = named.len();
        let mut matched = 0;
        let found = names.find_all(named.iter().map(|(name, _)| name.as_str()));
        let example = named.first().map(|(name, _)| name.clone()).unwrap_or_default();
        for ((name, row), found) in named.into_iter().zip(found) {
            let image = match found {
                Some(image) => {
                    matched += 1;
                    image
                }
                None if has_pictures => {
                    notes.warn("Features of unknown images, which are left out", name);
                    continue;
                }
                None => {
                    notes.warn("Features of unknown images, which count as untagged", &name);
                    *added.entry(name.clone()).or_insert_with(|| add_image(joined, name.clone()))
                }
            };
            let differs = rows.get(&image).is_some_and(|other| *other != row);
            match sources.insert(image, file_index) {
                Some(source) if source == file_index && differs => {
                    return Err(Error::file(file, format!("{name} has two different rows. Keep one.")));
                }
                Some(_) if differs => {
                    notes.warn("Images that are in two files of features; the last file is used", name)
                }
                _ => {}
            }
            rows.insert(image, row);
        }
        if matched == 0 && count > 0 {
            let reason = format!(
                "None of its images, such as \"{example}\", is in the collection. Name them as the table of tags \
                 does, and open the two together."
            );
            return Err(Error::file(file, reason));
        }
    }
    for (_, image) in joined.images.iter().enumerate().filter(|(index, _)| !rows.contains_key(index)) {
        notes.warn("Images without features", &image.name);
    }
    Features::new(rows.into_iter().map(|(image, row)| (joined.images[image].name.clone(), row)).collect())
}

fn add_image(joined: &mut JoinedImages, name: String) -> usize {
    joined.images.push(Image { name, ..Image::default() });
    joined.descriptors.push(None);
    joined.images.len() - 1
}
