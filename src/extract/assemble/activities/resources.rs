//! Resources, and which workload waits for each of them.

use std::collections::{HashMap, HashSet};

use super::workloads::Workload;
use super::{Sighting, evidence};
use crate::extract::assemble::objects::{Located, Objects};
use crate::id::ActivityId;
use crate::object::{Body, Needed, Object, Owner, Resource};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Cause, Quote, QuoteKind};
use crate::tuning::QUIET;

const CLAIM: &str = "persistentvolumeclaim";

pub struct Found<'a> {
    pub sighting: Sighting,
    pub owners: &'a [Owner],
    resource: &'a Resource,
}

/// By a claim's namespace and name.
#[derive(Default)]
struct Claims<'a> {
    bound: HashMap<(&'a str, &'a str), Instant>,
    first_used: HashMap<(&'a str, &'a str), Instant>,
}

pub fn find<'a>(objects: &'a Objects<'a>) -> Vec<Found<'a>> {
    let mut claims = Claims::default();
    for Located { object, .. } in &objects.all {
        match &object.body {
            Body::Volume => {
                claims.bound.extend(object.state.ready_at().map(|at| ((&*object.namespace, &*object.name), at)))
            }
            Body::Pod(pod) if !pod.is_gone => {
                for claim in &pod.claims {
                    let first = claims.first_used.entry((&object.namespace, claim)).or_insert(object.created);
                    *first = object.created.min(*first);
                }
            }
            _ => {}
        }
    }
    let found = |located: &Located<'a>| {
        let resource = located.object.resource()?;
        Some(Found {
            sighting: sighting(located, resource, objects, &claims),
            owners: &located.object.owners,
            resource,
        })
    };
    let mut all: Vec<Found> = objects.all.iter().filter_map(found).collect();
    let unready: HashSet<ActivityId> =
        all.iter().filter(|it| it.sighting.end.is_none()).map(|it| it.sighting.rest.id.clone()).collect();
    all.retain(|it| {
        let namespace = it.sighting.rest.id.namespace().unwrap_or_default();
        let maker_waits = matches!(it.owners.first(), Some(Owner::Controller(kind, name)) if unready.contains(&ActivityId::of_resource(kind, namespace, name)));
        it.resource.needed != Needed::IfItsMakerWaits || maker_waits
    });
    all
}

fn sighting<'a>(located: &Located<'a>, resource: &'a Resource, objects: &Objects<'a>, claims: &Claims) -> Sighting {
    let Object { namespace, name, created, state, .. } = located.object;
    let events = objects.events_about(&resource.kind, namespace, name);
    let id = ActivityId::of_resource(&resource.kind, namespace, name);
    let mut sighting = Sighting::of_object(id, "resources", located, events, objects.last_seen);
    // Controllers make and delete their own as they go.
    sighting.is_passing =
        sighting.rest.id.is_a_node() || matches!(located.object.owners.first(), Some(Owner::Controller(..)));
    let (key, is_a_claim) = ((&**namespace, &**name), &*resource.kind == CLAIM);
    let first_used = claims.first_used.get(&key).copied().filter(|_| is_a_claim);
    if state.is_ready() && resource.needed == Needed::IfWaitedFor {
        // It has no condition to date it.
        let is_done = |reason: &str| matches!(reason, "ProvisioningSucceeded" | "EnsuredLoadBalancer");
        let by_event = events.iter().find(|(it, event)| is_done(&event.reason) && it.object.created >= *created);
        let end = claims.bound.get(&key).copied().filter(|_| is_a_claim).or(by_event.map(|(it, _)| it.object.created));
        let end = end.or(state.ready_at());
        // Most claims are provisioned only once a pod needs them.
        let start = first_used.filter(|used| Some(*used) <= end).unwrap_or(sighting.start).max(sighting.start);
        match end.filter(|end| *end <= start + QUIET) {
            Some(end) => {
                (sighting.start, sighting.end, sighting.is_timed) = (start, Some(end), true);
                sighting.rest.reasons = evidence::reasons(events.iter(), start..=end);
            }
            None => sighting.leave_untimed(),
        }
    } else if sighting.end.is_none() && resource.needed == Needed::IfWaitedFor && !state.is_an_error() {
        sighting.rest.is_idle = first_used.is_none() && events.iter().all(|(_, event)| !event.explains);
        sighting.broke_at = first_used;
    }
    sighting
}

