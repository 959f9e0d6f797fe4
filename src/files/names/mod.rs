//! Matches names that are spelled differently in different files.

pub mod feature_names;
pub mod path_index;
pub mod resolver;
