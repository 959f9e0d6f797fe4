//! Goes from the published model to Soft TFC one change at a time, to show which of the paper's choices lose accuracy.

use std::rc::Rc;

use super::planner::{ModelConfig, Planner};
use crate::Result;
use crate::evaluation::results::{Results, Scope};
use crate::evaluation::{
    Chart, ChartKind, Conclusion, Entry, Panel, Report, Rung, RungResult, Scoring, Table, Task,
};
use crate::parameters::{Parameters, Setting};
use crate::recommenders::Model;

/// A rung keeps the settings of the rungs before it that have the same model.
struct Step {
    name: &'static str,
    title: &'static str,
    change: &'static str,
    model: &'static str,
    settings: &'static [(&'static str, &'static str)],
}

/// This rung is left out if the data has no pictures, because it would change nothing.
const NO_COPIES: &str = "no-copies";

const STEPS: &[Step] = &[
    Step {
        name: "published",
        title: "As published",
        change: "This is TFC with the paper's settings: ten look-alikes, one topic for each tag, and three ranks.",
        model: "tfc",
        settings: &[],
    },
    Step {
        name: NO_COPIES,
        title: "No copied tags",
        change: "Step 1 no longer copies each picture's tags to its look-alikes at nearly full weight.",
        model: "tfc",
        settings: &[("propagation", "none")],
    },
    Step {
        name: "equal-weights",
        title: "Equal weights",
        change: "Every filled cell of the tensor weighs 1, in place of the very uneven weights of equation 7.",
        model: "tfc",
        settings: &[("damping", "0")],
    },
    Step {
        name: "low-user-rank",
        title: "A low user rank",
        change: "Step 3 keeps 20 patterns among users in place of 60%, so users borrow more from each other.",
        model: "tfc",
        settings: &[("user_rank", "20")],
    },
    Step {
        name: "full-image-rank",
        title: "No image rank",
        change: "Step 3 keeps every pattern among pictures, so a vote stays on its own picture.",
        model: "tfc",
        settings: &[("image_rank", "100%")],
    },
    Step {
        name: "exact-tag",
        title: "The tag, not its topic",
        change: "Tags are no longer merged into topics, so only the query's own tag counts.",
        model: "tfc",
        settings: &[("clustering", "none"), ("topic_rank", "100%")],
    },
    Step {
        name: "graded-users",
        title: "Graded users",
        change: "The user rank is replaced by a graded affinity: each user counts by how alike their pictures are.",
        model: "soft",
        settings: &[
            ("user_blur", "0.05"),
            ("tag_blur", "0"),
            ("image_blur", "0"),
            ("soft_weights", "false"),
            ("soft_boost", "false"),
        ],
    },
    Step {
        name: "graded-tags",
        title: "Graded tags",
        change: "Other tags count too, each by how often it is on the same pictures as the query's tag.",
        model: "soft",
        settings: &[("tag_blur", "1")],
    },
    Step {
        name: "graded-images",
        title: "Graded pictures",
        change: "A vote also counts a little for the pictures that share its picture's users, tags or look.",
        model: "soft",
        settings: &[("image_blur", "1")],
    },
    Step {
        name: "graded-weights",
        title: "Graded weights",
        change: "A tagging weighs less if its user gave the tag to many pictures, or gave the picture many tags.",
        model: "soft",
        settings: &[("soft_weights", "true")],
    },
    Step {
        name: "boost",
        title: "The boost",
        change: "Votes count more for the user's own pictures and for those pictures' neighbours.",
        model: "soft",
        settings: &[("soft_boost", "true")],
    },
    Step {
        name: "soft",
        title: "Soft TFC",
        change: "Other users' votes count twenty times as much, since the boost now carries the user's taste.",
        model: "soft",
        settings: &[("user_blur", "1")],
    },
];

const BASELINES: &[Step] = &[
    Step {
        name: "tag-search",
        title: "A tag search",
        change: "This baseline lists the pictures that were most often given the query's tag.",
        model: "tag-popular",
        settings: &[],
    },
    Step {
        name: "ease",
        title: "EASE × tag evidence",
        change: "This is the strongest baseline, with its parameters chosen on validation data.",
        model: "ease",
        settings: &[],
    },
];

/// The parameter groups that apply to every rung. The request's other settings would move the ladder's two ends.
const SHARED_GROUPS: [&str; 4] = ["cleaning", "pictures", "splits", "random"];

fn shared_settings(settings: &[Setting]) -> Vec<Setting> {
    let declarations = Parameters::declarations();
    let is_shared = |(name, _): &&Setting| {
        declarations
            .iter()
            .any(|declared| declared.name == name.trim() && SHARED_GROUPS.contains(&declared.group))
    };
    settings.iter().filter(is_shared).cloned().collect()
}

/// Lists the rungs and then the baselines, without results.
fn rungs(shared: &[Setting], has_descriptors: bool) -> Result<Vec<Rung>> {
    let mut rungs: Vec<Rung> = Vec::new();
    let steps = STEPS.iter().filter(|step| has_descriptors || step.name != NO_COPIES);
    for (step, is_baseline) in
        steps.map(|step| (step, false)).chain(BASELINES.iter().map(|step| (step, true)))
    {
        let previous = rungs.last().filter(|previous| previous.model == step.model);
        let mut settings = previous.map_or(shared, |previous| &previous.settings).to_vec();
        let defaults = Model::named(step.model)?.parameters(&[])?.settings();
        for &(name, value) in step.settings {
            let setting: Setting = (name.into(), value.into());
            settings.retain(|(other, _)| other != name);
            settings.extend((!defaults.contains(&setting)).then_some(setting));
        }
        rungs.push(Rung {
            name: step.name.into(),
            title: step.title.into(),
            change: step.change.into(),
            model: step.model.into(),
            settings,
            is_baseline,
            results: Vec::new(),
        });
    }
    Ok(rungs)
}

