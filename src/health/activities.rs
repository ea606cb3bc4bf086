//! Where each activity stands at the end of a run, and which of the broken ones is the cause.
//!
//! Something is broken only on evidence: it says that it failed, or it has not ended and either keeps reporting an
//! error or has been waited for.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::id::ActivityKind;
use crate::text::root_cause;
use crate::timeline::{Activity, Cause, Failed, Failure, Quote, Timeline, Tree};
use crate::tuning::LONG_WAIT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Done,
    /// Its containers run, and have had no time to get ready.
    Starting,
    /// It has not ended, and nothing says that it will not.
    Working,
    /// The run does not show its end, and has no need to: a console is saved while its last step runs.
    Open,
    /// The failure of its installer speaks for it.
    FailedInConsole,
    Broken,
}

/// One for each of the run's activities.
pub fn standings(timeline: &Timeline, tree: &Tree) -> Vec<Standing> {
    let all = &timeline.activities;
    let has_given_up = !timeline.failed_programs.is_empty();
    let last_start = all.iter().filter(|it| !it.kind().is_a_download).map(|it| it.start).max();
    let standing = |(place, it): (usize, &Activity)| {
        if it.interval().is_some() {
            return Standing::Done;
        }
        let has_waited = it.unfinished.as_ref().is_some_and(|it| it.waited >= LONG_WAIT);
        let broken_or = |is_broken: bool, other| if is_broken { Standing::Broken } else { other };
        let is_told = || timeline.failed_programs.iter().any(|program| program.during.as_ref() == Some(&it.id));
        match it.kind() {
            kind if it.failed && !kind.is_in_cluster && is_told() => Standing::FailedInConsole,
            _ if it.is_idle => Standing::Open,
            _ if it.failed || it.is_failing() || it.unfinished.as_ref().is_some_and(|it| it.is_overdue) => {
                Standing::Broken
            }
            _ if it.just_started => Standing::Starting,
            kind if !kind.is_in_cluster => Standing::Open,
            // Where the run has pods, they say whether anything still needs the image.
            kind if kind.is_a_download => {
                broken_or(!timeline.has_source("pods") && (has_given_up || has_waited), Standing::Open)
            }
            // It is known only by its workloads, which speak for themselves.
            ActivityKind::Release if &*it.seen_in == "workloads" && !tree.children(place).is_empty() => Standing::Open,
            // A script may hide what Helm prints at the end, and then goes on to something else.
            ActivityKind::Release if it.is_from_a_log() => {
                if Some(it.start) < last_start {
                    Standing::Open
                } else {
                    Standing::Working
                }
            }
            ActivityKind::Release => broken_or(has_waited, Standing::Working),
            // An autoscaler may be adding it.
            _ if it.id.is_a_node() => broken_or(has_waited, Standing::Open),
            _ => broken_or(has_given_up || has_waited, Standing::Working),
        }
    };
    all.iter().enumerate().map(standing).collect()
}

/// Whether it is in the cluster and may yet get ready, so that a recording waits for it.
pub fn is_pending(it: &Activity) -> bool {
    let is_awaited = match it.kind() {
        ActivityKind::Release => !it.is_from_a_log(),
        ActivityKind::Workload | ActivityKind::Resource => !it.id.is_a_node(),
        _ => false,
    };
    is_awaited && it.end.is_none() && !it.failed && !it.is_idle
}

/// Of the `broken` activities and the unfinished ones inside them, the one that the others may have waited for, with its place.
pub fn failure_of(
    timeline: &Timeline,
    tree: &Tree,
    broken: &[usize],
    is_excused: impl Fn(usize) -> bool,
) -> Option<(usize, Failure)> {
    let all = &timeline.activities;
    let mut unfinished = tree.walk(broken);
    unfinished.sort_unstable();
    unfinished.dedup();
    unfinished.retain(|place| all[*place].interval().is_none() && !is_excused(*place));
    let cause = |place: usize| all[place].unfinished.as_ref().and_then(|it| it.cause);
    // A pod that runs may be waiting for another. One that cannot even start is not.
    let may_be_waiting = |place: usize| match cause(place) {
        Some(Cause::Pull | Cause::Scheduling | Cause::Volume) => 0,
        Some(Cause::Restart) => 1,
        Some(Cause::Start | Cause::Stop) | None => 2,
        Some(Cause::Init) => 3,
    };
    let is_failing = |it: &Activity| it.failed || it.is_failing();
    // A resource that only waits, and that no pod waits for, is the last thing to suspect.
    let is_incidental = |place: usize| {
        let is_awaited =
            tree.ancestors(place).next().is_some_and(|parent| all[parent].kind() == ActivityKind::Workload);
        all[place].kind() == ActivityKind::Resource && !is_awaited && !is_failing(&all[place])
    };
    let holds_another = |place: usize| tree.children(place).iter().any(|child| unfinished.binary_search(child).is_ok());
    let blamed = *unfinished.iter().min_by_key(|place| {
        let (it, place) = (&all[**place], **place);
        let only_waits = it.kind() == ActivityKind::Release && !is_failing(it);
        (
            it.just_started,
            holds_another(place),
            only_waits,
            is_incidental(place),
            Reverse(it.kind()),
            may_be_waiting(place),
            it.start,
        )
    })?;
    let inside_out: Vec<usize> = [blamed].into_iter().chain(tree.ancestors(blamed)).collect();
    let explained = inside_out.iter().filter_map(|place| all[*place].unfinished.as_ref());
    let mut evidence: Vec<Quote> = explained.flat_map(|it| it.evidence.clone()).collect();
    let mut causes = HashSet::new();
    evidence.retain(|quote| causes.insert(root_cause(&quote.text)));
    // A release is worth naming only if nothing in it is named.
    let is_innermost = |place: usize| {
        !tree
            .children(place)
            .iter()
            .any(|child| !all[*child].kind().is_a_download && unfinished.binary_search(child).is_ok())
    };
    let others = unfinished
        .iter()
        .filter(|it| !all[**it].kind().is_a_download && !inside_out.contains(it) && is_innermost(**it));
    let what = Failed::Activity {
        path: inside_out.iter().rev().map(|place| all[*place].id.clone()).collect(),
        failed: all[blamed].failed,
        cause: cause(blamed),
        others: others.map(|place| all[*place].id.clone()).collect(),
    };
    Some((blamed, Failure { what, evidence }))
}
