//! Adds a project file to an open collection.

use std::collections::{HashMap, HashSet};

use super::draft::{count, drop_known_rows};
use super::gather::Names;
use super::report::Notes;
use super::{ReadReport, limits, paths};
use crate::Result;
use crate::collection::project::{Project, Thumbnails};
use crate::collection::{Collection, Edit, Image, Picture, Row};

/// `project` with `base` beneath it. Its edits and thumbnails follow any picture that had to be renamed.
pub fn merge(
    (base, earlier): (Collection, ReadReport),
    file: &str,
    (mut project, thumbnails): (Project, Thumbnails),
) -> Result<(Project, Thumbnails)> {
    let Collection { users, tags, images, rows } = std::mem::take(&mut project.collection);
    let (mut collection, mut report) = (base, ReadReport { arguments: Vec::new(), ..earlier });
    let earlier_rows = collection.rows.len();
    limits::ROWS.check(file, (earlier_rows + rows.len()) as u64)?;
    if images.iter().any(|image| image.class.is_some()) {
        // Taking classes from folders anew would lose these.
        report.folder_classes = None;
    }

    let [user_places, tag_places] =
        [(&mut collection.users, users), (&mut collection.tags, tags)].map(|(known, arriving)| {
            let mut names = Names::default();
            known.iter().for_each(|name| _ = names.position(name));
            let places: Vec<u32> = arriving.iter().map(|name| names.position(name)).collect();
            *known = names.list;
            places
        });
    let image_places = join(&mut collection.images, &images, paths::stem(file), &mut report.match_notes);
    collection.rows.extend(rows.into_iter().map(|row| Row {
        user: user_places[row.user as usize],
        tag: tag_places[row.tag as usize],
        image: image_places[row.image as usize] as u32,
        ..row
    }));
    drop_known_rows(&mut collection, earlier_rows, &mut report.match_notes);
    report.file_notes.merge(project.report.file_notes);
    project.report.tables.retain(|table| !report.tables.contains(table));
    report.tables.extend(project.report.tables);
    count(&collection, &mut report);
    limits::PICTURES.check(file, report.pictures as u64)?;

    let pairs = || images.iter().zip(image_places.iter().map(|&place| &collection.images[place]));
    let names: HashMap<&String, &String> = pairs().map(|(old, new)| (&old.name, &new.name)).collect();
    let rename = |name: &mut String| *name = names.get(name).map_or(&*name, |new| new).clone();
    for edit in &mut project.edits {
        match edit {
            Edit::Add { image, .. } | Edit::Remove { image, .. } => rename(image),
            Edit::Mark { image, neighbour, .. } => [image, neighbour].into_iter().for_each(rename),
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

/// Puts `arriving` among `images`, and returns the place of each. A name that is taken goes into `folder`.
fn join(images: &mut Vec<Image>, arriving: &[Image], folder: &str, notes: &mut Notes) -> Vec<usize> {
    let content = |image: &Image| {
        let Picture { path, descriptor } = image.picture.as_ref()?;
        Some((paths::fold(paths::file_name(path)), descriptor.0))
    };
    let places = || images.iter().enumerate();
    let by_name: HashMap<_, _> = places().map(|(place, image)| (image.name.clone(), place)).collect();
    let by_content: HashMap<_, _> =
        places().filter_map(|(place, image)| Some((content(image)?, place))).collect();
    let mut names: HashSet<String> = by_name.keys().cloned().collect();
    let mut files: HashSet<String> =
        images.iter().filter_map(|image| Some(image.picture.as_ref()?.path.clone())).collect();
    let unused = |taken: &mut HashSet<String>, wish: &str| {
        let mut name = wish.to_owned();
        while !taken.insert(name.clone()) {
            name = format!("{folder}/{name}");
        }
        name
    };
    let place = |image: &Image| {
        let agrees = |&place: &usize| match (&images[place].picture, &image.picture) {
            (Some(known), Some(new)) => known.descriptor == new.descriptor,
            _ => true,
        };
        let namesake = by_name.get(&image.name).copied().filter(agrees);
        let place = namesake.or_else(|| by_content.get(&content(image)?).copied()).unwrap_or_else(|| {
            let name = unused(&mut names, &image.name);
            if name != image.name {
                notes.inform("Pictures renamed, since another had their name", &name);
            }
            images.push(Image { name, ..Image::default() });
            images.len() - 1
        });
        let Image { title, class, picture, .. } = &mut images[place];
        (*title, *class) = (title.take().or(image.title.clone()), class.take().or(image.class.clone()));
        if let (None, Some(new)) = (&picture, &image.picture) {
            *picture = Some(Picture { path: unused(&mut files, &new.path), descriptor: new.descriptor });
        }
        place
    };
    arriving.iter().map(place).collect()
}
