//! The ranked lists of a model that was run elsewhere.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::text::paths::is_among;
use crate::{Error, Result};

/// Whether a cell is what programs write to fill a list up to its length.
pub fn is_padding(cell: &str) -> bool {
    cell.is_empty() || is_among(cell, "-1 -1.0 nan na <na> none null [pad] <pad> pad")
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RankedList {
    /// From 1.
    pub split: u32,
    pub user: String,
    /// Empty if the list answers whichever query its user has.
    pub tag: String,
    /// Best first, as indices into [`RankedLists::images`].
    pub images: Vec<u32>,
    /// The positions in this list that have the rank of the one before.
    pub ties: Vec<u32>,
}

/// As JSON it is a stored format, in project files and reports.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RankedLists {
    /// The `id` of the splits that they were made for, if the file says.
    pub id: Option<String>,
    pub images: Vec<String>,
    /// By split, user and tag.
    pub lists: Vec<RankedList>,
    /// What was doubtful about the file. Results repeat it.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl RankedLists {
    pub fn to_json(&self) -> String {
        /// Links name lists by the digest of this JSON, so lists without warnings must not gain a field.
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
        let is_sound = |read: &Self| {
            read.lists.iter().flat_map(|list| &list.images).all(|&at| (at as usize) < read.images.len())
        };
        serde_json::from_str(json)
            .ok()
            .filter(is_sound)
            .ok_or_else(|| Error::Unusable("The stored lists are damaged.".into()))
    }

    /// What requests call the lists that have this JSON.
    pub fn digest(json: &str) -> String {
        format!("{:016x}", xxh3_64(json.as_bytes()))
    }
}
