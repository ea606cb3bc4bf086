//! Follows each reference to the node that it names, and each Service's selector to the workloads that it picks.

use std::collections::HashMap;

use super::{Graph, Node, Thing};
use crate::object::{Body, Edge, Key, Labels, Port, Reference};

#[derive(PartialEq)]
pub struct Link {
    pub edge: Edge,
    pub target: Target,
    pub port: Option<Port>,
    pub is_optional: bool,
}

/// That it does not exist differs from that we could not look.
#[derive(PartialEq)]
pub enum Target {
    /// A place among the graph's nodes.
    Found(usize),
    Absent(Key),
    NotListed(Key),
}

pub fn matches(selector: &Labels, labels: &Labels) -> bool {
    selector.iter().all(|(key, value)| labels.get(key) == Some(value))
}

#[derive(Default)]
struct Index<'g> {
    /// By kind, namespace and name. A Secret is never read, so what writes it stands for it.
    named: HashMap<(&'g str, &'g str, &'g str), usize>,
    /// The workloads that have a label, by its namespace, key and value.
    labelled: HashMap<(&'g str, &'g str, &'g str), Vec<usize>>,
}

/// Those of each node.
pub fn find(graph: &Graph) -> Vec<Vec<Link>> {
    let mut index = Index::default();
    for (place, node) in graph.nodes.iter().enumerate() {
        if node.family().is_some_and(|family| family.is_deleted) {
            continue;
        }
        let written = references(node).filter(|it| it.edge == Edge::Writes).map(|it| &it.to);
        for Key { group, kind, namespace, name } in written.chain([&node.key]) {
            // What calls a Service means one of Kubernetes' own, and not one of Knative's.
            if &**kind != "service" || group.is_empty() {
                index.named.insert((kind, namespace, name), place);
            }
        }
        for (key, value) in node.family().into_iter().flat_map(|family| family.labels()).flatten() {
            let workloads = index.labelled.entry((&node.key.namespace, key, value)).or_default();
            if workloads.last() != Some(&place) {
                workloads.push(place);
            }
        }
    }
    graph.nodes.iter().map(|node| index.links(node, graph)).collect()
}

/// Those of a workload are those of the pods of its latest revision.
fn references<'g>(node: &'g Node) -> impl Iterator<Item = &'g Reference> {
    let own = if let Thing::Object(it) = &node.thing { Some(it.object) } else { None };
    let pods = node.family().into_iter().flat_map(|family| family.current_pods()).map(|(it, _)| it.object);
    own.into_iter().chain(pods).flat_map(|object| &object.references)
}

impl Index<'_> {
    fn links(&self, node: &Node, graph: &Graph) -> Vec<Link> {
        let mut distinct: Vec<&Reference> = references(node).collect();
        if node.family().is_some() {
            distinct.sort_by_key(|it| (&it.to, it.is_optional));
            distinct.dedup();
        }
        let mut links = Vec::new();
        for Reference { edge, to, port, is_optional } in distinct {
            let target = match self.named.get(&(&*to.kind, &*to.namespace, &*to.name)) {
                Some(place) => Target::Found(*place),
                None if graph.objects.lists(&to.kind, &to.namespace) => Target::Absent(to.clone()),
                None => Target::NotListed(to.clone()),
            };
            links.push(Link { edge: *edge, target, port: port.clone(), is_optional: *is_optional });
        }
        if let Thing::Object(located) = &node.thing
            && let Body::Service(service) = &located.object.body
        {
            let selector = &service.routing.selector;
            let with_each =
                selector.iter().map(|(key, value)| self.labelled.get(&(&*node.key.namespace, &**key, &**value)));
            let fewest = with_each.min_by_key(|workloads| workloads.map(Vec::len)).flatten();
            for &place in fewest.into_iter().flatten() {
                if graph.nodes[place].family().is_some_and(|it| it.labels().any(|labels| matches(selector, labels))) {
                    links.push(Link {
                        edge: Edge::Selects,
                        target: Target::Found(place),
                        port: None,
                        is_optional: false,
                    });
                }
            }
        }
        links
    }
}
