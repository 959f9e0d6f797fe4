//! Recognises the tables of a published split by their names.

use super::{Grid, TableLayout, contents};
use crate::files::Role;
use crate::files::text::paths::{self, is_one_of};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SplitPart {
    Train,
    Validation,
    Test,
}

impl SplitPart {
    pub fn of_name(table: &str) -> Option<Self> {
        let names =
            [(Self::Train, "train"), (Self::Validation, "val valid validation"), (Self::Test, "test")];
        names.into_iter().find(|(_, names)| is_one_of(paths::stem(table), names)).map(|(part, _)| part)
    }
}

pub fn is_named_as_held_out(table: &str) -> bool {
    SplitPart::of_name(table).is_some_and(|part| part != SplitPart::Train)
}

/// Returns whether a table is named as a held-out set, and has users and images but no tags. Other columns could be
/// tags under an unknown heading, so they are allowed only if the table is `expected`.
pub fn has_only_pairs(table: &str, layout: &TableLayout, head: &Grid, is_expected: bool) -> bool {
    let rows = layout.data(head);
    let is_blank = |column| contents::filled(&rows, column).next().is_none();
    let is_harmless = |(column, &role): (usize, &Role)| match role {
        Role::Ignore => is_expected || layout.is_assigned || is_blank(column),
        _ => !(role.is_tags() || role == Role::TagId || role == Role::Picture) || is_blank(column),
    };
    is_named_as_held_out(table)
        && !layout.is_guess
        && [Role::User, Role::Image].into_iter().all(|role| layout.columns(role).count() == 1)
        && layout.roles.iter().enumerate().all(is_harmless)
}
