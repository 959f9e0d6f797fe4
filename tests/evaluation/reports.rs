use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{Entry, Experiment, Study, StudyRequest};
use tfc_workbench::pipeline::{Keyed, Store};
use tfc_workbench::reports::{HtmlReport, Record, agreement};
use tfc_workbench::splits::Protocol;

use crate::outside::{popular_rows, popular_under, with_lists};
use crate::{compare, request, run, tastes};

const MARKUP: &str = "</script><img src=x onerror=alert(1)><!--\"'&amp;\u{1}\u{1b}\u{85}";

fn record(collection: &Collection, request: &StudyRequest) -> Record {
    let (store, keyed) = (Store::default(), Keyed::by_content(collection.clone()));
    let mut study = Study::plan(&store, &keyed, &[], request).unwrap();
    study.run_in_parallel(|| {}).unwrap();
    Record::new(&study, &[MARKUP.into()], collection.fingerprint()).unwrap()
}

#[test]
fn every_experiment_comes_back_from_a_report_and_agrees_with_a_rerun() {
    let mut report = HtmlReport::default();
    for experiment in Experiment::all() {
        report.add(record(&tastes(), &StudyRequest { repeats: 1, ..request(experiment) }));
    }
    let (read, is_edited) = HtmlReport::read("r.html", report.to_html().as_bytes()).unwrap();
    assert!(!is_edited && read.records == report.records && read.records.len() == Experiment::all().len());
    for record in read.records {
        let tables = agreement(&record, &run(&tastes(), &record.request));
        assert!(tables.iter().all(|table| table.disagreements.is_empty()), "{}: {tables:?}", record.title);
    }
}

#[test]
fn users_text_stays_text() {
    let mut collection = tastes();
    collection
        .images
        .iter_mut()
        .for_each(|image| image.class = image.class.take().map(|class| class + MARKUP));
    let request = popular_under(Protocol::NewImages);
    let rows = popular_rows(&collection, &request);
    let mut report = HtmlReport::default();
    report.add(record(&collection, &with_lists(&request, MARKUP, "split,user,tag,rank,image", &rows)));
    let html = report.to_html();
    assert!(!html.contains("<img") && !html.contains("<!--") && html.matches("</script>").count() == 1);
    let visible = &html[..html.find("<script").unwrap()];
    assert!(!visible.contains(|character: char| character.is_control() && character != '\n'));
    let (read, _) = HtmlReport::read("r.html", html.as_bytes()).unwrap();
    assert_eq!(
        (read.records[0].request.experiment.outside()[0].name.as_str(), read.lists.len()),
        (MARKUP, 1)
    );
}

#[test]
fn a_changed_figure_is_found_in_the_text_and_in_the_record() {
    let mut record = record(&tastes(), &compare(&["tfc"]));
    let honest = record.report.clone();
    let shown = honest.panels[0].table.rows[0][1].shown();
    let mut report = HtmlReport::default();
    report.add(record.clone());
    let edited = report.to_html().replacen(&shown[..5], "0.999", 1);
    assert!(HtmlReport::read("r.html", edited.as_bytes()).unwrap().1);

    record.report.panels[0].table.rows[0][1] = Entry::Number(0.999);
    let found: Vec<_> =
        agreement(&record, &honest).into_iter().flat_map(|table| table.disagreements).collect();
    assert_eq!(found.iter().map(|one| [&one.reported, &one.found]).collect::<Vec<_>>(), [["0.999", &shown]]);
}

#[test]
fn text_added_anywhere_is_noticed_and_line_endings_are_not() {
    let mut report = HtmlReport::default();
    report.add(record(&tastes(), &compare(&["popular"])));
    for html in [&report.to_html(), include_str!("../fixtures/report-0.2.0.html")] {
        let is_edited =
            |html: String| HtmlReport::read("r.html", html.as_bytes()).map_or(true, |(_, edited)| edited);
        assert!(!is_edited(format!("\u{FEFF}{}\r\n", html.replace('\n', "\r\n"))));
        assert!(is_edited(format!("Note{html}")) && is_edited(format!("{html}Note")));
        for tag in ["</style>", "</h1>", "</svg>", "</td>", "<script", "</script>", "</body>", "</html>"] {
            assert!(is_edited(html.replacen(tag, &format!("Note{tag}"), 1)), "{tag}");
        }
        assert!(is_edited(html.replacen(r#""records":"#, r#""note":"mine","records":"#, 1)));
    }
    assert!(
        HtmlReport::read("r.html", report.to_html().replace(r#""popular""#, r#""ease""#).as_bytes())
            .unwrap()
            .1
    );
}
