//! Describes pictures, one at a time, in each worker of a pool.

use image::{RgbImage, RgbaImage};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::files::picture::{self, Unreadable};
use crate::files::{Fetcher, FileEntry, PictureOutcome, limits};
use crate::wasm::values::{from_js, to_js};

#[wasm_bindgen(getter_with_clone)]
pub struct Description {
    pub outcome: Ts<PictureOutcome>,
    pub thumbnail: Option<Vec<u8>>,
    /// The name of a format that the browser may be able to decode. If it is set, `file` holds the picture's bytes.
    pub format: Option<String>,
    pub file: Option<Vec<u8>>,
}

impl Description {
    fn of(pixels: Result<RgbImage, Unreadable>, file: Vec<u8>, by_browser: bool) -> Result<Self, JsError> {
        let format = match pixels {
            Err(Unreadable::Foreign(format)) => Some(format.to_owned()),
            Err(Unreadable::Heic) => Some("HEIC".to_owned()),
            Err(Unreadable::Unknown) => Some("unknown".to_owned()),
            _ => None,
        };
        let described = pixels.and_then(|pixels| {
            Ok((PictureOutcome::of(&pixels, &file, by_browser), picture::thumbnail(&pixels, &file)?))
        });
        let (outcome, thumbnail) = match described {
            Ok((outcome, thumbnail)) => (outcome, Some(thumbnail)),
            Err(reason) => (PictureOutcome::Unreadable { reason: reason.to_string() }, None),
        };
        Ok(Self { outcome: to_js(&outcome)?, thumbnail, file: format.is_some().then_some(file), format })
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Describer(Fetcher<Blob>);

#[wasm_bindgen]
impl Describer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Describes the picture `entry`. `source` is the chosen file or the zip that contains it.
    pub fn describe(&mut self, source: &Blob, entry: Ts<FileEntry>) -> Result<Description, JsError> {
        match picture::fetch(&mut self.0, source, &from_js(&entry)?) {
            Ok(file) => Description::of(picture::decode(&file), file, false),
            Err(reason) => Description::of(Err(reason), Vec::new(), false),
        }
    }
}

/// Throws if a picture of this size exceeds the limit.
#[wasm_bindgen(js_name = checkPixels)]
pub fn check_pixels(width: u32, height: u32) -> Result<(), JsError> {
    Ok(picture::within(limits::PIXELS, u64::from(width) * u64::from(height))?)
}

/// Describes upright RGBA pixels that the browser or libheif decoded from `file`. Only the browser's pixels are sRGB.
#[wasm_bindgen(js_name = describePixels)]
pub fn describe_pixels(
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    file: Vec<u8>,
    is_srgb: bool,
) -> Result<Description, JsError> {
    let pixels = RgbaImage::from_raw(width, height, rgba)
        .map(|pixels| picture::adopt(pixels, (!is_srgb).then_some(&file)));
    Description::of(pixels.ok_or(Unreadable::Damaged), file, true)
}
