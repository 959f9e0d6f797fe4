//! The shapes and text from which charts are built.

use textwrap::core::display_width;

use crate::reports::text::{html as escape, printable};

pub const INK: &str = "#1f2328";
pub const LINE_HEIGHT: f64 = 14.0;
/// A generous mean width of a character, since fonts cannot be measured here.
const CHARACTER_WIDTH: f64 = 6.6;

/// With six colours and seven shapes, 42 series all look different, and none relies on colour alone.
const COLOURS: [&str; 6] = ["#1f5fa6", "#c75200", "#00805c", "#a8478a", "#4a4f57", "#8f7300"];
/// The outlines of the shapes after the circle: a square, a triangle, a diamond, a cross, a star and a wedge.
const SHAPES: [&str; 6] = [
    "M-3.5-3.5h7v7h-7z",
    "M0-5.5L5 3.5H-5z",
    "M0-5.5L4.5 0 0 5.5-4.5 0z",
    "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z",
    "M0-6L1.5-2 5.7-1.9 2.4.8 3.5 4.9 0 2.5-3.5 4.9-2.4.8-5.7-1.9-1.5-2z",
    "M0 5.5L5-3.5H-5z",
];

/// The part of a text that is placed at its coordinates.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// The estimated width of the widest text.
pub fn widest(texts: &[String]) -> f64 {
    texts.iter().map(|text| display_width(text)).max().unwrap_or(0) as f64 * CHARACTER_WIDTH
}

/// Breaks a text into lines of at most this width.
pub fn wrap(text: &str, width: f64) -> Vec<String> {
    let columns = (width / CHARACTER_WIDTH).round().max(1.0) as usize;
    textwrap::wrap(&printable(text), columns).into_iter().map(Into::into).collect()
}

/// The element that a browser shows as a tooltip.
pub fn tooltip(text: &str) -> String {
    format!("<title>{}</title>", escape(text))
}

/// An SVG's content, which grows downwards.
pub struct Canvas {
    pub width: f64,
    /// The height that is used so far.
    pub height: f64,
    pub markup: String,
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, height: 0.0, markup: String::new() }
    }

    /// Appends markup that is already escaped.
    pub fn raw(&mut self, markup: &str) {
        self.markup += markup;
    }

    /// Draws one line of text, centred vertically on `y`.
    pub fn text(&mut self, [x, y]: [f64; 2], anchor: Anchor, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        self.raw(&format!(
            r#"<text x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{}</text>"#,
            y + 4.0,
            escape(text)
        ));
    }

    /// Draws lines of text downwards, with the first centred on `y`.
    pub fn text_lines(&mut self, [x, y]: [f64; 2], anchor: Anchor, lines: &[String]) {
        for (index, line) in lines.iter().enumerate() {
            self.text([x, y + index as f64 * LINE_HEIGHT], anchor, line);
        }
    }

    /// Adds wrapped text below what has been drawn.
    pub fn paragraph(&mut self, text: &str) {
        let lines = wrap(text, self.width);
        self.text_lines([0.0, self.height + LINE_HEIGHT / 2.0], Anchor::Start, &lines);
        self.height += lines.len() as f64 * LINE_HEIGHT;
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = [f64; 2]>, attributes: &str) {
        let points: Vec<String> = points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
        self.raw(&format!(r#"<path d="M{}" {attributes}/>"#, points.join("L")));
    }

    /// Draws a grid line, in a translucent grey that suits any background.
    pub fn grid_line(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.path([from, to], r#"stroke="gray" stroke-opacity=".25""#);
    }

    /// Draws in the colour of a series.
    pub fn in_series(&mut self, series: usize, draw: impl FnOnce(&mut Self)) {
        let index = series % COLOURS.len();
        self.raw(&format!(r#"<g class="series-{index}" fill="{0}" stroke="{0}">"#, COLOURS[index]));
        draw(self);
        self.raw("</g>");
    }

    /// Draws the shape of a series, with a tooltip.
    pub fn marker(&mut self, [x, y]: [f64; 2], series: usize, description: &str) {
        let tooltip = tooltip(description);
        self.raw(&match (series % (SHAPES.len() + 1)).checked_sub(1) {
            None => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" stroke="none">{tooltip}</circle>"#),
            Some(shape) => {
                format!(
                    r#"<path transform="translate({x:.1} {y:.1})" d="{}" stroke="none">{tooltip}</path>"#,
                    SHAPES[shape]
                )
            }
        });
    }

    /// Adds a legend below what has been drawn, in as many columns as fit.
    pub fn legend(&mut self, names: &[String]) {
        let column_width = (widest(names) + 30.0).min(self.width);
        let mut series = 0;
        for row in names.chunks((self.width / column_width) as usize) {
            let y = self.height + LINE_HEIGHT / 2.0;
            let mut line_count = 1;
            for (column, name) in row.iter().enumerate() {
                let x = 8.0 + column as f64 * column_width;
                let lines = wrap(name, column_width - 24.0);
                self.in_series(series, |canvas| canvas.marker([x, y], series, name));
                self.text_lines([x + 11.0, y], Anchor::Start, &lines);
                line_count = line_count.max(lines.len());
                series += 1;
            }
            self.height += line_count as f64 * LINE_HEIGHT + 4.0;
        }
    }
}
