//! From files to ids: [`Collection`] is what was read, and [`clean`] makes it a [`Dataset`].

mod cleaning;
mod dataset;
mod edits;
pub mod export;
mod lookup;
mod normalise;
pub mod project;
pub mod read;
mod records;
mod split;

pub use cleaning::{CleaningReport, clean};
pub use dataset::{Dataset, Hide, Mark, Triplet};
pub use edits::{Edit, Edits};
pub use lookup::spelling;
pub use normalise::normalise_tag;
pub use records::{Collection, Descriptor, Image, Picture, Row};
pub use split::{Probe, Protocol, Split};
