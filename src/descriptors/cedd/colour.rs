//! Computes a block's weights on the 24 colours, by fuzzy rules over hue, saturation and value.

use super::COLOURS;

/// A trapezoidal membership function. It rises from 0 to 1 between the first two numbers, and falls back to 0
/// between the last two.
type Trapezoid = [i32; 4];

const WHITE: usize = 0;
const GREY: usize = 1;
const BLACK: usize = 2;
const RED: usize = 3;

/// The hues red, orange, yellow, green, cyan, blue, magenta, and red again.
const HUES: [Trapezoid; 8] = [
    [0, 0, 5, 10],
    [5, 10, 35, 50],
    [35, 50, 70, 85],
    [70, 85, 150, 165],
    [150, 165, 195, 205],
    [195, 205, 265, 280],
    [265, 280, 315, 330],
    [315, 330, 360, 360],
];
const SATURATIONS: [Trapezoid; 2] = [[0, 0, 10, 75], [10, 75, 255, 255]];
const VALUES: [Trapezoid; 3] = [[0, 0, 10, 75], [10, 75, 180, 220], [180, 220, 255, 255]];
const LOW_AND_HIGH: [Trapezoid; 2] = [[0, 0, 68, 188], [68, 188, 255, 255]];

fn membership([p, q, u, v]: Trapezoid, x: i32) -> f64 {
    if x < p || x > v {
        0.0
    } else if x < q {
        f64::from(x - p) / f64::from(q - p)
    } else if x <= u {
        1.0
    } else {
        f64::from(x - u) / f64::from(u - v) + 1.0
    }
}

/// Converts RGB to HSV. The hue offsets are one below the usual 360, 120 and 240, to match LIRE.
fn hue_saturation_value([r, g, b]: [i32; 3]) -> (i32, i32, i32) {
    let value = r.max(g).max(b);
    let range = value - r.min(g).min(b);
    if range == 0 {
        return (0, 0, value);
    }
    let (offset, difference) = if value == r {
        (if g >= b { 0 } else { 359 }, g - b)
    } else if value == g {
        (119, b - r)
    } else {
        (239, r - g)
    };
    (offset + (60 * difference).div_euclid(range), 255 * range / value, value)
}

/// Returns the weights of white, grey, black and the seven hues. Each rule adds its strength to one of them.
fn base_colours(hue: i32, saturation: i32, value: i32) -> [f64; 10] {
    let saturations = SATURATIONS.map(|set| membership(set, saturation));
    let values = VALUES.map(|set| membership(set, value));
    let mut totals = [0.0; 10];
    for (index, in_hue) in HUES.map(|set| membership(set, hue)).into_iter().enumerate() {
        if in_hue == 0.0 {
            continue;
        }
        let chromatic = RED + index % 7;
        for (colours, in_saturation) in
            [[BLACK, GREY, WHITE], [BLACK, chromatic, chromatic]].into_iter().zip(saturations)
        {
            for (colour, in_value) in colours.into_iter().zip(values) {
                totals[colour] += in_hue.min(in_saturation).min(in_value);
            }
        }
    }
    totals
}

/// Returns the weights of white, grey and black, followed by a light, a medium and a dark shade of each hue.
pub fn weights(rgb: [i32; 3]) -> [f64; COLOURS] {
    let (hue, saturation, value) = hue_saturation_value(rgb);
    let base = base_colours(hue, saturation, value);
    let [pale, vivid] = LOW_AND_HIGH.map(|set| membership(set, saturation));
    let [dim, bright] = LOW_AND_HIGH.map(|set| membership(set, value));
    let shades = [pale.min(bright), vivid.min(bright), pale.min(dim) + vivid.min(dim)];
    std::array::from_fn(|index| match index.checked_sub(RED) {
        None => base[index],
        Some(shaded) => base[RED + shaded / 3] * shades[shaded % 3],
    })
}
