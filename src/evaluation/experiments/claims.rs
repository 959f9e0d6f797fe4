//! The paper's claims, each as one paired test.

use std::rc::Rc;

use crate::Result;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::results::{Results, Scope, Untested};
use crate::evaluation::statistics::{LEVEL, PairedTest, holm};
use crate::evaluation::table::{chance, rounded};
use crate::evaluation::{Claim, Entry, Finding, Panel, Quantity, Report, StudyRequest, Table, Task, Verdict};
use crate::splits::Protocol;

type Settings = &'static [(&'static str, &'static str)];

/// A name for CSV, a title, and the settings.
type Reading = (&'static str, &'static str, Settings);

const READINGS: [Reading; 2] = [
    ("ours", "Our readings", &[("init", "spectral"), ("rocchio", "normalised")]),
    ("letter", "The paper's letter", &[("init", "random"), ("rocchio", "literal")]),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Accuracy,
    Pictures,
    /// The loser is the winner without the experts' rows.
    Experts,
    Speed,
}

/// A claim, the model that should win, the one that should lose, and where the paper says so.
type Statement = (&'static str, &'static str, &'static str, Kind, &'static str);

const CLAIMS: [Statement; 8] = [
    ("Feedback helps TF", "tf-feedback", "tf", Kind::Pictures, "Figure 8c"),
    ("Feedback helps TFC", "tfc-full", "tfc-tripartite", Kind::Pictures, "Figure 8c"),
    ("Thresholds hurt", "tf", "tf-threshold", Kind::Pictures, "Figure 8a"),
    ("Tripartite clustering helps", "tfc-tripartite", "tf", Kind::Accuracy, "Figure 7a"),
    ("K-means clustering helps", "tfc-kmeans", "tf", Kind::Accuracy, "Figure 10"),
    ("Tripartite beats k-means", "tfc-tripartite", "tfc-kmeans", Kind::Accuracy, "Figure 7b"),
    ("Experts help", "tfc-tripartite", "tfc-tripartite", Kind::Experts, "Figure 7a"),
    ("TFC is faster than TF", "tfc", "tf", Kind::Speed, "Figure 9"),
];

/// The claim about cold starts, whole and step by step. Each part is tested under its own protocol alone.
const COLD_CLAIMS: [(Protocol, [Statement; 3]); 2] = [
    (
        Protocol::ColdImages,
        [
            ("TFC eases the cold start of pictures", "tfc-full", "tf", Kind::Pictures, "section IV-F"),
            ("Step 1 helps untagged pictures", "tf-feedback", "tf", Kind::Pictures, "section IV-F"),
            ("Step 2 helps untagged pictures", "tfc-full", "tf-feedback", Kind::Pictures, "section IV-F"),
        ],
    ),
    (
        Protocol::ColdUsers,
        [
            ("TFC eases the cold start of users", "tfc-full", "tf", Kind::Accuracy, "section IV-F"),
            ("Step 1 helps new users", "tf-feedback", "tf", Kind::Pictures, "section IV-F"),
            ("Step 2 helps new users", "tfc-tripartite", "tf", Kind::Accuracy, "section IV-F"),
        ],
    ),
];

/// Seconds. A browser's clock is too coarse for less.
const SHORTEST_TIME: f64 = 0.01;

/// The winner's figures against the loser's and whether either is approximate; or why there are none.
type Evidence = std::result::Result<(PairedTest, bool), (Verdict, String)>;

/// One claim under one reading and protocol.
struct Test {
    reading: Reading,
    task: Task,
    evidence: Evidence,
    /// Its p value after Holm's correction, once every test is in.
    adjusted: Option<f64>,
}

struct Tested {
    claim: Statement,
    models: [ModelConfig; 2],
    tests: Vec<Test>,
}

