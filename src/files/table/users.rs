//! Checks whether the column that was chosen as the user column is plausible.

use std::collections::{HashMap, HashSet};

use super::contents::is_unique;
use super::{Grid, TableLayout, headings};
use crate::files::Role;
use crate::files::text::cells;

pub struct Doubt {
    pub reason: String,
    /// A column that is more likely to hold the users.
    pub alternative: Option<usize>,
    /// Whether the reading is more likely wrong than right.
    pub is_severe: bool,
    /// Whether it applies only if there are no other taggings. A student's own table is expected to have one user.
    pub only_if_alone: bool,
}

/// Returns a doubt about the user column. It checks every row, because a table that is sorted by user begins with a
/// single user.
pub fn doubt(layout: &TableLayout, grid: &Grid) -> Option<Doubt> {
    let user = layout.column(Role::User)?;
    let rows = || grid.rows().filter(|row| row.line > layout.last_header_line && !row.cell(user).is_empty());
    let cells = |column: usize| rows().map(move |row| row.cell(column));
    let determines = |key: usize, value: usize| {
        let mut seen = HashMap::new();
        let mut pairs = cells(key).zip(cells(value)).filter(|(_, value)| !value.is_empty());
        pairs.all(|(key, value)| *seen.entry(key).or_insert(value) == value)
    };
    let first = rows().next()?;
    let heading = layout.heading(user);
    let unused = || (0..layout.roles.len()).filter(|&column| layout.roles[column] == Role::Ignore);
    let warning = |reason: String, alternative| {
        Some(Doubt { reason, alternative, is_severe: false, only_if_alone: false })
    };

    let is_email = |&column: &usize| {
        headings::role_of(&layout.heading(column)) == Some(Role::User)
            && cells::is_address(first.cell(column))
    };
    if let Some(email) = unused().find(is_email).filter(|&email| !determines(user, email)) {
        let reason = format!(
            "Rows with different e-mail addresses have the same \"{heading}\", and count as one user."
        );
        return warning(reason, Some(email));
    }
    let Some(image) = layout.column(Role::Image) else {
        let reason = format!("Several rows of this form have the same \"{heading}\", and count as one user.");
        return warning(reason, None).filter(|_| !is_unique(cells(user)));
    };
    let has_one_user = cells(user).all(|cell| cell == first.cell(user));
    let finding = if has_one_user {
        format!("every row has the same user, \"{}\"", first.cell(user))
    } else if is_unique(cells(user)) {
        "every row has a different user".into()
    } else {
        (determines(user, image) && determines(image, user))
            .then(|| "every image has a different user".into())?
    };
    let count = rows().count();
    let alternative = unused().find(|&column| {
        cells(column).all(|cell| !cell.is_empty() && !cells::is_number(cell) && !cells::is_date(cell))
            && (2..=count / 2).contains(&cells(column).collect::<HashSet<_>>().len())
            && !determines(image, column)
    });
    let is_ambiguous = headings::is_ambiguous_user(&heading);
    let hint = alternative.map(|column| format!(" The users may be under \"{}\".", layout.heading(column)));
    let reason = format!("With \"{heading}\" as the user, {finding}.{}", hint.unwrap_or_default());
    // In a small table, any of these patterns can occur by chance.
    let min_rows = if is_ambiguous || alternative.is_some() { 4 } else { 10 };
    (count >= min_rows).then_some(Doubt {
        reason,
        alternative,
        is_severe: is_ambiguous && alternative.is_some(),
        only_if_alone: has_one_user,
    })
}
