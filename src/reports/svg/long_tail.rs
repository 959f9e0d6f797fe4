//! Lays out a histogram for each series, one below the other and on one scale.

use super::canvas::{Anchor, Canvas, LINE_HEIGHT, tooltip, widest, wrap};
use super::plots::{describe, index_of};
use crate::evaluation::{Chart, Point};

/// A larger share would flatten all the other bars, so its bar is cut off and ends in a point.
const LARGEST_SHARE: f64 = 0.25;
const LARGEST_HEIGHT: f64 = 48.0;
const POINT_HEIGHT: f64 = 7.0;
const STRIP_HEIGHT: f64 = 4.0;
const GAP: f64 = 2.0;
/// The room that a heading leaves for the first bar's label.
const LABEL_WIDTH: f64 = 36.0;

/// The colours of the bars, of the first series' bars and of the strips, as numbers of series.
const BLUE: usize = 0;
const GREY: usize = 4;
const ORANGE: usize = 1;

fn height_of(point: &Point) -> f64 {
    let tip = if point.mean > LARGEST_SHARE { POINT_HEIGHT } else { 0.0 };
    LARGEST_HEIGHT * (point.mean / LARGEST_SHARE).clamp(0.0, 1.0) + tip
}

/// Draws a bar that stands on `base`, and under it a strip that is filled as far as the point's coverage.
fn bar(canvas: &mut Canvas, point: &Point, [left, right]: [f64; 2], base: f64, colour: usize) {
    let top = base - height_of(point);
    let shoulder = top.max(base - LARGEST_HEIGHT);
    let outline =
        [[left, base], [left, shoulder], [(left + right) / 2.0, top], [right, shoulder], [right, base]];
    canvas.raw(&format!("<g>{}", tooltip(&describe(point))));
    canvas.in_series(colour, |canvas| canvas.path(outline, r#"stroke="none""#));
    if let Some(coverage) = point.coverage {
        let y = base + GAP + STRIP_HEIGHT / 2.0;
        canvas.in_series(ORANGE, |canvas| {
            for (end, opacity) in [(right, 0.15), (left + coverage * (right - left), 0.7)] {
                let paint = format!(r#"stroke-width="{STRIP_HEIGHT}" stroke-opacity="{opacity}""#);
                canvas.path([[left, y], [end, y]], &paint);
            }
        });
    }
    canvas.raw("</g>");
}

pub fn histograms(canvas: &mut Canvas, chart: &Chart) {
    let step = canvas.width / chart.labels.len().max(1) as f64;
    let left_of = |point: &Point| step * index_of(&chart.labels, &point.label) as f64;
    for (series, name) in chart.series.iter().enumerate() {
        let points = Vec::from_iter(chart.points.iter().filter(|point| point.series == *name));
        let tallest_after = |x: f64| {
            let after = points.iter().filter(|point| left_of(point) + step > x);
            after.map(|point| height_of(point)).fold(0.0, f64::max)
        };
        // The bars fall towards the right, so the heading goes there, just above them.
        let note = chart.series_notes.get(series).filter(|note| !note.is_empty());
        let heading = note.map_or(name.clone(), |note| format!("{name}: {note}"));
        let lines = wrap(&heading, canvas.width - LABEL_WIDTH);
        let heading_top =
            tallest_after(canvas.width - widest(&lines)) + 3.0 + lines.len() as f64 * LINE_HEIGHT;
        let first = points.first().map(|point| (point.mean, height_of(point)));
        let base = canvas.height + 6.0 + heading_top.max(tallest_after(0.0) + LINE_HEIGHT);
        canvas.text_lines([canvas.width, base - heading_top + LINE_HEIGHT / 2.0], Anchor::End, &lines);
        // The first bar's share gives the scale.
        if let Some((share, height)) = first {
            let y = base - height - LINE_HEIGHT / 2.0;
            canvas.text([0.0, y], Anchor::Start, &format!("{:.0}%", 100.0 * share));
        }
        for point in points {
            let left = left_of(point);
            bar(canvas, point, [left, left + step - GAP], base, if series == 0 { GREY } else { BLUE });
        }
        canvas.height = base + GAP + STRIP_HEIGHT;
    }
    canvas.height += LINE_HEIGHT + 10.0;
    canvas.text([canvas.width / 2.0, canvas.height - 10.0], Anchor::Middle, &chart.variable);
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::evaluation::ChartKind;
    use crate::evaluation::statistics::Estimate;

    #[test]
    fn names_stay_text_and_a_series_without_results_keeps_its_heading() {
        let mut chart = Chart::new("", ChartKind::Tail, "", "");
        for (label, share) in [("first", 1.0), ("second", 0.0)] {
            chart.add("<b>&", label, Estimate::with_range(&[share]));
            chart.add("unfinished", label, None);
        }
        let svg = crate::reports::svg::draw(&chart, &[], 0.0, None);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts =
            document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
        assert_eq!(Vec::from_iter(texts), ["<b>&", "100%", "unfinished"]);
        assert!(!svg.contains("NaN"), "{svg}");
    }
}
