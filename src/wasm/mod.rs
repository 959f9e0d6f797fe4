//! Bindings for JavaScript, and nothing else.

#[cfg(feature = "model-bindings")]
pub mod model;
#[cfg(feature = "reader-bindings")]
pub mod reader;
mod values;

use wasm_bindgen::prelude::wasm_bindgen;

/// A panic would otherwise reach the page as a bare "unreachable".
#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
