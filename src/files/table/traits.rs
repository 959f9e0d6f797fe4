//! The decisions about a table that depend on the other tables of its collection.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{SplitPart, Table, TableKind, TableLayout, headings};
use crate::files::Role;
use crate::files::report::ReadReport;
use crate::files::text::paths::{self, is_one_of};

const COUNTS: &str = "count tagcount frequency freq weight tagweight";
pub const NUMERIC_DOUBT: &str = "Every tag is a number, where other tables have words.";

/// What those decisions need to know about a table. It is stored, so that they can be made again without the file.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Traits {
    pub kind: TableKind,
    pub has_user: bool,
    pub uses_ids: bool,
    pub is_assigned: bool,
    has_words: bool,
    has_only_numbers: bool,
    /// Whether it holds counts or scores of tags, without users.
    is_summary: bool,
    /// Whether it holds the output of `tfc recommend`.
    is_ranking: bool,
    /// Whether it is a snapshot of a published split.
    #[serde(skip)]
    is_whole_split: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exclusion {
    /// The output of `tfc`, or HetRec's second copy of its rows.
    Derived,
    Propagated,
    Summary,
    /// Taggings beside a published split, which may repeat its held-out pairs.
    BesideSplit,
    /// Held-out pairs without exactly one training set and one test set.
    NoSplit,
}

impl Traits {
    pub fn of(table: &Table, layout: &TableLayout, kind: TableKind) -> Self {
        let has_words = layout.has_text_tags(&table.head);
        let has_user = layout.has(Role::User);
        let has_counts = layout.headings.iter().any(|heading| is_one_of(&headings::key(heading), COUNTS));
        let is_detected =
            kind == TableKind::Taggings && !layout.is_assigned && !layout.data(&table.head).is_empty();
        Self {
            kind,
            has_user,
            uses_ids: kind == TableKind::Taggings && layout.has(Role::TagId) && !layout.has_tags(),
            is_assigned: layout.is_assigned,
            has_words,
            has_only_numbers: is_detected && !layout.has(Role::TagId) && !has_words,
            is_summary: is_detected && !has_user && (has_counts || !has_words),
            is_ranking: layout.headings == ["user", "tag", "rank", "image", "score"],
            is_whole_split: false,
        }
    }

    /// Returns the traits of a snapshot that has rows.
    pub fn of_snapshot(is_whole_split: bool) -> Self {
        Self { has_user: true, has_words: true, is_assigned: true, is_whole_split, ..Self::default() }
    }

    /// Returns the part of a published split that the table would be, if the other parts were there too.
    pub fn part(&self, table: &str) -> Option<SplitPart> {
        SplitPart::of_name(table)
            .filter(|_| self.has_user && matches!(self.kind, TableKind::Taggings | TableKind::Pairs))
    }
}

impl Exclusion {
    pub fn report(self, table: &str, report: &mut ReadReport) {
        match self {
            Self::Derived => {
                report.leave_out(table, "Tables left out, since they are derived from another table")
            }
            Self::Summary => report.leave_out(table, "Tables left out, since they only count or list tags"),
            Self::BesideSplit => report.leave_out(
                table,
                "Tables left out, since a published split is trained on its train table alone",
            ),
            Self::NoSplit => {
                let text = "Held-out tables that are not used, since a published split needs one train table and \
                            one test table";
                report.file_notes.warn(text, table);
                report.left_out.push(table.into());
            }
            Self::Propagated => {
                let text = "Output of tfc fit that is left out, while cleaned.csv is read as plain tags; \
                            to get the fitted model, open the model.tfc that tfc fit writes";
                report.file_notes.warn(text, table);
                report.left_out.push(table.into());
            }
        }
    }
}

/// The name and traits of every table whose columns are known.
pub struct TableSet {
    /// The tables that are not left out.
    pub used: Vec<(String, Traits)>,
    excluded: Vec<(String, Exclusion)>,
    /// The validation and test tables, if the tables make a published split.
    held_out: Vec<(String, SplitPart)>,
}

