//! The output and error messages of `tfc recommend` and `tfc fit`.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tags.csv"), "user,tag,image\n=1,t1,a\n2,t1,a\n2,t2,-b\n3,t3,c\n").unwrap();
    fs::write(folder.path().join("queries.csv"), "user,tag\n=1,T2!\nnobody,t1\n2,nothing\n3,\n").unwrap();
    folder
}

fn tfc(folder: &TempDir, args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tfc")).args(args.split(' ')).current_dir(folder).output().unwrap()
}

/// Settings for which the scores on the data of [`folder`] are known in closed form.
const KNOWN_MODEL: &str = "--model tf --set user_rank=2 --set topic_rank=3 --set image_rank=3";

#[test]
fn recommend_echoes_queries_unchanged_and_counts_unknown_ones() {
    let output = tfc(&folder(), &format!("recommend tags.csv --queries queries.csv --top 1 {KNOWN_MODEL}"));
    let text = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!((lines.len(), lines[0]), (2, "user,tag,rank,image,score"));
    assert!(lines[1].starts_with("'=1,T2!,1,'-b,0.44721359549"), "{text}");
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(
        report.contains("2 of 4 queries")
            && report.contains("1 of 4 lists are empty. Nothing links this query to a picture"),
        "{report}"
    );
}

#[test]
fn a_single_empty_list_reports_its_cause_and_the_flags_that_fill_it() {
    let output = tfc(&folder(), &format!("recommend tags.csv --user 3 {KNOWN_MODEL}"));
    assert!(output.status.success() && output.stdout == b"user,tag,rank,image,score\n");
    assert!(
        String::from_utf8(output.stderr).unwrap().ends_with("own pictures too to fill it: --hide none\n")
    );
}

#[test]
fn fit_writes_every_stage() {
    let folder = folder();
    assert!(tfc(&folder, &format!("fit tags.csv --out out {KNOWN_MODEL}")).status.success());
    let read = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert_eq!(read("cleaned.csv"), "user,tag,image\n2,t1,a\n2,t2,'-b\n3,t3,c\n'=1,t1,a\n");
    assert!(read("propagated.csv").starts_with("user,tag,image,weight\n2,t1,a,1\n"));
    assert!(read("topics.csv").starts_with("tag,topic,similarity,silhouette\nt1,1,1,0\n"));
    assert!(read("tensor.csv").starts_with("user,topic,image,weight\n2,1,a,1\n"));
    let summary: serde_json::Value = serde_json::from_str(&read("summary.json")).unwrap();
    assert_eq!(summary["ranks"], serde_json::json!([2, 3, 3]));
    assert!(
        ["read", "describe", "propagate", "cluster", "factorise"]
            .iter()
            .all(|stage| summary["seconds"][stage].is_number())
    );
}

#[test]
fn an_error_names_its_cause() {
    let cases = [
        ("recommend tags.csv --user 2 --set topic=3", "topic"),
        ("recommend tags.csv --user 2 --set alpha=2", "from 0 to 1"),
        ("recommend tags.csv --user 2 --model best", "tfc-full"),
        ("recommend tags.csv --user 2 --set min_tag_uses=9", "fewer than 9 rows"),
        ("recommend tags.csv --user nobody", "no user named \"nobody\""),
        ("recommend tags.csv --user 2 --set max_rank=9", "max_rank"),
        ("fit absent.csv --out out", "absent.csv"),
    ];
    for (args, cause) in cases {
        let output = tfc(&folder(), args);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{args}");
    }
}

#[test]
fn a_random_seed_is_printed_and_varies_between_runs() {
    let folder = folder();
    let printed_seed = |_| {
        let report =
            String::from_utf8(tfc(&folder, "recommend tags.csv --user 2 --set seed=random").stderr).unwrap();
        report.split_once("--set seed=").unwrap().1.split_once('.').unwrap().0.parse::<u32>().unwrap()
    };
    assert!((0..3).map(printed_seed).collect::<std::collections::BTreeSet<_>>().len() > 1);
}
