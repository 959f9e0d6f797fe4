//! Runs jobs in other workers. A [`Broker`] sends them and a [`Runner`] runs them. Each message leaves out the
//! values that its receiver already holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::{Job, Stage, Store, Ticket, key_of};
use crate::keyed::{Key, Keyed, Shared, decode_with, encode_without};
use crate::{Error, NameKind, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Awaited {
    pub key: String,
    pub stage: Stage,
}

/// A job on its way to a [`Runner`].
pub struct Parcel {
    pub kind: &'static str,
    pub bytes: Vec<u8>,
    /// The keys of values that the result can leave out, because the broker always holds them.
    pub pinned: Vec<Key>,
}

/// Hands out the jobs that a deferring store lacks, and takes their results.
pub struct Broker {
    pub store: Store,
    tickets: BTreeMap<String, Ticket>,
    /// Values that results refer to, and that are never evicted.
    pinned: BTreeMap<Key, Shared>,
}

impl Broker {
    pub fn new(store: Store) -> Self {
        Self { store, tickets: BTreeMap::new(), pinned: BTreeMap::new() }
    }

    pub fn pin<T: Send + Sync + 'static>(&mut self, value: &Keyed<T>) {
        self.pinned.insert(value.key(), value.shared());
    }

    /// Returns the jobs that were requested but not cached since the last call.
    pub fn take_awaited(&mut self) -> Vec<Awaited> {
        let mut awaited = Vec::new();
        for ticket in self.store.take_tickets() {
            let job = Awaited { key: format!("{:016x}", ticket.key), stage: ticket.stage };
            self.tickets.insert(job.key.clone(), ticket);
            if !awaited.contains(&job) {
                awaited.push(job);
            }
        }
        awaited
    }

    /// Encodes an awaited job for a runner that [holds](Runner::held) these values. Returns `None` if it is no longer awaited.
    pub fn job(&self, key: &str, held: &[Key]) -> Option<Parcel> {
        let ticket = self.tickets.get(key)?;
        Some(Parcel {
            kind: ticket.kind,
            bytes: ticket.encoded(held),
            pinned: self.pinned.keys().copied().collect(),
        })
    }

    pub fn deliver(&mut self, key: &str, result: &[u8]) {
        if let Some(ticket) = self.tickets.remove(key) {
            self.store.deliver(&ticket, result, self.pinned.clone());
        }
    }

    /// Releases the inputs of a job whose result is no longer needed.
    pub fn forget(&mut self, key: &str) {
        self.tickets.remove(key);
    }
}

/// Lets a worker run a job that reaches it as a name and bytes.
#[derive(Clone, Copy)]
pub struct JobKind {
    name: fn() -> &'static str,
    run: fn(Vec<u8>, &[Key], &Runner) -> Vec<u8>,
}

impl JobKind {
    pub const fn of<J: Job>() -> Self {
        Self { name: std::any::type_name::<J>, run: run::<J> }
    }
}

/// Runs a job. It keeps the job's inputs and its result, since the next job often reads one of them.
fn run<J: Job>(bytes: Vec<u8>, pinned: &[Key], Runner { store, recent, .. }: &Runner) -> Vec<u8> {
    let (job, inputs) = decode_with::<J>(&bytes, recent.held());
    drop(bytes);
    for input in inputs {
        recent.keep(input.key, input.value, input.bytes);
    }
    let result = job.and_then(|job| Ok((key_of(&job), Arc::new(job.run(store)?))));
    let encoded = encode_without(&result.as_ref().map(|(_, output)| output), pinned);
    if let Ok((key, output)) = result {
        recent.keep(key, output, encoded.len());
    }
    encoded
}

/// How much a runner keeps of earlier messages. There are several runners, and their memory never shrinks.
const RECENT_BYTES: usize = 24 << 20;

pub struct Runner {
    /// The cache for jobs that are called by other jobs.
    store: Store,
    recent: Store,
    kinds: Vec<JobKind>,
}

impl Runner {
    pub fn new(store: Store, kinds: Vec<JobKind>) -> Self {
        Self { store, recent: Store::immediate(RECENT_BYTES), kinds }
    }

    /// The keys of the values that the next job can leave out.
    pub fn held(&self) -> Vec<Key> {
        self.recent.held().into_keys().collect()
    }

    /// Takes the parts of a [`Parcel`], and returns the bytes for [`Broker::deliver`].
    pub fn run(&self, kind: &str, bytes: Vec<u8>, pinned: &[Key]) -> Result<Vec<u8>> {
        let known = self.kinds.iter().find(|known| (known.name)() == kind);
        self.store.next_round();
        self.recent.next_round();
        Ok((known.ok_or_else(|| Error::unknown(NameKind::Job, kind))?.run)(bytes, pinned, self))
    }
}
