//! The report of what was read, what was left out and what was assumed.

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Role;
use super::limits::grouped;

const EXAMPLES_KEPT: usize = 200;
const EXAMPLES_PRINTED: usize = 10;

/// One kind of finding, with its number of occurrences and its first examples.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Note {
    /// Whether data was lost or may have been misinterpreted.
    pub warning: bool,
    pub text: String,
    pub count: usize,
    pub examples: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Notes(pub Vec<Note>);

impl Notes {
    pub fn inform(&mut self, text: &str, example: impl fmt::Display) {
        self.add(false, text, example);
    }

    pub fn warn(&mut self, text: &str, example: impl fmt::Display) {
        self.add(true, text, example);
    }

    /// Adds the notes of another reading, except for exact duplicates.
    pub(super) fn merge(&mut self, others: Notes) {
        for other in others.0 {
            match self.0.iter_mut().find(|note| note.text == other.text) {
                Some(note) if *note == other => {}
                Some(note) => {
                    note.count += other.count;
                    note.examples.extend(other.examples);
                    note.examples.truncate(EXAMPLES_KEPT);
                }
                None => self.0.push(other),
            }
        }
    }

    fn add(&mut self, warning: bool, text: &str, example: impl fmt::Display) {
        let index = self.0.iter().position(|note| note.text == text).unwrap_or_else(|| {
            self.0.push(Note { warning, text: text.into(), count: 0, examples: Vec::new() });
            self.0.len() - 1
        });
        let note = &mut self.0[index];
        note.count += 1;
        if note.examples.len() < EXAMPLES_KEPT {
            note.examples.push(example.to_string().chars().take(300).collect());
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableReport {
    pub file: String,
    /// The number of non-blank rows below the header.
    pub rows: usize,
    pub dropped: usize,
    /// The heading and role of each column.
    pub columns: Vec<(String, Role)>,
    /// The line number of the header, or 0 if there is none. Files from version 0.1.0 lack this and the digest.
    #[serde(default)]
    pub header_line: Option<u32>,
    #[serde(default)]
    pub digest: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReadReport {
    pub taggings: usize,
    pub users: usize,
    pub tags: usize,
    pub images: usize,
    pub pictures: usize,
    pub classes: usize,
    /// The number of images that have their own features.
    #[serde(default)]
    pub features: usize,
    pub tables: Vec<TableReport>,
    /// The tables that were not read, but could be with other options.
    #[serde(default)]
    pub left_out: Vec<String>,
    /// Notes about files and their rows. They remain valid when more files are added.
    pub file_notes: Notes,
    /// Notes about how rows, pictures and classes were matched.
    pub match_notes: Notes,
    /// Whether the classes come from sub-folders. It is absent if the sub-folders define no classes.
    pub folder_classes: Option<bool>,
    /// The folders whose sub-folders are classes, each with a trailing `/`. They are recorded when files are added.
    #[serde(default)]
    pub class_roots: Vec<String>,
    /// The unquoted arguments of `tfc fit` that reproduce this reading. It is empty if no command can.
    #[serde(default)]
    pub arguments: Vec<String>,
}

impl ReadReport {
    pub(super) fn leave_out(&mut self, table: &str, reason: &str) {
        self.file_notes.inform(reason, table);
        if !self.left_out.iter().any(|known| known == table) {
            self.left_out.push(table.into());
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.file_notes.0.iter().chain(&self.match_notes.0)
    }
}

/// Replaces control characters, so that users' text cannot send escape sequences to the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn pluralise(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shown = &self.examples[..self.examples.len().min(EXAMPLES_PRINTED)];
        let label = if self.warning { "Warning: " } else { "" };
        let more = if self.count > shown.len() { "; …" } else { "" };
        let count = grouped(self.count as u64);
        write!(out, "{label}{} ({count}): {}{more}", printable(&self.text), printable(&shown.join("; ")))
    }
}

impl fmt::Display for ReadReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let totals = [
            pluralise(self.users, "user", "users"),
            pluralise(self.tags, "tag", "tags"),
            pluralise(self.images, "image", "images"),
            pluralise(self.pictures, "picture", "pictures"),
            pluralise(self.classes, "class", "classes"),
        ];
        write!(out, "Read {}: {}.", pluralise(self.taggings, "tagging", "taggings"), totals.join(", "))?;
        self.tables.iter().try_for_each(|table| write!(out, "\n  {table}"))?;
        self.notes().try_for_each(|note| write!(out, "\n  {note}"))
    }
}

impl fmt::Display for TableReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut roles: Vec<Role> = self.columns.iter().map(|(_, role)| *role).collect();
        roles.dedup_by(|next, last| next == last && matches!(last, Role::Picture | Role::Feature));
        let rows = pluralise(self.rows, "row", "rows");
        let dropped = grouped(self.dropped as u64);
        write!(out, "{}: {rows}, {dropped} dropped, as {}", printable(&self.file), Role::list(&roles))?;
        match self.header_line {
            Some(line @ 2..) => write!(out, " (header on line {line})"),
            _ => Ok(()),
        }
    }
}
