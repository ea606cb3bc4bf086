//! Remembers each step's time from when it was first recorded or last accepted, which shows a slow drift.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::baseline::{Accepted, Original, RunId};
use crate::id::Id;
use crate::learn::{Model, usual_times};
use crate::scenario::SPAN;
use crate::tuning::ENOUGH_RUNS;

/// A baseline's original times, with what it takes to carry them over its next update.
pub struct Originals {
    pub times: BTreeMap<Id, Original>,
    usual: BTreeMap<Id, Original>,
    accepted: Vec<(RunId, Accepted)>,
}

impl Originals {
    pub fn of(model: &Model) -> Self {
        let baseline = model.past.baseline;
        let accepted = baseline.runs.iter().filter_map(|run| Some((run.id.clone(), run.accepted.clone()?))).collect();
        Self { times: baseline.originals.clone(), usual: usual_times(model), accepted }
    }

    /// `model` is of the baseline after the update.
    pub fn carried_to(&self, model: &Model) -> Self {
        let after = Self::of(model);
        Self { times: carry_over(self, &after), ..after }
    }
}

fn carry_over(before: &Originals, after: &Originals) -> BTreeMap<Id, Original> {
    let (earlier, all) = (&before.usual, &after.usual);
    let accepted: Vec<&Accepted> =
        after.accepted.iter().filter(|run| !before.accepted.contains(run)).map(|(_, accepted)| accepted).collect();
    let retimed: HashSet<&Id> = accepted.iter().flat_map(|it| it.retimed.iter().chain(&it.added)).collect();
    // A thing goes by its name while it has had only one, and then by its shape.
    let gone = earlier.keys().filter(|id| !all.contains_key(*id));
    let renamed: HashMap<Id, &Id> = gone.filter_map(|id| Some((id.shape()?, id))).collect();
    let carry = |(id, now): (Id, Original)| {
        let is_retimed = retimed.contains(&id)
            || (id.is_pattern() && retimed.iter().any(|other| id.as_glob().matches(other)))
            || (&*id == SPAN && accepted.iter().any(|it| it.changes_times()));
        let was = if earlier.contains_key(&id) {
            &id
        } else {
            id.shape().and_then(|shape| renamed.get(&shape).copied()).unwrap_or(&id)
        };
        let original = match (before.times.get(was), earlier.get(was)) {
            (Some(original), Some(then)) if !is_retimed && original.after == then.after => carried(original, then, now),
            _ => now,
        };
        (id, original)
    };
    all.clone().into_iter().map(carry).collect()
}

/// `then` and `now` are a step's usual times before and after the update.
fn carried(original: &Original, then: &Original, now: Original) -> Original {
    // One run is too noisy to hold a year against, so the first few make the original together.
    if original.runs == then.runs && original.runs != now.runs && now.runs <= ENOUGH_RUNS {
        return now;
    }
    // The step begins somewhere else now, and keeps the drift that it had.
    if then.after != now.after && (then.usual - now.usual).abs() > then.usual.times(0.1) {
        return Original { usual: now.usual.times(original.usual.over(then.usual)), runs: original.runs, ..now };
    }
    Original { after: now.after, ..*original }
}
