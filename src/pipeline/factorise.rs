//! Step 3, with as much work as the data needs.
//!
//! Every mode starts with the quickest solver. If that leaves a mode approximate, the model estimates its own error,
//! and a mode whose error is too large is factorised again with a better solver, until the lists can be trusted.

use super::stages::{EstimateErrors, Factorise, Triplets};
use super::{Keyed, Pipeline, Tfc};
use crate::files::limits::grouped;
use crate::hosvd::{Factor, LEADING_LIMIT, Solver, TOLERATED_ERROR};
use crate::linalg::{Mode, Tensor};
use crate::{Error, Result};

const RANK_NAMES: [&str; 3] = ["user_rank", "topic_rank", "image_rank"];
const MODE_NAMES: [&str; 3] = ["users", "topics", "images"];

impl Pipeline<'_> {
    /// Runs step 3, and so fits the whole model.
    pub fn fit(&self) -> Result<Tfc> {
        self.fit_starting_with(Solver::QUICKEST)
    }

    /// Fits the model with another initial solver, so that tests can reach every method on small data.
    pub fn fit_starting_with(&self, first: Solver) -> Result<Tfc> {
        let (topics, tensor) = (self.topics()?, self.tensor()?);
        // An exact factor can take a minute, so it is marked as in use before a new result can evict it.
        for mode in Mode::ALL {
            self.store.peek(&self.factorisation(&tensor, mode, Solver::EXACT)?);
        }
        let mut solvers = [first; 3];
        loop {
            let factors = self.factors(&tensor, solvers)?;
            let mut model = Tfc::new(topics.clone(), tensor.clone(), factors.clone(), self.parameters.ranks);
            if !model.is_approximate() {
                return Ok(model);
            }
            let errors = *self.store.get(EstimateErrors {
                dataset: self.dataset.clone(),
                topics: topics.clone(),
                tensor: self.job_input(&tensor)?,
                factors,
                ranks: model.ranks,
            })?;
            model.estimated_error = errors.iter().sum();
            if model.estimated_error <= TOLERATED_ERROR {
                return Ok(model);
            }
            solvers = improved(&model, solvers, errors)?;
        }
    }

    fn factors(&self, tensor: &Keyed<Tensor>, solvers: [Solver; 3]) -> Result<[Keyed<Factor>; 3]> {
        // The largest mode takes longest, so it starts first.
        let mut modes = Mode::ALL;
        modes.sort_by_key(|&mode| std::cmp::Reverse(tensor.shape()[mode as usize]));
        let jobs = modes.into_iter().map(|mode| self.factorisation(tensor, mode, solvers[mode as usize]));
        let found: Vec<Keyed<Factor>> = if matches!(self.job_input(tensor)?, Triplets::Remade(_)) {
            // The modes run one at a time, so that one worker's memory serves all three.
            jobs.map(|job| self.store.get(job?)).collect::<Result<_>>()?
        } else {
            self.store.get_all(jobs.collect::<Result<_>>()?)?
        };
        Ok(Mode::ALL.map(|mode| found[modes.iter().take_while(|&&other| other != mode).count()].clone()))
    }

    fn factorisation(&self, tensor: &Keyed<Tensor>, mode: Mode, solver: Solver) -> Result<Factorise> {
        Ok(Factorise { tensor: self.job_input(tensor)?, mode, solver })
    }

    /// The tensor in the form in which a job takes it.
    fn job_input(&self, tensor: &Keyed<Tensor>) -> Result<Triplets> {
        if self.rebuilds_tensor() && *tensor == self.propagated()? {
            self.triplets()
        } else {
            Ok(Triplets::Sent(tensor.clone()))
        }
    }
}

/// Gives a better solver to the mode with the largest error, and to any other whose error is too large by itself.
fn improved(model: &Tfc, mut solvers: [Solver; 3], errors: [f64; 3]) -> Result<[Solver; 3]> {
    let largest = errors.into_iter().fold(0.0, f64::max);
    let mut refused = Vec::new();
    for mode in (0..3).filter(|&mode| errors[mode] >= largest.min(TOLERATED_ERROR)) {
        let shortfall = model.factors[mode].shortfall(
            Mode::ALL[mode],
            model.kept[mode].count,
            errors[mode] / TOLERATED_ERROR,
        );
        match solvers[mode].improved(shortfall).filter(|&better| better != solvers[mode]) {
            Some(better) => solvers[mode] = better,
            None => refused.push(mode),
        }
    }
    if refused.is_empty() { Ok(solvers) } else { Err(refusal(model, &refused)) }
}

fn refusal(model: &Tfc, modes: &[usize]) -> Error {
    let sizes: Vec<String> = modes
        .iter()
        .map(|&mode| format!("{} {}", grouped(model.factors[mode].size() as u64), MODE_NAMES[mode]))
        .collect();
    let remedy =
        |value: &str| modes.iter().map(|&mode| (RANK_NAMES[mode].to_owned(), value.to_owned())).collect();
    Error::Inaccurate {
        reason: format!(
            "At these ranks, step 3 cannot be computed accurately for {} in reasonable time. A quick approximation \
             would share only about {:.1} of its top 10 with the exact model.",
            sizes.join(" and "),
            model.estimated_overlap(),
        ),
        remedies: vec![remedy(&LEADING_LIMIT.to_string()), remedy("100%")],
    }
}
