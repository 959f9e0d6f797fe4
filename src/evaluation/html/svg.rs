//! A report's charts. The page draws its own with a library that the command line can't run.

use std::fmt::{self, Write};

use crate::evaluation::table::rounded;
use crate::evaluation::text::html as escape;
use crate::evaluation::{Chart, Layout, Point};

const WIDTH: f64 = 480.0;
const TOP: f64 = 40.0;
const RIGHT: f64 = WIDTH - 50.0;
const LINE: f64 = 18.0;
const COLOURS: [&str; 6] = ["#1f5fa6", "#c75200", "#00805c", "#a8478a", "#4a4f57", "#8f7300"];
/// So that no series relies on colour.
const MARKS: [char; 7] = ['●', '■', '▲', '◆', '✚', '★', '▼'];

/// One scale for a panel's charts. It takes in 0, so that a small difference looks small.
pub fn range(charts: &[Chart]) -> (f64, f64) {
    let points = charts.iter().flat_map(|chart| &chart.points);
    let (low, high) =
        points.fold((0.0, 0.0), |(low, high), point| (point.low.min(low), point.high.max(high)));
    (low, if high > low { high } else { 1.0 })
}

fn ticks((low, high): (f64, f64)) -> impl Iterator<Item = f64> {
    let power = libm::pow(10.0, libm::log10((high - low) / 5.0).floor());
    let step = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| (high - low) / step <= 6.0)
        .unwrap_or(10.0 * power);
    ((low / step).ceil() as i32..=(high / step).floor() as i32)
        .take(12)
        .map(move |count| f64::from(count) * step)
}

fn short(number: f64) -> String {
    let text = rounded(number);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

struct Canvas<'a> {
    chart: &'a Chart,
    range: (f64, f64),
    body: String,
}

fn place(names: &[String], name: &str) -> usize {
    names.iter().position(|other| other == name).unwrap_or(0)
}

