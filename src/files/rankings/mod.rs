//! Reads the ranked lists of external models.

mod entries;
mod order;
mod stored;

use entries::{Entries, Models};
pub use stored::{RankedList, RankedLists, is_padding};

use super::table::{Table, TableLayout, ranked};
use super::text::lists;
use super::{ReadOptions, ReadReport, Role, Stop};
use crate::{Error, Result};

/// The contents of one file of ranked lists.
#[derive(Debug, Clone, PartialEq)]
pub struct RankingFile {
    /// Each model's name and lists. The name is empty if the file has only one model.
    pub models: Vec<(String, RankedLists)>,
    pub report: ReadReport,
}

impl RankingFile {
    /// Reads a table with the columns user, image, and rank or score. It may also have tag, split, model and id.
    pub fn read(path: &str, bytes: &[u8], options: &ReadOptions) -> std::result::Result<Self, Stop> {
        let mut report = ReadReport::default();
        let tables = Table::read_all(path, bytes, options, &mut 0, &mut report.file_notes)?;
        let table = tables.first().ok_or_else(|| Error::file(path, "It is empty."))?;
        let grid = table.grid()?;
        let layout = ranked::detect(&table.name, &table.head, options);
        let ask = |guess: &TableLayout, reason| {
            Stop::Ask(guess.question(&table.name, &table.head, reason).about_lists())
        };
        let rows = layout.records(&grid);
        if rows.is_empty() {
            return Err(Error::file(path, "It has no rows.").into());
        }
        let has_lists = !layout.has(Role::Rank)
            && !layout.has(Role::Score)
            && layout.column(Role::Image).is_some_and(|column| {
                2 * rows.iter().filter(|row| lists::tags(row.cell(column), Role::Tags).len() > 1).count()
                    > rows.len()
            });
        ranked::check(&layout, has_lists).map_err(|reason| ask(&layout, reason))?;

        let Models { id, by_name } = Entries::of_rows(path, &layout, &rows, has_lists)?;
        let is_alone = by_name.len() == 1;
        let mut models = Vec::new();
        for (name, entries) in by_name {
            let lists = order::lists(path, &layout, entries).map_err(|doubt| match doubt {
                order::Doubt::Ask(guess, reason) => ask(&guess, reason),
                order::Doubt::Refuse(error) => error.into(),
            })?;
            models
                .push((if is_alone { String::new() } else { name }, RankedLists { id: id.clone(), ..lists }));
        }
        report.add_unused(&table.name, &layout);
        report.add_table(table, &layout, rows.len(), 0);
        Ok(Self { models, report })
    }
}

impl RankedLists {
    /// Reads a file of one model's lists with the default options.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let file = RankingFile::read(path, bytes, &ReadOptions::default()).map_err(Stop::into_error)?;
        let [(_, lists)] = <[_; 1]>::try_from(file.models)
            .map_err(|models| Error::file(path, format!("It has the lists of {} models.", models.len())))?;
        Ok(lists)
    }
}