fn test(planner: &mut Planner, claim: Statement, tasks: &[Task]) -> Result<Tested> {
    let (_, winner, loser, kind, _) = claim;
    let mut models = [planner.published(winner)?, planner.published(loser)?];
    if kind == Kind::Experts {
        let [winner, loser] = models;
        models = [
            winner.with(&[("experts", "include")]),
            loser.with(&[("experts", "exclude")]).called("the same without experts"),
        ];
    }
    let mut tests = Vec::new();
    for reading in READINGS {
        for &task in tasks {
            let evidence = weigh(planner, models.clone().map(|config| config.with(reading.2)), kind, task)?;
            tests.push(Test { reading, task, evidence, adjusted: None });
        }
    }
    Ok(Tested { claim, models, tests })
}

/// The family is every test of accuracy. Timings stay out of it, or no other figure would repeat.
fn correct<'a>(claims: impl Iterator<Item = &'a mut Tested>) {
    let mut tests: Vec<&mut Test> =
        claims.filter(|one| one.claim.3 != Kind::Speed).flat_map(|one| &mut one.tests).collect();
    if tests.iter().any(|test| matches!(test.evidence, Err((Verdict::Awaited, _)))) {
        return;
    }
    tests.retain(|test| test.evidence.is_ok());
    let p_values: Vec<f64> =
        tests.iter().flat_map(|test| &test.evidence).map(|(paired, _)| paired.t_test).collect();
    for (test, adjusted) in tests.into_iter().zip(holm(&p_values)) {
        test.adjusted = Some(adjusted);
    }
}

pub fn all(planner: &mut Planner) -> Result<Report> {
    let request = planner.request;
    let measure = request.metric()?.at(request.top);
    let mut groups = vec![("claims".to_owned(), "Verdicts".to_owned(), request.tasks(), &CLAIMS[..])];
    for (protocol, claims) in &COLD_CLAIMS {
        let title = format!("The cold start: {}", protocol.title().to_lowercase());
        groups.push((protocol.to_string(), title, vec![Task::Images(*protocol)], claims));
    }
    let mut tested = Vec::new();
    for (_, _, tasks, claims) in &groups {
        tested.push(claims.iter().map(|&claim| test(planner, claim, tasks)).collect::<Result<Vec<_>>>()?);
    }
    correct(tested.iter_mut().flatten());

    let header = "claim reading protocol verdict winner loser winner_mean loser_mean p_t p_wilcoxon p_holm";
    let mut report = Report { data: Table::new(header.split(' ')), ..Report::default() };
    for ((name, title, ..), claims) in groups.into_iter().zip(tested) {
        let columns = claims[0].tests.iter().map(|test| format!("{}: {}", test.reading.1, test.task));
        let mut table = Table::new(["Claim".to_owned()].into_iter().chain(columns));
        for Tested { claim: (statement, _, _, kind, source), models: [winner, loser], tests } in claims {
            let mut findings = Vec::new();
            for test in tests {
                let finding = finding(&test, kind, request);
                let numbers = test.evidence.map_or([None; 4], |(found, _)| {
                    [found.means[0], found.means[1], found.t_test, found.wilcoxon].map(Some)
                });
                let numbers = numbers
                    .into_iter()
                    .chain([test.adjusted])
                    .map(|number| number.map_or(Entry::Blank, Entry::Number));
                let names = [
                    statement,
                    test.reading.0,
                    &test.task.to_string(),
                    &finding.words,
                    &winner.name,
                    &loser.name,
                ];
                report.data.rows.push(names.map(Entry::text).into_iter().chain(numbers).collect());
                findings.push(finding);
            }
            let cell = |Finding { words, grounds, .. }: &Finding| match grounds.as_str() {
                "" => Entry::text(words),
                grounds => Entry::Text(format!("{words}: {grounds}")),
            };
            table.push_timed(
                [Entry::text(statement)].into_iter().chain(findings.iter().map(cell)).collect(),
                kind == Kind::Speed,
            );
            let by = if kind == Kind::Speed { "seconds to fit" } else { &measure };
            let test = format!("{} against {}, by {by} ({source}).", winner.title, loser.title);
            report.claims.push(Claim { statement: statement.into(), panel: name.clone(), test, findings });
        }
        let caption = format!(
            "Each verdict is a paired t test at level 0.05, as in the paper, of {measure} or of time. One that Holm's \
             correction for all the tests of accuracy would overturn says so. The paper's letter is init=random \
             rocchio=literal."
        );
        report.panels.push(Panel { name, title, caption, table, ..Panel::default() });
    }
    Ok(report)
}