impl Canvas<'_> {
    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, colour: &str, text: &str) -> fmt::Result {
        write!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" dy=".35em" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
            escape(text)
        )
    }

    fn label(&mut self, at: [f64; 2], anchor: &str, text: &str) -> fmt::Result {
        let cut: String = text.chars().take(32).chain((text.chars().count() > 32).then_some('…')).collect();
        self.text(at, anchor, "#1f2328", &cut)
    }

    fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> fmt::Result {
        write!(
            self.body,
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="1.5"/>"#
        )
    }

    fn mark(&mut self, at: [f64; 2], series: usize) -> fmt::Result {
        self.text(at, "middle", COLOURS[series % COLOURS.len()], &MARKS[series % MARKS.len()].to_string())
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.range.0) / (self.range.1 - self.range.0)
    }

    /// Each layout returns the height that it took.
    fn legend(&mut self, top: f64) -> Result<f64, fmt::Error> {
        for (series, name) in self.chart.series.iter().enumerate() {
            let at = [14.0 + (series % 2) as f64 * WIDTH / 2.0, top + (series / 2) as f64 * LINE];
            self.mark(at, series)?;
            self.label([at[0] + 12.0, at[1]], "start", name)?;
        }
        Ok(top + self.chart.series.len().div_ceil(2) as f64 * LINE)
    }

    fn rows(&mut self) -> Result<f64, fmt::Error> {
        let chart = self.chart;
        let is_grouped = chart.layout == Layout::Groups;
        let pitch = if is_grouped { 10.0 + 8.0 * chart.series.len() as f64 } else { 24.0 };
        let bottom = TOP + pitch * chart.labels.len() as f64;
        let left = 20.0
            + 6.2 * chart.labels.iter().map(|label| label.chars().count().min(32)).max().unwrap_or(0) as f64;
        let range = self.range;
        let x = |value: f64| left + (RIGHT - left) * (value - range.0) / (range.1 - range.0);
        for tick in ticks(range) {
            self.line([x(tick), TOP], [x(tick), bottom], "#e8e6e1")?;
            self.label([x(tick), bottom + 12.0], "middle", &short(tick))?;
        }
        for (row, label) in chart.labels.iter().enumerate() {
            self.label([left - 10.0, TOP + pitch * (row as f64 + 0.5)], "end", label)?;
        }
        for Point { series, label, mean, low, high, .. } in &chart.points {
            let series = if is_grouped { place(&chart.series, series) } else { 0 };
            let within = if is_grouped { 9.0 + 8.0 * series as f64 } else { pitch / 2.0 };
            let y = TOP + pitch * place(&chart.labels, label) as f64 + within;
            self.line([x(*low), y], [x(*high), y], COLOURS[series % COLOURS.len()])?;
            self.mark([x(*mean), y], series)?;
            if !is_grouped {
                self.label([x(*high) + 8.0, y], "start", &rounded(*mean))?;
            }
        }
        self.label([(left + RIGHT) / 2.0, bottom + 30.0], "middle", &chart.measure)?;
        if is_grouped { self.legend(bottom + 52.0) } else { Ok(bottom + 44.0) }
    }

    fn lines(&mut self) -> Result<f64, fmt::Error> {
        let chart = self.chart;
        let (left, bottom) = (56.0, TOP + 200.0);
        let position = |point: &Point| {
            point
                .position
                .filter(|_| chart.layout == Layout::Curves)
                .unwrap_or(place(&chart.labels, &point.label) as f64)
        };
        let (first, last) =
            chart.points.iter().map(position).fold((f64::MAX, f64::MIN), |(a, b), at| (at.min(a), at.max(b)));
        let x = |point: &Point| {
            left + 20.0 + (RIGHT - left - 20.0) * (position(point) - first) / (last - first).max(1e-9)
        };
        for tick in ticks(self.range) {
            let y = bottom - 200.0 * self.share(tick);
            self.line([left, y], [RIGHT + 20.0, y], "#e8e6e1")?;
            self.label([left - 6.0, y], "end", &short(tick))?;
        }
        let mut sorted: Vec<&Point> = chart.points.iter().collect();
        sorted.sort_by(|a, b| position(a).total_cmp(&position(b)));
        let mut labelled = f64::MIN;
        let mut previous = vec![None; chart.series.len().max(1)];
        for point in sorted {
            let series = place(&chart.series, &point.series);
            let [mean, low, high] = [point.mean, point.low, point.high]
                .map(|value| [x(point), bottom - 200.0 * self.share(value)]);
            let colour = COLOURS[series % COLOURS.len()];
            self.line(low, high, colour)?;
            self.line(previous[series].replace(mean).unwrap_or(mean), mean, colour)?;
            self.mark(mean, series)?;
            if x(point) - labelled > 16.0 {
                labelled = x(point);
                self.label([labelled, bottom + 12.0], "middle", &point.label)?;
            }
        }
        self.label([4.0, TOP - 12.0], "start", &chart.measure)?;
        self.label([(left + RIGHT) / 2.0, bottom + 30.0], "middle", &chart.along)?;
        self.legend(bottom + 52.0)
    }

    fn heat(&mut self) -> Result<f64, fmt::Error> {
        let chart = self.chart;
        let (left, height) = (80.0, 30.0);
        let width = (WIDTH - left - 10.0) / chart.labels.len().max(1) as f64;
        let bottom = TOP + height * chart.series.len() as f64;
        let (least, most) = chart
            .points
            .iter()
            .fold((f64::MAX, f64::MIN), |(a, b), point| (point.mean.min(a), point.mean.max(b)));
        for (at, point) in chart.points.iter().enumerate() {
            let x = left + width * place(&chart.labels, &point.label) as f64;
            let y = TOP + height * place(&chart.series, &point.series) as f64;
            let depth = 0.08 + 0.5 * (point.mean - least) / (most - least).max(1e-9);
            let outline = if chart.best == Some(at) { r##"stroke="#1f2328" stroke-width="2""## } else { "" };
            let size = format!(r#"width="{:.1}" height="{:.1}""#, width - 2.0, height - 2.0);
            write!(
                self.body,
                r#"<rect x="{x:.1}" y="{y:.1}" {size} fill="{}" fill-opacity="{depth:.2}" {outline}/>"#,
                COLOURS[0]
            )?;
            self.label([x + width / 2.0, y + height / 2.0], "middle", &rounded(point.mean))?;
        }
        for (column, label) in chart.labels.iter().enumerate() {
            self.label([left + width * (column as f64 + 0.5), bottom + 12.0], "middle", label)?;
        }
        for (row, name) in chart.series.iter().enumerate() {
            self.label([left - 8.0, TOP + height * (row as f64 + 0.5)], "end", name)?;
        }
        self.label([4.0, TOP - 12.0], "start", &chart.across)?;
        self.label([(left + WIDTH) / 2.0, bottom + 30.0], "middle", &chart.along)?;
        Ok(bottom + 44.0)
    }
}

pub fn draw(out: &mut String, chart: &Chart, range: (f64, f64)) -> fmt::Result {
    let mut canvas = Canvas { chart, range, body: String::new() };
    let height = match chart.layout {
        Layout::Rows | Layout::Groups => canvas.rows(),
        Layout::Curves | Layout::Steps => canvas.lines(),
        Layout::Heat => canvas.heat(),
    }?;
    let title = escape(&chart.title);
    writeln!(
        out,
        r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}: the figures are in the table below"><text x="4" y="14" font-weight="bold">{title}</text>{}</svg>"#,
        canvas.body
    )
}
