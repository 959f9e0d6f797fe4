//! Lays out each kind of chart. Each function draws below what the canvas already has.

use super::canvas::{Anchor, Canvas, LINE_HEIGHT, tooltip, widest, wrap};
use super::scale::Scale;
use crate::evaluation::statistics::Estimate;
use crate::evaluation::{Chart, ChartKind, Entry, Point, rounded};

/// With more series than this, intervals would hide the lines, so they are left to the tooltips and the table.
const MAX_BANDS: usize = 5;

pub fn index_of(names: &[String], name: &str) -> usize {
    names.iter().position(|other| other == name).unwrap_or(0)
}

fn shown(&Point { mean, low, high, .. }: &Point) -> String {
    Entry::Interval(Estimate { mean, low, high }).shown()
}

pub fn describe(point: &Point) -> String {
    let label = if point.label == point.series { String::new() } else { format!(", {}", point.label) };
    format!("{}{label}: {}", point.series, shown(point))
}

/// Adds a horizontal axis between `left` and `right`, from the position and label of each tick.
fn horizontal_axis(canvas: &mut Canvas, [left, right]: [f64; 2], ticks: Vec<(f64, String)>, title: &str) {
    let spacing = (right - left) / ticks.len().max(1) as f64;
    // Where labels would overlap, only some are drawn. A long label is wrapped first.
    let labels: Vec<String> = ticks.iter().map(|(_, label)| label.clone()).collect();
    let stride = ((widest(&labels).min(60.0) + 4.0) / spacing).ceil().max(1.0);
    let mut line_count = 1;
    for (x, label) in ticks.iter().step_by(stride as usize) {
        let lines = wrap(label, stride * spacing);
        canvas.text_lines([*x, canvas.height + 12.0], Anchor::Middle, &lines);
        line_count = line_count.max(lines.len());
    }
    canvas.height += line_count as f64 * LINE_HEIGHT + 30.0;
    canvas.text([(left + right) / 2.0, canvas.height - 14.0], Anchor::Middle, title);
}

