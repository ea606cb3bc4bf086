//! Workloads, from their objects, their pods and their Events, and what their time went to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::pulls::{EVENTS, Pulls, parse_reference};
use super::releases::Releases;
use super::{Origin, Sighting, is_image};
use crate::extract::assemble::Located;
use crate::id::ActivityId;
use crate::object::{self, Body, Container, Object, Owner, Pod};
use crate::text::Text;
use crate::time::{Elapsed, Instant, covered};
use crate::timeline::Cause;

/// The kubelet probes a container as it starts and again on its timer, and a healthy one may fail both.
const EARLY_PROBES: u64 = 2;

pub struct Workload {
    /// None if nothing says when it ended.
    pub sighting: Option<Sighting>,
    pub chart: Option<Text>,
}

/// What the run has of one workload.
#[derive(Default)]
struct Parts<'a> {
    object: Option<(Located<'a>, &'a object::Workload)>,
    pods: BTreeMap<&'a Text, (Located<'a>, &'a Pod)>,
    /// Only Events are left of a Job that a hook's policy deleted.
    began: Option<Located<'a>>,
    completed: Option<Instant>,
}

fn id(namespace: &Text, name: &Text) -> String {
    format!("workload:{namespace}/{name}")
}

pub fn find(objects: &[Located], pulls: &Pulls, releases: &Releases) -> Vec<Workload> {
    let mut all: BTreeMap<String, Parts> = BTreeMap::new();
    let mut failed_probes: HashMap<(&Text, &Text), u64> = HashMap::new();
    for &located in objects {
        let Object { namespace, name, created, body, .. } = located.object;
        match body {
            Body::Workload(workload) => {
                _ = all.entry(id(namespace, name)).or_default().object.insert((located, workload))
            }
            Body::Pod(pod) => {
                _ = all.entry(id(namespace, &pod.workload)).or_default().pods.insert(name, (located, pod))
            }
            Body::Event(event) if event.about_job => {
                let parts = all.entry(id(namespace, name)).or_default();
                if &*event.reason == "Completed" {
                    parts.completed = Some(*created);
                } else if parts.began.is_none_or(|first| first.object.created > *created) {
                    parts.began = Some(located);
                }
            }
            Body::Event(event) if &*event.reason == "Unhealthy" => {
                let count = failed_probes.entry((namespace, name)).or_default();
                *count = count.saturating_add(event.count);
            }
            _ => {}
        }
    }
    let has_just_started = |(located, pod): &(Located, &Pod)| {
        let object = located.object;
        pod.probe_period > Elapsed::ZERO
            && pod.containers.iter().all(|container| container.restarts == 0 && container.started.is_some())
            && !pulls.first_starts(object).is_empty()
            && failed_probes.get(&(&object.namespace, &object.name)).is_none_or(|count| *count <= EARLY_PROBES)
    };
    let workload = |(id, parts): (String, Parts)| {
        let mut sighting = parts.with_pods(&id, pulls).or_else(|| parts.without_pods(&id));
        if let Some(sighting) = &mut sighting {
            sighting.rest.parent = releases.owner(parts.owners());
            let mut waiting = parts.pods.values().filter(|(_, pod)| pod.end.is_none() && !pod.is_gone).peekable();
            sighting.rest.just_started = waiting.peek().is_some() && waiting.all(has_just_started);
        }
        Workload { sighting, chart: parts.object.and_then(|(_, workload)| workload.chart.clone()) }
    };
    all.into_iter().map(workload).collect()
}

