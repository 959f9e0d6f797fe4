//! Lets another thread follow long work, and stop it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Error, Result};

/// The kind of work that a job does, by which the page shows progress.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Clean,
    Propagate,
    Cluster,
    Factorise,
    /// Fitting a recommender other than the published one.
    Fit,
    Evaluate,
    /// A timing, which must have the machine to itself.
    Time,
    /// Work for one view, on which no model depends.
    Draw,
}

/// What the work is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Status {
    pub label: &'static str,
    pub done: usize,
    /// The number of items to do, or 0 if the work is not counted.
    pub total: usize,
}

/// Work reports to its monitor, and checks between jobs whether it should stop.
#[derive(Debug, Default)]
pub struct Monitor {
    status: Mutex<Status>,
    is_stopped: AtomicBool,
}

impl Monitor {
    fn locked(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn status(&self) -> Status {
        *self.locked()
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Returns an error once the work has been stopped.
    pub fn check(&self) -> Result<()> {
        if self.is_stopped.load(Ordering::Relaxed) {
            Err(Error::Unusable("The work was stopped.".into()))
        } else {
            Ok(())
        }
    }

    /// Starts work on `total` items, each of which calls [`Self::advance`].
    pub fn begin(&self, label: &'static str, total: usize) {
        *self.locked() = Status { label, done: 0, total };
    }

    /// Counts an item, and returns an error once the work has been stopped.
    pub fn advance(&self) -> Result<()> {
        self.locked().done += 1;
        self.check()
    }

    /// Shows the stage of a job, unless the job is part of work that is counted.
    pub(super) fn enter(&self, stage: Stage) {
        let label = match stage {
            Stage::Clean => "Cleaning",
            Stage::Propagate => "Propagating tags",
            Stage::Cluster => "Finding topics",
            Stage::Factorise => "Factorising",
            _ => "Fitting",
        };
        let mut status = self.locked();
        if status.done >= status.total {
            *status = Status { label, done: 0, total: 0 };
        }
    }
}
