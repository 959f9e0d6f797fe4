//! Shared values with keys, and their encoding for messages between workers.
//!
//! A key stands for a value's content. So a cache can tell inputs apart without reading them, and a
//! message can leave out any value that its receiver holds.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Error, Result};

pub type Key = u64;
pub type Shared = Arc<dyn Any + Send + Sync>;

/// A shared value, with a key that stands for its content.
pub struct Keyed<T> {
    key: Key,
    value: Arc<T>,
}

/// A value that came in a message, with its approximate size in bytes.
pub struct Received {
    pub key: Key,
    pub value: Shared,
    pub bytes: usize,
}

/// State for serialising a [`Keyed`]. It is thread-local because serde cannot pass state down.
#[derive(Default)]
struct Context {
    omits_all: bool,
    omitted: BTreeSet<Key>,
    held: BTreeMap<Key, Shared>,
    received: Vec<Received>,
}

thread_local! {
    static CONTEXT: RefCell<Context> = RefCell::default();
}

fn with_context<T>(context: Context, work: impl FnOnce() -> T) -> (T, Context) {
    let outer = CONTEXT.replace(context);
    let result = work();
    (result, CONTEXT.replace(outer))
}

fn content_key<T>(bytes: &[u8]) -> Key {
    xxh3_64_with_seed(bytes, xxh3_64(std::any::type_name::<T>().as_bytes()))
}

impl<T: Serialize> Keyed<T> {
    pub fn by_content(value: T) -> Self {
        let (bytes, _) = with_context(Context { omits_all: true, ..Context::default() }, || encode(&value));
        Self::new(content_key::<T>(&bytes), Arc::new(value))
    }
}

impl<T: DeserializeOwned> Keyed<T> {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(content_key::<T>(bytes), Arc::new(decode(bytes)?)))
    }
}

impl<T> Keyed<T> {
    pub(crate) fn new(key: Key, value: Arc<T>) -> Self {
        Self { key, value }
    }

    pub fn key(&self) -> Key {
        self.key
    }

    pub fn shared(&self) -> Arc<T> {
        Arc::clone(&self.value)
    }
}

impl<T: Serialize + Default> Default for Keyed<T> {
    fn default() -> Self {
        Self::by_content(T::default())
    }
}

impl<T> Clone for Keyed<T> {
    fn clone(&self) -> Self {
        Self::new(self.key, self.shared())
    }
}

impl<T> PartialEq for Keyed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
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

impl<T: Serialize> Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let is_omitted =
            CONTEXT.with_borrow(|context| context.omits_all || context.omitted.contains(&self.key));
        (self.key, (!is_omitted).then_some(&*self.value)).serialize(serializer)
    }
}

impl<'de, T: Serialize + DeserializeOwned + Send + Sync + 'static> Deserialize<'de> for Keyed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (key, sent) = <(Key, Option<T>)>::deserialize(deserializer)?;
        let Some(value) = sent.map(Arc::new) else {
            let held = CONTEXT.with_borrow(|context| context.held.get(&key)?.clone().downcast().ok());
            return held
                .map(|value| Self::new(key, value))
                .ok_or_else(|| D::Error::custom("an input is missing"));
        };
        let received = Received { key, bytes: encoded_size(&*value), value: value.clone() };
        CONTEXT.with_borrow_mut(|context| context.received.push(received));
        Ok(Self::new(key, value))
    }
}

pub fn encoded_size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default())
        .expect("jobs and results serialise")
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // Growing by doubling would briefly need three times the room.
    let mut bytes = vec![0; encoded_size(value)];
    postcard::to_slice(value, &mut bytes).expect("jobs and results serialise");
    bytes
}

/// Encodes a value for a receiver that already holds the keyed values in `held`, which are left out.
pub fn encode_without(value: &impl Serialize, held: &[Key]) -> Vec<u8> {
    with_context(Context { omitted: held.iter().copied().collect(), ..Context::default() }, || encode(value))
        .0
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    decode_with(bytes, BTreeMap::new()).0
}

/// Decodes a message, taking the values that the sender left out from `held`. Also returns the keyed values that it sent.
pub fn decode_with<T: DeserializeOwned>(
    bytes: &[u8],
    held: BTreeMap<Key, Shared>,
) -> (Result<T>, Vec<Received>) {
    let (value, context) =
        with_context(Context { held, ..Context::default() }, || postcard::from_bytes(bytes));
    (
        value.map_err(|error| Error::Unusable(format!("A worker's message is damaged: {error}"))),
        context.received,
    )
}
