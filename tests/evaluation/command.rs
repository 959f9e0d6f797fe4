use std::fs::File;
use std::path::Path;
use std::process::Command;

use tfc_workbench::collection::Collection;
use tfc_workbench::evaluation::{Experiment, Metric, Scoring, StudyRequest, SweepMeasure};
use tfc_workbench::files::export::write_tags;
use tfc_workbench::splits::Protocol;

use crate::{axis, request, run, settings, strings, tastes, under};

const FILE: &str = "it's $here.csv";

pub fn tags_alone() -> Collection {
    let mut collection = tastes();
    collection.images.iter_mut().for_each(|image| image.picture = None);
    Collection { cedd: Default::default(), ..collection }
}

/// Runs a shell command in a folder that holds the collection. Returns its output, or its messages if it fails.
fn shell(line: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    write_tags(File::create(folder.path().join(FILE)).unwrap(), &tags_alone()).unwrap();
    shell_in(folder.path(), line)
}

pub fn shell_in(folder: &Path, line: &str) -> Result<String, String> {
    let programs = Path::new(env!("CARGO_BIN_EXE_tfc")).parent().unwrap();
    let output = Command::new("/bin/sh")
        .args(["-c", line])
        .env("PATH", programs)
        .current_dir(folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_default_output_has_both_protocols_and_every_metric() {
    let output = shell("tfc evaluate *.csv --repeats 2").unwrap();
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!((lines[0], lines.len()), ("model,protocol,metric,n,mean,low,high,note", 1 + 2 * 9 * 4));
    assert!(
        lines[3].starts_with("tfc,paper,recall,10,0.") && output.contains("\ntfc,new-images,coverage,20,")
    );
}

#[test]
fn the_command_shown_repeats_the_run() {
    let scoring = Scoring { metric: Metric::Ndcg, top: 7, ..under(Protocol::NewImages) };
    let experiments = [
        Experiment::Sweep {
            models: strings(&["tf", "tfc"]),
            axis: axis("user_rank", &["20%", "3"]),
            measure: SweepMeasure::Metric(scoring.clone()),
        },
        Experiment::Grid {
            model: "tf".into(),
            axes: [axis("user_rank", &["2"]), axis("image_rank", &["2", "3"])],
            scoring: scoring.clone(),
        },
        Experiment::Ab {
            pinned_model: "tf".into(),
            pinned_settings: settings(&[("image_rank", "3")]),
            model: "popular".into(),
            scoring: scoring.clone(),
        },
        Experiment::Suggest { models: strings(&["popular"]), metric: Metric::Map, top: 3 },
        Experiment::Figure7(scoring),
        Experiment::Stability { model: "tfc-tripartite".into() },
    ];
    for experiment in experiments {
        let request =
            StudyRequest { settings: settings(&[("seed", "4")]), simulated: true, ..request(experiment) };
        assert_eq!(shell(&request.command(&[FILE.into()], &[])), Ok(run(&tags_alone(), &request).data.csv()));
    }
}

#[test]
fn a_table_comes_in_each_format() {
    let table = |format| {
        shell(&format!(
            "tfc evaluate *.csv --model tf --model tfc --repeats 1 --table tests --format {format}"
        ))
    };
    assert!(table("csv").unwrap().starts_with("Model,Against,Protocol,Difference,Difference low,"));
    assert!(table("latex").unwrap().contains(r"\caption{Tested against TF."));
    assert!(table("markdown").unwrap().contains("\n| TFC | TF | paper | "));
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("--model nope", "nope"),
        ("--repeats 0", "repeats must be"),
        ("--top 101", "top must be"),
        ("--table nope", "one of summary"),
        ("--measure purity", "Only a sweep"),
        ("--values 1,2", "--values has no effect"),
        ("--experiment sweep --values 0", "topics must be"),
        ("--experiment ab --pin nope=1", "nope"),
        ("--experiment sweep --parameter alpha", "It is used with clustering=tripartite"),
        ("--experiment sweep --model ease", "topics has no effect on EASE"),
        ("--edits [", "--edits"),
        ("--experiment figure-8", "no pictures"),
        ("--protocol paper --protocol cold-images", "needs pictures or features"),
        ("--ranking mine=lists.csv", "Name it with --protocol"),
        ("--experiment grid --second topics", "not topics twice"),
        ("--experiment ab --model tf --model ease", "takes one --model"),
        ("--table queries --slice activity=0", "A slice of activity"),
    ];
    for (flags, cause) in cases {
        let message = shell(&format!("tfc evaluate *.csv {flags}")).unwrap_err();
        assert!(message.contains(cause), "{flags}: {message}");
    }
}

#[test]
fn a_report_gathers_runs_and_is_rerun_only_on_the_same_data() {
    let made = "tfc evaluate *.csv --repeats 2 --report r.html >/dev/null \
                && tfc evaluate *.csv --repeats 2 --experiment stability --report r.html >/dev/null";
    let rows = shell(&format!("{made} && tfc rerun r.html *.csv")).unwrap();
    assert!(
        rows.contains("\n1,Recall@10,agree,2,") && rows.contains("\n2,Agreement between seeds,agree,4,"),
        "{rows}"
    );
    let other =
        shell(&format!("{made} && printf 'user,tag,image\\nu,t,i' >other.csv && tfc rerun r.html other.csv"));
    assert!(other.unwrap_err().contains("It was run on other data"));
}
