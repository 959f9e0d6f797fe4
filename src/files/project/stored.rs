//! A whole collection as JSON. It is all the data in versions 1 and 2, and the form of a snapshot in version 3.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::collection::{Collection, GivenSplit, Image, OwnStep, Picture, Row};
use crate::descriptors::Features;
use crate::descriptors::cedd::Cedd;
use crate::files::sources::snapshot::{descriptors_of, set_descriptors};
use crate::keyed::Keyed;

/// The user, tag, image, flags and time. It is a tuple because field names would take up most of the file.
type StoredRow = (u32, u32, u32, u8, Option<i64>);
const EXPERT: u8 = 1;
const TYPED: u8 = 2;

#[derive(Serialize, Deserialize)]
struct StoredPicture {
    path: String,
    descriptor: Cedd,
}

#[derive(Serialize, Deserialize)]
struct StoredImage {
    name: String,
    title: Option<String>,
    class: Option<String>,
    picture: Option<StoredPicture>,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    users: Vec<String>,
    tags: Vec<String>,
    images: Vec<StoredImage>,
    pub rows: Vec<StoredRow>,
    /// The image of each row of features. Version 1 has none.
    #[serde(default)]
    pub featured: Vec<String>,
    /// The album names. Version 1 has none.
    #[serde(default)]
    albums: Vec<String>,
    /// The (row index, album index) pair of each row that has an album.
    #[serde(default)]
    filed: Vec<(usize, u32)>,
    /// The held-out pairs of a published split. Versions 1 and 2 have none.
    #[serde(default, skip_serializing_if = "GivenSplit::is_empty")]
    given: GivenSplit,
    /// The user's own steps. Versions 1 and 2 have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_steps: Vec<OwnStep>,
}

impl From<&Collection> for Stored {
    fn from(collection: &Collection) -> Self {
        let descriptors = descriptors_of(collection);
        let featured = collection.own.rows().map(|(name, _)| name.clone()).collect();
        let Collection { users, tags, images, albums, rows, .. } = collection;
        let filed =
            rows.iter().enumerate().filter_map(|(row_index, row)| Some((row_index, row.album?))).collect();
        let stored = |(Image { name, title, class, picture }, cedd): (Image, Option<Cedd>)| {
            let picture =
                picture.zip(cedd).map(|(Picture { path }, descriptor)| StoredPicture { path, descriptor });
            StoredImage { name, title, class, picture }
        };
        let images = images.iter().cloned().zip(descriptors).map(stored).collect();
        let flags = |row: &Row| u8::from(row.expert) * EXPERT + u8::from(row.typed) * TYPED;
        let rows = rows.iter().map(|row| (row.user, row.tag, row.image, flags(row), row.time)).collect();
        Self {
            users: users.clone(),
            tags: tags.clone(),
            images,
            rows,
            featured,
            albums: albums.clone(),
            filed,
            given: GivenSplit::clone(&collection.given),
            own_steps: collection.own_steps.to_vec(),
        }
    }
}

impl Stored {
    /// Returns the collection, or `None` if it violates an invariant of [`Collection`].
    pub fn validate(self, features: &[f32]) -> Option<Collection> {
        fn are_distinct<'a>(mut names: impl Iterator<Item = &'a String>) -> bool {
            let mut seen = HashSet::new();
            names.all(|name| seen.insert(name))
        }
        let Self { users, tags, images, rows, featured, albums, filed, given, own_steps } = self;
        let width = (features.len() / featured.len().max(1)).max(1);
        let has_rows_of_features = width * featured.len() == features.len() && are_distinct(featured.iter());
        let own = Features::new(featured.into_iter().zip(features.chunks(width)).collect()).ok()?;
        let row = |(user, tag, image, flags, time): StoredRow| {
            let is_in_range = (user as usize) < users.len()
                && (tag as usize) < tags.len()
                && (image as usize) < images.len();
            is_in_range.then_some(Row {
                user,
                tag,
                image,
                expert: flags & EXPERT != 0,
                typed: flags & TYPED != 0,
                time,
                album: None,
            })
        };
        let mut rows: Vec<Row> = rows.into_iter().map(row).collect::<Option<_>>()?;
        for (row_index, album) in filed {
            rows.get_mut(row_index)?.album = Some(albums.get(album as usize).and(Some(album))?);
        }
        let descriptors: Vec<_> =
            images.iter().map(|image| Some(image.picture.as_ref()?.descriptor)).collect();
        let is_valid = has_rows_of_features
            && own_steps.iter().all(OwnStep::is_consistent)
            && are_distinct(users.iter())
            && are_distinct(tags.iter())
            && are_distinct(albums.iter())
            && are_distinct(images.iter().map(|image| &image.name))
            && descriptors.iter().flatten().flat_map(|cedd| cedd.0).all(|level| level < 8);
        let image = |StoredImage { name, title, class, picture }| Image {
            name,
            title,
            class,
            picture: picture.map(|stored| Picture { path: stored.path }),
        };
        let images = images.into_iter().map(image).collect();
        let mut collection = Collection {
            users,
            tags,
            images,
            albums,
            rows,
            own: Keyed::by_content(own),
            given: Keyed::by_content(given),
            ..Collection::default()
        };
        set_descriptors(&mut collection, &descriptors);
        own_steps.into_iter().for_each(|step| collection.own_steps.set(step));
        is_valid.then_some(collection)
    }
}
