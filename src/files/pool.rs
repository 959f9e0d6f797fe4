//! Pools the tags that a class has handed in into one collection.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tsify::Tsify;

use super::ReadReport;
use super::sources::Sources;
use super::sources::snapshot::Snapshot;
use crate::collection::{Collection, Interner, Row};

#[derive(Debug, Deserialize, Tsify)]
pub struct Student {
    pub name: String,
    /// The name of each image, with the tags that the student gave it.
    pub tagged: Vec<(String, Vec<String>)>,
}

/// Returns a distinct user name for each student, whatever its letter case, that is not among the `users` either.
pub fn student_names<'a>(names: impl IntoIterator<Item = &'a String>, users: &[String]) -> Vec<String> {
    let mut taken: BTreeSet<String> = users.iter().map(|user| user.to_lowercase()).collect();
    let distinct = |name: &String| {
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        candidates.find(|candidate| taken.insert(candidate.to_lowercase()))
    };
    names.into_iter().filter_map(distinct).collect()
}

/// Adds each student as a new user, even if their name is in use. Images that are not in the collection are ignored.
/// If `is_alone` is true, the collection's existing rows are discarded. Also returns each student's user name.
pub fn pool(mut collection: Collection, students: &[Student], is_alone: bool) -> (Sources, Vec<String>) {
    if is_alone {
        (collection.users, collection.tags, collection.albums, collection.rows) = Default::default();
    }
    let mut tags = Interner::from_names(std::mem::take(&mut collection.tags));
    let Collection { users, images, rows, .. } = &mut collection;
    let images: BTreeMap<&String, u32> = images.iter().map(|image| &image.name).zip(0..).collect();
    let names = student_names(students.iter().map(|student| &student.name), users);
    for (Student { tagged, .. }, name) in students.iter().zip(&names) {
        let user = users.len() as u32;
        for (image, given) in tagged.iter().filter_map(|(image, given)| Some((*images.get(image)?, given))) {
            rows.extend(given.iter().map(|tag| Row {
                user,
                tag: tags.intern(tag),
                image,
                expert: false,
                typed: true,
                time: None,
                album: None,
            }));
        }
        if rows.last().is_some_and(|row| row.user == user) {
            users.push(name.clone());
        }
    }
    collection.tags = tags.names;
    (Snapshot::new(collection, ReadReport::default()).into(), names)
}
