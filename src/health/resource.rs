//! Anything that says itself where it stands: a custom resource, a claim, a node, a release of Flux or Argo CD.

use super::concern::Concern;
use super::context::Context;
use super::evidence;
use super::prospect::Prospect;
use crate::graph::{Located, LocatedEvent, Node, Thing};
use crate::object::{Body, Change, Edge, Object, Reason, Status};
use crate::text::{Text, root_cause};
use crate::time::{Elapsed, Instant};
use crate::timeline::Standing;
use crate::tuning::LONG_WAIT;

/// How long an operator gets to give a resource its first status, where only its CRD suggests that it will.
const FIRST_WORD: Elapsed = Elapsed::seconds(10);

pub fn is_of_the_deploy(context: &Context, node: &Node) -> bool {
    let Thing::Object(Located { object, .. }) = node.thing else { return context.is_changed(node) };
    let before = object.past.as_ref().and_then(|past| past.status_at(context.window.since)).and_then(Status::reason);
    let cause = |reason: &Reason| reason.words.first().map(|words| root_cause(words));
    // Flux dates its failure anew at each try, and tries at each commit.
    let is_as_before = before.is_some() && before.map(cause) == object.status.reason().map(cause);
    if is_as_before && matches!(object.body, Body::Release(_)) {
        return context.is_applied(node) || (context.is_edited(object) && !node.key.is("application"));
    }
    let broke_at = object.status.reason().and_then(|it| it.since).filter(|_| before.is_none());
    let mut users = [Edge::Mounts, Edge::Reads].into_iter().flat_map(|edge| context.users(node, edge)).peekable();
    let is_dispensable = users.peek().is_some() && users.all(|(_, is_optional)| is_optional);
    context.is_changed(node)
        || (context.is_applied(node) && !is_dispensable)
        || broke_at.is_some_and(|at| context.window.has(at, None))
}

fn start(context: &Context, object: &Object) -> Instant {
    let start = match object.change {
        Change::Later(start) => start,
        Change::Unseen => object.last_write.unwrap_or(context.now),
        Change::First | Change::Undated => object.created,
    };
    start.max(object.edited_at().filter(|_| !matches!(object.body, Body::Release(_))).unwrap_or(start))
}

/// `is_awaited` is whether a pod or a release that is not ready may be waiting for it.
pub fn concern(context: &Context, node: &Node, is_awaited: bool) -> Option<Concern> {
    let located @ Located { object, .. } = node.located()?;
    let start = start(context, object);
    let events = context.graph.objects.events_about(&object.key.kind, &object.namespace, &object.name);
    let events: Vec<&LocatedEvent> =
        events.iter().filter(|(it, event)| event.explains && it.object.last_seen >= start).collect();
    let warning = events.iter().rfind(|(it, event)| event.is_warning && context.window.has(it.object.last_seen, None));
    let Some(reason) = object.status.reason() else { return unspoken(context, node, start, warning.copied()) };

    let may_stay_pending = match &object.body {
        Body::Resource(resource) => resource.may_stay_pending,
        Body::Service(_) => true,
        // Its target tells more, unless that is of a kind that the run does not list.
        Body::Configuration
            if node.key.is("horizontalpodautoscaler") && context.graph.linked(node, Edge::Calls).next().is_some() =>
        {
            return None;
        }
        _ => false,
    };
    let is_used = context.users(node, Edge::Mounts).next().is_some();
    // What made it is ready, so it was a try that another has replaced.
    let maker = node.owner.as_ref().and_then(|id| context.graph.node(id)).filter(|_| object.controller().is_some());
    let is_replaced = maker
        .and_then(Node::located)
        .is_some_and(|it| matches!(it.object.body, Body::Resource(_)) && it.object.status.is_ready());
    let is_idle = may_stay_pending && !object.status.is_broken() && !is_awaited && !is_used && events.is_empty();
    if is_idle || is_replaced {
        return None;
    }

    let since = reason.since.filter(|_| !context.window.has(start, None)).unwrap_or(start).max(start);
    let error_since =
        object.past.as_ref().and_then(|past| past.statuses.last()).map_or(since, |(seen, _)| since.max(*seen));
    let is_unbound =
        node.id.is_a_claim() && events.iter().any(|(_, it)| it.is_warning || &*it.reason == "FailedBinding");
    let prospect = match &object.status {
        _ if reason.is_final => Prospect::Settled,
        Status::Broken(_) => Prospect::Error(error_since),
        _ if is_unbound => Prospect::Error(since),
        _ => Prospect::Slow,
    };
    let what = match object.body {
        _ if reason.is_final => "failed",
        _ if object.status.is_broken() => "is failing",
        Body::Release(_) => "never ended",
        _ => "never got ready",
    };
    let mut concern = Concern::new(node, what, since, prospect);
    let trouble = &mut concern.trouble;
    trouble.evidence = evidence::of_status(&located);
    evidence::add_events(&mut trouble.evidence, object.status.is_broken(), events.iter().copied());
    if is_unbound {
        trouble.evidence.rotate_left(1);
    }
    trouble.waits_for = context.graph.linked(node, Edge::DependsOn).map(|it| it.id.clone()).collect();
    trouble.standing = match &object.status {
        // A guess that a warning bears out may fail a deploy.
        _ if reason.guess.is_some() && warning.is_none() => Standing::Guessed,
        Status::Broken(_) => Standing::Broken,
        // An autoscaler may be adding it, and nothing says that the deploy needs it.
        _ if node.id.is_a_node() && context.now - since < LONG_WAIT && !is_awaited => Standing::Open,
        _ => context.standing_after_waiting(since),
    };
    if trouble.standing == Standing::Guessed {
        trouble.what =
            Text::new(if object.status.is_broken() { "seems to have failed" } else { "seems not to be ready" });
        trouble.guess.clone_from(&reason.guess);
    }
    Some(concern)
}

/// One with no status may have been refused with only an Event, or its operator may not have come to it yet.
fn unspoken(context: &Context, node: &Node, start: Instant, warning: Option<&LocatedEvent>) -> Option<Concern> {
    let is_of_a_speaking_kind = context.speaking_kinds.contains(&(&node.key.group, &node.key.kind));
    if !is_unjudged(context, node) {
        return None;
    }
    let mut concern = match warning {
        Some(warning) => {
            let mut concern = Concern::new(node, "seems to have been refused", start, Prospect::Certain(start));
            concern.trouble.evidence.push(evidence::quote(warning));
            concern
        }
        None if is_of_a_speaking_kind && context.deploy.recording.is_some() => {
            let prospect = Prospect::Retried { since: start, last_try: start };
            let mut concern = Concern::new(node, "has no status yet", start, prospect);
            concern.trouble.is_failing = false;
            concern.saying("others of its kind have one, so check that its operator runs and watches this namespace")
        }
        None => return None,
    };
    concern.trouble.standing = Standing::Guessed;
    Some(concern)
}

pub fn is_unjudged(context: &Context, node: &Node) -> bool {
    let has_no_status =
        |it: Located| matches!((&it.object.body, &it.object.status), (Body::Resource(_), Status::Unknown));
    node.located().is_some_and(has_no_status) && context.is_changed(node) && context.is_in_scope(node)
}

pub fn unspoken_until(context: &Context) -> Option<Instant> {
    let promising = |node: &&Node| context.promising_kinds.contains(&(&node.key.group, &node.key.kind));
    let unspoken = context.graph.nodes.iter().filter(promising).filter(|node| is_unjudged(context, node));
    unspoken.filter_map(|node| Some(start(context, node.located()?.object) + FIRST_WORD)).max()
}