impl Parts<'_> {
    fn owners(&self) -> &[Owner] {
        let of_pod = self.pods.values().next().map(|(_, pod)| &pod.owners[..]);
        self.object.map(|(_, workload)| &workload.owners[..]).or(of_pod).unwrap_or_default()
    }

    fn without_pods(&self, id: &str) -> Option<Sighting> {
        match self.object {
            Some((_, workload)) if workload.is_done && workload.end.is_none() => None,
            Some((located, workload)) => Some(Sighting::of_object(
                id.to_owned(),
                "workloads",
                &located,
                if workload.is_done { workload.end } else { None },
            )),
            None => Some(Sighting::of_object(id.to_owned(), EVENTS, &self.began?, Some(self.completed?))),
        }
    }

    fn with_pods(&self, id: &str, pulls: &Pulls) -> Option<Sighting> {
        let (oldest, _) = self.pods.values().min_by_key(|(located, _)| located.object.created)?;
        let live = || self.pods.values().map(|(_, pod)| *pod).filter(|pod| !pod.is_gone);
        let all_ready = if live().all(|pod| pod.end.is_some()) { live().filter_map(|pod| pod.end).max() } else { None };
        let end = match self.object {
            Some((_, workload)) if workload.is_job => workload.end,
            // The rest of its pods may never have been made.
            Some((_, workload)) if !workload.is_done && workload.replicas > Some(live().count() as u64) => None,
            _ => all_ready,
        };
        let located = self.object.as_ref().map_or(oldest, |(located, _)| located);
        let mut sighting =
            Sighting { origin: Origin::Pods, ..Sighting::of_object(id.to_owned(), "pods", located, end) };
        let containers = || self.pods.values().flat_map(|(_, pod)| &pod.containers);
        let images: BTreeSet<&str> = containers().map(|container| &*container.image).collect();
        let rest = &mut sighting.rest;
        rest.facts.insert(Text::new("image"), Vec::from_iter(images).join(" ").into());
        if let Some(replicas) = self.object.and_then(|(_, workload)| workload.replicas) {
            rest.facts.insert(Text::new("replicas"), replicas.to_string().into());
        }
        rest.restarts = containers().fold(0, |sum: u32, container| sum.saturating_add(container.restarts));
        rest.probe_period = live().map(|pod| pod.probe_period).max().filter(|period| *period > Elapsed::ZERO);
        if let Some(end) = end {
            rest.causes = self.causes(sighting.start, end.max(sighting.start), pulls);
        }
        Some(sighting)
    }

    /// Goes back from the pod that was last, to the pod that had to be done before that one was made, and so on.
    fn causes(&self, start: Instant, end: Instant, pulls: &Pulls) -> BTreeMap<Cause, Elapsed> {
        let mut causes = BTreeMap::new();
        let mut add = |cause, time: Elapsed| {
            let sum: &mut Elapsed = causes.entry(cause).or_default();
            *sum = *sum + time;
        };
        let mut pods: Vec<_> = self.pods.values().filter(|(_, pod)| pod.end.is_some()).collect();
        pods.sort_by_key(|(_, pod)| pod.end);
        let mut reached = end;
        for (place, (located, pod)) in pods.into_iter().rev().enumerate() {
            if place == 0 || (pod.end <= Some(reached) && reached > start) {
                let created = located.object.created.clamp(start, reached);
                pod_causes(located.object, pod, (created, reached), pulls)
                    .into_iter()
                    .for_each(|(cause, time)| add(cause, time));
                reached = created;
            }
        }
        let has_failed_before =
            self.pods.values().any(|(located, pod)| pod.is_gone && located.object.created < reached);
        add(if has_failed_before { Cause::Restart } else { Cause::Scheduling }, reached - start);
        causes
    }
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

/// An image lies in the workload that waited for it and ended first, and takes its digest from that one's pods.
pub fn claim_images(objects: &[Located], activities: &mut [Sighting]) {
    let times: HashMap<ActivityId, _> = activities.iter().map(|it| (it.rest.id.clone(), (it.start, it.end))).collect();
    let mut users: HashMap<ActivityId, BTreeMap<ActivityId, Option<&Text>>> = HashMap::new();
    for Located { object, .. } in objects {
        let Body::Pod(pod) = &object.body else { continue };
        for container in &pod.containers {
            let workload = id(&object.namespace, &pod.workload).into();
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
