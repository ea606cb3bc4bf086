//! The times of workloads, from their objects, their pods and their Events.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::causes::causes;
use super::pulls::{EVENTS, Pulls, parse_reference};
use super::{Origin, Sighting, is_image};
use crate::graph::{End, Family, Graph, LocatedPod, Node, Objects, Rollout};
use crate::health::reasons;
use crate::id::ActivityId;
use crate::object::Status;
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Activity, Unfinished};

pub fn find<'a>(graph: &'a Graph<'a>, pulls: &Pulls) -> Vec<(&'a Node<'a>, Sighting)> {
    let sighting = |node: &'a Node<'a>| {
        let family = node.family().filter(|it| !it.is_deleted)?;
        let mut sighting = match node.rollout() {
            Some(rollout) => of_rollout(node, family, rollout, graph.objects, pulls)?,
            None => of_deleted_job(node, family)?,
        };
        sighting.rest.parent.clone_from(&node.owner);
        sighting.rest.is_hook |= family.object.is_some_and(|(_, workload)| workload.is_hook);
        Some((node, sighting))
    };
    graph.nodes.iter().filter_map(sighting).collect()
}

fn of_rollout<'a>(
    node: &Node,
    family: &Family<'a>,
    rollout: &Rollout<'a>,
    objects: &Objects<'a>,
    pulls: &Pulls,
) -> Option<Sighting> {
    let located = family.object.map(|(it, _)| it).or(rollout.pods.first().map(|(it, _)| *it))?;
    let (seen_in, origin) = if family.pods.is_empty() { ("workloads", Origin::Object) } else { ("pods", Origin::Pods) };
    let mut sighting = Sighting { origin, ..Sighting::at(node.id.clone(), seen_in, &located, rollout.start, None) };
    sighting.rest.is_upgrade = rollout.is_upgrade;
    sighting.is_passing = family.object.is_none_or(|(_, workload)| workload.is_job);
    describe(&mut sighting.rest, family, &rollout.pods);
    match rollout.end {
        _ if matches!(located.object.status, Status::Idle) => sighting.leave_untimed(),
        End::Undated => sighting.leave_untimed(),
        End::At(end) => {
            sighting.end = Some(end);
            if !rollout.pods.is_empty() {
                sighting.rest.causes = causes(family, rollout, end.max(rollout.start), pulls);
            }
            let events = rollout.pods.iter().flat_map(|(pod, _)| objects.events_of_pod(pod.object));
            sighting.rest.reasons = reasons(events.chain(&family.events), rollout.start..=end);
        }
        End::NotYet => {}
    }
    Some(sighting)
}

/// Only Events are left of a Job that a hook's policy deleted, and those of its earlier runs are among them.
fn of_deleted_job(node: &Node, family: &Family) -> Option<Sighting> {
    let is_an_end = |reason: &str| matches!(reason, "Completed" | "BackoffLimitExceeded" | "DeadlineExceeded");
    let last_run = family.events.split_inclusive(|(_, event)| is_an_end(&event.reason)).next_back()?;
    let [(first, _), .., (last, end)] = last_run else { return None };
    let mut sighting = Sighting::at(node.id.clone(), EVENTS, first, first.object.created, Some(last.object.created));
    (sighting.is_passing, sighting.rest.is_hook) = (true, true);
    if end.is_warning {
        let evidence = reasons(last_run.iter(), Instant::MIN..=Instant::MAX).into_iter().map(|it| it.quote).collect();
        (sighting.rest.failed, sighting.rest.unfinished) =
            (true, Some(Unfinished { evidence, ..Unfinished::default() }.into()));
    }
    is_an_end(&end.reason).then_some(sighting)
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

/// An image lies in the workload that waited for it and ended first, and takes its digest from that one's pods.
pub fn claim_images(graph: &Graph, activities: &mut [Sighting]) {
    let times: HashMap<ActivityId, _> = activities.iter().map(|it| (it.rest.id.clone(), (it.start, it.end))).collect();
    let mut users: HashMap<ActivityId, BTreeMap<ActivityId, Option<&Text>>> = HashMap::new();
    for node in &graph.nodes {
        for container in node.family().into_iter().flat_map(|it| &it.pods).flat_map(|(_, pod)| &pod.containers) {
            users
                .entry(parse_reference(&container.image).0)
                .or_default()
                .insert(node.id.clone(), container.digest.as_ref());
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
