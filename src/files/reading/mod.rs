//! Reads files into [sources](super::sources).
//!
//! [`listing`] classifies the files, and [`draft`] adds them to the sources. [`tables`] decides which tables to
//! read, and [`read_table`] and [`rows`] read them.

pub mod draft;
pub mod kind;
mod listing;
mod read_table;
mod rows;
mod tables;
