//! Matches feature vectors to the collection's images.

use std::collections::{BTreeMap, HashMap};

use super::images::JoinedImages;
use crate::collection::Image;
use crate::descriptors::Features;
use crate::files::names::resolver::Names;
use crate::files::report::Notes;
use crate::{Error, Result};

/// The features in snapshots, each with the index of its image's mention and its name.
pub type StoredFeatures = Vec<(usize, String, Vec<f32>)>;

/// The feature vectors of one file, by image name. They have the same length and are finite.
pub struct FeatureFile {
    pub name: String,
    /// The index of its source.
    pub file: usize,
    pub rows: Vec<(String, Vec<f32>)>,
}

#[derive(Default)]
pub struct Attached {
    pub features: Features,
    /// The names in the files, each with the index of its image.
    pub spellings: Vec<(String, usize)>,
    /// The sources that name none of the images, each with a message that says so.
    pub unmatched: Vec<(usize, Error)>,
}

/// Matches each feature vector to an image. If there are no pictures, an unmatched vector becomes an untagged image.
pub fn attach(
    files: Vec<FeatureFile>,
    stored: StoredFeatures,
    joined: &mut JoinedImages,
    notes: &mut Notes,
) -> Result<Attached> {
    let mut attached = Attached::default();
    if files.is_empty() && stored.is_empty() {
        return Ok(attached);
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
    let common_width = new_width.or(stored.first().map(|(_, _, row)| row.len()));
    for (mention, name, row) in stored {
        if common_width != Some(row.len()) {
            notes.warn(
                "Features of a project file that are left out, since the others have a different length",
                name,
            );
        } else {
            rows.insert(joined.image_of_mention[mention].unwrap_or_else(|| add_image(joined, name)), row);
        }
    }

    let names = Names::of_images(&joined.images);
    let has_pictures = joined.descriptors.iter().any(Option::is_some);
    let mut added = HashMap::new();
    let mut sources = HashMap::new();
    for (file_index, FeatureFile { name: file, file: source, rows: named }) in files.into_iter().enumerate() {
        let found = names.find_all(named.iter().map(|(name, _)| name.as_str()));
        if let Some((example, _)) = named.first().filter(|_| found.iter().all(Option::is_none)) {
            let reason = format!(
                "None of its images, such as \"{example}\", is in the collection. Name them as the table of tags \
                 does, and open the two together."
            );
            attached.unmatched.push((source, Error::file(file, reason)));
            continue;
        }
        notes.inform("Features read", format_args!("{file}: {} × {}", named.len(), new_width.unwrap_or(0)));
        for ((name, row), found) in named.into_iter().zip(found) {
            let image = match found {
                Some(image) => image,
                None if has_pictures => {
                    notes.warn("Features of unknown images, which are left out", name);
                    continue;
                }
                None => {
                    notes.warn("Features of unknown images, which count as untagged", &name);
                    *added.entry(name.clone()).or_insert_with(|| add_image(joined, name.clone()))
                }
            };
            attached.spellings.push((name.clone(), image));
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
    }
    for (_, image) in
        joined.images.iter().enumerate().filter(|(index, _)| !rows.is_empty() && !rows.contains_key(index))
    {
        notes.warn("Images without features", &image.name);
    }
    attached.features = Features::new(
        rows.into_iter().map(|(image, row)| (joined.images[image].name.clone(), row)).collect(),
    )?;
    Ok(attached)
}

fn add_image(joined: &mut JoinedImages, name: String) -> usize {
    joined.images.push(Image { name, ..Image::default() });
    joined.descriptors.push(None);
    joined.images.len() - 1
}
