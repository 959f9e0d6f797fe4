//! Draws charts as SVG, for the page, for its exports and for HTML reports.
//!
//! Colours are presentation attributes for a white background, so the SVG needs no style sheet. The page overrides
//! them for its themes through the classes `series-0` to `series-5`.

mod canvas;
mod long_tail;
mod plots;
mod scale;

use serde::Deserialize;
use tsify::Tsify;

use self::canvas::{Canvas, INK};
use self::scale::Scale;
use crate::evaluation::{Chart, ChartKind};

/// The space around a chart that has a caption.
const MARGIN: f64 = 16.0;

/// The text that a chart needs when it is shown without its panel.
#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct Caption {
    /// The title above the chart.
    pub title: String,
    /// The sentences below it.
    pub notes: Vec<String>,
}

/// Draws one of a panel's charts, `width` pixels wide, on the scale that the `panel`'s charts share.
///
/// With a caption, it also gets a margin and a white background.
pub fn draw(chart: &Chart, panel: &[Chart], width: f64, caption: Option<&Caption>) -> String {
    // The scale always includes 0, so that a small difference looks small.
    let ends = panel.iter().flat_map(|chart| &chart.points).flat_map(|point| [point.low, point.high]);
    let scale = Scale::covering(ends.chain([0.0])).rounded();
    let mut canvas = Canvas::new(width.max(200.0));
    if let Some(caption) = caption {
        canvas.raw(r#"<g font-weight="bold" font-size="12.5">"#);
        canvas.paragraph(&caption.title);
        canvas.raw("</g>");
        canvas.height += 6.0;
    }
    match chart.kind {
        ChartKind::Rows | ChartKind::Groups => plots::dots(&mut canvas, chart, scale),
        ChartKind::Curves | ChartKind::Steps => plots::lines(&mut canvas, chart, scale),
        ChartKind::Tail => long_tail::histograms(&mut canvas, chart),
        ChartKind::Heat => plots::heat_map(&mut canvas, chart),
    }
    if let Some(caption) = caption.filter(|caption| !caption.notes.is_empty()) {
        canvas.raw(r#"<g font-size="11">"#);
        canvas.paragraph(&caption.notes.join(" "));
        canvas.raw("</g>");
    }
    let margin = if caption.is_some() { MARGIN } else { 0.0 };
    let (origin, [width, height]) =
        (0.0 - margin, [canvas.width, canvas.height].map(|size| (size + 2.0 * margin).ceil()));
    let size = format!(r#"width="{width}" height="{height}""#);
    let background = caption.map(|_| format!(r#"<rect x="{origin}" y="{origin}" {size} fill="white"/>"#));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{origin} {origin} {width} {height}" fill="{INK}" font-family="Helvetica, Arial, sans-serif" font-size="12">{}{}</svg>"#,
        background.unwrap_or_default(),
        canvas.markup
    )
}
