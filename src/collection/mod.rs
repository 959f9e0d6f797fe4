//! The data model. A [`Collection`] holds the rows as they were read, and [`clean`] turns it into a [`Dataset`].

mod cleaning;
mod dataset;
mod edits;
mod features;
mod given;
mod held_out;
mod interner;
mod lookup;
mod normalise;
mod records;
mod report;

pub use cleaning::{Cleaning, clean};
pub use dataset::{Dataset, Hide, Mark, Triplet};
pub use edits::{Edit, Edits};
pub use given::{GivenSplit, Pair};
pub use interner::Interner;
pub use lookup::{spelling, words_of};
pub use normalise::normalise_tag;
pub use records::{Collection, Image, Picture, Row, earliest};
pub use report::CleaningReport;
