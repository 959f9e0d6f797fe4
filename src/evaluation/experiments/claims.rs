//! Tests each of the paper's claims with a paired test of two models.

use std::rc::Rc;

use super::planner::{ModelConfig, Planner};
use crate::Result;
use crate::evaluation::report::{rounded, rounded_p_value};
use crate::evaluation::results::{Results, Scope};
use crate::evaluation::statistics::{LEVEL, PairedTest, holm};
use crate::evaluation::{
    Claim, Conclusion, Entry, Evidence, Finding, Panel, Quantity, Report, Scoring, Table, Task, Untested,
    Verdict,
};
use crate::splits::Protocol;

/// One way to implement the steps that the paper describes ambiguously.
#[derive(Clone, Copy)]
struct Reading {
    name: &'static str,
    title: &'static str,
    settings: &'static [(&'static str, &'static str)],
}

const READINGS: [Reading; 2] = [
    Reading {
        name: "ours",
        title: "Our readings",
        settings: &[("init", "spectral"), ("rocchio", "normalised")],
    },
    Reading { name: "letter", title: "As printed", settings: &[("init", "random"), ("rocchio", "literal")] },
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Accuracy,
    /// A claim about accuracy that needs pictures.
    Pictures,
    /// A claim about accuracy, in which the loser is the winner without the experts' rows.
    Experts,
    Speed,
}

/// A claim that one model beats another.
#[derive(Clone, Copy)]
struct Hypothesis {
    statement: &'static str,
    winner: &'static str,
    loser: &'static str,
    kind: Kind,
    /// Where the paper makes the claim.
    source: &'static str,
}

const fn claim(
    statement: &'static str,
    winner: &'static str,
    loser: &'static str,
    kind: Kind,
    source: &'static str,
) -> Hypothesis {
    Hypothesis { statement, winner, loser, kind, source }
}

const CLAIMS: [Hypothesis; 8] = [
    claim("Feedback helps TF", "tf-feedback", "tf", Kind::Pictures, "Figure 8c"),
    claim("Feedback helps TFC", "tfc-full", "tfc-tripartite", Kind::Pictures, "Figure 8c"),
    claim("Thresholds hurt", "tf", "tf-threshold", Kind::Pictures, "Figure 8a"),
    claim("Tripartite clustering helps", "tfc-tripartite", "tf", Kind::Accuracy, "Figure 7a"),
    claim("K-means clustering helps", "tfc-kmeans", "tf", Kind::Accuracy, "Figure 10"),
    claim("Tripartite beats k-means", "tfc-tripartite", "tfc-kmeans", Kind::Accuracy, "Figure 7b"),
    claim("Experts help", "tfc-tripartite", "tfc-tripartite", Kind::Experts, "Figure 7a"),
    claim("TFC is faster than TF", "tfc", "tf", Kind::Speed, "Figure 9"),
];

const COLD_START: &str = "section IV-F";

/// The claim about cold starts, for the whole model and for each step. Each group has its own protocol.
const COLD_CLAIMS: [(Protocol, [Hypothesis; 3]); 2] = [
    (
        Protocol::ColdImages,
        [
            claim("TFC eases the cold start of pictures", "tfc-full", "tf", Kind::Pictures, COLD_START),
            claim("Step 1 helps untagged pictures", "tf-feedback", "tf", Kind::Pictures, COLD_START),
            claim("Step 2 helps untagged pictures", "tfc-full", "tf-feedback", Kind::Pictures, COLD_START),
        ],
    ),
    (
        Protocol::ColdUsers,
        [
            claim("TFC eases the cold start of users", "tfc-full", "tf", Kind::Accuracy, COLD_START),
            claim("Step 1 helps new users", "tf-feedback", "tf", Kind::Pictures, COLD_START),
            claim("Step 2 helps new users", "tfc-tripartite", "tf", Kind::Accuracy, COLD_START),
        ],
    ),
];

/// A browser's clock is too coarse to time anything shorter.
const SHORTEST_SECONDS: f64 = 0.01;

enum Status {
    Tested { test: PairedTest, is_approximate: bool },
    Untestable(String),
    Awaited,
}

/// The test of one claim under one reading and one protocol.
struct Case {
    reading: Reading,
    task: Task,
    status: Status,
    /// The p-value after Holm's correction, once every test has finished.
    adjusted_p_value: Option<f64>,
}

