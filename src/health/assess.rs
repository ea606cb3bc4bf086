//! Asks of each thing in the graph whether it is well, and whether it is this deploy's. `record` and `check` both call this.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::concern::Concern;
use super::context::Context;
use super::deploy::Deploy;
use super::downtime::{self, Downtime};
use super::prospect::Prospect;
use super::{calls, changes, probes, release, resource, service, setbacks, workload};
use crate::graph::{Graph, Node, Thing};
use crate::id::ActivityId;
use crate::object::Body;
use crate::time::Instant;
use crate::timeline::{Assessment, Bystander, Outlook, Pending, Standing};

pub struct Assessed {
    /// In the order of their ids.
    pub concerns: Vec<Concern>,
    pub bystanders: Vec<Bystander>,
    pub downtimes: Vec<Downtime>,
    /// All but the troubles.
    pub assessment: Assessment,
    pub outlook: Outlook,
}

pub fn assess(graph: &Graph, deploy: &Deploy, now: Instant) -> Assessed {
    let context = Context::new(graph, deploy, now);
    let mut assessment = Assessment { changes: changes::all(&context), ..Assessment::default() };
    assessment.unmatched_scope = context.unmatched_scope();
    let mut found = Found::default();

    // Workloads come first, since what one of the deploy's waits for is the deploy's too.
    for node in graph.nodes.iter().filter(|node| node.family().is_some()) {
        let concern = workload::concern(&context, node).or_else(|| setbacks::concern(&context, node));
        match concern {
            Some(concern) => found.add(&context, node, concern, workload::is_of_the_deploy(&context, node)),
            None if context.is_own(node) => assessment.remarks.extend(setbacks::remark(&context, node)),
            None => {}
        }
    }
    for node in &graph.nodes {
        let concern = match &node.thing {
            Thing::HelmRelease(revisions) => release::concern(&context, node, revisions),
            Thing::Object(located) if matches!(located.object.body, Body::Release(_)) => {
                resource::concern(&context, node, false)
            }
            _ => None,
        };
        if let Some(concern) = concern {
            found.add(&context, node, concern, resource::is_of_the_deploy(&context, node));
        }
    }
    for node in &graph.nodes {
        let Thing::Object(located) = &node.thing else { continue };
        if let Some((concern, is_own)) = service::concern(&context, node).or_else(|| calls::concern(&context, node)) {
            found.add(&context, node, concern, is_own);
        } else if !matches!(located.object.body, Body::Release(_)) {
            let has_a_waiter = found.waiters.contains_key(&node.id);
            let is_awaited = has_a_waiter || node.owner.as_ref().is_some_and(|it| found.concerns.contains_key(it));
            match resource::concern(&context, node, is_awaited) {
                Some(concern) => {
                    found.add(&context, node, concern, has_a_waiter || resource::is_of_the_deploy(&context, node))
                }
                None if resource::is_unjudged(&context, node) => assessment.unjudged.push(node.id.clone()),
                None => {}
            }
        }
        assessment.remarks.extend(calls::remark(&context, node));
    }

    let downtimes = downtime::all(&context);
    for it in &downtimes {
        match downtime::judge(&context, it, &mut found.concerns) {
            Ok(remark) => assessment.remarks.extend(remark),
            Err(concern) => found.add(&context, &graph.nodes[it.place], *concern, true),
        }
    }
    probes::add(&context, &downtimes, &mut found.concerns, &mut assessment.remarks);
    assessment.remarks.extend(changes::unread_config_maps(&context));
    found.nest(graph);
    let outlook = outlook(&context, &found.concerns);
    Assessed {
        concerns: found.concerns.into_values().collect(),
        bystanders: found.bystanders,
        downtimes,
        assessment,
        outlook,
    }
}

#[derive(Default)]
struct Found {
    concerns: BTreeMap<ActivityId, Concern>,
    bystanders: Vec<Bystander>,
    /// For each thing that the deploy's workloads wait for, the first of them.
    waiters: HashMap<ActivityId, ActivityId>,
}

impl Found {
    fn add(&mut self, context: &Context, node: &Node, mut concern: Concern, is_of_the_deploy: bool) {
        let is_in_scope = context.is_in_scope(node) || self.waiters.contains_key(&node.id);
        let trouble = &mut concern.trouble;
        if concern.since > context.window.until {
            return;
        }
        if !(is_in_scope && is_of_the_deploy) {
            // Another team's rollout that is under way is no news.
            if trouble.is_failing || !(is_of_the_deploy || trouble.evidence.is_empty()) {
                let quote = trouble.evidence.first().cloned();
                self.bystanders.push(Bystander { id: node.id.clone(), is_in_scope, quote });
            }
            return;
        }
        trouble.changed = changes::bearing_on(context, node, trouble);
        for needed in trouble.waits_for.iter().filter(|_| node.family().is_some()) {
            self.waiters.entry(needed.clone()).or_insert(node.id.clone());
        }
        // Helm's revisions and Flux's object may tell of the same release.
        match self.concerns.get_mut(&node.id) {
            Some(known) => {
                if (concern.trouble.standing, concern.trouble.is_failing)
                    >= (known.trouble.standing, known.trouble.is_failing)
                {
                    std::mem::swap(known, &mut concern);
                }
                known.trouble.evidence.extend(concern.trouble.evidence);
            }
            None => _ = self.concerns.insert(node.id.clone(), concern),
        }
    }

    /// Each lies in the workload that waits for it, or else in what it belongs to.
    fn nest(&mut self, graph: &Graph) {
        for (id, concern) in &mut self.concerns {
            let (mut seen, mut inner) = (HashSet::from([id]), id);
            while let Some(outer) = self.waiters.get(inner).or_else(|| graph.node(inner)?.owner.as_ref())
                && seen.insert(outer)
            {
                concern.trouble.within.insert(0, outer.clone());
                inner = outer;
            }
        }
    }
}

fn outlook(context: &Context, concerns: &BTreeMap<ActivityId, Concern>) -> Outlook {
    let last_progress = context.last_progress(|id| concerns.contains_key(id));
    // What only waits for another has no prospect of its own.
    let holders: HashSet<&ActivityId> =
        concerns.values().filter(|it| it.trouble.is_failing).flat_map(|it| &it.trouble.within).collect();
    let mut pending = Vec::new();
    for (id, it) in
        concerns.iter().filter(|(_, it)| it.prospect != Prospect::Settled && it.trouble.standing != Standing::Open)
    {
        let needs_another = it
            .trouble
            .waits_for
            .iter()
            .any(|needed| concerns.get(needed).is_some_and(|it| it.trouble.standing != Standing::Open));
        let only_waits = needs_another || (holders.contains(id) && it.prospect == Prospect::Slow);
        let hopeless_at = if only_waits { Some(last_progress) } else { it.prospect.hopeless_at(last_progress) };
        pending.push(Pending { id: id.clone(), since: it.since, hopeless_at });
    }
    let (newest_ready, unsteady_until) = setbacks::settling(context);
    Outlook { pending, newest_ready, unsteady_until, unspoken_until: resource::unspoken_until(context) }
}
