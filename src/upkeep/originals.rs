//! Remembers each step's time from when it was first recorded or last accepted, which shows a slow drift.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::baseline::{Accepted, Baseline, Member, Original};
use crate::id::Id;
use crate::learn::{self, Model};
use crate::scenario::{SPAN, Scenario};
use crate::tuning::ENOUGH_RUNS;

fn usual_times(baseline: &Baseline, scenario: &Scenario) -> BTreeMap<Id, Original> {
    learn::usual_times(&Model::new(baseline, scenario))
}

pub fn carry_over(before: &Baseline, after: &Baseline, scenario: &Scenario) -> BTreeMap<Id, Original> {
    let earlier = usual_times(before, scenario);
    let is_new = |run: &&Member| run.accepted.is_some() && !before.runs.contains(run);
    let accepted: Vec<&Accepted> = after.runs.iter().filter(is_new).filter_map(|run| run.accepted.as_ref()).collect();
    let retimed: HashSet<&Id> = accepted.iter().flat_map(|it| it.retimed.iter().chain(&it.added)).collect();
    let all = usual_times(after, scenario);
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
        let original = match (before.originals.get(was), earlier.get(was)) {
            (Some(original), Some(then)) if !is_retimed && original.after == then.after => carried(original, then, now),
            _ => now,
        };
        (id, original)
    };
    all.into_iter().map(carry).collect()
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
