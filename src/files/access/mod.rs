//! Reads bytes from the chosen files and from the members of zip archives.

pub mod archive;
pub mod fetcher;
