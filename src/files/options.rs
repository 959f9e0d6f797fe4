//! The options for reading files, and the questions that the reader asks about ambiguous tables.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::parameters::choices;
use crate::{Error, NameKind};

pub(super) const NO_FOLDER_CLASSES: &str = "--no-folder-classes";

/// The role of a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    User,
    Tag,
    /// Several tags, separated by commas, semicolons, vertical bars or line breaks.
    Tags,
    /// Several tags, separated by spaces.
    Words,
    /// A key into a table of tag names.
    TagId,
    Image,
    /// Tags for the picture that the column's heading names.
    Picture,
    Class,
    /// The album in which the user put the image.
    Album,
    Title,
    Expert,
    Time,
    Day,
    Month,
    Year,
    /// One dimension of an image's features, or a list of them.
    Feature,
    /// The split that a ranked list belongs to.
    Split,
    /// The position in a ranked list. Lower is better.
    Rank,
    /// The score in a ranked list. Higher is better.
    Score,
    Model,
    Ignore,
}

impl Role {
    /// Returns whether the column holds the text of tags for the row's image.
    pub(super) fn is_tags(self) -> bool {
        matches!(self, Role::Tag | Role::Tags | Role::Words)
    }

    /// Formats roles as the value of `--columns`.
    pub(super) fn list(roles: &[Role]) -> String {
        // A trailing `feature` applies to all remaining columns.
        let repeats = roles.iter().rev().take_while(|role| **role == Role::Feature).count().saturating_sub(1);
        roles[..roles.len() - repeats].iter().map(Role::to_string).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}

impl FromStr for Role {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name.trim()))
    }
}

choices! {
    /// How to read a date such as 01/02/03.
    DateOrder {
        DayFirst = "day-first",
        MonthFirst = "month-first",
        YearFirst = "year-first",
        /// Read no times.
        None = "none",
    }
}

/// The user's options for one table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Choice {
    /// The table that the options apply to. If absent, they apply to the only table, or to every table that needs
    /// them.
    pub file: Option<String>,
    /// The role of each column, from the left. A trailing `picture` or `feature` applies to all remaining columns.
    pub columns: Option<Vec<Role>>,
    /// The line number of the header, or 0 if there is none.
    pub header_line: Option<u32>,
    /// The encoding of text that is not UTF-8 and has no byte-order mark, or of the names in a zip.
    pub encoding: Option<String>,
    /// The order of day, month and year. If `file` is absent, it applies only to ambiguous columns.
    pub date_order: Option<DateOrder>,
    pub skip: bool,
    /// Whether to ask for the table's columns even if they are clear. A later choice of columns overrides this.
    pub review: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct ReadOptions {
    pub choices: Vec<Choice>,
    /// Whether a table without a user column belongs to a user who is named after the file.
    pub user_from_file_name: bool,
    /// It is kept with the sources. Only a reading without files can switch it off again.
    pub no_folder_classes: bool,
    /// Whether an implausible reading raises a question rather than a warning.
    pub ask_doubts: bool,
}

