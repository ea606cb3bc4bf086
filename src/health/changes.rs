//! What the deploy changed, and which of those changes bears on a trouble.

use super::context::Context;
use crate::graph::Node;
use crate::object::{Cause, Difference, Edge};
use crate::text::{Text, some_of};
use crate::timeline::{Changed, Remark, Trouble};

/// Words of an error, each with the settings that bring it about.
const BEARINGS: [(&str, &[&str]); 12] = [
    ("liveness", &["liveness probe", "ports"]),
    ("readiness", &["readiness probe", "ports"]),
    ("startup", &["startup probe", "ports"]),
    ("oomkilled", &["memory"]),
    ("insufficient", &["request"]),
    ("quota", &["request", "limit", "replicas"]),
    ("affinity", &["node selector", "affinity"]),
    ("taint", &["tolerations"]),
    ("serviceaccount", &["service account"]),
    ("could not be started", &["command"]),
    ("runasnonroot", &["security context"]),
    ("select", &["selector", "label"]),
];

pub fn all(context: &Context) -> Vec<Changed> {
    let changed = |node: &Node| {
        let differences = of(context, node);
        // Some controllers keep their own state in a ConfigMap.
        let is_used = [Edge::Mounts, Edge::Reads].into_iter().any(|edge| context.users(node, edge).next().is_some());
        let is_of_a_deploy = !node.key.is("configmap") || is_used || node.owner.is_some();
        (!differences.is_empty() && is_of_a_deploy && context.is_in_scope(node))
            .then(|| Changed { id: node.id.clone(), differences })
    };
    let mut all: Vec<Changed> = context.graph.nodes.iter().filter_map(changed).collect();
    all.sort_by_key(|it| it.id.kind());
    all
}

/// A recording has compared the object with what it was. `collect` has compared its latest revision with the one before.
fn of(context: &Context, node: &Node) -> Vec<Difference> {
    let Some(own) = node.located().map(|it| it.object) else { return Vec::new() };
    let Some(family) = node.family() else { return own.differences.clone() };
    let is_upgraded = node.rollout().is_some_and(|it| it.is_upgrade && context.window.has(it.start, None));
    match family.revisions.iter().max_by_key(|(number, _)| *number) {
        _ if family.is_deleted && family.object.is_some() && own.created < context.window.since => {
            vec![Difference { what: Text::new("deleted"), was: None, now: None }]
        }
        Some((_, revision)) if is_upgraded && own.differences.is_empty() => revision.differences.clone(),
        _ => own.differences.clone(),
    }
}

/// Its own changes, and those of the ConfigMaps that it uses or the workloads that it selects.
pub fn bearing_on(context: &Context, node: &Node, trouble: &Trouble) -> Vec<Difference> {
    let mut differences = of(context, node);
    let linked =
        [Edge::Mounts, Edge::Reads, Edge::Selects].into_iter().flat_map(|edge| context.graph.linked(node, edge));
    for other in linked {
        let named = |it: Difference| Difference {
            what: format!("{} of {} {}", it.what, other.key.kind, other.key.name).into(),
            ..it
        };
        differences.extend(of(context, other).into_iter().map(named));
    }
    differences.dedup();
    let said = trouble.evidence.iter().map(|it| it.text.to_lowercase()).collect::<String>();
    put_first(&mut differences, trouble.cause, &said);
    differences
}

/// Those that bear on that cause, or on an error with those words in lower case, come first.
pub fn put_first(differences: &mut [Difference], cause: Option<Cause>, said: &str) {
    let by_words: Vec<&str> =
        BEARINGS.iter().filter(|(word, _)| said.contains(word)).flat_map(|(_, it)| *it).copied().collect();
    let by_cause: &[&str] = match cause {
        Some(Cause::Stop) => &["grace period", "lifecycle"],
        Some(Cause::Scheduling) => &["node selector", "affinity", "request", "tolerations", "volume"],
        Some(Cause::Volume) => &["volume"],
        Some(Cause::Pull) => &["image", "pull secrets"],
        Some(Cause::Init) => &["container", "command"],
        Some(Cause::Start) => &["probe", "variable"],
        Some(Cause::Restart) => &["variable", "key", "command", "arguments", "container"],
        None => &[],
    };
    let is_among = |names: &[&str], it: &Difference| names.iter().any(|name| it.what.contains(name));
    differences.sort_by_key(|it| (!is_among(&by_words, it), !is_among(by_cause, it)));
}

/// A ConfigMap that changed, while the pods that read it at their start went on running.
pub fn unread_config_maps(context: &Context) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for node in context.graph.nodes.iter().filter(|node| node.key.is("configmap") && context.is_in_scope(node)) {
        let is_untouched = |user: &&Node| {
            let mut pods = user.family().into_iter().flat_map(|it| it.current_pods());
            !user.key.is("job") && pods.all(|(it, _)| it.object.created < context.window.since)
        };
        let stale: Vec<_> =
            context.users(node, Edge::Reads).map(|(user, _)| user).filter(is_untouched).map(|it| &it.key).collect();
        if !stale.is_empty() {
            let what = format!("changed, but {} reads it only at its start, and was not restarted", some_of(&stale, 2));
            remarks.push(Remark { id: node.id.clone(), what: what.into() });
        }
    }
    remarks
}
