//! What each thing belongs to: the object that made it, or else the release that has marked it.

use std::collections::{HashMap, HashSet};

use super::{Graph, Node, Objects, Thing, is_a_resource};
use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, Owner, ReleaseTool};
use crate::text::Text;

fn release(namespace_and_name: &str) -> ActivityId {
    format!("release:{namespace_and_name}").into()
}

pub fn aliases(objects: &Objects) -> HashMap<ActivityId, ActivityId> {
    let mut aliases = HashMap::new();
    for object in objects.all.iter().map(|it| it.object) {
        if let Body::Release(it) = &object.body
            && it.tool == ReleaseTool::HelmRelease
        {
            let id = ActivityId::of(ActivityKind::Release, &object.namespace, &object.name);
            aliases.extend(it.aliases.iter().map(|alias| (release(alias), id.clone())));
        }
    }
    aliases
}

/// What may own something.
#[derive(Default)]
struct Owners<'g> {
    /// By kind, namespace and name.
    resources: HashMap<(&'g str, &'g str, &'g str), &'g ActivityId>,
    applications: HashMap<&'g Text, &'g ActivityId>,
    of_helm: HashSet<(&'g str, &'g str)>,
}

/// One for each node.
pub fn find(graph: &Graph) -> Vec<Option<ActivityId>> {
    let mut owners = Owners::default();
    for Node { id, key, thing, .. } in &graph.nodes {
        match thing {
            Thing::HelmRelease(_) => _ = owners.of_helm.insert((&key.namespace, &key.name)),
            Thing::Object(it) if is_a_resource(it.object) => {
                owners.resources.insert((&key.kind, &key.namespace, &key.name), id);
            }
            Thing::Object(it) if key.is("application") && matches!(it.object.body, Body::Release(_)) => {
                owners.applications.insert(&key.name, id);
            }
            _ => {}
        }
    }
    // Each release is timed and judged on its own, whatever applied it.
    let owner = |node: &Node| if node.id.kind() == ActivityKind::Release { None } else { owners.of(node, graph) };
    graph.nodes.iter().map(owner).collect()
}

impl Owners<'_> {
    fn of(&self, node: &Node, graph: &Graph) -> Option<ActivityId> {
        let namespace = &*node.key.namespace;
        // Helm marks no hook as its own, so a hook is known by its chart's label, or else by the start of its name.
        let is_hook = node.family().is_some_and(|family| match family.object {
            Some((_, workload)) => workload.is_hook,
            None => family.pods.is_empty(),
        });
        let of_hook = |name: &str| {
            let is_a_release = is_hook && self.of_helm.contains(&(namespace, name));
            is_a_release.then(|| graph.usual_id(&ActivityId::of(ActivityKind::Release, namespace, name)))
        };
        let marked = node.marks().iter().find_map(|owner| match owner {
            Owner::Controller(kind, name) => {
                let maker = [namespace, ""].into_iter().find_map(|it| self.resources.get(&(&**kind, it, &**name)));
                maker.map(|id| (*id).clone())
            }
            Owner::Helm(name) => Some(graph.usual_id(&release(name))),
            Owner::Kustomization(name) => Some(release(name)),
            Owner::Instance(name) => self.applications.get(name).map(|id| (*id).clone()).or_else(|| of_hook(name)),
        });
        marked.or_else(|| node.key.name.rmatch_indices('-').find_map(|(end, _)| of_hook(&node.key.name[..end])))
    }
}
