//! The report of what was read, what was left out and what was assumed.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Role;
use super::limits::grouped;
use crate::collection::Collection;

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

    pub(super) fn rename(&mut self, from: &str, to: &str) {
        for example in self.0.iter_mut().flat_map(|note| &mut note.examples) {
            *example = example.replace(from, to);
        }
    }

    /// Removes the occurrences for which `is_outdated` is true, given the note's text and the example.
    pub(super) fn remove(&mut self, is_outdated: impl Fn(&str, &str) -> bool) {
        self.0.retain_mut(|Note { text, count, examples, .. }| {
            *count =
                count.saturating_sub(examples.extract_if(.., |example| is_outdated(text, example)).count());
            *count > 0
        });
    }

    pub(super) fn add(&mut self, warning: bool, text: &str, example: impl fmt::Display) {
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
    /// Notes about files and their rows.
    pub file_notes: Notes,
    /// Notes about how rows, pictures and classes were matched.
    pub match_notes: Notes,
    /// Whether the classes come from sub-folders. It is absent if the sub-folders define no classes.
    pub folder_classes: Option<bool>,
    /// The unquoted arguments of `tfc fit` that reproduce this reading. It is empty if no command can.
    #[serde(default)]
    pub arguments: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Added,
    /// The file was in the collection, and has been read again with other options.
    Replaced,
    Known,
    Unused,
}

/// What became of a file that was given. Each member of a zip has its own outcome.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct FileOutcome {
    pub path: String,
    pub status: FileStatus,
    /// The reason why nothing in the file is used, in whole sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The parameter whose value `own` selects it, if it is used as one of the user's own steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<&'static str>,
}

impl ReadReport {
    /// Appends the tables and the file notes of another report.
    pub(super) fn extend(&mut self, other: Self) {
        let tables: Vec<_> = other.tables.into_iter().filter(|table| !self.tables.contains(table)).collect();
        self.tables.extend(tables);
        let left_out: Vec<_> =
            other.left_out.into_iter().filter(|name| !self.left_out.contains(name)).collect();
        self.left_out.extend(left_out);
        self.file_notes.merge(other.file_notes);
    }

    /// Replaces the name of a file wherever it occurs.
    pub(super) fn rename(&mut self, from: &str, to: &str) {
        for name in self.tables.iter_mut().map(|table| &mut table.file).chain(&mut self.left_out) {
            *name = name.replacen(from, to, 1);
        }
        self.file_notes.rename(from, to);
    }

    pub(super) fn set_totals(&mut self, collection: &Collection) {
        let Collection { users, tags, images, rows, .. } = collection;
        (self.taggings, self.users, self.tags, self.images) =
            (rows.len(), users.len(), tags.len(), images.len());
        self.pictures = images.iter().filter(|image| image.picture.is_some()).count();
        self.features = collection.own.rows().len();
        self.classes = images.iter().filter_map(|image| image.class.as_ref()).collect::<HashSet<_>>().len();
    }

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
