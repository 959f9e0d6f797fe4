use std::collections::BTreeMap;

use tfc_workbench::evaluation::{Answer, Dimension, QueryFilter, Study};
use tfc_workbench::pipeline::{Keyed, Store};

use crate::{compare, tastes};

#[test]
fn slices_partition_the_queries_and_their_means_match_their_rows() {
    let (store, collection) = (Store::default(), Keyed::by_content(tastes()));
    let request = compare(&["tfc", "popular"]);
    let mut study = Study::plan(&store, &collection, &[], &request).unwrap();
    study.run_in_parallel(|| {}).unwrap();
    let queries = study.queries().unwrap();
    for dimension in Dimension::ALL {
        let chart = &study.report.panel(&dimension.to_string()).unwrap().charts[1];
        let mut total = 0;
        for label in &chart.labels {
            let rows = queries
                .rows(&QueryFilter { task: Some(1), slice: Some((dimension, label.clone())) })
                .unwrap();
            total += rows.len();
            let mut hits: BTreeMap<_, Vec<f64>> = BTreeMap::new();
            for row in &rows {
                let Answer { rank, head, .. } = row.answers[0];
                if let Some(listed) = rank.and_then(|rank| head.get(rank - 1)) {
                    assert!(head[..rank.unwrap()].contains(&(row.key.image.index() as u32)), "{listed}");
                }
                hits.entry(row.key.user)
                    .or_default()
                    .push(f64::from(u8::from(rank.is_some_and(|rank| rank <= 10))));
            }
            let recall = hits.values().map(|own| own.iter().sum::<f64>() / own.len() as f64).sum::<f64>()
                / hits.len() as f64;
            let point =
                chart.points.iter().find(|point| point.label == *label && point.series == chart.series[0]);
            assert!(
                point.map_or(rows.is_empty(), |point| (point.mean - recall).abs() < 1e-12),
                "{dimension} {label}"
            );
        }
        assert!(chart.labels.len() > 2 && total == 2 * 23, "{dimension}: {total} in {:?}", chart.labels);
    }
}
