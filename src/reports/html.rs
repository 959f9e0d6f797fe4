//! Writes finished experiments as one HTML file, which runs no script and fetches nothing.
//!
//! The records are embedded at its end as JSON, so that the file can be read back and its experiments rerun.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::EditsFile;
use super::Record;
use super::citation;
use super::svg::{self, Caption};
use super::text::html as escape;
use crate::evaluation::{Panel, VERSION};
use crate::{Error, Result};

const OPENING: &str = r#"<script type="application/json" id="tfc-records">"#;

/// Raise this whenever the same records would be rendered differently, or existing reports will count as edited.
const LAYOUT: u32 = 5;

const CHART_WIDTH: f64 = 448.0;

/// The contents of an HTML report.
#[derive(Debug, Default, PartialEq)]
pub struct HtmlReport {
    /// The experiments, in the order in which they are shown.
    pub records: Vec<Record>,
    /// The JSON of outside models' lists, by digest.
    pub lists: BTreeMap<String, String>,
}

/// The JSON at the end of a report.
#[derive(Serialize, Deserialize)]
struct Embedded {
    version: String,
    /// The [`LAYOUT`] that the report was written in. Those of version 0.2.0 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<u32>,
    /// The checksum of the whole file with this field empty. In version 0.2.0 it covered only the visible part.
    digest: String,
    records: Vec<serde_json::Value>,
    lists: BTreeMap<String, String>,
}

impl Embedded {
    /// The whole file, given the visible part that precedes the JSON.
    fn after(&self, visible: &str) -> String {
        // Without any `<`, nothing in the JSON can close the element.
        let json = serde_json::to_string(self).expect("records are serialisable").replace('<', "\\u003c");
        format!("{visible}{OPENING}{json}</script></body></html>\n")
    }

    /// The whole file, with a newly computed checksum.
    fn sealed(mut self, visible: &str) -> String {
        self.digest.clear();
        self.digest = if self.layout.is_some() { digest(&self.after(visible)) } else { digest(visible) };
        self.after(visible)
    }
}

fn digest(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.replace('\r', "").as_bytes()))
}

