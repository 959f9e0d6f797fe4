//! Decides where a table's header is, what each column holds, and what kind of table that makes it.

use serde::{Deserialize, Serialize};

use super::grid::{Grid, GridRow};
use super::{columns, contents, header, headings};
use crate::files::names::path_index::PathIndex;
use crate::files::text::{lists, paths};
use crate::files::{Role, TableQuestion};

/// The number of rows in a question's preview. The user can choose any of them as the header.
const PREVIEW_ROWS: usize = 60;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TableKind {
    /// Names for the tag ids of another table.
    TagNames,
    #[default]
    Taggings,
    /// Classes or titles of images.
    Images,
    /// The users and images that a published split holds out.
    Pairs,
}

#[derive(Debug, Clone, Default)]
pub struct TableLayout {
    /// The line number of the header, or 0 if there is none.
    pub header_line: u32,
    /// The data begin after this line.
    pub last_header_line: u32,
    /// The column headings. It is empty if there is no header.
    pub headings: Vec<String>,
    pub roles: Vec<Role>,
    /// A reason to doubt these roles.
    pub doubt: Option<String>,
    /// Whether the user assigned the roles.
    pub is_assigned: bool,
    /// Whether the roles are a guess that the user must confirm.
    pub(super) is_guess: bool,
}

impl TableLayout {
    pub fn detect(file: &str, head: &Grid, header_line: Option<u32>, pictures: &PathIndex) -> Self {
        let headers = match header_line {
            Some(line) => head.rows().filter(|row| row.line == line).collect(),
            None => header::candidates(file, head, pictures),
        };
        let layouts = headers.into_iter().map(|header| Self::from_header(file, head, header, pictures));
        layouts.min_by_key(|layout| layout.kind().is_err()).unwrap_or_else(|| {
            let mut layout = Self::default();
            let body = contents::body(head);
            let is_movielens = paths::file_name(file) == "tags.dat" && body.iter().all(|row| row.width == 4);
            match paths::file_name(file) {
                _ if is_movielens => layout.roles = vec![Role::User, Role::Image, Role::Tag, Role::Time],
                "movies.dat" => layout.roles = vec![Role::Image, Role::Title, Role::Ignore],
                _ => layout.is_guess = !contents::complete(file, &mut layout.roles, &body, pictures),
            }
            layout
        })
    }

    fn from_header(file: &str, head: &Grid, row: GridRow, pictures: &PathIndex) -> Self {
        let names = header::headings_at(file, head, row, pictures);
        let last_header_line = header::last_line(head, row, &names, &headings::roles(file, &names));
        let mut layout = Self { last_header_line, ..Self::under(row, &names) };
        (layout.roles, layout.doubt) = columns::roles(file, &names, &layout.data(head), pictures);
        layout
    }

    /// Returns a layout with this header and no roles yet.
    pub fn under(header: GridRow, names: &[&str]) -> Self {
        let headings = names.iter().copied().map(String::from).collect();
        Self { header_line: header.line, last_header_line: header.line, headings, ..Self::default() }
    }

    /// Returns whether a row below the header holds data. Concatenated files repeat their header, and Markdown tables
    /// have a rule below it and code fences around them.
    pub fn is_record(&self, row: GridRow) -> bool {
        let repeats = |(column, heading): (usize, &String)| row.cell(column).eq_ignore_ascii_case(heading);
        let is_rule = |cell: &str| {
            cell.is_empty()
                || cell.starts_with("```")
                || (cell.len() > 2 && cell.trim_matches(['-', ':', '+']).is_empty())
        };
        let is_header = self.header_line > 0 && self.headings.iter().enumerate().all(repeats);
        !is_header && !row.cells().all(is_rule)
    }

