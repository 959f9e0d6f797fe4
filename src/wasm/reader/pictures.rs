//! Describes pictures, one at a time, in each worker of a pool.

use image::{RgbImage, RgbaImage};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::collection::read::picture::{self, Unreadable};
use crate::collection::read::{Fetcher, FileEntry, PictureOutcome, limits};

#[wasm_bindgen(getter_with_clone)]
pub struct Description {
    pub outcome: Ts<PictureOutcome>,
    pub thumbnail: Option<Vec<u8>>,
    /// The name of a format that the browser may be able to decode, and then `file` has its bytes.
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
        Ok(Self { outcome: outcome.into_ts()?, thumbnail, file: format.is_some().then_some(file), format })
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

    /// `source` is the chosen file that `entry` is, or is in.
    pub fn describe(&mut self, source: &Blob, entry: Ts<FileEntry>) -> Result<Description, JsError> {
        match picture::fetch(&mut self.0, source, &entry.to_rust()?) {
            Ok(file) => Description::of(picture::decode(&file), file, false),
            Err(reason) => Description::of(Err(reason), Vec::new(), false),
        }
    }
}

/// Throws if a picture of this size is past the limit.
#[wasm_bindgen(js_name = checkPixels)]
pub fn check_pixels(width: u32, height: u32) -> Result<(), JsError> {
    Ok(picture::within(limits::PIXELS, u64::from(width) * u64::from(height))?)
}

/// Describes upright RGBA pixels that the browser or libheif decoded from `file`. Only browsers give sRGB.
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
    Description::of(pixels.ok_or(Unreadable::Damaged("pixels are missing".into())), file, true)
}

/// For the benchmark: the milliseconds that a picture takes to decode, and to describe.
#[wasm_bindgen(js_name = timePicture)]
pub fn time_picture(file: &[u8]) -> Result<Vec<f64>, JsError> {
    const REPEATS: u32 = 50;
    let time = |work: &dyn Fn()| {
        let start = web_time::Instant::now();
        (0..REPEATS).for_each(|_| work());
        (start.elapsed() / REPEATS).as_secs_f64() * 1000.0
    };
    let pixels = picture::decode(file).map_err(|reason| JsError::new(&reason.to_string()))?;
    let describe = || _ = std::hint::black_box(crate::cedd::describe(&pixels));
    Ok(vec![time(&|| drop(picture::decode(file))), time(&describe)])
}