fn write_panel(out: &mut String, Panel { title, caption, charts, table, .. }: &Panel) -> fmt::Result {
    writeln!(out, "<h3>{}</h3>", escape(title))?;
    for chart in charts {
        let caption = Caption { title: chart.title.clone(), notes: Vec::new() };
        let label = escape(&format!("{title}. {}", chart.title));
        let svg = svg::draw(chart, charts, CHART_WIDTH, Some(&caption));
        writeln!(out, r#"<span role="img" aria-label="{label}">{svg}</span>"#)?;
    }
    writeln!(out, r#"<p class="caption">{}</p><div class="scroller"><table>"#, escape(caption))?;
    let numeric = table.numeric();
    let row = |out: &mut String, tag: &str, cells: &[String]| {
        out.push_str("<tr>");
        for (cell, &is_number) in cells.iter().zip(&numeric) {
            write!(
                out,
                "<{tag}{}>{}</{tag}>",
                if is_number { r#" class="number""# } else { "" },
                escape(cell)
            )?;
        }
        writeln!(out, "</tr>")
    };
    out.push_str("<thead>");
    row(out, "th", &table.header)?;
    out.push_str("</thead>");
    table.shown().iter().try_for_each(|cells| row(out, "td", cells))?;
    writeln!(out, "</table></div>")
}

fn write_record(out: &mut String, number: usize, record: &Record) -> fmt::Result {
    let Record { version, title, data, seed, command, request, edits, trials, report, .. } = record;
    let settings: Vec<String> =
        request.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let settings = if settings.is_empty() {
        "the defaults".into()
    } else {
        settings.join(", ") + ", and otherwise the defaults"
    };
    writeln!(out, r#"<h2 id="experiment-{number}">{number}. {}</h2><dl>"#, escape(title))?;
    let facts = [
        ("Version", format!("TFC Workbench {version}")),
        ("The data's hash", format!("{data}, with {} edits", edits.len())),
        ("Seed", seed.to_string()),
        ("Settings", settings),
        ("Repeats", format!("{}, in {trials} trials", request.split_count())),
    ];
    for (name, value) in facts {
        writeln!(out, "<dt>{name}</dt><dd>{}</dd>", escape(&value))?;
    }
    write!(out, "<dt>Command</dt><dd><code>{}</code>", escape(command))?;
    if let Some(EditsFile { name, text }) = EditsFile::named_in(command, edits) {
        let text = utf8_percent_encode(&text, NON_ALPHANUMERIC);
        write!(out, r#" It needs <a download="{name}" href="data:application/json,{text}">{name}</a>."#)?;
    }
    writeln!(out, "</dd></dl>")?;
    for note in record.outdated_note().iter().chain(&report.refusals).chain(&report.notes) {
        writeln!(out, r#"<p class="note">{}</p>"#, escape(note))?;
    }
    report.panels.iter().try_for_each(|panel| write_panel(out, panel))
}

impl HtmlReport {
    /// Adds a record, replacing any record of the same request on the same data.
    pub fn add(&mut self, record: Record) {
        let identity = |record: &Record| {
            serde_json::json!([record.data, record.request, record.edits, record.own_steps])
        };
        self.records.retain(|other| identity(other) != identity(&record));
        for model in record.request.experiment.outside() {
            self.lists.extend(model.lists.as_ref().map(|lists| (model.digest.clone(), lists.to_json())));
        }
        self.records.push(record);
    }

    fn visible(&self) -> std::result::Result<String, fmt::Error> {
        let mut out = format!(
            r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>TFC Workbench report</title>
<style>{}</style></head><body>
<h1>TFC Workbench report</h1>
<p>To check it, open the same data in TFC Workbench and choose <b>Check a report</b> in the lab, or run
<code>tfc rerun THIS.html DATA</code>.</p><ol>
"#,
            include_str!("style.css")
        );
        for (number, record) in (1..).zip(&self.records) {
            writeln!(out, r##"<li><a href="#experiment-{number}">{}</a></li>"##, escape(&record.title))?;
        }
        out.push_str("</ol>\n");
        (1..).zip(&self.records).try_for_each(|(number, record)| write_record(&mut out, number, record))?;
        writeln!(out, "<h2>How to cite</h2>")?;
        for reference in citation::REFERENCES {
            writeln!(out, "<p>{}</p>", escape(reference))?;
        }
        Ok(out)
    }

    /// The whole file.
    pub fn to_html(&self) -> String {
        let visible = self.visible().expect("writing to a string succeeds");
        let is_used = |digest: &String| {
            self.records
                .iter()
                .flat_map(|record| record.request.experiment.outside())
                .any(|model| model.digest == *digest)
        };
        let embedded = Embedded {
            version: VERSION.into(),
            layout: Some(LAYOUT),
            digest: String::new(),
            records: self.records.iter().map(|record| serde_json::json!(record)).collect(),
            lists: self.lists.clone().into_iter().filter(|(digest, _)| is_used(digest)).collect(),
        };
        embedded.sealed(&visible)
    }

    /// Reads a report, and also returns whether anything in the file was added or changed after it was written.
    pub fn read(file: &str, html: &[u8]) -> Result<(Self, bool)> {
        // Mail, editors and version control change line endings and byte order marks, so those do not count.
        let html = String::from_utf8_lossy(html).trim_start_matches('\u{FEFF}').replace('\r', "");
        let (visible, rest) = html
            .rsplit_once(OPENING)
            .ok_or_else(|| Error::file(file, "It is not a TFC Workbench report."))?;
        let damaged = |cause: &dyn fmt::Display| {
            Error::file(file, format!("The report is damaged or truncated ({cause})."))
        };
        let embedded: Embedded =
            serde_json::from_str(rest.split('<').next().unwrap_or(rest)).map_err(|cause| damaged(&cause))?;
        let records = embedded.records.iter().map(|record| Record::from_json(&record.to_string()));
        let report = Self {
            records: records.collect::<Result<_>>().map_err(|cause| damaged(&cause))?,
            lists: embedded.lists.clone(),
        };
        // A report in the current layout must be exactly what its records give. Any other can only be checked
        // against its checksum.
        let is_current = embedded.layout == Some(LAYOUT);
        let expected =
            if is_current { report.visible().expect("writing to a string succeeds") } else { visible.into() };
        Ok((report, embedded.sealed(&expected).trim_end() != html.trim_end()))
    }
}
