//! Remembers each step's time from when it was first recorded or last accepted, which shows a slow drift.

use std::collections::{BTreeMap, HashMap};

use crate::baseline::{Baseline, Member, Original};
use crate::id::MilestoneId;
use crate::scenario::Scenario;
use crate::verdict::{ENOUGH_RUNS, History, Judge, UsualTime};

fn usual_times(baseline: &Baseline, scenario: &Scenario) -> HashMap<MilestoneId, UsualTime> {
    Judge::new(&History::new(baseline, scenario)).usual_times().map(|time| (time.id.clone(), time)).collect()
}

pub fn carry_over(before: &Baseline, after: &Baseline, scenario: &Scenario) -> BTreeMap<MilestoneId, Original> {
    let earlier = usual_times(before, scenario);
    let newly_accepted =
        after.runs.iter().filter(|run: &&Member| !before.runs.contains(run)).filter_map(|run| run.accepted.as_ref());
    let retimed: Vec<&MilestoneId> = newly_accepted.flat_map(|it| it.retimed.iter().chain(&it.added)).collect();
    let carry = |(id, now): (MilestoneId, UsualTime)| {
        let is_retimed = retimed.iter().any(|other| **other == id || other.pattern().as_ref() == Some(&id));
        let original = match (before.originals.get(&id), earlier.get(&id)) {
            (Some(&Original(time, runs)), Some(then)) if !is_retimed => match () {
                // One run is too noisy to hold a year against, so the first few make the original together.
                () if runs == then.runs && runs != now.runs && now.runs <= ENOUGH_RUNS => Original(now.usual, now.runs),
                // The step begins somewhere else now, and keeps the drift that it had.
                () if then.after != now.after && (then.usual - now.usual).abs() > then.usual.times(0.1) => {
                    Original(now.usual.times(time.over(then.usual)), runs)
                }
                () => Original(time, runs),
            },
            _ => Original(now.usual, now.runs),
        };
        (id, original)
    };
    usual_times(after, scenario).into_iter().map(carry).collect()
}
