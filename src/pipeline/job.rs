//! Units of work that can be cached by their inputs and sent to another worker.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xxhash_rust::xxh3::xxh3_64;

use super::Store;
use crate::Result;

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
/// [`Keyed`], which print only their key. So derive `Debug`, and hold nothing that the result ignores.
pub trait Job: fmt::Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;
    const STAGE: Stage;

    fn stage(&self) -> Stage {
        Self::STAGE
    }

    /// `store` runs jobs on the spot, so a job may be built from others.
    fn run(&self, store: &Store) -> Result<Self::Output>;
}

pub type Key = u64;

pub(super) fn key_of(job: &impl Job) -> Key {
    xxh3_64(format!("{} {job:?}", std::any::type_name_of_val(job)).as_bytes())
}

/// A shared value, with a key that stands for its content.
#[derive(Serialize, Deserialize)]
pub struct Keyed<T> {
    pub(super) key: Key,
    pub(super) value: Arc<T>,
}

impl<T: Serialize> Keyed<T> {
    pub fn by_content(value: T) -> Self {
        Self { key: xxh3_64(&encode(&value)), value: Arc::new(value) }
    }
}

impl<T: DeserializeOwned> Keyed<T> {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self { key: xxh3_64(bytes), value: Arc::new(decode(bytes)?) })
    }
}

impl<T> Keyed<T> {
    pub fn key(&self) -> Key {
        self.key
    }

    pub fn shared(&self) -> Arc<T> {
        Arc::clone(&self.value)
    }
}

impl<T> Clone for Keyed<T> {
    fn clone(&self) -> Self {
        Self { key: self.key, value: self.shared() }
    }
}

impl<T> Deref for Keyed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> fmt::Debug for Keyed<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:016x}", self.key)
    }
}

pub(super) fn encoded_size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default())
        .expect("jobs and results serialise")
}

/// The bytes in which jobs and results pass between workers.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // Growing by doubling would briefly need three times the room.
    let mut bytes = vec![0; encoded_size(value)];
    postcard::to_slice(value, &mut bytes).expect("jobs and results serialise");
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes)
        .map_err(|error| crate::Error::Unusable(format!("A worker's message is damaged: {error}")))
}

/// Lets a worker run a job that reaches it as a name and bytes.
#[derive(Clone, Copy)]
pub struct JobKind {
    pub name: fn() -> &'static str,
    /// Takes an encoded job and returns its encoded `Result`.
    pub run: fn(Vec<u8>, &Store) -> Vec<u8>,
}

impl JobKind {
    pub const fn of<J: Job>() -> Self {
        fn run<J: Job>(bytes: Vec<u8>, store: &Store) -> Vec<u8> {
            let job = decode::<J>(&bytes);
            drop(bytes);
            encode(&job.and_then(|job| job.run(store)))
        }
        Self { name: std::any::type_name::<J>, run: run::<J> }
    }
}
