//! Records of finished experiments: creating one, displaying it, and running it again.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Context;
use super::lab::{Exported, LabQuestion, LabView, advance, runnable, with_study};
use crate::evaluation::Progress;
use crate::reports::{Record, TableAgreement, agreement};
use crate::{Error, Result};

/// Returns the experiment's record as JSON. The page stores it without interpreting it.
pub fn record(context: &Context, LabQuestion { request, data, .. }: &LabQuestion) -> Result<Exported> {
    let (request, _) = runnable(context, request)?;
    with_study(context, &request, context.edits, |study| match study.is_finished() {
        true => Ok(Exported { text: Record::new(study, data, context.fingerprint().into())?.to_json() }),
        false => Err(Error::Unusable("The experiment has not finished.".into())),
    })
}

#[derive(Debug, Deserialize, Tsify)]
pub struct RecordQuestion {
    pub record: String,
}

pub fn recorded(_: &Context, question: &RecordQuestion) -> Result<LabView> {
    let mut record = Record::from_json(&question.record)?;
    record.report.notes.extend(record.outdated_note());
    let Record { request, trials, report, command, edits, .. } = record;
    Ok(LabView::new(request, Progress { finished: trials, trials, seconds: 0.0 }, report, command, &edits))
}

#[derive(Debug, Serialize, Tsify)]
pub struct Rerun {
    pub progress: Progress,
    /// How each table compares with the recorded one. It is empty until every trial has finished.
    pub tables: Vec<TableAgreement>,
    /// A warning if the record's statistical methods have since been replaced.
    pub outdated: Option<String>,
}

pub fn rerun(context: &Context, question: &RecordQuestion) -> Result<Rerun> {
    let record = Record::from_json(&question.record)?;
    record.check_data(context.fingerprint())?;
    with_study(context, &record.request, &record.edits, |study| {
        let progress = advance(context, study, true)?;
        Ok(Rerun {
            progress,
            outdated: record.outdated_note(),
            tables: if study.is_finished() { agreement(&record, &study.report) } else { Vec::new() },
        })
    })
}
