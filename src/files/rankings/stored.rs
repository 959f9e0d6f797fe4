//! The stored form of an external model's ranked lists.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::text::paths::is_one_of;
use crate::{Error, Result};

/// Returns whether a cell is a value that programs use to pad a list to a fixed length.
pub fn is_padding(cell: &str) -> bool {
    cell.is_empty() || is_one_of(cell, "-1 -1.0 nan na <na> none null [pad] <pad> pad")
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RankedList {
    /// The number of the split, counted from 1.
    pub split: u32,
    pub user: String,
    /// The query's tag. If it is empty, the list applies to any query of its user.
    pub tag: String,
    /// The images, best first, as indices into [`RankedLists::images`].
    pub images: Vec<u32>,
    /// The positions in this list that are tied with the previous position.
    pub ties: Vec<u32>,
}

/// All ranked lists of one model. Their JSON is a stored format, used in project files and reports.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RankedLists {
    /// The `id` of the splits that the lists were made for, if the file gives it.
    pub id: Option<String>,
    pub images: Vec<String>,
    /// The lists, sorted by split, user and tag.
    pub lists: Vec<RankedList>,
    /// Warnings about the file, which are repeated with the results.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl RankedLists {
    pub fn to_json(&self) -> String {
        /// Links identify lists by the digest of this JSON, so lists without warnings must not gain a field.
        #[derive(Serialize)]
        struct Written<'a> {
            id: &'a Option<String>,
            images: &'a [String],
            lists: &'a [RankedList],
            #[serde(skip_serializing_if = "<[String]>::is_empty")]
            warnings: &'a [String],
        }
        let Self { id, images, lists, warnings } = self;
        serde_json::to_string(&Written { id, images, lists, warnings }).expect("lists serialise")
    }

    pub fn from_json(json: &str) -> Result<Self> {
        let is_valid = |read: &Self| {
            read.lists.iter().flat_map(|list| &list.images).all(|&index| (index as usize) < read.images.len())
        };
        serde_json::from_str(json)
            .ok()
            .filter(is_valid)
            .ok_or_else(|| Error::Unusable("The stored lists are damaged.".into()))
    }

    /// Returns the digest by which requests identify the lists with this JSON.
    pub fn digest(json: &str) -> String {
        format!("{:016x}", xxh3_64(json.as_bytes()))
    }
}
