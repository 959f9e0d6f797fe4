//! Decodes text, and parses the values, lists and paths in it.

pub mod cells;
pub mod encoding;
pub mod lists;
pub mod paths;
