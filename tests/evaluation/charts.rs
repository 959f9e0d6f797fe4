//! The SVG that the page and the reports draw.

use tfc_workbench::evaluation::statistics::Estimate;
use tfc_workbench::evaluation::{Chart, ChartKind};
use tfc_workbench::reports::svg::{self, Caption};

const KINDS: [ChartKind; 5] =
    [ChartKind::Curves, ChartKind::Steps, ChartKind::Rows, ChartKind::Groups, ChartKind::Heat];

fn chart(kind: ChartKind, name: &str, means: &[f64]) -> Chart {
    let mut chart = Chart::new(name, kind, name, name);
    for (label, &mean) in (1..).zip(means) {
        chart.add(name, &label.to_string(), Some(Estimate { mean, low: mean - 0.1, high: mean + 0.1 }));
    }
    chart
}

fn number(node: roxmltree::Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn every_chart_is_well_formed_and_has_a_tooltip_for_each_point() {
    let name = "<b>&amp; \"名前\"\u{1}\u{FFFF}";
    let caption = Caption { title: name.into(), notes: vec![name.repeat(9)] };
    for (kind, means) in
        KINDS.into_iter().flat_map(|kind| [&[][..], &[0.0], &[-0.3, 0.5, 2e6]].map(|means| (kind, means)))
    {
        let chart = chart(kind, name, means);
        for (width, caption) in [(0.0, None), (700.0, Some(&caption))] {
            let svg = svg::draw(&chart, std::slice::from_ref(&chart), width, caption);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
            let document = roxmltree::Document::parse(&svg).unwrap();
            let tooltips = document
                .descendants()
                .filter(|node| node.has_tag_name("title"))
                .filter_map(|node| node.text());
            let of_points = tooltips.filter(|text| text.contains("<b>&amp; \"名前\"") && text.ends_with(']'));
            assert_eq!(of_points.count(), means.len(), "{kind:?}");
        }
    }
}

#[test]
fn points_lie_at_their_ticks_on_a_shared_scale_that_includes_zero() {
    for (kind, point, tick, offset) in
        [(ChartKind::Rows, "cx", "x", 0.0), (ChartKind::Curves, "cy", "y", 4.0)]
    {
        let panel = [chart(kind, "a", &[0.4, 0.6]), chart(kind, "b", &[0.9])];
        let svg = svg::draw(&panel[0], &panel, 500.0, None);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let tick_at = |label| {
            number(document.descendants().find(|node| node.text() == Some(label)).unwrap(), tick) - offset
        };
        let points: Vec<f64> = document
            .descendants()
            .filter(|node| node.has_tag_name("circle"))
            .map(|node| number(node, point))
            .collect();
        for (found, mean) in points.into_iter().zip([0.4, 0.6]) {
            let expected = tick_at("0.0") + 1.25 * mean * (tick_at("0.8") - tick_at("0.0"));
            assert!((found - expected).abs() < 0.2, "{kind:?}: {found} against {expected}");
        }
    }
}
