//! The summary of what cleaning changed.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Accounts for every row: the rows read and added equal the rows kept, merged, removed and dropped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CleaningReport {
    pub read: usize,
    pub added: usize,
    pub experts_left_out: usize,
    pub empty_tags: usize,
    pub repeats: usize,
    pub removed: usize,
    pub rare_tags: usize,
    pub rare_images: usize,
    pub kept: usize,
    /// The number of spellings that were merged into another tag.
    pub merged_spellings: usize,
    /// The number of pictures that were left out because they have no rows and `min_image_uses` is above 0.
    pub pictures_left_out: usize,
    pub min_tag_uses: usize,
    pub min_image_uses: usize,
}

impl CleaningReport {
    /// Returns each kind of change that occurred, with its number of rows.
    pub fn changes(&self) -> Vec<(String, usize)> {
        let changes = [
            ("added by edits".to_owned(), self.added),
            ("left out as experts' rows".to_owned(), self.experts_left_out),
            ("dropped because the tag is only punctuation or a stop word".to_owned(), self.empty_tags),
            ("merged as duplicates of the same user, tag and image".to_owned(), self.repeats),
            ("removed by edits".to_owned(), self.removed),
            (format!("dropped because the tag has fewer than {} rows", self.min_tag_uses), self.rare_tags),
            (
                format!("dropped because the image has fewer than {} rows", self.min_image_uses),
                self.rare_images,
            ),
        ];
        changes.into_iter().filter(|(_, rows)| *rows > 0).collect()
    }
}

impl fmt::Display for CleaningReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Cleaning kept {} of {} rows", self.kept, self.read)?;
        self.changes().iter().try_for_each(|(reason, rows)| write!(out, "; {rows} {reason}"))?;
        if self.merged_spellings > 0 {
            write!(out, "; {} spellings of tags were merged into others", self.merged_spellings)?;
        }
        if self.pictures_left_out > 0 {
            write!(
                out,
                "; {} untagged pictures left out (min_image_uses=0 keeps them)",
                self.pictures_left_out
            )?;
        }
        write!(out, ".")
    }
}
