//! Tests decoding pictures.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;
use tfc_workbench::descriptors::cedd::describe;
use tfc_workbench::files::picture::{Unreadable, adopt, decode, thumbnail};

use crate::support::*;

fn halves() -> RgbImage {
    RgbImage::from_fn(64, 32, |x, _| Rgb(if x < 32 { [255, 0, 0] } else { [0, 0, 255] }))
}

#[test]
fn lossless_formats_give_the_same_pixels() {
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tiff]
    {
        assert_eq!(decode(&encode(halves(), format)).unwrap(), halves(), "{format:?}");
    }
    assert_eq!(
        decode(&encode(DynamicImage::from(halves()).into_rgb16(), ImageFormat::Png)).unwrap(),
        halves()
    );
}

#[test]
fn transparency_is_composited_over_white() {
    let pixels = RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 100, 255, [0, 128, 255][x as usize]]));
    assert_eq!(
        *decode(&encode(pixels, ImageFormat::Png)).unwrap(),
        [255, 255, 255, 127, 177, 255, 0, 100, 255]
    );
}

#[test]
fn a_photo_is_turned_upright() {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    let turn_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.into()).unwrap();
    encoder.encode_image(&halves()).unwrap();
    let upright = decode(&file).unwrap();
    assert_eq!(upright.dimensions(), (32, 64));
    assert!(upright[(16, 8)][0] > 240 && upright[(16, 56)][2] > 240);
}

#[test]
fn a_truncated_jpeg_is_rejected() {
    let file = encode(halves(), ImageFormat::Jpeg);
    assert_eq!(decode(&file[..file.len() - 20]), Err(Unreadable::Incomplete));
    assert!(decode(&[&file[..], b"a phone's trailer"].concat()).is_ok());
}

#[test]
fn formats_without_a_decoder_are_named() {
    assert_eq!(decode(b"\0\0\0\x18ftypheic\0\0\0\0"), Err(Unreadable::Heic));
    assert_eq!(decode(b"\0\0\0\x18ftypavif\0\0\0\0"), Err(Unreadable::Foreign("AVIF")));
    assert_eq!(decode(b"BMW,car,1.jpg\n"), Err(Unreadable::Unknown));
}

#[test]
fn a_line_of_pixels_has_an_empty_descriptor_and_a_thumbnail() {
    let line = RgbImage::from_pixel(2000, 1, Rgb([9, 9, 9]));
    assert_eq!(describe(&line).0, [0; 144]);
    assert_eq!(decode(&thumbnail(&line, &[]).unwrap()).unwrap().dimensions(), (256, 1));
}

#[test]
fn files_from_another_encoder_keep_their_colours() {
    let (red, grey) = ([220, 30, 30], [87; 3]);
    for (name, left) in
        [("cmyk.jpg", red), ("progressive.jpg", red), ("palette.png", red), ("grey.jpg", grey)]
    {
        let pixels = decode(&std::fs::read(format!("tests/fixtures/halves-{name}")).unwrap()).unwrap();
        assert!(
            pixels[(8, 8)].0.iter().zip(left).all(|(found, wanted)| found.abs_diff(wanted) <= 2),
            "{name}"
        );
    }
}

#[test]
fn colour_profiles_are_applied() {
    let with_profile = |pixels: DynamicImage, profile: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = PngEncoder::new(&mut file);
        encoder.set_icc_profile(profile.into()).unwrap();
        pixels.write_with_encoder(encoder).unwrap();
        decode(&file).unwrap()[(0, 0)].0
    };
    let is_near = |found: [u8; 3], wanted: [u8; 3]| found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3);
    // sRGB's pure red, as Display P3 writes it.
    let (red, p3) = (
        DynamicImage::from(RgbImage::from_pixel(2, 2, Rgb([234, 51, 35]))),
        ColorProfile::new_display_p3().encode().unwrap(),
    );
    assert!(is_near(with_profile(red.clone(), &p3), [255, 0, 0]));
    assert!(is_near(with_profile(red.to_rgba8().into(), &p3), [255, 0, 0]));
    let heic = [&(p3.len() as u32 + 12).to_be_bytes()[..], b"colrprof", &p3].concat();
    assert!(is_near(adopt(red.to_rgba8(), Some(&heic))[(0, 0)].0, [255, 0, 0]));
    for unchanging in [ColorProfile::new_srgb().encode().unwrap(), b"broken".into()] {
        assert_eq!(with_profile(red.clone(), &unchanging), [234, 51, 35]);
    }
    let grey = image::GrayImage::from_pixel(2, 2, image::Luma([128]));
    assert!(is_near(
        with_profile(grey.into(), &ColorProfile::new_gray_with_gamma(1.0).encode().unwrap()),
        [188; 3]
    ));
}

#[test]
fn kinds_of_tiff_without_a_decoder_are_named() {
    for (interpretation, kind) in [(3, "Palette TIFF"), (6, "YCbCr TIFF"), (1, "Grey TIFF with transparency")]
    {
        let mut file = encode(halves(), ImageFormat::Tiff);
        let entry = file.windows(8).position(|entry| entry == b"\x06\x01\x03\0\x01\0\0\0").unwrap();
        file[entry + 8] = interpretation;
        assert_eq!(decode(&file), Err(Unreadable::Foreign(kind)));
    }
}
