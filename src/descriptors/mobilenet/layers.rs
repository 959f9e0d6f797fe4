//! Pointwise, depthwise and full convolutions on square feature maps in channels-last layout.
//!
//! Everything is inlined into one function for each SIMD width. Each lane is an output channel, so the order
//! of the sums does not depend on that width.

/// Every layer's number of output channels is a multiple of this.
pub const LANES: usize = 8;
/// The number of pixels whose sums are kept in registers at once. WebAssembly has too few registers for more.
const TILE_PIXELS: usize = 4;

type Lanes = [f32; LANES];

#[derive(Clone, Copy)]
pub enum Activation {
    Linear,
    Relu,
    HardSwish,
    HardSigmoid,
}

// `f32::max` has to handle NaN, so it does not compile to a single instruction.
#[inline(always)]
fn at_least(value: f32, floor: f32) -> f32 {
    if value < floor { floor } else { value }
}

#[inline(always)]
fn hard_sigmoid(value: f32) -> f32 {
    let rising = at_least(value * (1.0 / 6.0) + 0.5, 0.0);
    if 1.0 < rising { 1.0 } else { rising }
}

impl Activation {
    #[inline(always)]
    fn apply(self, values: &mut [f32]) {
        #[inline(always)]
        fn each(values: &mut [f32], change: impl Fn(f32) -> f32) {
            for value in values {
                *value = change(*value);
            }
        }
        match self {
            Self::Linear => {}
            Self::Relu => each(values, |value| at_least(value, 0.0)),
            Self::HardSwish => each(values, |value| value * hard_sigmoid(value)),
            Self::HardSigmoid => each(values, hard_sigmoid),
        }
    }
}

pub struct FeatureMap {
    pub side: usize,
    pub channels: usize,
    /// The values, indexed by row, then column, then channel.
    pub values: Vec<f32>,
}

impl FeatureMap {
    #[inline(always)]
    fn zeros(side: usize, channels: usize) -> Self {
        Self { side, channels, values: vec![0.0; side * side * channels] }
    }

    /// Global average pooling: returns the mean of each channel as a 1 × 1 map.
    #[inline(always)]
    pub fn pooled(&self) -> Self {
        let mut means = Self::zeros(1, self.channels);
        for pixel in self.values.chunks_exact(self.channels) {
            for (sum, value) in means.values.iter_mut().zip(pixel) {
                *sum += value;
            }
        }
        for sum in &mut means.values {
            *sum /= (self.side * self.side) as f32;
        }
        means
    }

    #[inline(always)]
    pub fn scale_channels(&mut self, gates: &Self) {
        for pixel in self.values.chunks_exact_mut(self.channels) {
            for (value, gate) in pixel.iter_mut().zip(&gates.values) {
                *value *= gate;
            }
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (sum, value) in self.values.iter_mut().zip(&other.values) {
            *sum += value;
        }
    }
}

/// A convolution with its batch normalisation folded into the weights and biases.
pub struct Convolution {
    /// The width and height of the kernel.
    pub kernel: usize,
    /// The weights, indexed by group of [`LANES`] output channels, then kernel row, column and input channel.
    pub weights: Vec<Lanes>,
    pub biases: Vec<Lanes>,
    pub activation: Activation,
}

#[inline(always)]
fn add_product(sums: &mut Lanes, left: &Lanes, right: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += left[lane] * right[lane];
    }
}

impl Convolution {
    #[inline(always)]
    fn channels(&self) -> usize {
        self.biases.len() * LANES
    }

    /// Multiplies the channels of `N` pixels by the weight matrix.
    #[inline(always)]
    fn tile<const N: usize>(&self, inputs: &[f32], outputs: &mut [Lanes]) {
        let groups = self.biases.len();
        let depth = inputs.len() / N;
        let rows: [&[f32]; N] = std::array::from_fn(|pixel| &inputs[pixel * depth..][..depth]);
        for (group, &bias) in self.biases.iter().enumerate() {
            let weights = &self.weights[group * depth..][..depth];
            let mut sums = [bias; N];
            for channel in 0..depth {
                for pixel in 0..N {
                    add_product(&mut sums[pixel], &[rows[pixel][channel]; LANES], &weights[channel]);
                }
            }
            for pixel in 0..N {
                outputs[pixel * groups + group] = sums[pixel];
            }
        }
    }

