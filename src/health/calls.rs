//! What calls something that cannot answer: an Ingress, a route, a webhook, an APIService or an autoscaler.

use super::concern::Concern;
use super::context::Context;
use super::prospect::Prospect;
use crate::graph::{Link, Node, Target};
use crate::object::{Body, Edge, Key, Port, ServicePort, Status};
use crate::text::{did_you_mean, some_of};
use crate::timeline::Remark;

/// Why one call goes nowhere, and whether the deploy changed what is called.
struct DeadEnd {
    why: String,
    is_new: bool,
}

/// With whether it is the deploy's doing.
pub fn concern(context: &Context, node: &Node) -> Option<(Concern, bool)> {
    let object = node.located()?.object;
    let mut calls = node.links.iter().filter(|link| link.edge == Edge::Calls && !link.is_optional);
    let DeadEnd { why, is_new } = calls.find_map(|link| dead_end(context, node, link))?;
    let what = match &*node.key.kind {
        "horizontalpodautoscaler" => "has nothing to scale",
        _ if node.key.namespace.is_empty() => "makes requests to the cluster fail",
        _ => "routes to nowhere",
    };
    let since = object.edited_at().unwrap_or(object.created).max(context.window.since);
    let concern = Concern::new(node, what, since, Prospect::Certain(since)).saying(&why);
    Some((concern, is_new || context.is_changed(node) || context.is_applied(node)))
}

/// For a webhook whose failure is ignored.
pub fn remark(context: &Context, node: &Node) -> Option<Remark> {
    let mut calls = node.links.iter().filter(|link| link.edge == Edge::Calls && link.is_optional);
    let DeadEnd { why, is_new } = calls.find_map(|link| dead_end(context, node, link))?;
    let what = format!("is passed over, as its policy allows, since {why}").into();
    (context.is_own(node) || (is_new && context.is_in_scope(node))).then(|| Remark { id: node.id.clone(), what })
}

fn dead_end(context: &Context, caller: &Node, link: &Link) -> Option<DeadEnd> {
    let called = match &link.target {
        Target::Found(_) => context.graph.target(link)?,
        Target::Absent(key) => return Some(absent(context, key)),
        Target::NotListed(_) => return None,
    };
    let Body::Service(service) = &called.located()?.object.body else { return None };
    let ports = &service.routing.ports;
    // An ExternalName need not list its ports.
    let has = |port: &Port| {
        let is_it = |number, name: &Option<_>| {
            *port == Port::Number(number) || name.clone().map(Port::Name).as_ref() == Some(port)
        };
        ports.is_empty()
            || !service.has_cluster_ip && service.routing.selector.is_empty()
            || ports.iter().any(|it| is_it(it.number, &it.name))
    };
    if let Some(port) = link.port.as_ref().filter(|port| !has(port)) {
        let named =
            |it: &ServicePort| it.name.as_ref().map_or(it.number.to_string(), |name| format!("{} ({name})", it.number));
        let why = format!(
            "{} has no port {port}, but only {}",
            called.key,
            some_of(&Vec::from_iter(ports.iter().map(named)), 4)
        );
        return Some(DeadEnd { why, is_new: context.is_changed(called) });
    }
    // A site may be scaled to zero on purpose. What the apiserver calls may not.
    let workloads: Vec<&Node> = context.graph.linked(called, Edge::Selects).collect();
    let is_idle = |it: &&Node| {
        it.family()
            .and_then(|it| it.object)
            .is_some_and(|(own, it)| it.replicas == Some(0) && matches!(own.object.status, Status::Idle))
    };
    let is_dead = caller.key.namespace.is_empty() && !workloads.is_empty() && workloads.iter().all(is_idle);
    is_dead.then(|| DeadEnd {
        why: format!("{} has no pods, as {} is scaled to zero", called.key, workloads[0].key),
        is_new: workloads.iter().any(|it| context.is_changed(it)),
    })
}

fn absent(context: &Context, key: &Key) -> DeadEnd {
    let is_alike = |other: &Key| other.kind == key.kind && other.namespace == key.namespace;
    let mut gone = context.graph.objects.gone.iter().map(|it| &it.object.key);
    if gone.any(|other| is_alike(other) && other.name == key.name) {
        return DeadEnd { why: format!("{key} was deleted, and does not exist any more"), is_new: true };
    }
    let others = context.graph.nodes.iter().filter(|node| is_alike(&node.key)).map(|node| &*node.key.name);
    DeadEnd { why: format!("{key} does not exist{}", did_you_mean(&key.name, others)), is_new: false }
}
