//! A Service that cannot reach any pod, and why.

use super::concern::Concern;
use super::context::Context;
use super::prospect::Prospect;
use crate::graph::{Located, Node, Thing, matches};
use crate::object::{Body, Edge, Labels, Object, Pod, Port, Service};
use crate::text::{near, some_of};
use crate::time::Instant;

/// None for one that an operator made, since that answers for it, and for one whose pods Kubernetes does not pick.
pub fn with_a_selector<'a>(node: &Node<'a>) -> Option<(&'a Object, &'a Service)> {
    let Thing::Object(Located { object, .. }) = node.thing else { return None };
    let Body::Service(service) = &object.body else { return None };
    (!service.routing.selector.is_empty() && object.controller().is_none()).then_some((object, &**service))
}

/// With whether it is the deploy's doing. One whose pods are only not ready has no trouble of its own.
pub fn concern(context: &Context, node: &Node) -> Option<(Concern, bool)> {
    let (object, service) = with_a_selector(node)?;
    let since = object.edited_at().unwrap_or(object.created).max(context.window.since);
    let broken = |what: &str, why: String| Concern::new(node, what, since, Prospect::Certain(since)).saying(&why);
    let is_own = context.is_changed(node) || context.is_applied(node);
    let workloads: Vec<&Node> = context.graph.linked(node, Edge::Selects).collect();
    if !workloads.is_empty() {
        let why = wrong_port(service, &workloads, context.window.since)?;
        let is_own = is_own || workloads.iter().any(|it| context.is_changed(it));
        return Some((broken("sends to a port that its pods do not have", why), is_own));
    }

    let endpoints = || context.endpoints(node).iter().map(|it| it.object);
    let serves = endpoints().any(|it| it.status.is_ready() && it.deleted_at().is_none());
    if serves || !context.graph.objects.lists("pod", &node.key.namespace) {
        return None;
    }
    let had_pods = endpoints().any(|it| {
        it.past.as_ref().and_then(|past| past.status_at(context.window.since)).is_some_and(|it| it.is_ready())
    });
    let callers: Vec<&Node> =
        context.users(node, Edge::Calls).filter(|(_, is_optional)| !is_optional).map(|(it, _)| it).collect();
    let selector = &service.routing.selector;
    let neighbours = || context.graph.workloads_in(&node.key.namespace);
    let gone = neighbours()
        .find(|it| it.family().is_some_and(|it| it.is_deleted && it.labels().any(|labels| matches(selector, labels))));
    let nearest = neighbours()
        .filter_map(|it| mismatch(selector, it))
        .min_by_key(|it| (it.keys.len(), !it.is_a_slip(context, node)));
    let is_meant_for_one = is_own && nearest.as_ref().is_some_and(|it| it.is_a_slip(context, node));
    if !(had_pods || is_meant_for_one || !callers.is_empty()) {
        return None;
    }
    let why = match (gone, nearest) {
        (Some(gone), _) => format!("its selector {} picked the pods of {}, which is gone", shown(selector), gone.key),
        (None, Some(nearest)) => nearest.words(selector),
        (None, None) => format!("no pod has the labels of its selector, {}", shown(selector)),
    };
    let is_own = is_own || had_pods || callers.iter().any(|it| context.is_changed(it));
    Some((broken("has no pods", why), is_own))
}

fn shown(labels: &Labels) -> String {
    Vec::from_iter(labels.iter().map(|(key, value)| format!("{key}={value}"))).join(",")
}

/// How a workload's labels differ from a selector with which they have something in common.
struct Mismatch<'a> {
    workload: &'a Node<'a>,
    labels: &'a Labels,
    keys: Vec<&'a str>,
    /// The rest of the selector matches.
    has_a_match: bool,
}