    #[inline(always)]
    fn multiply(&self, inputs: &[f32], outputs: &mut [f32]) {
        let depth = self.weights.len() / self.biases.len();
        let width = self.channels();
        for (inputs, outputs) in
            inputs.chunks(TILE_PIXELS * depth).zip(outputs.chunks_mut(TILE_PIXELS * width))
        {
            if inputs.len() == TILE_PIXELS * depth {
                self.tile::<TILE_PIXELS>(inputs, outputs.as_chunks_mut().0);
            } else {
                for (input, output) in inputs.chunks(depth).zip(outputs.chunks_mut(width)) {
                    self.tile::<1>(input, output.as_chunks_mut().0);
                }
            }
            self.activation.apply(outputs);
        }
    }

    /// Applies a 1 × 1 convolution, which mixes the channels of each pixel.
    #[inline(always)]
    pub fn pointwise(&self, input: &FeatureMap) -> FeatureMap {
        let mut output = FeatureMap::zeros(input.side, self.channels());
        self.multiply(&input.values, &mut output.values);
        output
    }

    /// Applies the first layer, a 3 × 3 convolution of the three colour channels with stride 2. Each row's
    /// windows are unrolled (im2col), which turns the convolution into a matrix product.
    #[inline(always)]
    pub fn stem(&self, input: &FeatureMap) -> FeatureMap {
        let side = input.side / 2;
        let mut output = FeatureMap::zeros(side, self.channels());
        // The input's side is even, so only the top and left windows need padding.
        let mut windows = vec![[[0.0; 9]; 3]; side];
        for (y, row) in output.values.chunks_mut(side * self.channels()).enumerate() {
            for down in usize::from(y == 0)..3 {
                let line = &input.values[(2 * y + down - 1) * input.side * 3..][..input.side * 3];
                windows[0][down][3..].copy_from_slice(&line[..6]);
                for (x, window) in windows.iter_mut().enumerate().skip(1) {
                    window[down].copy_from_slice(&line[6 * x - 3..][..9]);
                }
            }
            self.multiply(windows.as_flattened().as_flattened(), row);
        }
        output
    }

    #[inline(always)]
    pub fn depthwise(&self, input: &FeatureMap, stride: usize) -> FeatureMap {
        match (self.kernel, stride) {
            (3, 1) => self.filter::<3, 1>(input),
            (3, _) => self.filter::<3, 2>(input),
            (_, 1) => self.filter::<5, 1>(input),
            _ => self.filter::<5, 2>(input),
        }
    }

    /// Convolves each channel separately. Each group of channels is copied into a zero-padded plane, so that
    /// the windows need no bounds checks.
    #[inline(always)]
    fn filter<const KERNEL: usize, const STRIDE: usize>(&self, input: &FeatureMap) -> FeatureMap {
        let side = input.side / STRIDE;
        let groups = self.biases.len();
        let pitch = side.next_multiple_of(TILE_PIXELS) * STRIDE + KERNEL;
        let mut plane = vec![[0.0; LANES]; pitch * (input.side + KERNEL)];
        let mut output = FeatureMap::zeros(side, input.channels);
        let outputs: &mut [Lanes] = output.values.as_chunks_mut().0;
        let inputs: &[Lanes] = input.values.as_chunks().0;
        for (group, &bias) in self.biases.iter().enumerate() {
            for (y, row) in inputs.chunks_exact(input.side * groups).enumerate() {
                let line = &mut plane[(y + KERNEL / 2) * pitch + KERNEL / 2..];
                for (padded, pixel) in line.iter_mut().zip(row.chunks_exact(groups)) {
                    *padded = pixel[group];
                }
            }
            let window: &[[Lanes; KERNEL]] = self.weights[group * KERNEL * KERNEL..].as_chunks().0;
            for y in 0..side {
                for x in (0..side).step_by(TILE_PIXELS) {
                    let mut sums = [bias; TILE_PIXELS];
                    for (down, weights) in window[..KERNEL].iter().enumerate() {
                        let line = &plane[(y * STRIDE + down) * pitch + x * STRIDE..]
                            [..(TILE_PIXELS - 1) * STRIDE + KERNEL];
                        for across in 0..KERNEL {
                            for pixel in 0..TILE_PIXELS {
                                add_product(
                                    &mut sums[pixel],
                                    &line[pixel * STRIDE + across],
                                    &weights[across],
                                );
                            }
                        }
                    }
                    for pixel in 0..TILE_PIXELS {
                        if x + pixel < side {
                            outputs[(y * side + x + pixel) * groups + group] = sums[pixel];
                        }
                    }
                }
            }
        }
        self.activation.apply(&mut output.values);
        output
    }
}
