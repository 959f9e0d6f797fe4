//! Checks whether the column that was chosen as the user column is plausible.

use std::collections::{HashMap, HashSet};

use super::contents::is_unique;
use super::{Grid, Layout, headings};
use crate::files::Role;
use crate::files::text::cells;

pub struct Doubt {
    pub reason: String,
    /// A column that is more likely to hold the users.
    pub rival: Option<usize>,
    /// Whether the reading is more likely wrong than right.
    pub is_grave: bool,
}

/// Returns a doubt about the user column. It checks every row, because a table that is sorted by user begins with a
/// single user. `is_only` is true if there are no other taggings; a student's own table is expected to have one user.
pub fn doubt(layout: &Layout, grid: &Grid, is_only: bool) -> Option<Doubt> {
    let user = layout.column(Role::User)?;
    let rows = || grid.rows().filter(|row| row.line > layout.last_header_line && !row.cell(user).is_empty());
    let cells = |column: usize| rows().map(move |row| row.cell(column));
    let settles = |cause: usize, effect: usize| {
        let mut seen = HashMap::new();
        let mut pairs = cells(cause).zip(cells(effect)).filter(|(_, effect)| !effect.is_empty());
        pairs.all(|(cause, effect)| *seen.entry(cause).or_insert(effect) == effect)
    };
    let first = rows().next()?;
    let heading = layout.heading(user);
    let unused = || (0..layout.roles.len()).filter(|&column| layout.roles[column] == Role::Ignore);
    let mild = |reason: String, rival| Some(Doubt { reason, rival, is_grave: false });

    let is_email = |&column: &usize| {
        headings::role_of(&layout.heading(column)) == Some(Role::User)
            && cells::is_address(first.cell(column))
    };
    if let Some(email) = unused().find(is_email).filter(|&email| !settles(user, email)) {
        let reason = format!(
            "Rows with different e-mail addresses have the same \"{heading}\", and count as one user."
        );
        return mild(reason, Some(email));
    }
    let Some(image) = layout.column(Role::Image) else {
        let reason = format!("Several rows of this form have the same \"{heading}\", and count as one user.");
        return mild(reason, None).filter(|_| !is_unique(cells(user)));
    };
    let finding = if cells(user).all(|cell| cell == first.cell(user)) {
        is_only.then(|| format!("every row has the same user, \"{}\"", first.cell(user)))?
    } else if is_unique(cells(user)) {
        "every row has a user of its own".into()
    } else {
        (settles(user, image) && settles(image, user)).then(|| "every image has a user of its own".into())?
    };
    let count = rows().count();
    let rival = unused().find(|&column| {
        cells(column).all(|cell| !cell.is_empty() && !cells::is_number(cell) && !cells::is_date(cell))
            && (2..=count / 2).contains(&cells(column).collect::<HashSet<_>>().len())
            && !settles(image, column)
    });
    let is_vague = headings::is_vague_user(&heading);
    let hint = rival.map(|column| format!(" The users may be under \"{}\".", layout.heading(column)));
    let reason = format!("With \"{heading}\" as the user, {finding}.{}", hint.unwrap_or_default());
    // In a small table, any of these patterns can occur by chance.
    let enough = if is_vague || rival.is_some() { 4 } else { 10 };
    (count >= enough).then_some(Doubt { reason, rival, is_grave: is_vague && rival.is_some() })
}
