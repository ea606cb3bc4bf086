//! Workloads, from their objects, their pods and their Events.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::causes::causes;
use super::evidence::{self, StuckPod};
use super::pulls::{EVENTS, Pulls, parse_reference};
use super::rollout::{End, Family, LocatedPod, Rollout};
use super::{Origin, Sighting, is_image};
use crate::extract::assemble::objects::{Located, Objects, WORKLOAD};
use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, Object, Owner, State};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::Activity;
use crate::tuning::LONG_WAIT;

/// The kubelet probes a container as it starts and again on its timer, and a healthy one may fail both.
const EARLY_PROBES: u64 = 2;

pub struct Workload<'a> {
    pub sighting: Sighting,
    pub owners: &'a [Owner],
    pub chart: Option<Text>,
    pub is_hook: bool,
    /// Those of its latest rollout.
    pub pods: Vec<LocatedPod<'a>>,
}

fn id(namespace: &str, name: &str) -> ActivityId {
    ActivityId::of(ActivityKind::Workload, namespace, name)
}

pub fn find<'a>(objects: &'a Objects<'a>, pulls: &Pulls) -> Vec<Workload<'a>> {
    let mut families: BTreeMap<(&str, &str), Family> = BTreeMap::new();
    for &located in &objects.all {
        let Object { namespace, name, body, .. } = located.object;
        match body {
            Body::Workload(workload) => {
                families.entry((namespace, name)).or_default().object = Some((located, workload))
            }
            Body::Pod(pod) if let Some(name) = &pod.workload => {
                families.entry((namespace, name)).or_default().pods.push((located, pod))
            }
            Body::Revision(it) => {
                families.entry((namespace, &it.workload)).or_default().revisions.push((it.number, located.object))
            }
            Body::Event(event) if &*event.about == "job" => _ = families.entry((namespace, name)).or_default(),
            _ => {}
        }
    }
    let mut workloads = Vec::new();
    for ((namespace, name), mut family) in families {
        family.pods.sort_by_key(|(it, _)| (it.object.created, &it.object.name));
        family.events = objects.events_about(WORKLOAD, namespace, name);
        workloads.extend(match family.rollout(objects.last_seen) {
            Some(rollout) => of_rollout(id(namespace, name), &family, rollout, objects, pulls),
            None => of_deleted_job(id(namespace, name), &family),
        });
    }
    workloads
}

fn of_rollout<'a>(
    id: ActivityId,
    family: &Family<'a>,
    rollout: Rollout<'a>,
    objects: &Objects<'a>,
    pulls: &Pulls,
) -> Option<Workload<'a>> {
    let located = family.object.map(|(it, _)| it).or(rollout.pods.first().map(|(it, _)| *it))?;
    let workload = family.object.map(|(_, workload)| workload);
    let (seen_in, origin) = if family.pods.is_empty() { ("workloads", Origin::Object) } else { ("pods", Origin::Pods) };
    let mut sighting = Sighting { origin, ..Sighting::at(id, seen_in, &located, rollout.start, None) };
    (sighting.rest.is_upgrade, sighting.is_passing) = (rollout.is_upgrade, workload.is_none_or(|it| it.is_job));
    describe(&mut sighting.rest, family, &rollout.pods);
    match rollout.end {
        _ if matches!(located.object.state, State::Idle) => sighting.leave_untimed(),
        End::Undated => sighting.leave_untimed(),
        End::At(end) => {
            sighting.end = Some(end);
            if !rollout.pods.is_empty() {
                sighting.rest.causes = causes(family, &rollout, end.max(rollout.start), pulls);
            }
            let events =
                rollout.pods.iter().flat_map(|(pod, _)| objects.events_of_pod(pod.object)).chain(family.events);
            sighting.rest.reasons = evidence::reasons(events, rollout.start..=end);
        }
        End::NotYet => {
            let waiting = || rollout.pods.iter().filter(|(it, _)| !it.object.state.is_ready());
            // A pod that failed and was replaced is past, unless no other is left to ask.
            let pod = waiting().min_by_key(|(it, pod)| (pod.is_gone, !it.object.state.is_an_error())).copied();
            let mut unfinished = evidence::of_workload(family, pod, rollout.start, objects);
            // While the newest pod reports nothing, one that failed before it may say what will become of it.
            let failed = waiting().rfind(|(it, pod)| pod.is_gone && it.object.state.is_an_error());
            if let Some((failed, _)) =
                failed.filter(|_| !unfinished.is_failing && pod.is_some_and(|(_, it)| !it.is_gone))
            {
                unfinished.evidence.splice(..0, evidence::of_status(failed).evidence);
            }
            let mut live = waiting().filter(|(_, pod)| !pod.is_gone).peekable();
            // An upgrade is what the deploy is about, so the run has to show that it ended well.
            sighting.rest.just_started = !rollout.is_upgrade
                && !unfinished.is_failing
                && failed.is_none()
                && live.peek().is_some()
                && live.all(|it| has_just_started(it, objects));
            sighting.rest.unfinished = Some(unfinished.into());
            (sighting.broke_at, sighting.stuck_pod) = (rollout.broke_at(family), pod.map(StuckPod::of));
        }
    }
    let (chart, is_hook) = (workload.and_then(|it| it.chart.clone()), workload.is_some_and(|it| it.is_hook));
    Some(Workload { sighting, owners: &located.object.owners, chart, is_hook, pods: rollout.pods })
}

