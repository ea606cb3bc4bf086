//! What a rollout's time went to.

use std::collections::BTreeMap;

use super::pulls::Pulls;
use crate::graph::{Family, Rollout};
use crate::object::{Container, Object, Pod};
use crate::time::{Elapsed, Instant, covered};
use crate::timeline::Cause;

/// Goes back from the pod that was last, to the pod that had to be done before that one was made, and so on.
/// They add up to the time from the rollout's start to `end`.
pub fn causes(family: &Family, rollout: &Rollout, end: Instant, pulls: &Pulls) -> BTreeMap<Cause, Elapsed> {
    let mut causes: BTreeMap<Cause, Elapsed> = BTreeMap::new();
    let mut add = |cause, time: Elapsed| {
        let sum = causes.entry(cause).or_default();
        *sum = *sum + time;
    };
    let replaces_pods = rollout.is_upgrade && family.object.is_some_and(|(_, workload)| workload.stops_first);
    let mut pods: Vec<_> =
        rollout.pods.iter().filter_map(|(it, pod)| Some((it.object.status.ready_at()?, it.object, pod))).collect();
    pods.sort_by_key(|(ready, ..)| *ready);
    let (start, mut reached) = (rollout.start, end);
    for (place, (ready, object, pod)) in pods.into_iter().rev().enumerate() {
        if place > 0 && (ready > reached || reached == start) {
            continue;
        }
        // Between one pod's readiness and the next one's creation, an old one stops.
        if replaces_pods && place > 0 {
            add(Cause::Stop, reached - ready.max(start));
            reached = ready.max(start);
        }
        let created = object.created.clamp(start, reached);
        for (cause, time) in pod_causes(object, pod, (created, reached), pulls) {
            add(cause, time);
        }
        reached = created;
    }
    let has_failed_before = rollout.pods.iter().any(|(it, pod)| pod.is_gone && it.object.created < reached);
    let before_the_first_pod = if has_failed_before {
        Cause::Restart
    } else if replaces_pods {
        Cause::Stop
    } else {
        Cause::Scheduling
    };
    add(before_the_first_pod, reached - start);
    causes
}

/// They add up to the time from `created` to `end`.
fn pod_causes(object: &Object, pod: &Pod, (created, end): (Instant, Instant), pulls: &Pulls) -> Vec<(Cause, Elapsed)> {
    let starts =
        |wanted: fn(&Container) -> bool| pod.containers.iter().filter(move |it| wanted(it)).filter_map(|it| it.started);
    let by_events = pulls.first_starts(object);
    let has_restarted = pod.containers.iter().any(|it| it.restarts > 0);
    let mut first = starts(|_| true).map(|(first, _)| first).min();
    let mut all_started = starts(|it| !it.is_init).map(|(first, _)| first).max();
    if has_restarted && !by_events.is_empty() {
        first = first.min(by_events.first().copied());
        all_started = all_started.min(by_events.last().copied());
    }
    let last_start = starts(|it| !it.is_init).map(|(_, last)| last).max();
    let has_init = pod.containers.iter().any(|it| it.is_init);
    let waits = pulls.waits(object, pod, end);
    // With no word of any pull, the time before the first container is taken for one, as most of it is.
    let stages = [
        (Cause::Scheduling, pod.scheduled),
        (if waits.is_some() { Cause::Volume } else { Cause::Pull }, first),
        (if has_init { Cause::Init } else { Cause::Start }, all_started),
        (Cause::Restart, last_start),
        (Cause::Start, Some(end)),
    ];
    let (mut causes, mut from) = (Vec::new(), created);
    for (cause, until) in stages {
        let until = until.unwrap_or(from).clamp(from, end);
        let pulling = covered((from, until), waits.iter().flatten().copied());
        causes.extend([(cause, until - from - pulling), (Cause::Pull, pulling)]);
        from = until;
    }
    causes.retain(|(_, time)| *time > Elapsed::ZERO);
    causes
}
