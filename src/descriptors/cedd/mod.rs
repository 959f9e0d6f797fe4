//! CEDD, the Color and Edge Directivity Descriptor (Chatzichristofis and Boutalis, 2008).
//!
//! A picture is divided into a grid of blocks. Each block has one or more texture classes, and fuzzy weights
//! on 24 colours. It adds those weights to its textures' rows of a 6 × 24 histogram. The histogram is then
//! normalised, and each bin is quantised to one of eight levels.
//!
//! The output matches the LIRE library exactly, so the order of every floating-point sum matters.

mod blocks;
mod colour;
mod levels;
mod texture;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::Features;

pub const TEXTURES: usize = 6;
pub const COLOURS: usize = 24;

/// A picture's CEDD: 6 textures × 24 colours, each from 0 to 7.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cedd(#[serde(with = "serde_bytes")] pub [u8; Cedd::LENGTH]);

impl Cedd {
    pub const LENGTH: usize = TEXTURES * COLOURS;

    /// Builds a feature matrix from (image name, descriptor) pairs.
    pub fn features(described: impl IntoIterator<Item = (String, Self)>) -> Features {
        let rows = described.into_iter().map(|(name, cedd)| (name, cedd.0.map(f32::from))).collect();
        Features::new(rows).expect("all rows have the same length")
    }

    /// Reads an image's descriptor back from a matrix that [`Self::features`] built.
    pub fn of(features: &Features, image: &str) -> Option<Self> {
        let row: [f32; Self::LENGTH] = features.of(image)?.try_into().ok()?;
        Some(Self(row.map(|level| level as u8)))
    }
}

/// Computes the CEDD of a picture at its full size. It is all zeros if the picture is one pixel wide or high.
pub fn describe(pixels: &RgbImage) -> Cedd {
    let mut histogram = [[0.0; COLOURS]; TEXTURES];
    for block in blocks::summarise(pixels) {
        let weights = colour::weights(block.colour);
        for (bins, is_member) in histogram.iter_mut().zip(texture::classes(block.luminance)) {
            if is_member {
                for (bin, weight) in bins.iter_mut().zip(weights) {
                    *bin += weight;
                }
            }
        }
    }
    levels::quantise(&histogram)
}
