//! The JavaScript bindings. They contain no model logic.

#[cfg(feature = "model-bindings")]
pub mod model;
#[cfg(feature = "reader-bindings")]
pub mod reader;
mod values;

use wasm_bindgen::prelude::wasm_bindgen;

/// Throws a panic's message as a JavaScript exception. The page would otherwise see only "unreachable".
#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
