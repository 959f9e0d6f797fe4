//! Samples the rows to hold out. Experts are never tested, and every tested user keeps at least one training row.

use std::collections::BTreeSet;

use super::drawn::{Drawn, Hidden, MOST_PER_USER, Sampling, askers, in_turns};
use super::{HeldOut, cold};
use crate::collection::{Dataset, Triplet};
use crate::random::Random;

/// The fraction of a user's triplets or posts that [`Sampling::Several`] holds out.
const SHARE: f64 = 0.12;
const MOST_IN_ALL: usize = 3000;

pub fn draw(dataset: &Dataset, held_out: HeldOut, sampling: Sampling, random: &mut Random) -> Drawn {
    let hidden = match held_out {
        HeldOut::Triplet => Hidden::Triplets,
        HeldOut::Post => Hidden::Posts,
        HeldOut::Image => return cold::images(dataset, sampling, random),
        HeldOut::User { given } => return cold::users(dataset, given, sampling, random),
        HeldOut::Later => return cold::later(dataset, sampling, random),
    };
    let asked = match sampling {
        Sampling::LeaveOneOut => one_each(dataset, held_out, random),
        Sampling::Several => several(dataset, held_out, random),
    };
    Drawn { asked, hidden }
}

fn one_each(dataset: &Dataset, held_out: HeldOut, random: &mut Random) -> Vec<Triplet> {
    let one = |own: &[Triplet]| {
        let drawn = own[random.below(own.len())];
        let stays = |row: &Triplet| {
            row.image != drawn.image || (held_out == HeldOut::Triplet && row.tag != drawn.tag)
        };
        (own.iter().all(|row| !row.expert) && own.iter().any(stays)).then_some(drawn)
    };
    dataset.triplets.chunk_by(|a, b| a.user == b.user).filter_map(one).collect()
}

fn several(dataset: &Dataset, held_out: HeldOut, random: &mut Random) -> Vec<Triplet> {
    let pick = |own: &[Triplet]| {
        let mut own = own.to_vec();
        random.shuffle(&mut own);
        if held_out == HeldOut::Post {
            let mut seen = BTreeSet::new();
            own.retain(|triplet| seen.insert(triplet.image));
        }
        let wanted = ((own.len() as f64 * SHARE + 0.5) as usize).clamp(1, MOST_PER_USER);
        own.truncate(wanted.min(own.len() - 1));
        own
    };
    in_turns(askers(dataset).map(pick).collect(), MOST_IN_ALL, random)
}