/// Only Events are left of a Job that a hook's policy deleted, and those of its earlier runs are among them.
fn of_deleted_job<'a>(id: ActivityId, family: &Family) -> Option<Workload<'a>> {
    let is_an_end = |reason: &str| matches!(reason, "Completed" | "BackoffLimitExceeded" | "DeadlineExceeded");
    let last_run = family.events.split_inclusive(|(_, event)| is_an_end(&event.reason)).next_back()?;
    let [(first, _), .., (last, end)] = last_run else { return None };
    let mut sighting = Sighting::at(id, EVENTS, first, first.object.created, Some(last.object.created));
    sighting.is_passing = true;
    if end.is_warning {
        (sighting.rest.failed, sighting.rest.unfinished) = (true, Some(evidence::of_events(last_run).into()));
    }
    is_an_end(&end.reason).then(|| Workload { sighting, owners: &[], chart: None, is_hook: true, pods: Vec::new() })
}

/// Adds the settings that can make a rollout slow, so that a finding can say which of them changed.
fn describe(activity: &mut Activity, family: &Family, pods: &[LocatedPod]) {
    let Some((_, newest)) = pods.last().or(family.pods.last()) else { return };
    let images: BTreeSet<&str> = newest.containers.iter().map(|container| &*container.image).collect();
    let workload = family.object.map(|(_, workload)| workload);
    let has_probe = newest.probe_period > Elapsed::ZERO;
    let facts = [
        ("image", Some(Vec::from_iter(images).join(" "))),
        ("replicas", workload.and_then(|it| it.replicas).map(|count| count.to_string())),
        ("strategy", workload.and_then(|it| it.strategy.as_deref()).map(str::to_owned)),
        ("grace period", Some(format!("{} s", newest.grace_period.as_secs_f64()))),
        ("probe's initial delay", has_probe.then(|| format!("{} s", newest.probe_delay.as_secs_f64()))),
        ("requests", Some(newest.requests.to_string())),
    ];
    activity.facts.extend(facts.into_iter().filter_map(|(name, value)| Some((Text::new(name), value?.into()))));
    let containers = pods.iter().flat_map(|(_, pod)| &pod.containers);
    activity.restarts = containers.fold(0, |sum: u32, container| sum.saturating_add(container.restarts));
    activity.probe_period = has_probe.then_some(newest.probe_period);
}

/// Its containers run, and had had no time to get ready when the objects were saved.
fn has_just_started<'a>((located, pod): &LocatedPod<'a>, objects: &Objects<'a>) -> bool {
    let events = objects.events_of_pod(located.object);
    let count = |reason: &str| {
        events.iter().filter(|(_, it)| &*it.reason == reason).fold(0, |sum: u64, (_, it)| sum.saturating_add(it.count))
    };
    let is_fresh = |(_, started): (Instant, Instant)| objects.last_seen < started + pod.probe_delay + LONG_WAIT;
    pod.probe_period > Elapsed::ZERO
        && pod.containers.iter().all(|container| container.restarts == 0 && container.started.is_some())
        && pod.containers.iter().filter_map(|container| container.started).any(is_fresh)
        && count("Started") > 0
        && count("Unhealthy") <= EARLY_PROBES
}

/// An image lies in the workload that waited for it and ended first, and takes its digest from that one's pods.
pub fn claim_images(objects: &Objects, activities: &mut [Sighting]) {
    let times: HashMap<ActivityId, _> = activities.iter().map(|it| (it.rest.id.clone(), (it.start, it.end))).collect();
    let mut users: HashMap<ActivityId, BTreeMap<ActivityId, Option<&Text>>> = HashMap::new();
    for Located { object, .. } in &objects.all {
        let Body::Pod(pod) = &object.body else { continue };
        let Some(name) = &pod.workload else { continue };
        for container in &pod.containers {
            let workload = id(&object.namespace, name);
            users.entry(parse_reference(&container.image).0).or_default().insert(workload, container.digest.as_ref());
        }
    }
    for image in activities.iter_mut().filter(|it| is_image(it)) {
        let users = users.get(&image.rest.id).into_iter().flatten();
        let waiting = users.filter_map(|(id, digest)| {
            let (start, end) = *times.get(id)?;
            let end = end.unwrap_or(Instant::MAX);
            (start <= image.end.unwrap_or(Instant::MAX) && image.start < end + Elapsed::seconds(1))
                .then_some((end, id, digest))
        });
        if let Some((_, workload, digest)) = waiting.min() {
            image.rest.parent = Some(workload.clone());
            if let Some(digest) = digest {
                image.rest.facts.entry(Text::new("digest")).or_insert((*digest).clone());
            }
        }
    }
}
