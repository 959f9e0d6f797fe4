//! MobileNetV3-Small (Howard et al., 2019), a convolutional network trained to classify ImageNet photographs.
//! A picture's descriptor is the global average of each of the last block's 576 channels.
//!
//! The layers are implemented here because a difference in the last bit can change the topics. Their sums
//! have a fixed order and use no fused multiply-add, so every processor and browser gives identical results.

mod layers;
mod records;
mod weights;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use half::f16;
use image::RgbImage;
use pulp::{Arch, Simd, WithSimd};

use self::layers::Activation::{self, HardSigmoid, HardSwish, Linear, Relu};
use self::layers::{Convolution, FeatureMap};
pub use self::records::{Embedding, record, records};
use self::weights::Weights;
pub use self::weights::{SOURCE, Source, pack};
use crate::Result;

pub const LENGTH: usize = 576;
const SIDE: usize = 224;
/// ImageNet's means and standard deviations for red, green and blue, which standardise the input.
const MEANS: [f32; 3] = [0.485, 0.456, 0.406];
const DEVIATIONS: [f32; 3] = [0.229, 0.224, 0.225];

/// Each block's name, stride and activation. Its dimensions are read from its weights.
const BLOCKS: [(&str, usize, Activation); 11] = [
    ("0.0", 2, Relu),
    ("1.0", 2, Relu),
    ("1.1", 1, Relu),
    ("2.0", 2, HardSwish),
    ("2.1", 1, HardSwish),
    ("2.2", 1, HardSwish),
    ("3.0", 1, HardSwish),
    ("3.1", 1, HardSwish),
    ("4.0", 2, HardSwish),
    ("4.1", 1, HardSwish),
    ("4.2", 1, HardSwish),
];

/// An inverted residual block: expansion, depthwise convolution, squeeze-and-excitation, and projection.
struct Block {
    expand: Option<Convolution>,
    depthwise: Convolution,
    stride: usize,
    squeeze_excite: Option<[Convolution; 2]>,
    project: Convolution,
}

pub struct Network {
    stem: Convolution,
    blocks: Vec<Block>,
    last: Convolution,
}

impl Block {
    fn new(weights: &Weights, (name, stride, activation): (&str, usize, Activation)) -> Result<Self> {
        let named = |part: &str| format!("blocks.{name}.{part}");
        let layer = |conv: &str, norm: &str, activation| {
            weights.with_batch_norm(&named(conv), &named(norm), activation)
        };
        let expands = weights.has(&named("conv_pwl"));
        let (norm, project, last_norm) =
            if expands { ("bn2", "conv_pwl", "bn3") } else { ("bn1", "conv_pw", "bn2") };
        let [reduce, restore] = ["se.conv_reduce", "se.conv_expand"].map(named);
        let gate = || -> Result<_> {
            Ok([weights.with_bias(&reduce, Relu)?, weights.with_bias(&restore, HardSigmoid)?])
        };
        Ok(Self {
            expand: expands.then(|| layer("conv_pw", "bn1", activation)).transpose()?,
            depthwise: layer("conv_dw", norm, activation)?,
            stride,
            squeeze_excite: weights.has(&reduce).then(gate).transpose()?,
            project: layer(project, last_norm, Linear)?,
        })
    }

    #[inline(always)]
    fn apply(&self, input: &FeatureMap) -> FeatureMap {
        let mut filtered = match &self.expand {
            Some(expand) => self.depthwise.depthwise(&expand.pointwise(input), self.stride),
            None => self.depthwise.depthwise(input, self.stride),
        };
        if let Some([reduce, restore]) = &self.squeeze_excite {
            let gates = restore.pointwise(&reduce.pointwise(&filtered.pooled()));
            filtered.scale_channels(&gates);
        }
        let mut output = self.project.pointwise(&filtered);
        if (output.side, output.channels) == (input.side, input.channels) {
            output.add(input);
        }
        output
    }
}

impl Network {
    /// Loads the published safetensors file or the output of [`pack`]. Both give the same network.
    pub fn new(file: &[u8]) -> Result<Self> {
        let weights = Weights::new(file)?;
        Ok(Self {
            stem: weights.with_batch_norm("conv_stem", "bn1", HardSwish)?,
            blocks: BLOCKS.into_iter().map(|block| Block::new(&weights, block)).collect::<Result<_>>()?,
            last: weights.with_batch_norm("blocks.5.0.conv", "blocks.5.0.bn1", HardSwish)?,
        })
    }

    /// Computes the embedding of an upright, opaque picture of any size and aspect ratio.
    pub fn describe(&self, pixels: &RgbImage) -> Embedding {
        Arch::new()
            .dispatch(Forward(self, preprocess(pixels)))
            .values
            .into_iter()
            .map(f16::from_f32)
            .collect()
    }
}

/// The forward pass, which is compiled once for each SIMD width.
struct Forward<'a>(&'a Network, FeatureMap);

impl WithSimd for Forward<'_> {
    type Output = FeatureMap;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> FeatureMap {
        let Self(network, input) = self;
        let mut map = network.stem.stem(&input);
        for block in &network.blocks {
            map = block.apply(&map);
        }
        network.last.pointwise(&map).pooled()
    }
}

/// Resizes a picture to the network's input size and standardises its channels.
fn preprocess(pixels: &RgbImage) -> FeatureMap {
    let mut square = vec![0; SIDE * SIDE * 3];
    let source = TypedImageRef::<U8x3>::from_buffer(pixels.width(), pixels.height(), pixels)
        .expect("a picture has three bytes for each pixel");
    let mut target = TypedImage::<U8x3>::from_buffer(SIDE as u32, SIDE as u32, &mut square)
        .expect("the buffer has three bytes for each pixel");
    let bilinear = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear));
    Resizer::new().resize_typed(&source, &mut target, &bilinear).expect("nothing is cropped");
    let levels = [0, 1, 2].map(|colour| {
        std::array::from_fn::<_, 256, _>(|level| (level as f32 / 255.0 - MEANS[colour]) / DEVIATIONS[colour])
    });
    let standardised = |pixel: &[u8; 3]| [0, 1, 2].map(|colour| levels[colour][usize::from(pixel[colour])]);
    let values: Vec<[f32; 3]> = square.as_chunks().0.iter().map(standardised).collect();
    FeatureMap { side: SIDE, channels: 3, values: values.into_flattened() }
}
