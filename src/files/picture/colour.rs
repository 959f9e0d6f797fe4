//! Converts pixels to sRGB from the ICC profile in their file.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Converts pixels with 3 or 4 channels in place. As in browsers, a broken or mismatched profile is ignored.
pub fn to_srgb(pixels: &mut [u8], channels: usize, profile: &[u8]) -> Option<()> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let from = |layout| {
        profile.create_transform_8bit(
            layout,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )
    };
    if profile.color_space == DataColorSpace::Gray {
        let mut levels = [0; 3 * 256];
        from(Layout::Gray).ok()?.transform(&Vec::from_iter(0..=255), &mut levels).ok()?;
        for pixel in
            pixels.chunks_exact_mut(channels).filter(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
        {
            let level = levels[3 * usize::from(pixel[0]) + 1];
            pixel[..3].fill(level);
        }
        return Some(());
    }
    let transform = from(Layout::Rgb).ok().filter(|_| profile.color_space == DataColorSpace::Rgb)?;
    // Most profiles are equivalent to sRGB, and converting them would only add rounding errors.
    let probes: Vec<u8> =
        (0..216).flat_map(|colour| [colour / 36, colour / 6 % 6, colour % 6].map(|step| 51 * step)).collect();
    let mut converted = probes.clone();
    transform.transform(&probes, &mut converted).ok()?;
    if probes.iter().zip(&converted).all(|(before, after)| before.abs_diff(*after) <= 2) {
        return Some(());
    }
    let mut colours = Vec::new();
    for batch in pixels.chunks_mut(4096 * channels) {
        colours.clear();
        for pixel in batch.chunks_exact(channels) {
            colours.extend_from_slice(&pixel[..3]);
        }
        converted.resize(colours.len(), 0);
        transform.transform(&colours, &mut converted).ok()?;
        for (pixel, colour) in batch.chunks_exact_mut(channels).zip(converted.chunks_exact(3)) {
            pixel[..3].copy_from_slice(colour);
        }
    }
    Some(())
}

/// Returns the first ICC profile in a HEIC file. libheif does not apply it.
pub fn heic_profile(file: &[u8]) -> Option<&[u8]> {
    let offset = file.windows(8).position(|kind| kind == b"colrprof")?;
    let size = u32::from_be_bytes(*file[..offset].last_chunk()?) as usize;
    file[offset + 8..].get(..size.checked_sub(12)?)
}
