//! The time for which a Service that had ready pods had none. Only a recording shows it.

use std::collections::BTreeMap;

use super::concern::Concern;
use super::context::Context;
use super::prospect::Prospect;
use super::service::with_a_selector;
use crate::graph::Node;
use crate::id::ActivityId;
use crate::object::{Edge, Status};
use crate::time::{Elapsed, Instant};
use crate::timeline::{Remark, Source};

/// Where one EndpointSlice replaces another, a recording may see the old one go first.
const SHORTEST_GAP: Elapsed = Elapsed::millis(300);
/// A pod that crashed this shortly before the deploy may well do so again.
const RECENTLY: Elapsed = Elapsed::seconds(10 * 60);

pub struct Downtime {
    /// The Service's place among the graph's nodes.
    pub place: usize,
    pub start: Instant,
    /// Of all its gaps together.
    pub length: Elapsed,
    pub is_over: bool,
    pub source: Source,
}

pub fn all(context: &Context) -> Vec<Downtime> {
    let services = context.graph.nodes.iter().enumerate().filter(|(_, node)| with_a_selector(node).is_some());
    services.filter_map(|(place, node)| of(context, place, node)).collect()
}

fn of(context: &Context, place: usize, service: &Node) -> Option<Downtime> {
    let slices = context.endpoints(service).iter().filter_map(|it| it.object.past.as_ref());
    let mut served: Vec<(Instant, Instant)> = slices.flat_map(|past| past.ready_times()).collect();
    served.sort_unstable();
    let mut until = served.first().filter(|(from, _)| *from < context.window.since)?.1;
    let mut gaps = Vec::new();
    for (from, to) in served {
        if from > until + SHORTEST_GAP {
            gaps.push((until, from));
        }
        until = until.max(to);
    }
    let is_idle = |it: &Node| it.located().is_some_and(|it| matches!(it.object.status, Status::Idle));
    let is_over = until == Instant::MAX || context.graph.linked(service, Edge::Selects).any(is_idle);
    gaps.extend((!is_over).then_some((until, context.now.max(until))));
    gaps.retain(|(from, _)| *from >= context.window.since);
    let (start, length) = (gaps.first()?.0, gaps.iter().map(|(from, to)| *to - *from).sum());
    context.is_in_scope(service).then_some(Downtime {
        place,
        start,
        length,
        is_over,
        source: service.located()?.source(),
    })
}

/// It is an effect of what is broken, or is by design, or else is a trouble of its own.
pub fn judge(
    context: &Context,
    downtime: &Downtime,
    concerns: &mut BTreeMap<ActivityId, Concern>,
) -> Result<Option<Remark>, Box<Concern>> {
    let (service, length) = (&context.graph.nodes[downtime.place], downtime.length);
    let workloads: Vec<&Node> = context.graph.linked(service, Edge::Selects).collect();
    let what = format!("had no ready pod for {length}");
    let cause = workloads.iter().chain([&service]).find(|it| concerns.contains_key(&it.id));
    if let Some(concern) = cause.and_then(|it| concerns.get_mut(&it.id)) {
        concern.trouble.effects.push(format!("{} {what}", service.key).into());
        return Ok(None);
    }
    let (Some(first), Some((object, own))) = (workloads.first(), with_a_selector(service)) else { return Ok(None) };
    let is_rolled_out = |it: &&Node| it.rollout().is_some_and(|it| it.is_upgrade && context.window.has(it.start, None));
    let has_a_gap = |it: &&Node| it.family().and_then(|it| it.object).is_none_or(|(_, it)| it.has_a_gap);
    let old_pods = workloads.iter().filter_map(|it| it.family()).flat_map(|it| it.every_pod());
    let mut old_pods = old_pods.filter(|(it, _)| it.object.created < context.window.since);
    let was_unsteady =
        old_pods.any(|(_, pod)| pod.crash.as_ref().is_some_and(|it| it.ended + RECENTLY > context.window.since));
    let has_new_selector = own.earlier.as_ref().is_some_and(|it| it.selector != own.routing.selector);

    let remark = |why: &str| Ok(Some(Remark { id: service.id.clone(), what: format!("{what}{why}").into() }));
    let why = if !downtime.is_over {
        return Ok(None);
    } else if was_unsteady {
        return remark(", as its old pods were crashing");
    } else if let Some(workload) = workloads.iter().find(|it| was_idle(it, context.window.since)) {
        return remark(&format!(", as {} was scaled to zero", workload.key));
    } else if workloads.iter().any(has_a_gap) {
        return remark(&format!(", as {} stops its old pods before it starts new ones", first.key));
    } else if has_new_selector && !first.key.is("rollout") {
        "its new selector dropped the old pods before a new one was ready".to_owned()
    } else if let Some(workload) = workloads.iter().find(|it| is_rolled_out(it) && !it.key.is("rollout")) {
        format!("the old pods of {} were gone before a new one was ready, so check its maxUnavailable", workload.key)
    } else {
        return remark("");
    };
    let since = object.edited_at().unwrap_or(downtime.start).min(downtime.start);
    Err(Concern::new(service, &what, since, Prospect::Settled).saying(&why).into())
}

fn was_idle(workload: &Node, since: Instant) -> bool {
    let own = workload.family().filter(|family| !family.is_deleted).and_then(|family| family.object);
    let mut statuses = own.and_then(|(it, _)| it.object.past.as_ref()).into_iter().flat_map(|past| &past.statuses);
    statuses.any(|(seen, status)| *seen >= since && matches!(status, Status::Idle))
}
