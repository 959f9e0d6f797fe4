use std::process::Command;

use tfc_workbench::evaluation::statistics::Estimate;
use tfc_workbench::evaluation::{Entry, Experiment, Panel, Scoring, StudyRequest, Table};
use tfc_workbench::recommenders::MODELS;
use tfc_workbench::reports::{Format, text};

use crate::{compare_by, request, run, settings, tastes};

fn table() -> Table {
    let interval = Entry::Interval(Estimate { mean: -0.12345, low: -0.25, high: 0.0 });
    let rows = vec![
        vec![Entry::text("=1+1"), interval, Entry::PValue(0.0002)],
        vec![Entry::text(r"[a] 5% of_\x & |y|"), Entry::Blank, Entry::PValue(0.5)],
    ];
    Table { rows, ..Table::new(["name", "gain", "p"]) }
}

#[test]
fn csv_has_full_precision_and_no_formulas() {
    let lines = [
        "name,gain,gain low,gain high,p,note",
        "'=1+1,-0.12345,-0.25,0,0.0002,",
        r"[a] 5% of_\x & |y|,,,,0.5,",
    ];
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

const MARKUP: [&str; 12] = [
    "<img src=x onerror=alert(1)> &amp; <!--",
    "![a](b) [c](d) [^e] <http://f.example>",
    "**a** *b* _c_ __d__ `e` ~~f~~ g_h_i",
    r"a | b \| c \",
    "$a$ $$b$$ {#c}",
    "# a",
    "- a",
    "+ a",
    "1. a",
    "> a",
    "a\n\n# b\r\t[c]",
    "--- ?` '' \0\u{1b}[2J\u{7f}\u{85}\u{FFFF}",
];

const SCRIPTS: [&str; 4] = [
    "Моя модель Щ",
    "模型 🙂 δ ≥ «x»",
    "Wałęsa Þór Việt Ærø ß ÷ ÿ",
    "ĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž —‘’“”…·±°",
];

/// A panel that has this text wherever a user's text can appear.
fn panel_of(text: &str) -> Panel {
    let table = Table { rows: vec![vec![Entry::text(text)]], notes: vec![text.into()], ..Table::new([text]) };
    Panel { title: text.into(), caption: text.into(), table, ..Panel::default() }
}

#[test]
fn markdown_keeps_text_as_text() {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    for text in MARKUP {
        let markdown = panel_of(text).export(Format::Markdown);
        let mut read = String::new();
        let mut elements = 0;
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(piece) => read += &piece,
                Event::Start(Tag::Paragraph | Tag::Strong | Tag::TableCell) => elements += 1,
                Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow) | Event::End(_) => {}
                other => panic!("{other:?} in {markdown}"),
            }
        }
        let shown = text::printable(text);
        assert_eq!((read, elements), (format!("{shown}. {}", shown.repeat(4)), 5));
    }
    assert_eq!(text::markdown("Recall@10, user_rank: 3"), "Recall@10, user_rank: 3");
    assert_eq!(text::markdown("@a http://b www.c"), r"\@a http\://b www\.c");
}

#[test]
fn latex_has_no_control_characters_or_ligatures_of_a_users_text() {
    assert_eq!(text::latex(MARKUP[11]), r"-{}-{}- ?\textasciigrave{} '{}' ??[2J???");
    assert_eq!(text::latex("\n[a]"), "{} [a]");
}

#[test]
fn latex_spells_other_scripts_in_ascii_for_pdflatex_alone() {
    assert_eq!(text::latex("Щука é"), r"\ifdefined\Umathchar Щука\else{}Shchuka\fi{} é");
    assert_eq!(text::latex("ę模"), r"\ifdefined\Umathchar ę模\else{}e(U+6A21)\fi{}");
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
    let mut requests: Vec<StudyRequest> = Experiment::all().into_iter().map(request).collect();
    requests.push(StudyRequest {
        settings: overruled,
        ..compare_by(Scoring { top: 100, ..Scoring::default() }, &every)
    });
    let mut document = String::new();
    document.extend(
        MARKUP.iter().chain(&SCRIPTS).map(|text| panel_of(text).export(Format::Latex) + "\\clearpage\n"),
    );
    for request in requests {
        let report = run(&tastes(), &StudyRequest { simulated: true, ..request });
        document += &(report.export(None, Format::Latex).unwrap() + "\\clearpage\n");
    }
    let rows = (0..3000).map(|row| vec![Entry::Number(f64::from(row))]).collect();
    document += &Table { rows, ..Table::new(["row"]) }.latex("More floats than LaTeX can hold");
    let preamble = r"\documentclass[a4paper]{article}\usepackage{booktabs}\begin{document}";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tables.tex"), format!("{preamble}\n{document}\\end{{document}}\n"))
        .unwrap();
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