fn result(task: Task, own: &Results, previous: Option<&Results>, scope: Scope) -> RungResult {
    let contrast = previous.and_then(|previous| own.against(previous, scope));
    let test = contrast.as_ref().and_then(|contrast| contrast.test.ok());
    RungResult {
        protocol: task.protocol(),
        estimate: own.metric(scope),
        gain: test.map(|test| test.difference),
        p_value: test.map(|test| test.t_test),
        conclusion: contrast.map(|contrast| match contrast.test {
            Ok(test) => Conclusion::of(test.t_test, scope.metric.sign() * test.difference.mean),
            Err(reason) => Conclusion::Untested(reason),
        }),
    }
}

pub fn run(planner: &mut Planner, scoring: &Scoring) -> Result<Report> {
    let shared = shared_settings(&planner.request.settings);
    if shared.len() < planner.request.settings.len() {
        planner.note(
            "Each rung has its own parameters. Only the settings of cleaning, the descriptor, the splits and the seed \
             apply here."
                .into(),
        );
    }
    let has_descriptors = planner.reference.has_descriptors();
    let mut rungs = rungs(&shared, has_descriptors)?;
    let scope = Scope::all_queries(scoring.metric, scoring.top);
    for task in scoring.tasks() {
        let mut previous: Option<Rc<Results>> = None;
        for rung in &mut rungs {
            let config = ModelConfig::new(Model::named(&rung.model)?, &rung.settings)?.called(&rung.title);
            let own = planner.test(&config, task)?;
            rung.results.push(result(task, &own, previous.as_deref().filter(|_| !rung.is_baseline), scope));
            previous = Some(own);
        }
    }
    let panels = vec![summary(&rungs, scoring), gains(&rungs, scoring), descriptions(&rungs)];
    Ok(Report { data: data(&rungs, scoring), panels, rungs, ..Report::default() })
}

fn data(rungs: &[Rung], scoring: &Scoring) -> Table {
    let mut table = Table::new(["rung", "model", "protocol", "metric", "n", "mean", "low", "high"]);
    for rung in rungs {
        for result in &rung.results {
            let Some(estimate) = result.estimate else { continue };
            let names = [&rung.name, &rung.model, &result.protocol.to_string(), &scoring.metric.to_string()];
            let numbers = [scoring.top as f64, estimate.mean, estimate.low, estimate.high].map(Entry::Number);
            table.rows.push(names.into_iter().map(Entry::text).chain(numbers).collect());
        }
    }
    table
}

fn summary(rungs: &[Rung], scoring: &Scoring) -> Panel {
    let measure = scoring.metric.at(scoring.top);
    let titles: Vec<&str> = scoring.tasks().iter().map(|task| task.title()).collect();
    let mut table = Table::new(["Rung"].iter().chain(&titles));
    let mut charts: Vec<Chart> =
        titles.iter().map(|title| Chart::new(title, ChartKind::Rows, "Rung", &measure)).collect();
    for rung in rungs {
        let estimates = rung.results.iter().map(|result| result.estimate);
        for (chart, estimate) in charts.iter_mut().zip(estimates.clone()) {
            chart.add(&rung.title, &rung.title, estimate);
        }
        table.rows.push([Entry::text(&rung.title)].into_iter().chain(estimates.map(Entry::from)).collect());
    }
    let caption = format!(
        "Each rung adds one change to the rung above it, and the last two rows are baselines. The figures are means \
         with {}.",
        scoring.metric.intervals()
    );
    Panel {
        name: "summary".into(),
        title: format!("{measure} at each rung"),
        caption,
        charts,
        table,
        is_collapsed: false,
    }
}

fn gains(rungs: &[Rung], scoring: &Scoring) -> Panel {
    let mut table = Table::new(["Rung", "Protocol", "Difference", "p (t)", "Outcome"]);
    for rung in rungs {
        for result in &rung.results {
            table.rows.extend(result.conclusion.map(|conclusion| {
                let p_value = result.p_value.map_or(Entry::Blank, Entry::PValue);
                let names = [Entry::text(&rung.title), Entry::text(result.protocol)];
                names
                    .into_iter()
                    .chain([result.gain.into(), p_value, Entry::Conclusion(conclusion)])
                    .collect()
            }));
        }
    }
    let caption = format!(
        "{} of each rung minus that of the rung above it, by a t-test paired by user at level 0.05, uncorrected. A \
         change's effect depends on the changes before it.",
        scoring.metric.at(scoring.top)
    );
    Panel {
        name: "tests".into(),
        title: "What each change gains".into(),
        caption,
        table,
        is_collapsed: true,
        ..Panel::default()
    }
}

fn descriptions(rungs: &[Rung]) -> Panel {
    let mut table = Table::new(["Rung", "What changed", "Model and settings"]);
    for Rung { title, change, model, settings, .. } in rungs {
        let settings = settings.iter().map(|(name, value)| format!(" {name}={value}"));
        table
            .rows
            .push([title, change, &(model.clone() + &settings.collect::<String>())].map(Entry::text).into());
    }
    let caption =
        "Give the model to --model and each setting to --set to get a rung's recommendations.".into();
    Panel { name: "rungs".into(), title: "The rungs".into(), caption, table, ..Panel::default() }
}
