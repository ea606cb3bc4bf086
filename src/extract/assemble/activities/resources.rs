//! The times of resources, and which workload waited for each of them.

use std::collections::HashMap;

use super::Sighting;
use crate::graph::{Graph, Located, Node, Objects, Thing};
use crate::health::reasons;
use crate::id::ActivityId;
use crate::object::{Body, Edge, Object, Status};
use crate::time::Instant;
use crate::tuning::SLOWEST_START;

/// By a claim's namespace and name.
#[derive(Default)]
struct Claims<'a> {
    bound: HashMap<(&'a str, &'a str), Instant>,
    first_used: HashMap<(&'a str, &'a str), Instant>,
}

/// Each lies in the latest of the `workloads` that waited for it, or else in what it belongs to.
pub fn find(graph: &Graph, workloads: &[(&Node, Sighting)]) -> Vec<Sighting> {
    let claims = claims(graph.objects);
    let mut all: Vec<Sighting> = graph.nodes.iter().filter_map(|node| sighting(node, graph.objects, &claims)).collect();
    let places: HashMap<ActivityId, usize> =
        all.iter().enumerate().map(|(place, it)| (it.rest.id.clone(), place)).collect();
    let mut in_turn: Vec<&(&Node, Sighting)> = workloads.iter().collect();
    in_turn.sort_by_key(|(_, it)| it.start);
    for (node, workload) in in_turn {
        let Some(end) = workload.end else { continue };
        for place in graph.linked(node, Edge::Mounts).filter_map(|it| places.get(&it.id)) {
            let it = &mut all[*place];
            if it.is_timed && it.end.is_some_and(|ready| (workload.start..=end).contains(&ready)) {
                it.rest.parent = Some(node.id.clone());
            }
        }
    }
    all
}

fn claims<'a>(objects: &Objects<'a>) -> Claims<'a> {
    let mut claims = Claims::default();
    for Located { object, .. } in &objects.all {
        match &object.body {
            Body::Volume(bound) => _ = claims.bound.insert((&object.namespace, &object.name), *bound),
            Body::Pod(pod) if !pod.is_gone => {
                for claim in object.references.iter().filter(|it| it.to.is("persistentvolumeclaim")) {
                    let first = claims.first_used.entry((&object.namespace, &claim.to.name)).or_insert(object.created);
                    *first = object.created.min(*first);
                }
            }
            _ => {}
        }
    }
    claims
}

fn sighting(node: &Node, objects: &Objects, claims: &Claims) -> Option<Sighting> {
    let Thing::Object(located) = &node.thing else { return None };
    let Object { namespace, name, created, status, body, .. } = located.object;
    let has_no_condition = match body {
        _ if matches!(status, Status::Unknown) => return None,
        Body::Resource(resource) => resource.may_stay_pending,
        Body::Service(service) if service.is_load_balancer => true,
        _ => return None,
    };
    let events = objects.events_about(&node.key.kind, namespace, name);
    let mut sighting = Sighting::of_object(node, "resources", located, events, objects.last_seen);
    // Controllers make and delete their own as they go.
    sighting.is_passing = node.id.is_a_node() || located.object.controller().is_some();
    if status.is_ready() && has_no_condition {
        let of_a_claim =
            |times: &HashMap<_, Instant>| times.get(&(&**namespace, &**name)).copied().filter(|_| node.id.is_a_claim());
        let is_done = |reason: &str| matches!(reason, "ProvisioningSucceeded" | "EnsuredLoadBalancer");
        let by_event = events.iter().find(|(it, event)| is_done(&event.reason) && it.object.created >= *created);
        let end = of_a_claim(&claims.bound).or(by_event.map(|(it, _)| it.object.created)).or(status.ready_at());
        // Most claims are provisioned only once a pod needs them.
        let start = of_a_claim(&claims.first_used)
            .filter(|used| Some(*used) <= end)
            .unwrap_or(sighting.start)
            .max(sighting.start);
        match end.filter(|end| *end <= start + SLOWEST_START) {
            Some(end) => {
                (sighting.start, sighting.end, sighting.is_timed) = (start, Some(end), true);
                sighting.rest.reasons = reasons(events.iter(), start..=end);
            }
            None => sighting.leave_untimed(),
        }
    }
    Some(sighting)
}
