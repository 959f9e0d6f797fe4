//! Values that cross to and from JavaScript. Their TypeScript types come from tsify.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

/// `None` is `null`, as the types say.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::new_unchecked(value.serialize(&Serializer::json_compatible())?))
}

pub fn from_js<T: Tsify + DeserializeOwned>(value: &Ts<T>) -> Result<T, JsError>
where
    T::JsType: Clone,
{
    Ok(serde_wasm_bindgen::from_value(value.js_value())?)
}
