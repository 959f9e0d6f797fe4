//! Locates the network's published weights, and loads them into layers.

use half::f16;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::layers::{Activation, Convolution, LANES};
use crate::{Error, Result};

/// A file on Hugging Face.
#[derive(Serialize, Deserialize)]
pub struct Source {
    /// The file's path, relative to the hub's URL.
    pub path: String,
    pub sha256: String,
    /// The file's name in the user's cache, which `tfc` and the site's build share.
    pub cached: String,
}

/// The [`Source`] of the weights. It is JSON because the site's build also reads it.
pub const SOURCE: &str = include_str!("source.json");

const BATCH_NORM_EPSILON: f32 = 1e-5;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Unusable(format!("MobileNet's weights are damaged ({cause})."))
}

fn is_kernel(tensor: &TensorView) -> bool {
    tensor.shape().len() == 4
}

/// Reads a tensor's values. Kernels are rounded to half precision, so that both files give the same values.
fn values_of(tensor: &TensorView) -> Vec<f32> {
    let bytes = tensor.data();
    if tensor.dtype() == Dtype::F16 {
        return bytes.as_chunks().0.iter().map(|&pair| f16::from_le_bytes(pair).to_f32()).collect();
    }
    let singles = bytes.as_chunks().0.iter().map(|&quad| f32::from_le_bytes(quad));
    singles.map(|value| if is_kernel(tensor) { f16::from_f32(value).to_f32() } else { value }).collect()
}

/// Shrinks the published file for the site, by dropping the classifier and storing kernels in half precision.
pub fn pack(file: &[u8]) -> Result<Vec<u8>> {
    let Weights(all) = Weights::new(file)?;
    let is_used =
        |name: &str| !["conv_head", "classifier", "num_batches"].iter().any(|part| name.contains(part));
    let used: Vec<(&str, TensorView)> = all.iter().filter(|(name, _)| is_used(name)).collect();
    let halved = |tensor| values_of(tensor).into_iter().flat_map(|value| f16::from_f32(value).to_le_bytes());
    let kernels: Vec<Option<Vec<u8>>> =
        used.iter().map(|(_, tensor)| is_kernel(tensor).then(|| halved(tensor).collect())).collect();
    let mut packed = Vec::new();
    for ((name, tensor), kernel) in used.iter().zip(&kernels) {
        let (dtype, bytes) =
            kernel.as_ref().map_or((tensor.dtype(), tensor.data()), |bytes| (Dtype::F16, bytes));
        packed.push((name, TensorView::new(dtype, tensor.shape().to_vec(), bytes).map_err(damaged)?));
    }
    safetensors::serialize(packed, None).map_err(damaged)
}

pub struct Weights<'a>(SafeTensors<'a>);

impl<'a> Weights<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self> {
        SafeTensors::deserialize(file).map(Self).map_err(damaged)
    }

    fn tensor(&self, layer: &str, part: &str) -> Result<TensorView<'a>> {
        self.0.tensor(&format!("{layer}.{part}")).map_err(damaged)
    }

    pub fn has(&self, layer: &str) -> bool {
        self.tensor(layer, "weight").is_ok()
    }

    /// Loads a convolution, and folds in the batch normalisation that follows it.
    pub fn with_batch_norm(&self, layer: &str, norm: &str, activation: Activation) -> Result<Convolution> {
        let part = |name| self.tensor(norm, name).map(|tensor| values_of(&tensor));
        let mut scales = part("weight")?;
        for (scale, variance) in scales.iter_mut().zip(part("running_var")?) {
            *scale /= (variance + BATCH_NORM_EPSILON).sqrt();
        }
        let mut biases = part("bias")?;
        for ((bias, mean), scale) in biases.iter_mut().zip(part("running_mean")?).zip(&scales) {
            *bias -= mean * scale;
        }
        self.convolution(layer, &scales, &biases, activation)
    }

    pub fn with_bias(&self, layer: &str, activation: Activation) -> Result<Convolution> {
        let biases = values_of(&self.tensor(layer, "bias")?);
        self.convolution(layer, &vec![1.0; biases.len()], &biases, activation)
    }

    fn convolution(
        &self,
        layer: &str,
        scales: &[f32],
        biases: &[f32],
        activation: Activation,
    ) -> Result<Convolution> {
        let tensor = self.tensor(layer, "weight")?;
        let &[outputs, inputs, kernel, _] = tensor.shape() else { return Err(damaged(layer)) };
        let values = values_of(&tensor);
        let taps = kernel * kernel;
        let mut weights = Vec::with_capacity(values.len() / LANES);
        for first in (0..outputs).step_by(LANES) {
            for tap in 0..taps {
                weights.extend((0..inputs).map(|input| {
                    std::array::from_fn(|lane| {
                        scales[first + lane] * values[((first + lane) * inputs + input) * taps + tap]
                    })
                }));
            }
        }
        Ok(Convolution { kernel, weights, biases: biases.as_chunks().0.to_vec(), activation })
    }
}
