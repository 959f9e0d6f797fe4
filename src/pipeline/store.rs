//! A byte-bounded cache of job results, which either runs a missing job or defers it to another worker.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::{Job, Monitor, Stage, key_of};
use crate::keyed::{Key, Keyed, Shared, decode_with, encode_without, encoded_size};
use crate::threads::parallel_map;
use crate::{Error, Result};

/// Smaller results, such as the lab's outcomes, are slow to recompute and free little memory, so they are evicted last.
const SMALL: usize = 64 << 10;

type Stored = Result<Shared>;
type Encode = Box<dyn Fn(&[Key]) -> Vec<u8> + Send + Sync>;

struct Entry {
    result: Stored,
    bytes: usize,
    round: u64,
}

/// A job that another worker should run.
pub struct Ticket {
    pub key: Key,
    pub stage: Stage,
    /// The name of its [`JobKind`](super::JobKind).
    pub kind: &'static str,
    encode: Encode,
    decode: fn(&[u8], BTreeMap<Key, Shared>) -> Stored,
}

impl Ticket {
    /// Encodes the job for a worker that already holds these inputs.
    pub fn encoded(&self, held: &[Key]) -> Vec<u8> {
        (self.encode)(held)
    }
}

#[derive(Default)]
struct Contents {
    entries: BTreeMap<Key, Entry>,
    round: u64,
    tickets: Vec<Ticket>,
}

/// Clones share their contents.
#[derive(Clone)]
pub struct Store {
    contents: Arc<Mutex<Contents>>,
    budget: usize,
    defers: bool,
    pub monitor: Arc<Monitor>,
}

impl Default for Store {
    /// A store that runs jobs immediately, and keeps up to 256 MiB from earlier rounds.
    fn default() -> Self {
        Self::immediate(256 << 20)
    }
}

impl Store {
    pub fn immediate(budget: usize) -> Self {
        Self { contents: Arc::default(), budget, defers: false, monitor: Arc::default() }
    }

    /// A store that answers [`Error::Pending`] for a result that it lacks, and writes a [`Ticket`].
    pub fn deferring(budget: usize) -> Self {
        Self { defers: true, ..Self::immediate(budget) }
    }

    /// Returns a store with the same contents, whose jobs report to this monitor.
    pub fn with_monitor(&self, monitor: &Arc<Monitor>) -> Self {
        Self { monitor: monitor.clone(), ..self.clone() }
    }

    pub(super) fn defers(&self) -> bool {
        self.defers
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    pub fn get<J: Job>(&self, job: J) -> Result<Keyed<J::Output>> {
        if !self.defers {
            return self.now(job);
        }
        let key = key_of(&job);
        self.cached(key).unwrap_or_else(|| {
            let decode = |bytes: &[u8], held| -> Stored {
                Ok(Arc::new(decode_with::<Result<J::Output>>(bytes, held).0??))
            };
            let stage = job.stage();
            let kind = std::any::type_name::<J>();
            let encode: Encode = Box::new(move |held| encode_without(&job, held));
            self.contents().tickets.push(Ticket { key, stage, kind, encode, decode });
            Err(Error::Pending)
        })
    }

    /// Gets the results of independent jobs, which may run in parallel.
    pub fn get_all<J: Job>(&self, jobs: Vec<J>) -> Result<Vec<Keyed<J::Output>>> {
        // Every job is requested before a pending one ends the call, so that they all start.
        parallel_map(jobs, |job| self.get(job)).into_iter().collect()
    }

    /// Runs the job immediately, even in a deferring store. This suits work that is quicker than sending it to a worker.
    pub fn now<J: Job>(&self, job: J) -> Result<Keyed<J::Output>> {
        let key = key_of(&job);
        self.cached(key).unwrap_or_else(|| {
            self.monitor.check()?;
            self.monitor.enter(job.stage());
            let value = Arc::new(job.run(self)?);
            // A job whose own jobs were stopped may have finished without their results.
            self.monitor.check()?;
            self.insert(key, Ok(value.clone()), encoded_size(&value));
            Ok(Keyed::new(key, value))
        })
    }

    /// Returns the job's result if it is cached, and marks it as used. It runs nothing and writes no ticket.
    pub fn peek<J: Job>(&self, job: &J) -> Option<Result<Keyed<J::Output>>> {
        self.cached(key_of(job))
    }

    fn cached<T: Send + Sync + 'static>(&self, key: Key) -> Option<Result<Keyed<T>>> {
        let mut contents = self.contents();
        let round = contents.round;
        let entry = contents.entries.get_mut(&key)?;
        entry.round = round;
        let typed = |value: Shared| value.downcast().expect("a key includes the job's type");
        Some(entry.result.clone().map(|value| Keyed::new(key, typed(value))))
    }

    /// Makes room by evicting the least recently used results. Those used in this round stay,
    /// because otherwise a model larger than the budget could never be finished.
    fn insert(&self, key: Key, result: Stored, bytes: usize) {
        let mut contents = self.contents();
        let round = contents.round;
        contents.entries.insert(key, Entry { result, bytes, round });
        let mut held: usize = contents.entries.values().map(|entry| entry.bytes).sum();
        while held > self.budget {
            let earlier = contents.entries.iter().filter(|(_, entry)| entry.round < round);
            let Some((&oldest, _)) =
                earlier.min_by_key(|(_, entry)| (entry.bytes < SMALL, entry.round, !entry.bytes))
            else {
                break;
            };
            held -= contents.entries.remove(&oldest).map_or(0, |entry| entry.bytes);
        }
    }

    /// Starts a new round, after which the results used so far may be evicted.
    pub fn next_round(&self) {
        self.contents().round += 1;
    }

    /// Returns the jobs that were requested but not cached since the last call.
    pub fn take_tickets(&self) -> Vec<Ticket> {
        std::mem::take(&mut self.contents().tickets)
    }

    /// Stores the encoded result of a ticket's job, which may be an error.
    pub fn deliver(&self, ticket: &Ticket, bytes: &[u8], held: BTreeMap<Key, Shared>) {
        self.insert(ticket.key, (ticket.decode)(bytes, held), bytes.len());
    }

    /// Stores a result of `J` that was given to [`Self::deliver`] earlier, in the same build.
    pub fn restore<J: Job>(&self, key: Key, bytes: &[u8]) {
        if let Ok(Ok(output)) = decode_with::<Result<J::Output>>(bytes, BTreeMap::new()).0 {
            self.insert(key, Ok(Arc::new(output)), bytes.len());
        }
    }

    /// Keeps a value that came from, or went to, another worker, unless it would evict most others.
    pub(super) fn keep(&self, key: Key, value: Shared, bytes: usize) {
        if bytes <= self.budget / 2 {
            self.insert(key, Ok(value), bytes);
        }
    }

    pub(super) fn held(&self) -> BTreeMap<Key, Shared> {
        let contents = self.contents();
        contents.entries.iter().filter_map(|(&key, entry)| Some((key, entry.result.clone().ok()?))).collect()
    }

    pub fn held_bytes(&self) -> usize {
        self.contents().entries.values().map(|entry| entry.bytes).sum()
    }
}