/// Puts each resource inside the first workload that waited for it: a pod waits for its claims, its Secrets and its node.
pub fn follow_references(resources: &mut [Found], workloads: &mut [Workload], objects: &Objects) {
    let mut places: HashMap<ActivityId, usize> = HashMap::new();
    for (place, Found { sighting, resource, .. }) in resources.iter().enumerate() {
        let namespace = sighting.rest.id.namespace().unwrap_or_default();
        places.insert(sighting.rest.id.clone(), place);
        places.extend(
            resource.secret.as_ref().map(|secret| (ActivityId::of_resource("secret", namespace, secret), place)),
        );
    }
    let budget = objects.all.iter().find(|it| matches!(it.object.body, Body::SpentBudget));
    let dead_node = resources.iter().position(|it| it.sighting.rest.id.is_a_node() && it.sighting.end.is_none());
    // The latest rollout is the one that may be of this deploy.
    workloads.sort_by_key(|it| std::cmp::Reverse(it.sighting.start));
    for Workload { sighting: workload, pods, .. } in workloads {
        for (Located { object, .. }, pod) in
            pods.iter().filter(|(it, _)| workload.end.is_some() || !it.object.state.is_ready())
        {
            let place_of =
                |kind, namespace, name: &Text| places.get(&ActivityId::of_resource(kind, namespace, name)).copied();
            let node = pod.node.as_ref().and_then(|node| place_of("node", "", node));
            let has_begun = pod.containers.iter().any(|it| it.started.is_some());
            let claims = pod.claims.iter().filter_map(|claim| place_of(CLAIM, &object.namespace, claim));
            let secrets = pod.secrets.iter().filter_map(|secret| place_of("secret", &object.namespace, secret));
            let mounted = claims.chain(secrets).filter(|_| workload.end.is_some() || !has_begun);
            for place in mounted.chain(node.filter(|_| workload.end.is_none())).collect::<Vec<_>>() {
                let it = &mut resources[place].sighting;
                let was_awaited = match workload.end {
                    Some(end) => it.is_timed && it.end.is_some_and(|ready| (workload.start..=end).contains(&ready)),
                    None => it.end.is_none(),
                };
                if was_awaited && it.rest.parent.is_none() {
                    it.rest.parent = Some(workload.rest.id.clone());
                    it.broke_at = it.broke_at.max(Some(workload.start));
                }
            }
            let Some(unfinished) = workload.rest.unfinished.as_mut().filter(|it| it.evidence.len() < 4) else {
                continue;
            };
            let is_draining = node.is_some_and(|node| resources[node].resource.is_cordoned);
            if let Some(budget) = budget.filter(|_| is_draining) {
                let Object { namespace, name, .. } = budget.object;
                let words =
                    format!("its node is cordoned, and the disruption budget {namespace}/{name} allows no eviction");
                unfinished.evidence.push(Quote::once(QuoteKind::Status, words.into(), budget.source()));
            }
            // The scheduler says only that nodes have taints.
            if let Some(node) =
                dead_node.filter(|_| unfinished.cause == Some(Cause::Scheduling) && pod.claims.is_empty())
            {
                let node = &resources[node].sighting.rest;
                let name = node.id.rsplit('/').next().unwrap_or_default();
                let said = node.unfinished.iter().flat_map(|it| it.evidence.first());
                unfinished.evidence.extend(
                    said.map(|it| Quote {
                        text: format!("node {name} is not ready: {}", it.text).into(),
                        ..it.clone()
                    }),
                );
                unfinished.evidence.dedup();
            }
        }
    }
}
