//! From people's files to a [`Collection`](crate::collection::Collection), with a [`ReadReport`] of all that was assumed.
//!
//! A [`Listing`] sorts the files. A [`Draft`] reads the tables, or stops with a [`TableQuestion`] where one is
//! ambiguous. The caller describes the draft's pictures, on threads or in workers, and finishes it.
//! [`read_files`] does all that in one call. [`project`] and [`export`] write files.

mod archive;
mod bundle;
mod cells;
mod claims;
mod classes;
mod colour;
mod copies;
mod described;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod draft;
mod embed;
pub mod export;
mod features;
mod gather;
mod gathered;
mod images;
pub mod limits;
mod listing;
mod lists;
mod matching;
mod merge;
mod names;
mod naming;
mod open;
mod options;
mod paths;
pub mod picture;
mod pool;
pub mod project;
mod rankings;
mod report;
mod rows;
mod source;
mod table;
mod text;
mod times;

pub use bundle::bundle;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{describe_all, files_at, open_path};
pub use draft::{Draft, PictureOutcome};
pub use embed::{embed_entry, picture_entries};
pub use listing::{Listing, PROJECT_MANIFEST};
pub use merge::merge;
pub(crate) use names::Names;
pub use open::{read_bytes, read_files};
pub use options::{Choice, DateOrder, ReadOptions, Role, Stop, TableQuestion};
pub use pool::{Student, pool};
pub(crate) use rankings::is_padding;
pub use rankings::{RankedList, RankedLists, RankingFile};
pub use report::{Note, ReadReport};
pub use source::{Fetcher, FileEntry, Source};
pub use table::read_queries;
