//! Linear scales and their ticks.

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    /// The smallest scale that includes all the values. It has a length of 1 if they do not vary.
    pub fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.fold(low, f64::max);
        Self { low, high: if high > low { high } else { low + 1.0 } }
    }

    /// The distance between ticks: 1, 2 or 5 times a power of ten, for at most about five intervals.
    fn step(self) -> f64 {
        let smallest = (self.high - self.low) / 5.5;
        let power = libm::pow(10.0, libm::log10(smallest).floor());
        [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= smallest).unwrap_or(10.0) * power
    }

    /// Extends both ends to the next tick.
    pub fn rounded(self) -> Self {
        let step = self.step();
        Self { low: (self.low / step + 1e-9).floor() * step, high: (self.high / step - 1e-9).ceil() * step }
    }

    /// Maps a value to the range from `start` to `end`.
    pub fn map(self, value: f64, [start, end]: [f64; 2]) -> f64 {
        start + (end - start) * (value - self.low) / (self.high - self.low)
    }

    /// The value and the label of each tick.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let step = self.step();
        let (unit, suffix) = match self.high {
            1e6.. => (1e6, "M"),
            1e4.. => (1e3, "k"),
            _ => (1.0, ""),
        };
        let decimals = (-libm::log10(step / unit) - 1e-9).ceil().clamp(0.0, 9.0) as usize;
        let multiples = (self.low / step - 1e-9).ceil() as i32..=(self.high / step + 1e-9).floor() as i32;
        multiples.take(12).map(move |multiple| {
            let value = f64::from(multiple) * step;
            (value, format!("{:.decimals$}{suffix}", value / unit).replace('-', "−"))
        })
    }
}
