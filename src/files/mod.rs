//! Reads users' files into a [`Collection`](crate::collection::Collection), and writes project files and exports.
//!
//! [`read_files`] reads a collection in one call, with a [`ReadReport`] of everything that was assumed or left out.
//! A [`Draft`] adds the files to a set of [`Sources`], or stops with a [`TableQuestion`] if a table is ambiguous. The
//! caller computes the descriptors of the draft's pictures, on threads or in workers, and finishes the draft. The
//! collection is then assembled from the sources. Opening files is the same as adding them to an empty set.
//!
//! | module                          | job                                                               |
//! | ------------------------------- | ----------------------------------------------------------------- |
//! | [`limits`], `options`, `report` | the size limits, the user's options, and the report of a reading  |
//! | `text`                          | encodings, and the values, lists and paths in cells               |
//! | `names`                         | matching names that are spelled differently in different files    |
//! | `access`                        | reading bytes from files and zip archives                         |
//! | [`export`]                      | writing CSV files, and zips of them                               |
//! | `table`                         | reading tables: separators, headers, column roles and times       |
//! | [`picture`]                     | decoding pictures, and making thumbnails                          |
//! | `features`                      | reading feature vectors from tables and NumPy archives            |
//! | `own_steps`                     | reading the user's own topics and neighbours                      |
//! | `rankings`                      | reading the ranked lists of external models                       |
//! | `sources`                       | what each file said, in parsed form                               |
//! | [`typed`]                       | splitting the tags that people type                               |
//! | [`project`]                     | reading and writing project files                                 |
//! | `assembly`                      | assembling a collection from its sources                          |
//! | `reading`                       | reading files into sources                                        |
//! | `pool`                          | pooling the tags that a class has handed in                       |
//! | `open`                          | the entry points that run all stages, from memory or from disk    |

mod access;
mod assembly;
pub mod export;
mod features;
pub mod limits;
mod names;
mod open;
mod options;
mod own_steps;
pub mod picture;
mod pool;
pub mod project;
mod rankings;
mod reading;
mod report;
mod sources;
mod table;
mod text;
pub mod typed;

pub use access::fetcher::{Fetcher, FileEntry, Source};
pub use assembly::{Assembly, KeyedPicture, assemble};
pub use export::bundle;
pub(crate) use names::resolver::Names;
#[cfg(not(target_arch = "wasm32"))]
pub use open::disk::{describe_all, embed_all, files_at, open_path, thumbnails};
pub use open::embed::{check_embeddable, embed_entry};
#[cfg(not(target_arch = "wasm32"))]
pub use open::input::Input;
pub use open::{read_bytes, read_files};
pub use options::{Choice, DateOrder, ReadOptions, Role, Stop, TableQuestion};
pub use own_steps::{match_images, read_step};
pub use pool::{Student, pool, student_names};
pub use project::PROJECT_MANIFEST;
pub(crate) use rankings::is_padding;
pub use rankings::{RankedList, RankedLists, RankingFile};
pub use reading::draft::{Addition, Draft, PictureOutcome};
pub use reading::kind::FileKind;
pub use report::{FileOutcome, FileStatus, Note, ReadReport};
pub use sources::Sources;
pub use table::read_queries;
