//! The rows of the tables that have been read so far, before their image names are matched to pictures.

use std::collections::HashMap;

use crate::collection::{Collection, Interner, Row};

/// An image name as it occurs in one table. The same name in another folder's table may refer to another picture.
#[derive(Default)]
pub struct Mention {
    pub spelling: String,
    pub folder: String,
    pub table: usize,
    pub is_tagged: bool,
    /// Whether the column holds the path that the file was read from, rather than the image's name.
    pub is_source: bool,
    pub classes: Vec<String>,
    pub title: Option<String>,
    /// The path of its picture, if an earlier reading has determined it.
    pub picture: Option<String>,
}

#[derive(Default)]
pub struct ParsedTables {
    pub users: Interner,
    pub tags: Interner,
    pub albums: Interner,
    pub mentions: Vec<Mention>,
    /// The `image` of each row is an index into `mentions`.
    pub rows: Vec<Row>,
    pub tag_names: HashMap<String, String>,
    pub tables: usize,
}

impl ParsedTables {
    /// Starts from a collection that is already open.
    pub fn from_collection(collection: &Collection, keep_classes: bool) -> Self {
        let mut parsed = Self {
            users: Interner::from_names(collection.users.clone()),
            tags: Interner::from_names(collection.tags.clone()),
            albums: Interner::from_names(collection.albums.clone()),
            rows: collection.rows.clone(),
            tables: 1,
            ..Self::default()
        };
        parsed.mentions.extend(collection.images.iter().map(|image| Mention {
            spelling: image.name.clone(),
            classes: image.class.iter().filter(|_| keep_classes).cloned().collect(),
            title: image.title.clone(),
            picture: image.picture.as_ref().map(|picture| picture.path.clone()),
            ..Mention::default()
        }));
        for row in &collection.rows {
            parsed.mentions[row.image as usize].is_tagged = true;
        }
        parsed
    }
}
