//! The times of releases, from Helm's revisions, from Flux's and Argo CD's objects, or else from their workloads.

use std::collections::{BTreeMap, HashMap};

use super::{Origin, Sighting};
use crate::extract::assemble::window::Change;
use crate::graph::{Graph, Located, Node, Thing};
use crate::health::{Attempt, Window};
use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, HelmRevision, ReleaseTool, Status};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Activity;

/// Those of Flux and Argo CD.
pub fn of_controllers(graph: &Graph) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    for node in &graph.nodes {
        let Thing::Object(located @ Located { object, .. }) = &node.thing else { continue };
        let Body::Release(release) = &object.body else { continue };
        let (seen_in, fact) = match release.tool {
            ReleaseTool::HelmRelease => ("flux", "chart version"),
            ReleaseTool::Kustomization => ("flux", "revision"),
            ReleaseTool::ArgoCd => ("argo-cd", "revision"),
        };
        let events = graph.objects.events_about(&node.key.kind, &object.namespace, &object.name);
        let mut sighting = Sighting::of_object(node, seen_in, located, events, graph.objects.last_seen);
        sighting.rest.facts.extend(release.version.clone().map(|version| (Text::new(fact), version)));
        if release.tool == ReleaseTool::ArgoCd && sighting.rest.failed {
            sighting.end = object.status.reason().and_then(|it| it.since);
        }
        let earlier = |(start, end)| Sighting::at(node.id.clone(), seen_in, located, start, Some(end));
        sightings.extend(release.earlier_sync.map(earlier));
        sightings.push(sighting);
    }
    sightings
}

fn helm_releases<'g>(graph: &'g Graph) -> impl Iterator<Item = (&'g Node<'g>, &'g BTreeMap<u64, Located<'g>>)> {
    graph.nodes.iter().filter_map(|node| if let Thing::HelmRelease(it) = &node.thing { Some((node, it)) } else { None })
}

pub fn changes<'g>(graph: &'g Graph) -> Vec<(&'g ActivityId, Change)> {
    let mut changes = Vec::new();
    for (node, revisions) in helm_releases(graph) {
        for (number, Located { object, .. }) in revisions {
            changes
                .push((&node.id, Change { start: object.created, end: Some(object.created), is_upgrade: *number > 1 }));
        }
        let latest = revisions.values().next_back().map(|it| it.object);
        changes.extend(
            latest.map(|it| (&node.id, Change { start: it.created, end: it.status.ready_at(), is_upgrade: false })),
        );
    }
    changes
}

/// Those of Helm, and those that only their workloads tell of. `workloads` are those that the deploy changed.
pub fn of_helm(graph: &Graph, workloads: &[&(&Node, Sighting)], window: &Window) -> Vec<Sighting> {
    let mut ends: HashMap<&ActivityId, Instant> = HashMap::new();
    for (release, end) in workloads.iter().filter_map(|(node, it)| node.owner.as_ref().zip(it.end)) {
        ends.entry(release).and_modify(|last| *last = end.max(*last)).or_insert(end);
    }
    let attempts = helm_releases(graph).filter_map(|(node, revisions)| Some((node, Attempt::of(revisions, window)?)));
    let of_revisions = attempts.map(|(node, attempt)| of_attempt(node, attempt, ends.get(&node.id).copied()));
    of_revisions.chain(inferred(workloads)).collect()
}

fn of_attempt(node: &Node, attempt: Attempt, workloads_end: Option<Instant>) -> Sighting {
    let Attempt { first: (first_number, first), last: (_, last), undone } = attempt;
    let mut sighting = Sighting::of_object(node, "helm-secrets", &last, &[], last.object.created);
    (sighting.start, sighting.rest.is_upgrade) = (first.object.created, first_number > 1);
    sighting.rest.failed |= undone.is_some();
    sighting.rest.is_rollback = first_number > 1 && undone.is_none() && last.object.status.ready_at().is_some();
    if let Status::Ready(None) = last.object.status {
        (sighting.end, sighting.is_timed) = (workloads_end.max(Some(last.object.created)), true);
    }
    if let Body::HelmRevision(HelmRevision { deployed_at: Some(end), .. }) = last.object.body {
        sighting.end = Some(end);
    }
    sighting
}

/// Each release that a workload names, from its first workload's start to its last one's end.
fn inferred(workloads: &[&(&Node, Sighting)]) -> Vec<Sighting> {
    let mut releases: BTreeMap<&ActivityId, Sighting> = BTreeMap::new();
    for (node, workload) in workloads {
        let Some(id) = node.owner.as_ref().filter(|id| id.kind() == ActivityKind::Release) else { continue };
        let release = releases.entry(id).or_insert_with(|| {
            let (seen_in, source) = (Text::new("workloads"), workload.rest.source.clone());
            let whole_seconds = workload.rest.whole_seconds;
            let rest =
                Activity { id: id.clone(), just_started: true, whole_seconds, seen_in, source, ..Default::default() };
            Sighting::new(rest, Origin::Inferred, workload.start, workload.end)
        });
        release.rest.just_started &= workload.end.is_some() || workload.rest.just_started;
        release.rest.is_upgrade |= workload.rest.is_upgrade;
        release.start = release.start.min(workload.start);
        release.end = release.end.zip(workload.end).map(|(one, other)| one.max(other));
        if let Some(chart) = node.family().and_then(|it| it.object?.1.chart.clone()) {
            release.rest.facts.entry(Text::new("chart")).or_insert(chart);
        }
    }
    for release in releases.values_mut() {
        release.rest.just_started &= release.end.is_none();
    }
    releases.into_values().collect()
}
