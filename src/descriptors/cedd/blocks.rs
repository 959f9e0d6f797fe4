//! Divides a picture into blocks, and computes each block's mean colour and the luminance of its quadrants.

use image::RgbImage;

/// Up to this many pixels, the rounding error of a floating-point mean is below 1 / (1000 × pixels).
const LARGEST_EXACT_QUADRANT: u64 = 1 << 16;

#[derive(Debug, PartialEq)]
pub struct Block {
    /// The mean luminance of the top left, top right, bottom left and bottom right quadrants.
    pub luminance: [i64; 4],
    pub colour: [i32; 3],
}

/// The number of blocks across and down, and the width and height of a quadrant in pixels.
struct Grid {
    across: usize,
    down: usize,
    width: usize,
    height: usize,
}

impl Grid {
    fn over(pixels: &RgbImage) -> Self {
        let width = pixels.width() as usize;
        let height = pixels.height() as usize;
        let square = |n: usize| Self { across: n, down: n, width: width / (2 * n), height: height / (2 * n) };
        match width.min(height) {
            80.. => square(40),
            40.. => square(20),
            _ => Self { across: width / 2, down: height / 2, width: 1, height: 1 },
        }
    }

    fn quadrant_area(&self) -> u64 {
        (self.width * self.height) as u64
    }

    /// Iterates over the lines of pixels in one row of quadrants.
    fn lines<'a>(&self, pixels: &'a RgbImage, row: usize) -> impl Iterator<Item = &'a [u8]> {
        let stride = pixels.width() as usize * 3;
        pixels.as_raw()[row * self.height * stride..].chunks_exact(stride).take(self.height)
    }

    /// Sums each colour channel over each quadrant in a row. Columns are summed first, which vectorises.
    fn channel_sums(&self, pixels: &RgbImage, row: usize) -> Vec<[u64; 3]> {
        let mut columns = vec![0_u32; self.across * 2 * self.width * 3];
        for line in self.lines(pixels, row) {
            for (sum, &value) in columns.iter_mut().zip(line) {
                *sum += u32::from(value);
            }
        }
        let add = |[r, g, b]: [u64; 3], column: &[u32; 3]| {
            [r + u64::from(column[0]), g + u64::from(column[1]), b + u64::from(column[2])]
        };
        columns.as_chunks().0.chunks(self.width).map(|quadrant| quadrant.iter().fold([0; 3], add)).collect()
    }

    /// Computes the mean luminance by its definition: a floating-point sum in raster order, rounded down.
    fn float_luminance(&self, pixels: &RgbImage, row: usize, column: usize) -> i64 {
        let mut sum = 0.0;
        for line in self.lines(pixels, row) {
            for &[r, g, b] in &line.as_chunks().0[column * self.width..][..self.width] {
                sum += (0.114 * f64::from(b) + 0.587 * f64::from(g)) + 0.299 * f64::from(r);
            }
        }
        (sum * (4.0 / (4 * self.quadrant_area()) as f64)) as i64
    }

    /// Computes the mean luminance from integer sums. It falls back to [`Self::float_luminance`] where
    /// rounding error could change the result, such as when the exact mean is an integer.
    fn luminance(&self, pixels: &RgbImage, row: usize, column: usize, [r, g, b]: [u64; 3]) -> i64 {
        let total = 299 * r + 587 * g + 114 * b;
        let divisor = 1000 * self.quadrant_area();
        if total.is_multiple_of(divisor) || self.quadrant_area() > LARGEST_EXACT_QUADRANT {
            self.float_luminance(pixels, row, column)
        } else {
            (total / divisor) as i64
        }
    }
}

/// Returns the picture's blocks in raster order.
pub fn summarise(pixels: &RgbImage) -> Vec<Block> {
    let grid = Grid::over(pixels);
    if grid.across == 0 {
        return Vec::new();
    }
    let mut blocks = Vec::with_capacity(grid.across * grid.down);
    for y in 0..grid.down {
        let halves = [0, 1].map(|half| grid.channel_sums(pixels, 2 * y + half));
        blocks.extend((0..grid.across).map(|x| {
            let quadrants = [(0, 2 * x), (0, 2 * x + 1), (1, 2 * x), (1, 2 * x + 1)];
            let luminance = quadrants
                .map(|(half, column)| grid.luminance(pixels, 2 * y + half, column, halves[half][column]));
            let colour = [0, 1, 2].map(|channel| {
                let sum: u64 = quadrants.iter().map(|&(half, column)| halves[half][column][channel]).sum();
                (sum / (4 * grid.quadrant_area())) as i32
            });
            Block { luminance, colour }
        }));
    }
    blocks
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    fn reference_blocks(pixels: &RgbImage) -> Vec<Block> {
        let Grid { across, down, width, height } = Grid::over(pixels);
        let w = 2 * width;
        let h = 2 * height;
        let block = |index: usize| {
            let mut luminance = [0.0; 4];
            let mut colour = [0; 3];
            for (y, x) in (0..w * h).map(|n| (n / w, n % w)) {
                let left = index % across * w;
                let top = index / across * h;
                let rgb = pixels.get_pixel((left + x) as u32, (top + y) as u32).0;
                let [r, g, b] = rgb.map(f64::from);
                luminance[2 * (y / height) + x / width] += (0.114 * b + 0.587 * g) + 0.299 * r;
                for channel in 0..3 {
                    colour[channel] += i32::from(rgb[channel]);
                }
            }
            Block {
                luminance: luminance.map(|sum| (sum * (4.0 / (w * h) as f64)).floor() as i64),
                colour: colour.map(|sum| sum / (w * h) as i32),
            }
        };
        (0..across * down).map(block).collect()
    }

    #[test]
    fn integer_sums_match_the_reference_implementation() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (width, height) in
            [(1, 9), (9, 1), (2, 2), (39, 300), (79, 41), (159, 80), (640, 480), (563, 811)]
        {
            let noise =
                RgbImage::from_fn(width, height, |_, _| Rgb([(); 3].map(|()| random.next_u32() as u8)));
            // Flat greys have integer means, for which rounding error changes the result.
            let greys = RgbImage::from_fn(width, height, |x, y| Rgb([(x / 16 + y / 24 * 40) as u8; 3]));
            for pixels in [noise, greys] {
                assert_eq!(summarise(&pixels), reference_blocks(&pixels), "{width} x {height}");
            }
        }
    }
}