    /// Returns the rows of the whole table that hold data.
    pub fn records<'a>(&self, grid: &'a Grid) -> Vec<GridRow<'a>> {
        self.data(grid).into_iter().filter(|&row| self.is_record(row)).collect()
    }

    /// Returns the rows of `head` that are below the header.
    pub fn data<'a>(&self, head: &'a Grid) -> Vec<GridRow<'a>> {
        match self.last_header_line {
            0 => contents::body(head),
            last => head.rows().filter(|row| row.line > last).collect(),
        }
    }

    pub fn assign(&mut self, roles: &[Role]) {
        let rest = |column: usize| match roles.last() {
            Some(&role @ (Role::Picture | Role::Feature)) => role,
            Some(Role::Tags) if self.header_line > 0 && column >= self.headings.len() => Role::Tags,
            _ => Role::Ignore,
        };
        self.roles = roles.iter().copied().chain((roles.len()..self.roles.len()).map(rest)).collect();
        (self.is_guess, self.is_assigned, self.doubt) = (false, true, None);
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|other| *other == role)
    }

    pub fn columns(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    pub fn has_tags(&self) -> bool {
        self.roles.iter().any(|role| role.is_tags())
    }

    pub fn heading(&self, column: usize) -> String {
        let heading = self.headings.get(column).filter(|heading| !heading.is_empty());
        heading.cloned().unwrap_or_else(|| format!("column {}", column + 1))
    }

    /// Returns the kind of table, or the reason why it is unclear.
    pub fn kind(&self) -> Result<TableKind, String> {
        if self.is_guess {
            return Err("It has no header with known column names.".into());
        }
        for role in [Role::User, Role::Image, Role::Class] {
            if self.roles.iter().filter(|other| **other == role).count() > 1 {
                return Err(format!("More than one column could be the {role}."));
            }
        }
        let has_tags = self.has_tags() || self.has(Role::TagId);
        match (self.has(Role::Image), self.has(Role::User)) {
            (false, _) if self.has(Role::Picture) && self.header_line > 0 && !has_tags => {
                Ok(TableKind::Taggings)
            }
            _ if self.has(Role::Picture) => Err(
                "A table with a column per picture needs a header, and must not have an image or tag column."
                    .into(),
            ),
            (true, _) if has_tags => Ok(TableKind::Taggings),
            (true, false) if self.has(Role::Class) || self.has(Role::Title) => Ok(TableKind::Images),
            (false, false) if self.has(Role::TagId) && self.has(Role::Tag) => Ok(TableKind::TagNames),
            (true, _) => Err("No column of tags was found.".into()),
            (false, _) => Err("No column of images was found.".into()),
        }
    }

    /// Returns whether a tag column contains words rather than only numbers or ids.
    pub fn has_text_tags(&self, head: &Grid) -> bool {
        let rows = self.data(head);
        let mut columns = self.roles.iter().enumerate();
        columns.any(|(column, role)| {
            (role.is_tags() || *role == Role::Picture) && contents::has_words(&rows, column)
        })
    }

    /// Returns a copy of the layout in which the missing roles are guessed.
    pub fn completed(&self, file: &str, head: &Grid, pictures: &PathIndex) -> Self {
        let mut layout = self.clone();
        contents::complete(file, &mut layout.roles, &self.data(head), pictures);
        layout.doubt = columns::second_image(&mut layout.roles, &self.headings).or(layout.doubt);
        layout.with_lists_split(head)
    }

    /// Returns the layout to propose in a question about taggings, in which a tag column that mostly holds lists is
    /// split.
    pub fn with_lists_split(mut self, head: &Grid) -> Self {
        let rows = self.data(head);
        let may_split = !self.is_assigned && !self.has(Role::TagId);
        for (column, role) in self.roles.iter_mut().enumerate().filter(|_| may_split) {
            if *role == Role::Tag && contents::mostly(&rows, column, |cell| cell.contains(lists::SEPARATORS))
            {
                *role = Role::Tags;
            }
        }
        self
    }

    pub fn question(&self, file: &str, head: &Grid, reason: String) -> TableQuestion {
        let shown =
            head.rows().take(PREVIEW_ROWS + head.rows().filter(|row| row.line < self.header_line).count());
        let shorten = |cell: &str| cell.chars().take(80).collect();
        let cells = |row: GridRow| match row.line == self.header_line {
            true => self.headings.iter().map(|heading| shorten(heading)).collect(),
            false => row.cells().map(shorten).collect(),
        };
        let preview: Vec<(u32, Vec<String>)> = shown.clone().map(|row| (row.line, cells(row))).collect();
        let mut guess = self.roles.clone();
        guess.resize(shown.map(GridRow::extent).fold(guess.len(), usize::max), Role::Ignore);
        TableQuestion::Columns {
            file: file.into(),
            reason,
            preview,
            header_line: self.header_line,
            guess,
            is_of_lists: false,
        }
    }
}