fn finding(Test { reading, task, evidence, adjusted }: &Test, kind: Kind, request: &StudyRequest) -> Finding {
    let is_less_better = kind == Kind::Speed || request.metric().is_ok_and(|metric| metric.sign() < 0.0);
    let (verdict, mut grounds) =
        evidence.as_ref().map_or_else(Clone::clone, |found| judge(found, kind, is_less_better));
    let words =
        format!("{verdict}{}", if evidence.is_ok() && request.simulated { " (simulated)" } else { "" });
    let fragile = verdict != Verdict::Undecided && adjusted.is_some_and(|p| p >= LEVEL);
    if let Some(p) = adjusted.filter(|_| fragile) {
        grounds += &format!(", but {} after Holm", chance(p));
    }
    Finding { reading: reading.1.into(), protocol: task.title().into(), verdict, words, fragile, grounds }
}

fn weigh(
    planner: &mut Planner,
    [winner, loser]: [ModelConfig; 2],
    kind: Kind,
    task: Task,
) -> Result<Evidence> {
    let untestable = |reason: &str| Err((Verdict::Untestable, reason.to_owned()));
    match kind {
        Kind::Pictures if !planner.reference.has_descriptors() => return Ok(untestable("no pictures")),
        Kind::Experts if !planner.has_experts() => return Ok(untestable("no experts")),
        _ => {}
    }
    let mut run = |config: &ModelConfig| -> Result<Rc<Results>> {
        if kind == Kind::Speed {
            planner.inspect(config, Quantity::Seconds)
        } else {
            planner.test(config, task)
        }
    };
    let winner = run(&winner)?;
    let loser = run(&loser)?;
    if let Some(reason) = winner.refusal.as_ref().or(loser.refusal.as_ref()) {
        return Ok(untestable(reason));
    }
    // A verdict on whichever repeats came first could change under the reader's eyes.
    if !(winner.is_complete() && loser.is_complete()) {
        return Ok(Err((Verdict::Awaited, String::new())));
    }
    let test = if kind == Kind::Speed {
        let test = winner.quantity_against(&loser, Quantity::Seconds);
        test.filter(|test| test.means[0].max(test.means[1]) >= SHORTEST_TIME)
            .ok_or("too quick to time".into())
    } else {
        let contrast =
            winner.against(&loser, Scope::all_queries(planner.request.metric()?, planner.request.top));
        contrast
            .map_or(Err(Untested::TooFewUsers), |contrast| contrast.test)
            .map_err(|reason| reason.to_string())
    };
    let is_approximate = winner.is_approximate() || loser.is_approximate();
    Ok(test.map(|test| (test, is_approximate)).map_err(|reason| (Verdict::Untestable, reason)))
}

fn judge(
    (paired, is_approximate): &(PairedTest, bool),
    kind: Kind,
    is_less_better: bool,
) -> (Verdict, String) {
    let wins = (paired.difference.mean > 0.0) != is_less_better;
    let verdict = match (paired.is_significant(), wins) {
        (false, _) => Verdict::Undecided,
        (true, true) => Verdict::Holds,
        (true, false) => Verdict::Fails,
    };
    let unit = if kind == Kind::Speed { " s" } else { "" };
    let p = chance(paired.t_test);
    let caveat = if *is_approximate { ", approximate" } else { "" };
    let equals = if p.starts_with('<') { "" } else { "= " };
    (
        verdict,
        format!(
            "{}{unit} against {}{unit}, p {equals}{p}{caveat}",
            rounded(paired.means[0]),
            rounded(paired.means[1])
        ),
    )
}
