//! Assembles a collection from tables, pictures and features.
//!
//! [`listing`] classifies the files, and [`draft`] runs the remaining stages: [`gather`] and [`rows`] read the
//! taggings, [`images`] matches their image names to pictures, [`attach`] adds the features, and [`classes`]
//! assigns the classes. [`merge`] adds a project file to an open collection.

mod attach;
mod claims;
mod classes;
mod copies;
pub mod draft;
mod gather;
mod gathered;
mod images;
pub mod listing;
pub mod merge;
mod rows;