fn mismatch<'a>(selector: &'a Labels, workload: &'a Node<'a>) -> Option<Mismatch<'a>> {
    let labels = workload.family().filter(|it| !it.is_deleted && !workload.key.is("job"))?.labels().next()?;
    let keys: Vec<&str> =
        selector.iter().filter(|(key, value)| labels.get(*key) != Some(value)).map(|(key, _)| &**key).collect();
    let has_a_match = keys.len() < selector.len();
    (has_a_match || keys.iter().any(|key| labels.contains_key(*key))).then_some(Mismatch {
        workload,
        labels,
        keys,
        has_a_match,
    })
}

impl Mismatch<'_> {
    /// Whether the Service is surely meant for that workload. It is not if the workload has its Service already: this one is
    /// then for a role that pods are given later, such as the leader's, or for the idle half of a blue and green pair.
    fn is_a_slip(&self, context: &Context, service: &Node) -> bool {
        let (Some((_, own)), [key]) = (with_a_selector(service), &self.keys[..]) else { return false };
        let is_misspelt = self
            .labels
            .get(*key)
            .is_some_and(|has| near(&own.routing.selector[*key], [&**has]).is_some() && has.len() > 3);
        let is_reached = |(other, _): (&Node, bool)| {
            with_a_selector(other).is_some_and(|(_, it)| it.has_cluster_ip || !self.labels.contains_key(*key))
        };
        let has_its_service = context.users(self.workload, Edge::Selects).any(is_reached);
        let is_named_alike = service.key.name.starts_with(&*self.workload.key.name);
        let is_of_this_deploy =
            context.is_own(self.workload) || service.located().is_some_and(|it| context.is_edited(it.object));
        is_of_this_deploy && (is_misspelt || (!has_its_service && (self.has_a_match || is_named_alike)))
    }

    fn words(&self, selector: &Labels) -> String {
        let wanted: Vec<String> = self.keys.iter().map(|key| format!("{key}={}", selector[*key])).collect();
        let has =
            |key: &&str| self.labels.get(*key).map_or(format!("no label {key}"), |value| format!("{key}={value}"));
        let has: Vec<String> = self.keys.iter().map(has).collect();
        format!("it selects {}, and the pods of {} have {}", some_of(&wanted, 3), self.workload.key, some_of(&has, 3))
    }
}

/// A number need not be declared, so it is wrong only if the deploy parted it from the one that the pods declare.
fn wrong_port(service: &Service, workloads: &[&Node], since: Instant) -> Option<String> {
    let current = workloads.iter().filter_map(|it| it.family()).flat_map(|it| it.current_pods());
    let pods: Vec<&Pod> = current.filter(|(_, pod)| !pod.is_gone).map(|(_, pod)| pod).collect();
    let every_pod = workloads.iter().filter_map(|it| it.family()).flat_map(|it| it.every_pod());
    let old_pods: Vec<&Pod> = every_pod.filter(|(it, _)| it.object.created < since).map(|(_, pod)| *pod).collect();
    let declares = |pods: &[&Pod], port: &Port| pods.iter().any(|pod| pod.ports.contains(port));
    let ports = &pods.first()?.ports;
    for port in service.routing.ports.iter().filter(|port| !declares(&pods, &port.target)) {
        let earlier =
            service.earlier.as_ref().unwrap_or(&service.routing).ports.iter().find(|it| it.number == port.number);
        let (sort, is_wrong) = match &port.target {
            Port::Name(_) => ("named port", true),
            Port::Number(_) => ("port", !ports.is_empty() && earlier.is_some_and(|it| declares(&old_pods, &it.target))),
        };
        if is_wrong {
            let alike: Vec<&Port> =
                ports.iter().filter(|it| matches!(it, Port::Name(_)) == matches!(port.target, Port::Name(_))).collect();
            let has = if alike.is_empty() { format!("no {sort}") } else { some_of(&alike, 4) };
            return Some(format!(
                "its port {} goes to the {sort} {}, and the pods of {} have {has}",
                port.number, port.target, workloads[0].key
            ));
        }
    }
    None
}
