//! Seeded random numbers that are the same on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    /// Each `purpose` has a stream of its own, so that one step's draws never affect another's.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(xxhash_rust::xxh3::xxh3_64(purpose.as_bytes()));
        Self(generator)
    }

    /// Returns the stream as it would be after this many draws, so that threads can each take a part of it.
    pub fn skipping(&self, draws: usize) -> Self {
        let mut generator = self.0.clone();
        generator.set_word_pos(generator.get_word_pos() + 2 * draws as u128);
        Self(generator)
    }

    /// Draws uniformly from [0, 1).
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Draws uniformly from `0..bound`. The draw is 64 bits wide, whatever the width of `usize`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Draws a seed from the operating system. It has at most six digits, so that it is easy to pass on.
pub fn fresh_seed() -> crate::Result<u32> {
    let drawn =
        getrandom::u32().map_err(|error| crate::Error::Unusable(format!("No seed could be drawn: {error}")));
    Ok(drawn? % 1_000_000)
}