impl Case {
    fn test(&self) -> Option<PairedTest> {
        if let Status::Tested { test, .. } = self.status { Some(test) } else { None }
    }
}

struct TestedClaim {
    hypothesis: Hypothesis,
    models: [ModelConfig; 2],
    cases: Vec<Case>,
}

pub fn run(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let measure = scoring.metric.at(scoring.top);
    let mut groups = vec![("claims".to_owned(), "Verdicts".to_owned(), scoring.tasks(), &CLAIMS[..])];
    for (protocol, claims) in &COLD_CLAIMS {
        let title = format!("The cold start: {}", protocol.title().to_lowercase());
        groups.push((protocol.to_string(), title, vec![Task::Images(*protocol)], claims));
    }
    let mut tested = Vec::new();
    for (_, _, tasks, claims) in &groups {
        let claims = claims.iter().map(|&hypothesis| test_claim(planner, hypothesis, tasks, scoring));
        tested.push(claims.collect::<Result<Vec<_>>>()?);
    }
    apply_holm(tested.iter_mut().flatten());

    let header = "claim reading protocol verdict winner loser winner_mean loser_mean p_t p_wilcoxon p_holm";
    let mut report = Report { data: Table::new(header.split(' ')), ..Report::default() };
    for ((name, title, ..), claims) in groups.into_iter().zip(tested) {
        let columns = claims[0].cases.iter().map(|case| format!("{}: {}", case.reading.title, case.task));
        let mut table = Table::new(["Claim".to_owned()].into_iter().chain(columns));
        for TestedClaim { hypothesis, models: [winner, loser], cases } in claims {
            let Hypothesis { statement, kind, source, .. } = hypothesis;
            let mut findings = Vec::new();
            for case in cases {
                let finding = finding(&case, kind, scoring, planner.request.simulated);
                let numbers = case.test().map_or([None; 4], |test| {
                    [test.means[0], test.means[1], test.t_test, test.wilcoxon].map(Some)
                });
                let numbers = numbers.into_iter().chain([case.adjusted_p_value]);
                let numbers = numbers.map(|number| number.map_or(Entry::Blank, Entry::Number));
                let names = [
                    statement,
                    case.reading.name,
                    &case.task.to_string(),
                    &finding.label,
                    &winner.name,
                    &loser.name,
                ];
                report.data.rows.push(names.map(Entry::text).into_iter().chain(numbers).collect());
                findings.push(finding);
            }
            let cells = findings.iter().map(|finding| Entry::Finding(Box::new(finding.clone())));
            table.push([Entry::text(statement)].into_iter().chain(cells).collect(), kind == Kind::Speed);
            let by = if kind == Kind::Speed { "seconds to fit" } else { &measure };
            let test = format!("{} against {}, by {by} ({source}).", winner.title, loser.title);
            report.claims.push(Claim { statement: statement.into(), panel: name.clone(), test, findings });
        }
        let caption = format!(
            "Each verdict is a paired t-test of {measure} or of time, at level 0.05, as in the paper. A verdict says so \
             if Holm's correction for all the tests of accuracy would overturn it. As printed is init=random \
             rocchio=literal."
        );
        report.panels.push(Panel { name, title, caption, table, ..Panel::default() });
    }
    Ok(report)
}

fn test_claim(
    planner: &mut Planner,
    hypothesis: Hypothesis,
    tasks: &[Task],
    scoring: &Scoring,
) -> Result<TestedClaim> {
    let mut models = [planner.published(hypothesis.winner)?, planner.published(hypothesis.loser)?];
    if hypothesis.kind == Kind::Experts {
        let [winner, loser] = models;
        models = [
            winner.with(&[("experts", "include")]),
            loser.with(&[("experts", "exclude")]).called("the same without experts"),
        ];
    }
    let mut cases = Vec::new();
    for reading in READINGS {
        for &task in tasks {
            let models = models.clone().map(|config| config.with(reading.settings));
            let status = test_models(planner, models, hypothesis.kind, task, scoring)?;
            cases.push(Case { reading, task, status, adjusted_p_value: None });
        }
    }
    Ok(TestedClaim { hypothesis, models, cases })
}

