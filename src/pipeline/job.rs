//! Units of work that can be cached by their inputs and sent to another worker.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::Store;
use crate::Result;
use crate::keyed::Key;

/// What progress is shown by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Clean,
    Propagate,
    Cluster,
    Factorise,
    /// Fitting a recommender other than the published one.
    Fit,
    Evaluate,
    /// A timing, which must have the machine to itself.
    Time,
    /// Work for one view, on which no model depends.
    Draw,
}

/// A pure function of its own fields.
///
/// A job's `Debug` text is its identity in the cache: small inputs print whole, and large ones are
/// [`Keyed`](crate::keyed::Keyed), which print only their key. So derive `Debug`, and hold nothing that the result ignores.
pub trait Job: fmt::Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;
    const STAGE: Stage;

    fn stage(&self) -> Stage {
        Self::STAGE
    }

    /// `store` runs jobs on the spot, so a job may be built from others.
    fn run(&self, store: &Store) -> Result<Self::Output>;
}

pub fn key_of(job: &impl Job) -> Key {
    xxh3_64(format!("{} {job:?}", std::any::type_name_of_val(job)).as_bytes())
}