pub(super) fn has_name(table: &str, name: &str) -> bool {
    table.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

impl ReadOptions {
    /// Returns the command-line flags that are equivalent to these options.
    pub fn flags(&self) -> Vec<String> {
        let mut arguments = Vec::new();
        for Choice { file, columns, header_line, encoding, date_order, skip, .. } in &self.choices {
            let with_file =
                |value: String| file.as_ref().map_or(value.clone(), |file| format!("{file}={value}"));
            let values = [
                ("--encoding", encoding.clone().map(with_file)),
                ("--header-line", header_line.map(|line| with_file(line.to_string()))),
                ("--columns", columns.as_deref().map(|roles| with_file(Role::list(roles)))),
                ("--date-order", date_order.map(|order| with_file(order.to_string()))),
                ("--skip", file.clone().filter(|_| *skip)),
            ];
            for (flag, value) in values {
                match value {
                    Some(value) if value.starts_with('-') => arguments.push(format!("{flag}={value}")),
                    Some(value) => arguments.extend([flag.into(), value]),
                    None => {}
                }
            }
        }
        arguments.extend(self.user_from_file_name.then(|| "--user-from-file-name".into()));
        arguments.extend(self.no_folder_classes.then(|| NO_FOLDER_CLASSES.into()));
        arguments
    }

    /// Returns the options without those for the given files, which are read separately.
    pub fn apart_from(mut self, files: &[&str]) -> Self {
        let is_excluded = |name: &String| files.iter().any(|file| has_name(file, name));
        self.choices.retain(|choice| !choice.file.as_ref().is_some_and(is_excluded));
        self
    }

    /// Returns the latest option that names this table, by its path or by its file name.
    pub(super) fn for_table<'a, T>(
        &'a self,
        table: &str,
        part: impl Fn(&'a Choice) -> Option<T>,
    ) -> Option<T> {
        let names = |file: &str| has_name(table, file);
        self.choices.iter().rev().filter(|choice| choice.file.as_deref().is_some_and(names)).find_map(part)
    }

    pub(super) fn skips(&self, table: &str) -> bool {
        self.for_table(table, |choice| choice.skip.then_some(())).is_some()
    }

    pub(super) fn reviews(&self, table: &str) -> bool {
        self.for_table(table, |choice| (choice.review || choice.columns.is_some()).then_some(choice.review))
            == Some(true)
    }

    /// Iterates over the names of the tables for which a review was asked, even if it has been answered since.
    pub(super) fn reviewed(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().filter(|choice| choice.review).filter_map(|choice| choice.file.as_deref())
    }

    pub(super) fn encoding(&self, file: &str) -> Option<&str> {
        self.for_table(file, |choice| choice.encoding.as_deref())
            .or(self.for_any_table(|choice| choice.encoding.as_deref()))
    }

    /// Returns an error if an option names an unknown file, because it would otherwise be ignored silently.
    pub(super) fn check_files(&self, tables: &[String]) -> crate::Result<()> {
        let mut files = self.choices.iter().filter_map(|choice| choice.file.as_deref());
        let unknown = files.find(|file| !tables.iter().any(|table| has_name(table, file)));
        unknown.map_or(Ok(()), |file| Err(Error::unknown(NameKind::Table, file)))
    }

    /// Returns the latest option that names no table.
    pub(super) fn for_any_table<'a, T>(&'a self, part: impl Fn(&'a Choice) -> Option<T>) -> Option<T> {
        self.choices.iter().rev().filter(|choice| choice.file.is_none()).find_map(part)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TableQuestion {
    Columns {
        file: String,
        reason: String,
        /// The first rows, each with its line number.
        preview: Vec<(u32, Vec<String>)>,
        header_line: u32,
        guess: Vec<Role>,
        /// Whether the table holds ranked lists, which have roles of their own.
        is_of_lists: bool,
    },
    Encoding {
        file: String,
        /// The first line that is not UTF-8. It is absent if the question is about the names in a zip.
        line: Option<u32>,
        /// The likely encodings, each with the line as it decodes in that encoding.
        readings: Vec<(String, String)>,
    },
    DateOrder {
        file: String,
        heading: String,
        /// A cell of that column.
        example: String,
        /// Each possible order, with the date that the example would then mean.
        readings: Vec<(DateOrder, String)>,
    },
    User {
        file: String,
        offered: String,
        /// The question about columns to ask instead, if one of them does name the user.
        otherwise: Box<TableQuestion>,
    },
}

impl TableQuestion {
    pub(super) fn about_lists(mut self) -> Self {
        if let Self::Columns { is_of_lists, .. } = &mut self {
            *is_of_lists = true;
        }
        self
    }

    /// Converts the question to an error message that names the flag which answers it.
    fn into_error(self) -> Error {
        match self {
            TableQuestion::Columns { file, reason, preview, header_line, guess, is_of_lists } => {
                let shown = preview.iter().find(|(line, _)| *line >= header_line);
                let shown = shown
                    .map(|(line, cells)| format!(" Line {line} reads {:?}.", &cells[..cells.len().min(20)]));
                let shown = shown.unwrap_or_default();
                let (roles, otherwise) = match is_of_lists {
                    true => ("user, tag, image, rank, score, split, model", String::new()),
                    false => (
                        "user, tag, tags, image, class, expert, time, picture, feature",
                        format!(", or leave the table out with --skip \"{file}\""),
                    ),
                };
                let advice = format!(
                    "Give each column's role, as in --columns \"{file}={}\" (roles: {roles}, ignore), with \
                     --header-line if the column names are on another line{otherwise}.",
                    Role::list(&guess)
                );
                Error::file(file, format!("{reason}{shown} {advice}"))
            }
            TableQuestion::Encoding { file, line: None, readings } => {
                let readings: Vec<String> =
                    readings.iter().map(|(name, text)| format!("{text:?} in {name}")).collect();
                let advice = format!("Name their encoding, with --encoding \"{file}=NAME\".");
                Error::file(
                    file,
                    format!(
                        "The names in the zip are not UTF-8. {advice} One reads {}.",
                        readings.join(", ")
                    ),
                )
            }
            TableQuestion::Encoding { file, line: Some(line), .. } => Error::file(
                file,
                format!(
                    "Line {line} is not UTF-8 text. Save the file as UTF-8, or name its encoding, as in --encoding windows-1252."
                ),
            ),
            TableQuestion::DateOrder { file, heading, example, readings } => {
                let readings: Vec<String> =
                    readings.iter().map(|(order, day)| format!("{day} (--date-order {order})")).collect();
                Error::file(
                    file,
                    format!("\"{example}\" under \"{heading}\" could be {}.", readings.join(" or ")),
                )
            }
            TableQuestion::User { file, offered, .. } => Error::file(
                file,
                format!(
                    "No column names the user. Pass --user-from-file-name to call them \"{offered}\" (in a form, each row is then a user), or name the column with --columns."
                ),
            ),
        }
    }
}

/// The reason why reading stopped.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Ask(TableQuestion),
    Refuse(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refuse(error)
    }
}

impl Stop {
    /// Converts to an error, for callers that cannot ask the user.
    pub fn into_error(self) -> Error {
        match self {
            Stop::Ask(question) => question.into_error(),
            Stop::Refuse(error) => error,
        }
    }
}
