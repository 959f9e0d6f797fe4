//! Pools the tags that a class has handed in into one collection.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tsify::Tsify;

use super::assembly::draft::update_totals;
use super::project::Project;
use crate::collection::{Collection, Interner, Row};

#[derive(Debug, Deserialize, Tsify)]
pub struct Student {
    pub name: String,
    /// The name of each image, with the tags that the student gave it.
    pub tagged: Vec<(String, Vec<String>)>,
}

/// Adds each student as a new user, even if their name is in use. Images that are not in the collection are ignored.
/// If `is_alone` is true, the collection's existing rows are discarded.
pub fn pool(mut collection: Collection, students: &[Student], is_alone: bool) -> Project {
    if is_alone {
        (collection.users, collection.tags, collection.albums, collection.rows) = Default::default();
    }
    let mut tags = Interner::from_names(std::mem::take(&mut collection.tags));
    let Collection { users, images, rows, .. } = &mut collection;
    let images: BTreeMap<&String, u32> = images.iter().map(|image| &image.name).zip(0..).collect();
    let mut taken: BTreeSet<String> = users.iter().map(|user| user.to_lowercase()).collect();
    for Student { name, tagged } in students {
        let user = users.len() as u32;
        for (image, given) in tagged.iter().filter_map(|(image, given)| Some((*images.get(image)?, given))) {
            rows.extend(given.iter().map(|tag| Row {
                user,
                tag: tags.intern(tag),
                image,
                expert: false,
                time: None,
                album: None,
            }));
        }
        if rows.last().is_some_and(|row| row.user == user) {
            let mut names =
                [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
            users.extend(names.find(|name| taken.insert(name.to_lowercase())));
        }
    }
    collection.tags = tags.names;
    let mut project = Project { collection, ..Project::default() };
    update_totals(&project.collection, &mut project.report);
    project
}
