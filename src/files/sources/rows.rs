//! The rows of a table, before their image names are matched to pictures.

use serde::{Deserialize, Serialize};

use crate::collection::{Pair, Row};

/// The reason why a row without a tag is dropped.
pub const NO_TAG: &str = "no tag";

/// An image name as it occurs in one table. The same name in another folder's table may refer to another picture.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mention {
    pub spelling: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    // The remaining fields depend on the other sources, so they are set when the collection is assembled.
    #[serde(skip)]
    pub spelling_without_pictures: Option<String>,
    #[serde(skip)]
    pub folder: String,
    #[serde(skip)]
    pub table: usize,
    #[serde(skip)]
    pub is_tagged: bool,
    #[serde(skip)]
    pub is_source: bool,
    /// The index of its picture, if a snapshot has determined it.
    #[serde(skip)]
    pub picture: Option<usize>,
}

/// What the spellings of a table's images are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Spellings {
    #[default]
    Names,
    /// The paths that the files were read from, as in ExifTool's output.
    SourcePaths,
    /// Column headings, each of which contains the name of a picture.
    Headings,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ParsedRows {
    pub users: Vec<String>,
    /// The tags, or their ids if another table has their names.
    pub tags: Vec<String>,
    pub albums: Vec<String>,
    pub spellings: Spellings,
    pub mentions: Vec<Mention>,
    /// The `image` of each row is an index into `mentions`.
    #[serde(with = "by_column")]
    pub rows: Vec<Row>,
    /// The (id, name) pairs of a table of tag names.
    pub tag_names: Vec<(String, String)>,
    /// The user and image of each row that has no tag, in a table that is named as a held-out set.
    #[serde(default)]
    pub pairs: Vec<Pair>,
}

impl ParsedRows {
    pub fn is_empty(&self) -> bool {
        self.mentions.is_empty() && self.tag_names.is_empty()
    }

    /// Returns the user and the image's spelling of every row, with or without a tag.
    pub fn all_pairs(&self) -> Vec<Pair> {
        let pair = |row: &Row| {
            (self.users[row.user as usize].clone(), self.mentions[row.image as usize].spelling.clone())
        };
        self.rows.iter().map(pair).chain(self.pairs.iter().cloned()).collect()
    }

    pub fn has_valid_indices(&self) -> bool {
        self.rows.iter().all(|row| {
            (row.user as usize) < self.users.len()
                && (row.tag as usize) < self.tags.len()
                && (row.image as usize) < self.mentions.len()
                && row.album.is_none_or(|album| (album as usize) < self.albums.len())
        })
    }
}

/// Stores rows by column, which compresses well. A column with only default values is empty.
mod by_column {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::collection::Row;

    #[derive(Serialize, Deserialize)]
    struct Columns {
        user: Vec<u32>,
        tag: Vec<u32>,
        image: Vec<u32>,
        expert: Vec<bool>,
        time: Vec<Option<i64>>,
        album: Vec<Option<u32>>,
    }

    fn optional<T: Default + PartialEq>(rows: &[Row], field: fn(&Row) -> T) -> Vec<T> {
        let is_used = rows.iter().any(|row| field(row) != T::default());
        if is_used { rows.iter().map(field).collect() } else { Vec::new() }
    }

    pub fn serialize<S: Serializer>(rows: &[Row], serializer: S) -> Result<S::Ok, S::Error> {
        let columns = Columns {
            user: rows.iter().map(|row| row.user).collect(),
            tag: rows.iter().map(|row| row.tag).collect(),
            image: rows.iter().map(|row| row.image).collect(),
            expert: optional(rows, |row| row.expert),
            time: optional(rows, |row| row.time),
            album: optional(rows, |row| row.album),
        };
        columns.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Row>, D::Error> {
        let Columns { user, tag, image, expert, time, album } = Columns::deserialize(deserializer)?;
        if user.len() != tag.len() || user.len() != image.len() {
            return Err(D::Error::custom("the columns have different lengths"));
        }
        let row = |index: usize| Row {
            user: user[index],
            tag: tag[index],
            image: image[index],
            expert: expert.get(index) == Some(&true),
            typed: false,
            time: time.get(index).copied().flatten(),
            album: album.get(index).copied().flatten(),
        };
        Ok((0..user.len()).map(row).collect())
    }
}
