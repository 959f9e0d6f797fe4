//! Converts the records of earlier versions, which users keep in reports, project files and the browser.
//!
//! Fields that were only renamed are read through serde's aliases, and need nothing here.

use serde_json::{Value, json};

use crate::evaluation::{Conclusion, Entry, Evidence, Experiment, Metric, Report};
use crate::recommenders::Model;

/// Each former title of a model, and the model's name.
const FORMER_TITLES: [(&str, &str); 5] = [
    ("TFC (feedback, k-means)", "tfc"),
    ("TFC (feedback, tripartite)", "tfc-full"),
    ("TFC (no spreading, k-means)", "tfc-kmeans"),
    ("TFC (no spreading, tripartite)", "tfc-tripartite"),
    ("Most tagged", "tag-popular"),
];

/// Gives models their present titles throughout a report, because a rerun is compared with its text.
///
/// The names of `outside` models are the user's own, and are left as they are.
pub fn retitle_models(report: &mut Value, outside: &[Value]) {
    match report {
        Value::String(text) if outside.iter().all(|model| model["name"] != *text) => {
            for (former, name) in FORMER_TITLES {
                *text = text.replace(former, Model::named(name).map_or(former, |model| model.title));
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| retitle_models(item, outside)),
        Value::Object(fields) => fields.values_mut().for_each(|field| retitle_models(field, outside)),
        _ => {}
    }
}

/// Whether a record is of version 0.2.0, whose request named its experiment with a string.
pub fn is_needed(record: &Value) -> bool {
    record["request"]["experiment"].is_string()
}

/// Offers the old request's options under every name that they now have. Deserialising keeps the experiment's own.
pub fn upgrade_request(record: &mut Value) {
    let old = record["request"].clone();
    let name = old["experiment"].as_str().unwrap_or_default();
    let models = match old["models"].as_array() {
        Some(models) if !models.is_empty() => json!(models),
        _ => json!(Experiment::named(name).unwrap_or_default().models()),
    };
    let scoring = json!({ "protocols": old["protocols"], "metric": old["measure"], "top": old["top"] });
    let is_metric = serde_json::from_value::<Metric>(old["measure"].clone()).is_ok();
    let axes = [("parameter", "values"), ("second", "second_values")]
        .map(|(parameter, values)| json!({ "parameter": old[parameter], "values": old[values] }));
    let (pinned_model, pinned_settings): (Vec<&Value>, Vec<&Value>) =
        old["pinned"].as_array().into_iter().flatten().partition(|setting| setting[0] == "model");
    record["request"]["experiment"] = json!({
        "name": name,
        "model": models[0],
        "models": models,
        "outside": old["rankings"],
        "protocols": old["protocols"],
        "metric": old["measure"],
        "top": old["top"],
        "measure": if is_metric { &scoring } else { &old["measure"] },
        "scoring": scoring,
        "axis": axes[0],
        "axes": axes,
        "pinned_model": pinned_model.first().map_or(json!("tfc"), |setting| setting[1].clone()),
        "pinned_settings": pinned_settings,
    });
}

/// Gives types to the conclusions and verdicts, which the old tables held as text.
pub fn upgrade_report(report: &mut Report) {
    let retitle = |text: &mut String| *text = text.replace("The paper's letter", "As printed");
    // The long table has one row for each finding, in the same order.
    let findings = report.claims.iter_mut().flat_map(|claim| &mut claim.findings);
    for (finding, row) in findings.zip(&report.data.rows) {
        retitle(&mut finding.reading);
        let number = |heading: &str| match row[report.data.header.iter().position(|own| own == heading)?] {
            Entry::Number(number) => Some(number),
            _ => None,
        };
        if let [Some(winner), Some(loser), Some(p_value)] = ["winner_mean", "loser_mean", "p_t"].map(number) {
            finding.evidence =
                Some(Evidence { means: [winner, loser], p_value, adjusted_p_value: number("p_holm") });
        }
    }
    for panel in &mut report.panels {
        let claims = report.claims.iter().filter(|claim| claim.panel == panel.name);
        for (claim, row) in claims.zip(&mut panel.table.rows) {
            for (entry, finding) in row.iter_mut().skip(1).zip(&claim.findings) {
                *entry = Entry::Finding(Box::new(finding.clone()));
            }
            panel.table.header.iter_mut().chain([&mut panel.caption]).for_each(retitle);
        }
        let cells = panel.table.rows.iter_mut().flat_map(|row| panel.table.header.iter().zip(row));
        for (_, entry) in
            cells.filter(|(heading, _)| ["Outcome", "After Holm", "On test rows"].contains(&heading.as_str()))
        {
            *entry = Entry::Conclusion(match entry.shown().as_str() {
                "better" => Conclusion::Better,
                "worse" => Conclusion::Worse,
                "no significant difference" | "no significant gain" => Conclusion::NotSignificant,
                _ => continue,
            });
        }
    }
}