/// A dot plot with error bars, and a row for each label.
pub fn dots(canvas: &mut Canvas, chart: &Chart, scale: Scale) {
    let is_grouped = chart.kind == ChartKind::Groups;
    let label_width = widest(&chart.labels).min(0.42 * canvas.width);
    let labels: Vec<Vec<String>> = chart.labels.iter().map(|label| wrap(label, label_width)).collect();
    let dots_per_row = if is_grouped { chart.series.len() as f64 } else { 1.0 };
    let text_height = labels.iter().map(Vec::len).max().unwrap_or(1) as f64 * LINE_HEIGHT;
    let row_height = (text_height + 6.0).max(9.0 * (dots_per_row + 1.0)).max(28.0);
    let (top, bottom) = (canvas.height + 4.0, canvas.height + 4.0 + row_height * labels.len() as f64);
    let span = [label_width + 14.0, canvas.width - if is_grouped { 16.0 } else { 48.0 }];
    let x = |value| scale.map(value, span);

    for (value, _) in scale.ticks() {
        canvas.grid_line([x(value), top], [x(value), bottom]);
    }
    for (row, lines) in labels.iter().enumerate() {
        let y = top + row_height * row as f64;
        let first_line = y + (row_height - (lines.len() as f64 - 1.0) * LINE_HEIGHT) / 2.0;
        canvas.text_lines([span[0] - 10.0, first_line], Anchor::End, lines);
        if is_grouped {
            canvas.grid_line([span[0], y], [span[1], y]);
        }
    }
    for point in &chart.points {
        let series = if is_grouped { index_of(&chart.series, &point.series) } else { 0 };
        let row = index_of(&chart.labels, &point.label) as f64;
        let y = top + row_height * (row + (series as f64 + 1.0) / (dots_per_row + 1.0));
        canvas.in_series(series, |canvas| {
            canvas.path([[x(point.low), y], [x(point.high), y]], r#"stroke-width="1.8""#);
            canvas.marker([x(point.mean), y], series, &describe(point));
        });
        if !is_grouped {
            canvas.text([x(point.high) + 8.0, y], Anchor::Start, &rounded(point.mean));
        }
    }
    canvas.height = bottom;
    horizontal_axis(
        canvas,
        span,
        scale.ticks().map(|(value, label)| (x(value), label)).collect(),
        &chart.measure,
    );
    if is_grouped {
        canvas.legend(&chart.series);
    }
}

/// A line for each series, with a band for its intervals.
pub fn lines(canvas: &mut Canvas, chart: &Chart, scale: Scale) {
    canvas.paragraph(&chart.measure);
    let top = canvas.height + 12.0;
    let bottom = top + (0.5 * canvas.width).clamp(210.0, 300.0) - 26.0;
    let span = [46.0, canvas.width - 12.0];
    let y = |value| scale.map(value, [bottom, top]);
    for (value, label) in scale.ticks() {
        canvas.grid_line([span[0], y(value)], [span[1], y(value)]);
        canvas.text([span[0] - 6.0, y(value)], Anchor::End, &label);
    }

    let is_numeric = chart.kind == ChartKind::Curves && chart.labels.len() > 1;
    let positions = Scale::covering(chart.points.iter().filter_map(Point::position));
    let numeric_x = |value| positions.map(value, [span[0] + 8.0, span[1] - 8.0]);
    let category_x =
        |index: usize| span[0] + (span[1] - span[0]) * (index as f64 + 0.5) / chart.labels.len() as f64;
    let x = |point: &Point| {
        point
            .position()
            .filter(|_| is_numeric)
            .map_or_else(|| category_x(index_of(&chart.labels, &point.label)), numeric_x)
    };
    for (series, name) in chart.series.iter().enumerate() {
        let mut points: Vec<&Point> = chart.points.iter().filter(|point| point.series == *name).collect();
        points.sort_by(|a, b| x(a).total_cmp(&x(b)));
        canvas.in_series(series, |canvas| {
            if chart.series.len() <= MAX_BANDS && !points.is_empty() {
                let upper = points.iter().map(|point| [x(point), y(point.high)]);
                let lower = points.iter().rev().map(|point| [x(point), y(point.low)]);
                // The band of a single point has no area, so it is drawn as an error bar.
                let paint =
                    if points.len() > 1 { r#"fill-opacity=".12" stroke="none""# } else { r#"fill="none""# };
                canvas.path(upper.chain(lower), &format!(r#"{paint} pointer-events="none""#));
            }
            if points.len() > 1 {
                let means = points.iter().map(|point| [x(point), y(point.mean)]);
                canvas.path(means, r#"fill="none" stroke-width="2" pointer-events="none""#);
            }
            for point in &points {
                canvas.marker([x(point), y(point.mean)], series, &describe(point));
            }
        });
    }
    let ticks = if is_numeric {
        positions.ticks().map(|(value, label)| (numeric_x(value), label)).collect()
    } else {
        chart.labels.iter().enumerate().map(|(index, label)| (category_x(index), label.clone())).collect()
    };
    canvas.height = bottom;
    horizontal_axis(canvas, span, ticks, &chart.variable);
    canvas.legend(&chart.series);
}

/// A heat map. Its shades span only the range of the means, so each cell also shows its number.
pub fn heat_map(canvas: &mut Canvas, chart: &Chart) {
    const ROW_HEIGHT: f64 = 34.0;
    canvas.paragraph(&chart.series_variable);
    let top = canvas.height + 6.0;
    let span = [widest(&chart.series).max(24.0) + 14.0, canvas.width - 2.0];
    let column_width = (span[1] - span[0]) / chart.labels.len().max(1) as f64;
    let centre = |column: usize, row: usize| {
        [span[0] + column_width * (column as f64 + 0.5), top + ROW_HEIGHT * (row as f64 + 0.5)]
    };
    let cell = |[x, y]: [f64; 2], attributes: &str| {
        let (width, height) = ((column_width - 3.0).max(1.0), ROW_HEIGHT - 3.0);
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height}" {attributes}/>"#)
    };
    for (row, name) in chart.series.iter().enumerate() {
        canvas.text([span[0] - 8.0, centre(0, row)[1]], Anchor::End, name);
        for column in 0..chart.labels.len() {
            canvas.raw(&cell(centre(column, row), r#"fill="none" stroke="gray" stroke-opacity=".25""#));
        }
    }
    let shades = Scale::covering(chart.points.iter().map(|point| point.mean));
    let decimals = if column_width > 42.0 { 3 } else { 2 };
    for (index, point) in chart.points.iter().enumerate() {
        let Point { series, label, mean, .. } = point;
        let centre = centre(index_of(&chart.labels, label), index_of(&chart.series, series));
        let description =
            format!("{}={label}, {}={series}: {}", chart.variable, chart.series_variable, shown(point));
        canvas.raw(&format!("<g>{}", tooltip(&description)));
        let shade = format!(r#"fill-opacity="{:.2}" stroke="none""#, shades.map(*mean, [0.08, 0.6]));
        canvas.in_series(0, |canvas| canvas.raw(&cell(centre, &shade)));
        if chart.best == Some(index) {
            canvas.in_series(1, |canvas| canvas.raw(&cell(centre, r#"fill="none" stroke-width="3""#)));
        }
        canvas.text(centre, Anchor::Middle, &format!("{mean:.decimals$}"));
        canvas.raw("</g>");
    }
    canvas.height = top + ROW_HEIGHT * chart.series.len() as f64;
    let ticks = chart.labels.iter().enumerate().map(|(column, label)| (centre(column, 0)[0], label.clone()));
    horizontal_axis(canvas, span, ticks.collect(), &chart.variable);
}
