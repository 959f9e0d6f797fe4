//! The bindings of the model's wasm module: a session that answers questions, and a runner that executes its
//! jobs.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::values::{from_js, to_js};
use crate::pipeline::{self, Keyed, Store};
use crate::random::fresh_seed;
use crate::session::{self, Inquiry, Reply};
use crate::views::Catalogue;

/// The number of bytes of earlier results that a session and a runner may cache.
const SESSION_BUDGET: usize = 64 << 20;
const RUNNER_BUDGET: usize = 96 << 20;

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>, JsError> {
    to_js(&Catalogue::default())
}

#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> Result<u32, JsError> {
    Ok(fresh_seed()?)
}

#[wasm_bindgen]
pub struct Session(session::Session);

/// A serialised job, on its way from a session to a runner.
#[wasm_bindgen]
pub struct Parcel(pipeline::Parcel);

#[wasm_bindgen]
impl Parcel {
    pub fn kind(&self) -> String {
        self.0.kind.into()
    }

    pub fn pinned(&self) -> Vec<u64> {
        self.0.pinned.clone()
    }

    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
}

#[wasm_bindgen]
impl Session {
    /// Opens an encoded collection. If `defers` is true, long jobs are left for a runner to execute.
    /// Otherwise the session runs them synchronously.
    #[wasm_bindgen(constructor)]
    pub fn new(collection: &[u8], defers: bool) -> Result<Self, JsError> {
        let store = if defers { Store::deferring(SESSION_BUDGET) } else { Store::immediate(SESSION_BUDGET) };
        Ok(Self(session::Session::new(Keyed::from_bytes(collection)?, store)))
    }

    pub fn ask(&mut self, request: Ts<Inquiry>) -> Result<Ts<Reply>, JsError> {
        to_js(&self.0.ask(from_js(&request)?))
    }

    #[wasm_bindgen(js_name = setEmbeddings)]
    pub fn set_embeddings(&self, records: &[u8]) -> Result<(), JsError> {
        Ok(self.0.set_embeddings(records)?)
    }

    #[wasm_bindgen(js_name = addLists)]
    pub fn add_lists(&mut self, json: &str) -> Result<(), JsError> {
        Ok(self.0.add_lists(json)?)
    }

    #[wasm_bindgen(js_name = restoreTrial)]
    pub fn restore_trial(&self, key: &str, result: &[u8]) {
        self.0.restore_trial(key, result);
    }

    pub fn job(&self, key: &str, held: &[u64]) -> Option<Parcel> {
        self.0.broker.job(key, held).map(Parcel)
    }

    pub fn deliver(&mut self, key: &str, result: &[u8]) {
        self.0.broker.deliver(key, result);
    }

    pub fn forget(&mut self, key: &str) {
        self.0.broker.forget(key);
    }
}

#[wasm_bindgen]
pub struct Runner(pipeline::Runner);

#[wasm_bindgen]
impl Runner {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "JavaScript has no use for Default")]
    pub fn new() -> Self {
        Self(session::runner(Store::immediate(RUNNER_BUDGET)))
    }

    pub fn held(&self) -> Vec<u64> {
        self.0.held()
    }

    pub fn run(&self, kind: &str, job: Vec<u8>, pinned: &[u64]) -> Result<Vec<u8>, JsError> {
        Ok(self.0.run(kind, job, pinned)?)
    }
}