impl TableSet {
    pub fn new(mut used: Vec<(String, Traits)>) -> Self {
        let names: Vec<String> = used.iter().map(|(name, _)| name.clone()).collect();
        let is_derived = |(name, traits): &(String, Traits)| {
            let has_times = |stem| names.contains(&format!("{stem}-timestamps.dat"));
            let is_copy = is_one_of(paths::file_name(name), "cleaned.csv propagated.csv")
                || traits.is_ranking
                || name.strip_suffix(".dat").is_some_and(has_times);
            is_copy && !traits.is_assigned
        };
        let has_original = used.iter().any(|table| table.1.kind == TableKind::Taggings && !is_derived(table));
        let has_cleaned = names.iter().any(|name| paths::file_name(name) == "cleaned.csv");
        let reason = if has_original { Exclusion::Derived } else { Exclusion::Propagated };
        let derived = used.extract_if(.., |table| {
            is_derived(table)
                && (has_original || (has_cleaned && paths::file_name(&table.0) == "propagated.csv"))
        });
        let excluded = derived.map(|(name, _)| (name, reason)).collect();

        let mut set = Self { used, excluded, held_out: Vec::new() };
        let uses_ids = set.has_taggings(|traits| traits.uses_ids);
        if set.has_taggings(|traits| traits.has_user) {
            let summaries = set.used.extract_if(.., |(_, traits)| {
                traits.is_summary || (traits.kind == TableKind::TagNames && !uses_ids)
            });
            set.excluded.extend(summaries.map(|(name, _)| (name, Exclusion::Summary)));
        }
        set.separate_split();
        set
    }

    /// Leaves only the training set among the tables of taggings, if there is a published split.
    fn separate_split(&mut self) {
        if is_one_split(&self.used) {
            let part = |(name, traits): &(String, Traits)| {
                traits.part(name).filter(|&part| part != SplitPart::Train)
            };
            let tables = self.used.extract_if(.., |table| part(table).is_some());
            self.held_out = tables.filter_map(|table| Some((table.0.clone(), part(&table)?))).collect();
        }
        let (has_split, has_split_tables) = (self.has_split(), self.has_split_tables());
        self.used.retain(|(name, traits)| {
            let is_training =
                if has_split_tables { traits.part(name).is_some() } else { traits.is_whole_split };
            let exclusion = match traits.kind {
                TableKind::Pairs => Exclusion::NoSplit,
                TableKind::Taggings if has_split && !is_training => Exclusion::BesideSplit,
                _ => return true,
            };
            self.excluded.push((name.clone(), exclusion));
            false
        });
    }

    /// Returns whether the tables make a published split.
    pub fn has_split_tables(&self) -> bool {
        !self.held_out.is_empty()
    }

    /// Returns whether the tables make a published split, or a snapshot has one.
    pub fn has_split(&self) -> bool {
        self.has_split_tables() || self.used.iter().any(|(_, traits)| traits.is_whole_split)
    }

    /// Returns whether a table is the validation set or the test set of the published split.
    pub fn held_out_part(&self, table: &str) -> Option<SplitPart> {
        self.held_out.iter().find(|(name, _)| name == table).map(|(_, part)| *part)
    }

    fn has_taggings(&self, test: impl Fn(&Traits) -> bool) -> bool {
        self.taggings().any(|(_, traits)| !traits.is_summary && test(traits))
    }

    pub fn taggings(&self) -> impl Iterator<Item = &(String, Traits)> {
        self.used.iter().filter(|(_, traits)| traits.kind == TableKind::Taggings)
    }

    pub fn exclusion(&self, table: &str) -> Option<Exclusion> {
        self.excluded.iter().find(|(name, _)| name == table).map(|(_, exclusion)| *exclusion)
    }

    /// Returns whether [`NUMERIC_DOUBT`] applies to a table.
    pub fn doubts_numbers(&self, traits: &Traits) -> bool {
        traits.has_only_numbers && self.has_taggings(|other| other.has_words)
    }

    /// Returns the user of a table without a user column: its file name, or its folder if the name says nothing.
    pub fn user_of<'a>(&self, table: &'a str) -> &'a str {
        let stem = paths::stem(table);
        let is_shared = self.used.iter().filter(|(other, _)| paths::stem(other) == stem).count() > 1;
        let folder = paths::folder(table);
        if !folder.is_empty() && (is_shared || is_one_of(stem, "tags")) { folder } else { stem }
    }
}

/// Returns whether the tables make exactly one split: a training set and a test set, each from a single folder.
fn is_one_split(tables: &[(String, Traits)]) -> bool {
    let folder_count = |part| {
        let of_part = tables.iter().filter(|(name, traits)| traits.part(name) == Some(part));
        of_part.map(|(name, _)| paths::folder(name)).collect::<BTreeSet<_>>().len()
    };
    matches!([SplitPart::Train, SplitPart::Validation, SplitPart::Test].map(folder_count), [1, 0 | 1, 1])
}
