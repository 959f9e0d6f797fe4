//! The paper's claims, each as one paired test.

use std::rc::Rc;

use crate::Result;
use crate::evaluation::planner::{ModelConfig, Planner};
use crate::evaluation::results::{Band, Results, Scope};
use crate::evaluation::statistics::Paired;
use crate::evaluation::table::{chance, rounded};
use crate::evaluation::{Claim, Entry, Finding, Panel, Quantity, Report, Table, Task, Verdict};

type Settings = &'static [(&'static str, &'static str)];

/// A name for CSV, a title, and the settings.
const READINGS: [(&str, &str, Settings); 2] = [
    ("ours", "Our readings", &[("init", "spectral"), ("rocchio", "normalised")]),
    ("letter", "The paper's letter", &[("init", "random"), ("rocchio", "literal")]),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Accuracy,
    Pictures,
    /// The loser is the winner without the experts' rows.
    Experts,
    /// Among the least active quarter of users.
    ColdStart,
    Speed,
}

/// A claim, the model that should win, the one that should lose, and where the paper says so.
const CLAIMS: [(&str, &str, &str, Kind, &str); 9] = [
    ("Feedback helps TF", "tf-feedback", "tf", Kind::Pictures, "Figure 8c"),
    ("Feedback helps TFC", "tfc-full", "tfc-tripartite", Kind::Pictures, "Figure 8c"),
    ("Thresholds hurt", "tf", "tf-threshold", Kind::Pictures, "Figure 8a"),
    ("Tripartite clustering helps", "tfc-tripartite", "tf", Kind::Accuracy, "Figure 7a"),
    ("K-means clustering helps", "tfc-kmeans", "tf", Kind::Accuracy, "Figure 10"),
    ("Tripartite beats k-means", "tfc-tripartite", "tfc-kmeans", Kind::Accuracy, "Figure 7b"),
    ("Experts help", "tfc-tripartite", "tfc-tripartite", Kind::Experts, "Figure 7a"),
    ("TFC eases the cold start", "tfc-full", "tf", Kind::ColdStart, "section IV-F"),
    ("TFC is faster than TF", "tfc", "tf", Kind::Speed, "Figure 9"),
];

/// Seconds. A browser's clock is too coarse for less.
const SHORTEST_TIME: f64 = 0.01;

/// The winner's figures against the loser's and whether either is approximate; or why there are none.
type Evidence = std::result::Result<(Paired, bool), (Verdict, String)>;

pub fn all(planner: &mut Planner) -> Result<Report> {
    let request = planner.request;
    let measure = planner.request.metric()?.at(planner.request.top);
    let mut data = Table::new([
        "claim",
        "reading",
        "protocol",
        "verdict",
        "winner",
        "loser",
        "winner_mean",
        "loser_mean",
        "p_t",
        "p_wilcoxon",
    ]);
    let columns =
        READINGS.iter().flat_map(|reading| request.tasks().into_iter().map(move |task| (reading, task)));
    let columns: Vec<_> = columns.collect();
    let titles = columns.iter().map(|((_, title, _), task)| format!("{title}: {task}"));
    let mut table = Table::new(["Claim".to_owned()].into_iter().chain(titles));
    let mut claims = Vec::new();
    for (statement, winner, loser, kind, source) in CLAIMS {
        let mut winner = planner.published(winner)?;
        let mut loser = planner.published(loser)?;
        if kind == Kind::Experts {
            winner = winner.with(&[("experts", "include")]);
            loser = loser.with(&[("experts", "exclude")]).called("the same without experts");
        }
        let mut findings = Vec::new();
        for &(&(reading, title, settings), task) in &columns {
            let evidence =
                weigh(planner, [&winner, &loser].map(|config| config.clone().with(settings)), kind, task)?;
            let (verdict, grounds) = evidence.as_ref().map_or_else(Clone::clone, |found| judge(found, kind));
            let is_measured = evidence.is_ok() && request.simulated;
            let words = format!("{verdict}{}", if is_measured { " (simulated)" } else { "" });
            let numbers = evidence.map_or([(); 4].map(|()| Entry::Blank), |(found, _)| {
                [found.first, found.second, found.t_test, found.wilcoxon].map(Entry::Number)
            });
            let names =
                [statement, reading, &task.to_string(), &words, &winner.name, &loser.name].map(Entry::text);
            data.rows.push(names.into_iter().chain(numbers).collect());
            findings.push(Finding { reading: title, protocol: task.title(), verdict, words, grounds });
        }
        let cell = |Finding { words, grounds, .. }: &Finding| match grounds.as_str() {
            "" => Entry::text(words),
            grounds => Entry::Text(format!("{words}: {grounds}")),
        };
        table.rows.push([Entry::text(statement)].into_iter().chain(findings.iter().map(cell)).collect());
        let by = match kind {
            Kind::Speed => "seconds to fit".into(),
            Kind::ColdStart => format!("{measure} of the least active quarter of users"),
            _ => measure.clone(),
        };
        let test = format!("{} against {}, by {by} ({source}).", winner.title, loser.title);
        claims.push(Claim { statement, test, findings });
    }
    let caption = format!(
        "Each verdict is a paired t test at level 0.05, of {measure} or of time. The paper's letter is init=random \
         rocchio=literal."
    );
    let panel = Panel { name: "claims".into(), title: "Verdicts".into(), caption, table, ..Panel::default() };
    Ok(Report { data, panels: vec![panel], claims, ..Report::default() })
}

fn weigh(
    planner: &mut Planner,
    [winner, loser]: [ModelConfig; 2],
    kind: Kind,
    task: Task,
) -> Result<Evidence> {
    let untestable = |reason: &str| Err((Verdict::Untestable, reason.to_owned()));
    match kind {
        Kind::Pictures if !planner.reference.has_pictures() => return Ok(untestable("no pictures")),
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
    let bands = Band::quarters(&planner.reference);
    let band = bands.first().filter(|_| kind == Kind::ColdStart);
    let paired = match kind {
        Kind::Speed => winner.quantity_against(&loser, Quantity::Seconds),
        _ => {
            winner.against(&loser, Scope { metric: planner.request.metric()?, n: planner.request.top, band })
        }
    };
    if kind == Kind::Speed && paired.is_some_and(|times| times.first.max(times.second) < SHORTEST_TIME) {
        return Ok(untestable("too quick to time"));
    }
    Ok(paired.map_or_else(
        || untestable("fewer than two pairs to compare"),
        |paired| Ok((paired, winner.is_approximate() || loser.is_approximate())),
    ))
}

fn judge((paired, is_approximate): &(Paired, bool), kind: Kind) -> (Verdict, String) {
    let wins = (paired.difference.mean > 0.0) != (kind == Kind::Speed);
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
            rounded(paired.first),
            rounded(paired.second)
        ),
    )
}
