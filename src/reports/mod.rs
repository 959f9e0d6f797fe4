//! Renders, stores and checks the results of experiments.
//!
//! A [`Report`](crate::evaluation::Report)'s tables can be exported as CSV, Markdown or LaTeX, and its charts are
//! drawn as [`svg`]. A [`Record`] is a finished experiment with all that is needed to run it again, and an
//! [`HtmlReport`] gathers records into one file. [`agreement()`] compares a record with a rerun.

mod agreement;
mod citation;
mod command;
mod html;
mod latex;
mod migration;
mod record;
pub mod svg;
mod tables;
pub mod text;

pub use agreement::{Disagreement, TableAgreement, agreement};
pub use command::EditsFile;
pub use html::HtmlReport;
pub use record::Record;
pub use tables::Format;
