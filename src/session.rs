//! The long-lived worker's state: a collection, its cached results, and the jobs that other workers are running.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::collection::{Collection, Edit};
use crate::descriptors::mobilenet;
use crate::evaluation::{self, Run};
use crate::files::RankedLists;
use crate::files::typed::{self, TypedTags};
use crate::keyed::Keyed;
use crate::parameters::Setting;
use crate::pipeline::{self, Awaited, Broker, Runner, Store};
use crate::recommenders::{MODELS, Model};
use crate::views::{self, Answer, Context, LabState, Question};
use crate::{Error, Result};

#[derive(Debug, Deserialize, Tsify)]
pub struct Inquiry {
    pub model: String,
    pub settings: Vec<(String, String)>,
    pub edits: Vec<Edit>,
    /// Tags that people typed. They count as additions that were made before `edits`.
    #[serde(default)]
    pub typed: Vec<TypedTags>,
    pub question: Question,
}

/// While jobs are awaited, an answer is partial. Ask again as they are delivered.
#[derive(Debug, Serialize, Tsify)]
pub struct Reply {
    pub answer: Option<Answer>,
    pub refusal: Option<String>,
    /// Alternative changes to the parameters, each of which avoids the refusal.
    pub remedies: Vec<Vec<Setting>>,
    pub awaited: Vec<Awaited>,
    /// Whether the request is refused only because the session lacks MobileNet's embeddings.
    pub undescribed: bool,
}

pub struct Session {
    pub broker: Broker,
    collection: Keyed<Collection>,
    lab: LabState,
    /// The last two models, with settings and edits, that were asked about. The lab asks about two in
    /// turn, and a new round for each would let them evict each other from the store without end.
    subjects: [(String, Vec<Setting>, Vec<Edit>); 2],
}

impl Session {
    pub fn new(collection: Keyed<Collection>, store: Store) -> Self {
        Self {
            broker: Broker::new(store),
            collection,
            lab: LabState::default(),
            subjects: Default::default(),
        }
    }

    /// Takes what [`Reply::undescribed`] asks for: [records](mobilenet::record), concatenated.
    pub fn set_embeddings(&self, records: &[u8]) -> Result<()> {
        self.collection.set_embeddings(mobilenet::records(records)?)
    }

    /// Takes an outside model's lists, as JSON, for the requests that name their digest.
    pub fn add_lists(&mut self, json: &str) -> Result<()> {
        self.lab.lists.insert(RankedLists::digest(json), Keyed::by_content(RankedLists::from_json(json)?));
        Ok(())
    }

    /// Takes the result of one of the lab's trials, which a runner gave on an earlier visit.
    pub fn restore_trial(&self, key: &str, result: &[u8]) {
        if let Ok(key) = u64::from_str_radix(key, 16) {
            self.broker.store.restore::<Run>(key, result);
        }
    }

    pub fn ask(&mut self, Inquiry { model, settings, edits, typed, question }: Inquiry) -> Reply {
        let Self { broker, collection, lab, subjects } = self;
        let subject = (model, settings, [typed::as_edits(&typed, collection), edits].concat());
        if !subjects.contains(&subject) {
            *subjects = [subject.clone(), std::mem::take(&mut subjects[0])];
            broker.store.next_round();
        }
        let (model, settings, edits) = &subject;
        let result = Model::named(model).and_then(|model| {
            question.answer(&Context { store: &broker.store, collection, model, settings, edits, lab })
        });
        let refusal = result.as_ref().err().filter(|error| **error != Error::Pending).map(Error::to_string);
        for features in collection.known_features() {
            broker.pin(features);
        }
        let undescribed = matches!(result, Err(Error::Undescribed));
        let remedies =
            if let Err(Error::Inaccurate { remedies, .. }) = &result { remedies.clone() } else { Vec::new() };
        Reply { answer: result.ok(), refusal, remedies, awaited: broker.take_awaited(), undescribed }
    }
}

/// A runner for every job that a session can hand out.
pub fn runner(store: Store) -> Runner {
    let lists = [pipeline::JOBS, evaluation::JOBS, views::JOBS]
        .into_iter()
        .chain(MODELS.iter().map(|model| model.jobs));
    Runner::new(store, lists.flatten().copied().collect())
}