fn test_models(
    planner: &mut Planner,
    [winner, loser]: [ModelConfig; 2],
    kind: Kind,
    task: Task,
    scoring: &Scoring,
) -> Result<Status> {
    match kind {
        Kind::Pictures if !planner.reference.has_descriptors() => {
            return Ok(Status::Untestable("no pictures".into()));
        }
        Kind::Experts if !planner.has_experts() => return Ok(Status::Untestable("no experts".into())),
        _ => {}
    }
    let mut results = |config: &ModelConfig| -> Result<Rc<Results>> {
        if kind == Kind::Speed {
            planner.inspect(config, Quantity::Seconds)
        } else {
            planner.test(config, task)
        }
    };
    let winner = results(&winner)?;
    let loser = results(&loser)?;
    if let Some(reason) = winner.refusal.as_ref().or(loser.refusal.as_ref()) {
        return Ok(Status::Untestable(reason.clone()));
    }
    // A verdict on the first few repeats could change while it is being read.
    if !(winner.is_complete() && loser.is_complete()) {
        return Ok(Status::Awaited);
    }
    let test = if kind == Kind::Speed {
        let test = winner.quantity_against(&loser, Quantity::Seconds);
        test.filter(|test| test.means[0].max(test.means[1]) >= SHORTEST_SECONDS)
            .ok_or("too quick to time".into())
    } else {
        let contrast = winner.against(&loser, Scope::all_queries(scoring.metric, scoring.top));
        contrast
            .map_or(Err(Untested::TooFewUsers), |contrast| contrast.test)
            .map_err(|reason| reason.to_string())
    };
    let is_approximate = winner.is_approximate() || loser.is_approximate();
    Ok(test.map_or_else(Status::Untestable, |test| Status::Tested { test, is_approximate }))
}

/// Corrects all the tests of accuracy as one family. Including the timings would make the result irreproducible.
fn apply_holm<'a>(claims: impl Iterator<Item = &'a mut TestedClaim>) {
    let mut cases: Vec<&mut Case> = claims
        .filter(|claim| claim.hypothesis.kind != Kind::Speed)
        .flat_map(|claim| &mut claim.cases)
        .collect();
    if cases.iter().any(|case| matches!(case.status, Status::Awaited)) {
        return;
    }
    cases.retain(|case| case.test().is_some());
    let p_values: Vec<f64> = cases.iter().filter_map(|case| Some(case.test()?.t_test)).collect();
    for (case, adjusted) in cases.into_iter().zip(holm(&p_values)) {
        case.adjusted_p_value = Some(adjusted);
    }
}

fn finding(case: &Case, kind: Kind, scoring: &Scoring, is_simulated: bool) -> Finding {
    let without_evidence = |verdict: Verdict, explanation: &str| Finding {
        reading: case.reading.title.into(),
        protocol: case.task.title().into(),
        verdict,
        evidence: None,
        label: verdict.to_string(),
        explanation: explanation.into(),
        is_fragile: false,
    };
    let (test, is_approximate) = match &case.status {
        Status::Awaited => return without_evidence(Verdict::Awaited, ""),
        Status::Untestable(reason) => return without_evidence(Verdict::Untestable, reason),
        Status::Tested { test, is_approximate } => (test, *is_approximate),
    };
    let (sign, unit) = if kind == Kind::Speed { (-1.0, " s") } else { (scoring.metric.sign(), "") };
    let verdict = match Conclusion::of(test.t_test, sign * test.difference.mean) {
        Conclusion::Better => Verdict::Holds,
        Conclusion::Worse => Verdict::Fails,
        _ => Verdict::Undecided,
    };
    let [winner, loser] = test.means.map(rounded);
    let relation = if test.t_test < 0.001 { "" } else { "= " };
    let mut explanation =
        format!("{winner}{unit} against {loser}{unit}, p {relation}{}", rounded_p_value(test.t_test));
    if is_approximate {
        explanation += ", approximate";
    }
    let overturning = case.adjusted_p_value.filter(|&adjusted| test.is_significant() && adjusted >= LEVEL);
    if let Some(adjusted) = overturning {
        explanation += &format!(", but {} after Holm", rounded_p_value(adjusted));
    }
    Finding {
        evidence: Some(Evidence {
            means: test.means,
            p_value: test.t_test,
            adjusted_p_value: case.adjusted_p_value,
        }),
        label: format!("{verdict}{}", if is_simulated { " (simulated)" } else { "" }),
        is_fragile: overturning.is_some(),
        ..without_evidence(verdict, &explanation)
    }
}
