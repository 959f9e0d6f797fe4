//! Groups the rows of a table of ranked lists by model and by query.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::stored::is_padding;
use crate::collection::Interner;
use crate::files::Role;
use crate::files::table::{GridRow, TableLayout, headings};
use crate::files::text::{cells, lists};
use crate::{Error, Result};

/// One image in one list.
pub struct Entry<'a> {
    pub row: GridRow<'a>,
    /// An index into [`Entries::images`].
    pub image: u32,
    pub rank: Option<f64>,
    pub score: Option<f64>,
}

/// One model's entries.
#[derive(Default)]
pub struct Entries<'a> {
    pub images: Interner,
    /// The lists by split, user and tag. Their entries are in file order.
    pub lists: BTreeMap<(u32, &'a str, &'a str), Vec<Entry<'a>>>,
}

pub struct Models<'a> {
    /// The `id` of the splits, if the table has one.
    pub id: Option<String>,
    pub by_name: BTreeMap<String, Entries<'a>>,
}

impl<'a> Entries<'a> {
    /// Groups the rows. `has_lists` is true if each image cell holds a whole list, best first.
    pub fn of_rows(
        path: &str,
        layout: &TableLayout,
        rows: &[GridRow<'a>],
        has_lists: bool,
    ) -> Result<Models<'a>> {
        let [user, tag, image, split, rank, score] =
            [Role::User, Role::Tag, Role::Image, Role::Split, Role::Rank, Role::Score]
                .map(|role| layout.column(role));
        let varies = |&column: &usize| rows.iter().any(|row| row.cell(column) != rows[0].cell(column));
        let model_columns: Vec<usize> = layout.columns(Role::Model).filter(varies).collect();
        let split_of = |row: GridRow| match split {
            Some(column) => cells::whole_number(
                row.cell(column).trim_start_matches(|c: char| c.is_alphabetic() || "_ /".contains(c)),
            )
            .and_then(|split| u32::try_from(split).ok()),
            None => Some(1),
        };
        // Python counts from 0.
        let shift = u32::from(rows.iter().any(|&row| split_of(row) == Some(0)));
        // Under the heading "rank", a fraction is more likely a score than a distance.
        let takes_any_rank = rank.map(|column| layout.heading(column)).is_some_and(|heading| {
            headings::is_distance(&heading) || headings::list_roles(&[&heading]) != [Role::Rank]
        });

        let mut by_name = BTreeMap::<String, Self>::new();
        for &row in rows {
            let invalid = |problem: &str| Error::file(path, format!("Line {}: {problem}", row.line));
            if row.extent() > layout.roles.len() {
                return Err(invalid("it has more cells than the header. Put its tag in quotes."));
            }
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            let split =
                split_of(row).ok_or_else(|| invalid("the split must be a whole number, counted from 1."))?;
            let is_rank = |rank: &f64| takes_any_rank || (*rank >= 0.0 && (2.0 * rank).fract() == 0.0);
            let position = cells::number(cell(rank)).filter(|rank| !rank.is_nan()).filter(is_rank);
            let value = cells::number(cell(score)).filter(|score| !score.is_nan());
            let name = model_columns.iter().map(|&column| row.cell(column)).collect::<Vec<_>>().join(" ");
            let Self { images, lists } = by_name.entry(name).or_default();
            let list = lists.entry((split.saturating_add(shift), cell(user), cell(tag))).or_default();
            if has_lists {
                let names: Vec<Cow<str>> = lists::tags(cell(image), Role::Tags);
                let entry = |(name, rank): (&Cow<str>, u32)| Entry {
                    row,
                    image: images.intern(name),
                    rank: Some(rank.into()),
                    score: None,
                };
                list.extend(names.iter().zip(1..).map(entry));
            } else if position.is_some() || (rank.is_none() && value.is_some()) {
                list.push(Entry { row, image: images.intern(cell(image)), rank: position, score: value });
            } else if !is_padding(cell(image)) && !is_padding(cell(rank.or(score))) {
                return Err(invalid(match rank {
                    Some(_) => "the rank must be a position in the list, with 1 the best, and not a score.",
                    None => "the score must be a number.",
                }));
            }
        }
        // An `id` column with several distinct values is a row index.
        let id_column = layout.headings.iter().position(|heading| heading.eq_ignore_ascii_case("id"));
        let ids: BTreeSet<&str> =
            id_column.iter().flat_map(|&column| rows.iter().map(move |row| row.cell(column))).collect();
        Ok(Models { id: ids.first().filter(|_| ids.len() == 1).map(|&id| id.into()), by_name })
    }
}
