//! Assembles a collection from tables, pictures and features.
//!
//! [`listing`] classifies the files, and [`draft`] runs the remaining stages: [`read_table`] and [`rows`] read the
//! taggings, [`images`] matches their image names to pictures, [`attach`] adds the features, and [`classes`]
//! assigns the classes. [`merge`] adds a project file to an open collection.

mod attach;
mod classes;
mod conflicts;
pub mod draft;
mod duplicates;
mod images;
pub mod listing;
pub mod merge;
mod parsed;
mod read_table;
mod rows;
