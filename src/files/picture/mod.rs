//! Decodes picture files to upright, opaque sRGB pixels, and makes thumbnails.

mod colour;

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage, imageops,
};
use tiff::tags::Tag;

use super::access::fetcher::{Fetcher, FileEntry, Source};
use super::limits::{self, Limit};

const THUMBNAIL_SIDE: u32 = 256;
const THUMBNAIL_QUALITY: u8 = 80;
/// Files up to this size are used as their own thumbnails, which preserves their transparency.
const SMALL_FILE_BYTES: usize = 24_000;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unreadable {
    /// The format is unsupported here, but a browser may be able to decode it.
    #[error("{0} can't be decoded here. Convert the picture to JPEG or PNG.")]
    Foreign(&'static str),
    #[error(
        "HEIC pictures can't be decoded here. Convert them to JPEG: export them from Photos or Preview, or run \
         `magick mogrify -format jpg *.heic`."
    )]
    Heic,
    #[error("It is not a picture of a known format.")]
    Unknown,
    #[error("It is damaged or of an unusual kind.")]
    Damaged,
    #[error("It is damaged: the file is incomplete.")]
    Incomplete,
    #[error("It can't be read. It may have been moved, or its zip may be damaged.")]
    Inaccessible,
    #[error("{0}")]
    TooLarge(String),
}

impl From<ImageError> for Unreadable {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge(limits::DECODED_BYTES.reason()),
            _ => Self::Damaged,
        }
    }
}

pub fn within(limit: Limit, count: u64) -> Result<(), Unreadable> {
    if count > limit.max { Err(Unreadable::TooLarge(limit.reason())) } else { Ok(()) }
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, Unreadable> {
    let start = &bytes[..bytes.len().min(512)];
    match (start.get(4..12), image::guess_format(start)) {
        (Some(b"ftypavif" | b"ftypavis"), _) => Err(Unreadable::Foreign("AVIF")),
        (Some(b"ftypheic" | b"ftypheix" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1"), _) => {
            Err(Unreadable::Heic)
        }
        (Some(b"JXL \r\n\x87\n"), _) => Err(Unreadable::Foreign("JPEG XL")),
        _ if start.starts_with(b"\xFF\x0A") => Err(Unreadable::Foreign("JPEG XL")),
        (_, Ok(ImageFormat::Ico)) => Err(Unreadable::Foreign("ICO")),
        // A table may begin with "BMW" or "GIF89a", but a picture's header always has a control character.
        (_, Ok(format)) if format.reading_enabled() && start.iter().any(|&byte| byte < b'\t') => Ok(format),
        _ if start.trim_ascii_start().starts_with(b"<") && start.windows(4).any(|text| text == b"<svg") => {
            Err(Unreadable::Foreign("SVG"))
        }
        _ => Err(Unreadable::Unknown),
    }
}

/// Returns whether a file that starts with these bytes is a picture, even in an unsupported format.
pub(super) fn is_picture(start: &[u8]) -> bool {
    format_of(start) != Err(Unreadable::Unknown)
}

/// Detects a truncated JPEG. The decoder would fill the missing part with grey, which would distort the descriptor.
fn is_truncated_jpeg(bytes: &[u8]) -> bool {
    // Application segments are skipped, because one of them may contain a complete thumbnail.
    let mut rest = &bytes[2..];
    while let [0xFF, 0xE0..=0xEF, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|marker| marker == b"\xFF\xD9")
}

pub fn fetch<S: Source>(
    fetcher: &mut Fetcher<S>,
    source: &S,
    entry: &FileEntry,
) -> Result<Vec<u8>, Unreadable> {
    within(limits::PICTURE_BYTES, entry.size)?;
    fetcher.read_all(source, entry).map_err(|_| Unreadable::Inaccessible)
}

/// Decodes a picture. The format is detected from the content, not from the file name.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, Unreadable> {
    let format = format_of(bytes)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = Limits::default();
    allowed.max_alloc = Some(limits::DECODED_BYTES.max);
    reader.limits(allowed);
    let to_unreadable = |error| match error {
        ImageError::Unsupported(_) if format == ImageFormat::Tiff => Unreadable::Foreign(tiff_kind(bytes)),
        _ => error.into(),
    };
    let mut decoder = reader.into_decoder().map_err(to_unreadable)?;
    let (width, height) = decoder.dimensions();
    within(limits::PIXELS, u64::from(width) * u64::from(height))?;
    within(limits::DECODED_BYTES, decoder.total_bytes())?;
    if format == ImageFormat::Jpeg && is_truncated_jpeg(bytes) {
        return Err(Unreadable::Incomplete);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten();
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(to_unreadable)?;
    decoded.apply_orientation(orientation);
    if decoded.has_alpha() {
        return Ok(flatten(decoded.into_rgba8(), profile.as_deref()));
    }
    let mut pixels = decoded.into_rgb8();
    profile.and_then(|profile| colour::to_srgb(&mut pixels, 3, &profile));
    Ok(pixels)
}

/// Names the variant of a valid TIFF that the decoder does not support.
fn tiff_kind(bytes: &[u8]) -> &'static str {
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).ok();
    let mut value = |tag| decoder.as_mut()?.get_tag_unsigned::<u16>(tag).ok();
    match (value(Tag::PhotometricInterpretation), value(Tag::SamplesPerPixel)) {
        (Some(0 | 1), Some(2..)) => "Grey TIFF with transparency",
        (Some(3), _) => "Palette TIFF",
        (Some(6), _) => "YCbCr TIFF",
        (Some(8..=10), _) => "Lab TIFF",
        _ => "TIFF with this compression or depth",
    }
}

/// Converts pixels that another decoder produced. `heic` is their file, if its colour profile must still be applied.
pub fn adopt(pixels: RgbaImage, heic: Option<&[u8]>) -> RgbImage {
    flatten(pixels, heic.and_then(colour::heic_profile))
}

/// Converts to sRGB and composites over white. It works in place, because pixels take most of the reader's memory.
fn flatten(mut pixels: RgbaImage, profile: Option<&[u8]>) -> RgbImage {
    profile.and_then(|profile| colour::to_srgb(&mut pixels, 4, profile));
    let (width, height) = pixels.dimensions();
    let mut bytes = pixels.into_raw();
    let count = bytes.len() / 4;
    for index in 0..count {
        let [r, g, b, alpha] = bytes.as_chunks().0[index].map(u32::from);
        bytes.as_chunks_mut().0[index] =
            [r, g, b].map(|x| ((x * alpha + 255 * (255 - alpha) + 127) / 255) as u8);
    }
    bytes.truncate(count * 3);
    RgbImage::from_raw(width, height, bytes).expect("three bytes remain of each pixel")
}

/// Encodes a thumbnail that every browser can show. `pixels` were decoded from `original`.
pub fn thumbnail(pixels: &RgbImage, original: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let longest = pixels.width().max(pixels.height()).max(THUMBNAIL_SIDE);
    let may_be_transparent = matches!(format_of(original), Ok(ImageFormat::Png | ImageFormat::WebP));
    if may_be_transparent && original.len() <= SMALL_FILE_BYTES && longest <= 2 * THUMBNAIL_SIDE {
        return Ok(original.to_vec());
    }
    let scale = |side: u32| (u64::from(side) * u64::from(THUMBNAIL_SIDE)).div_ceil(longest.into()) as u32;
    let small = imageops::thumbnail(pixels, scale(pixels.width()), scale(pixels.height()));
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, THUMBNAIL_QUALITY).encode_image(&small)?;
    Ok(file)
}
