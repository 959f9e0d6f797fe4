//! Adds a project file to an open collection.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::draft::{drop_duplicate_rows, update_totals};
use crate::Result;
use crate::collection::{Collection, Edit, Image, Interner, Picture, Row};
use crate::descriptors::Features;
use crate::descriptors::cedd::Cedd;
use crate::files::project::descriptors::{descriptors_of, set_descriptors};
use crate::files::project::{Project, Thumbnails};
use crate::files::report::Notes;
use crate::files::text::paths;
use crate::files::{ReadReport, limits};
use crate::keyed::Keyed;

/// Merges `project` into `base`. The project's edits and thumbnails are updated for any renamed pictures.
pub fn merge(
    (base, earlier): (Collection, ReadReport),
    file: &str,
    (mut project, thumbnails): (Project, Thumbnails),
) -> Result<(Project, Thumbnails)> {
    let mut collection = base;
    let mut report = ReadReport { arguments: Vec::new(), ..earlier };
    let image_indices =
        merge_images(&mut collection, &project.collection, paths::stem(file), &mut report.match_notes);
    merge_features(&mut collection, &project.collection, &image_indices, &mut report.match_notes)?;
    let Collection { users, tags, images, albums, rows, .. } = std::mem::take(&mut project.collection);
    let earlier_rows = collection.rows.len();
    limits::ROWS.check(file, (earlier_rows + rows.len()) as u64)?;
    if images.iter().any(|image| image.class.is_some()) {
        // Deriving the classes from folders again would discard these classes.
        report.folder_classes = None;
    }

    let [user_indices, tag_indices, album_indices] =
        [(&mut collection.users, users), (&mut collection.tags, tags), (&mut collection.albums, albums)].map(
            |(known, incoming)| {
                let mut names = Interner::from_names(std::mem::take(known));
                let indices: Vec<u32> = incoming.iter().map(|name| names.intern(name)).collect();
                *known = names.names;
                indices
            },
        );
    collection.rows.extend(rows.into_iter().map(|row| Row {
        user: user_indices[row.user as usize],
        tag: tag_indices[row.tag as usize],
        image: image_indices[row.image as usize] as u32,
        album: row.album.map(|album| album_indices[album as usize]),
        ..row
    }));
    drop_duplicate_rows(&mut collection, earlier_rows, &mut report.match_notes);
    report.file_notes.merge(project.report.file_notes);
    project.report.tables.retain(|table| !report.tables.contains(table));
    report.tables.extend(project.report.tables);
    update_totals(&collection, &mut report);
    limits::PICTURES.check(file, report.pictures as u64)?;

    let pairs = || images.iter().zip(image_indices.iter().map(|&index| &collection.images[index]));
    let names: HashMap<&String, &String> = pairs().map(|(old, new)| (&old.name, &new.name)).collect();
    let rename = |name: &mut String| *name = names.get(name).map_or(&*name, |new| new).clone();
    for edit in &mut project.edits {
        match edit {
            Edit::Add { image, .. } | Edit::Remove { image, .. } => rename(image),
            Edit::Mark { image, neighbour, .. } => {
                rename(image);
                rename(neighbour);
            }
        }
    }
    let moved: HashMap<&String, &String> = pairs()
        .filter_map(|(old, new)| Some((&old.picture.as_ref()?.path, &new.picture.as_ref()?.path)))
        .collect();
    let thumbnails = (thumbnails.into_iter())
        .filter_map(|(path, thumbnail)| Some(((*moved.get(&path)?).clone(), thumbnail)))
        .collect();
    Ok((Project { collection, report, ..project }, thumbnails))
}

/// Adds the images of `incoming`, and returns the index of each. A name that is in use gets `folder` as a prefix.
fn merge_images(
    collection: &mut Collection,
    incoming: &Collection,
    folder: &str,
    notes: &mut Notes,
) -> Vec<usize> {
    let content = |image: &Image, descriptor: Option<Cedd>| {
        Some((paths::fold_case(paths::file_name(&image.picture.as_ref()?.path)), descriptor?.0))
    };
    let mut descriptors = descriptors_of(collection);
    let images = &mut collection.images;
    let indexed = || images.iter().enumerate();
    let by_name: HashMap<_, _> = indexed().map(|(index, image)| (image.name.clone(), index)).collect();
    let by_content: HashMap<_, _> =
        indexed().filter_map(|(index, image)| Some((content(image, descriptors[index])?, index))).collect();
    let mut names: HashSet<String> = by_name.keys().cloned().collect();
    let mut files: HashSet<String> =
        images.iter().filter_map(|image| Some(image.picture.as_ref()?.path.clone())).collect();
    let unique_name = |taken: &mut HashSet<String>, preferred: &str| {
        let mut name = preferred.to_owned();
        while !taken.insert(name.clone()) {
            name = format!("{folder}/{name}");
        }
        name
    };
    let find_or_add = |(image, descriptor): (&Image, Option<Cedd>)| {
        let agrees =
            |&index: &usize| descriptors[index].zip(descriptor).is_none_or(|(known, new)| known == new);
        let same_name = by_name.get(&image.name).copied().filter(agrees);
        let index = same_name
            .or_else(|| by_content.get(&content(image, descriptor)?).copied())
            .unwrap_or_else(|| {
                let name = unique_name(&mut names, &image.name);
                if name != image.name {
                    notes.inform("Pictures renamed, since their name was already in use", &name);
                }
                images.push(Image { name, ..Image::default() });
                descriptors.push(None);
                images.len() - 1
            });
        let Image { title, class, picture, .. } = &mut images[index];
        (*title, *class) = (title.take().or(image.title.clone()), class.take().or(image.class.clone()));
        if let (None, Some(new)) = (&picture, &image.picture) {
            *picture = Some(Picture { path: unique_name(&mut files, &new.path) });
            descriptors[index] = descriptor;
        }
        index
    };
    let indices = incoming.images.iter().zip(descriptors_of(incoming)).map(find_or_add).collect();
    set_descriptors(collection, &descriptors);
    indices
}

/// Adds the features of `incoming` for the images that have none yet.
fn merge_features(
    collection: &mut Collection,
    incoming: &Collection,
    indices: &[usize],
    notes: &mut Notes,
) -> Result<()> {
    let mut rows: BTreeMap<&String, &[f32]> = collection.own.rows().collect();
    for (image, &index) in incoming.images.iter().zip(indices) {
        match incoming.own.of(&image.name) {
            Some(row) if collection.own.is_empty() || row.len() == collection.own.width() => {
                rows.entry(&collection.images[index].name).or_insert(row);
            }
            Some(_) => notes.warn(
                "Features left out, since their length differs from that of the collection's features",
                &image.name,
            ),
            None => {}
        }
    }
    collection.own =
        Keyed::by_content(Features::new(rows.into_iter().map(|(name, row)| (name.clone(), row)).collect())?);
    Ok(())
}
