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
mod own_steps;
mod records;
mod report;

pub use cleaning::{Cleaning, clean};
pub use dataset::{Dataset, Hide, Mark, TagMove, Triplet};
pub use edits::{Edit, Edits};
pub use given::{GivenSplit, Pair};
pub use interner::Interner;
pub use lookup::{spelling, words_of};
pub use normalise::normalise_tag;
pub use own_steps::{Membership, OwnNeighbours, OwnStep, OwnSteps, OwnTopics};
pub use records::{Collection, Image, Picture, Row, earliest};
pub use report::CleaningReport;
