use std::process::Command;

use tfc_workbench::evaluation::statistics::Estimate;
use tfc_workbench::evaluation::{EXPERIMENTS, Entry, StudyRequest, Table};
use tfc_workbench::recommenders::MODELS;

use crate::{request, run, settings, tastes};

fn table() -> Table {
    let interval = Entry::Interval(Estimate { mean: -0.12345, low: -0.25, high: 0.0 });
    let rows = vec![
        vec![Entry::text("=1+1"), interval, Entry::Chance(0.0002)],
        vec![Entry::text(r"[a] 5% of_\x & |y|"), Entry::Blank, Entry::Chance(0.5)],
    ];
    Table { rows, ..Table::new(["name", "gain", "p"]) }
}

#[test]
fn csv_has_full_precision_and_no_formulas() {
    let lines =
        ["name,gain,gain low,gain high,p", "'=1+1,-0.12345,-0.25,0,0.0002", r"[a] 5% of_\x & |y|,,,,0.5"];
    assert_eq!(table().csv().lines().collect::<Vec<_>>(), lines);
}

#[test]
fn latex_keeps_text_as_text() {
    let latex = table().latex("α at 60%");
    let expected = [
        r"\caption{$\alpha$ at 60\%}",
        r"\begin{tabular}{@{}lrr@{}}",
        r"=1+1 & -0.123 [-0.250, 0.000] & $<$ 0.001 \\",
        r"{}[a] 5\% of\_\textbackslash{}x \& $|$y$|$ & -- & 0.500 \\",
    ];
    expected.iter().for_each(|line| assert!(latex.contains(line), "{latex}"));
}

#[test]
fn markdown_keeps_its_columns() {
    assert!(table().markdown().ends_with("| [a] 5% of_\\x & \\|y\\| | – | 0.500 |\n"));
}

#[test]
fn counts_are_shown_in_thousands() {
    assert_eq!(
        [0.0, 999.0, 12_412_973.0].map(|count| Entry::Number(count).shown()),
        ["0", "999", "12,412,973"]
    );
}

#[test]
fn every_table_compiles_and_fits_an_a4_page() {
    if Command::new("pdflatex").arg("--version").output().is_err() {
        return crate::common::skip("pdflatex");
    }
    let every: Vec<&str> = MODELS.iter().map(|model| model.name).collect();
    let overruled = settings(&[
        ("propagation", "threshold"),
        ("clustering", "tripartite"),
        ("propagation_strength", "0.25"),
    ]);
    let mut requests: Vec<StudyRequest> =
        EXPERIMENTS.iter().map(|experiment| request(experiment.name, &[])).collect();
    requests.push(StudyRequest { top: 100, settings: overruled, ..request("compare", &every) });
    let mut document =
        String::from("\\documentclass[a4paper]{article}\\usepackage{booktabs}\\begin{document}\n");
    for request in requests {
        for panel in run(&tastes(), &StudyRequest { simulated: true, ..request }).panels {
            document += &(panel.latex() + "\\clearpage\n");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tables.tex"), document + "\\end{document}\n").unwrap();
    let output = Command::new("pdflatex")
        .args(["-interaction=nonstopmode", "tables.tex"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success()
            && log.contains("Output written")
            && !log.contains("Overfull")
            && !log.contains("too large"),
        "{log}"
    );
}
