//! Units of work that can be cached by their inputs and sent to another worker.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Stage, Store};
use crate::Result;
use crate::keyed::Key;

/// A pure function of its own fields.
///
/// A job's `Debug` text is its identity in the cache: small inputs print whole, and large ones are
/// [`Keyed`](crate::keyed::Keyed), which print only their key. A job should therefore derive
/// `Debug`, and have no field that its result does not depend on.
pub trait Job: fmt::Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;
    const STAGE: Stage;

    fn stage(&self) -> Stage {
        Self::STAGE
    }

    /// Computes the result. `store` runs jobs immediately, so a job may call other jobs.
    fn run(&self, store: &Store) -> Result<Self::Output>;
}

pub fn key_of(job: &impl Job) -> Key {
    xxh3_64(format!("{} {job:?}", std::any::type_name_of_val(job)).as_bytes())
}
