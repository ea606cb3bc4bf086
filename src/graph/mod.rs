//! A run's objects as one graph: what owns each thing, and what it needs. `health` and the activities both read it.
//!
//! A workload is one node with its pods and its revisions, and a Helm release is one with all of its revisions.

mod edges;
mod families;
mod objects;
mod owners;
mod rollout;

use std::collections::{BTreeMap, HashMap};

pub use edges::{Link, Target, matches};
pub use families::{Family, LocatedPod};
pub use objects::{Located, LocatedEvent, Objects};
pub use rollout::{End, Rollout};

use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, Edge, Key, Object, Owner, Status};

pub struct Graph<'a> {
    pub objects: &'a Objects<'a>,
    pub nodes: Vec<Node<'a>>,
    by_id: HashMap<ActivityId, usize>,
    /// The other ids that a HelmRelease goes by.
    aliases: HashMap<ActivityId, ActivityId>,
}

pub struct Node<'a> {
    pub id: ActivityId,
    pub key: Key,
    pub thing: Thing<'a>,
    /// What made it, or else its release. A release may be only a name.
    pub owner: Option<ActivityId>,
    pub links: Vec<Link>,
}

pub enum Thing<'a> {
    /// It has no rollout if it was deleted, or if only its Events are left.
    Workload(Family<'a>, Option<Rollout<'a>>),
    /// Its revisions, by their numbers.
    HelmRelease(BTreeMap<u64, Located<'a>>),
    Object(Located<'a>),
}

impl<'a> Graph<'a> {
    pub fn of(objects: &'a Objects<'a>) -> Self {
        let aliases = owners::aliases(objects);
        let mut nodes = families::workloads(objects);
        let mut helm: BTreeMap<_, BTreeMap<u64, Located>> = BTreeMap::new();
        let mut first_groups = HashMap::new();
        for &located @ Located { object, .. } in &objects.all {
            if let Body::HelmRevision(revision) = &object.body {
                helm.entry((&object.namespace, &object.name)).or_default().insert(revision.number, located);
            } else if is_a_resource(object) {
                let (group, is_shared) = first_groups.entry(plain_id(object)).or_insert((&object.key.group, false));
                *is_shared |= **group != object.key.group;
            }
        }
        for ((namespace, name), revisions) in helm {
            let id = ActivityId::of(ActivityKind::Release, namespace, name);
            let (id, key) = (aliases.get(&id).cloned().unwrap_or(id), Key::new("release", namespace, name.clone()));
            nodes.push(Node::new(id, key, Thing::HelmRelease(revisions)));
        }
        for &located @ Located { object, .. } in &objects.all {
            let Key { group, kind, namespace, name } = &object.key;
            let id = match &object.body {
                Body::Release(_) => ActivityId::of(ActivityKind::Release, &object.namespace, &object.name),
                // Only where two objects would share an id is the group added.
                Body::Resource(_) if first_groups.get(&plain_id(object)).is_some_and(|(_, is_shared)| *is_shared) => {
                    ActivityId::of_resource(&format!("{kind}.{group}"), namespace, name)
                }
                Body::Resource(_) | Body::Service(_) | Body::Configuration | Body::Crd(_) => plain_id(object),
                _ => continue,
            };
            nodes.push(Node::new(id, object.key.clone(), Thing::Object(located)));
        }
        let by_id = nodes.iter().enumerate().map(|(place, node)| (node.id.clone(), place)).collect();
        let mut graph = Self { objects, nodes, by_id, aliases };
        let (owners, links) = (owners::find(&graph), edges::find(&graph));
        for ((node, owner), links) in graph.nodes.iter_mut().zip(owners).zip(links) {
            (node.owner, node.links) = (owner, links);
        }
        graph
    }

    pub fn node(&self, id: &ActivityId) -> Option<&Node<'a>> {
        self.by_id.get(id).map(|place| &self.nodes[*place])
    }

    /// What Helm's revisions and the logs call a release may be another name for a HelmRelease.
    pub fn usual_id(&self, id: &ActivityId) -> ActivityId {
        self.aliases.get(id).unwrap_or(id).clone()
    }

    /// The nearest first. Flux's first Kustomization owns itself.
    pub fn owners<'g>(&'g self, node: &'g Node) -> impl Iterator<Item = &'g ActivityId> {
        let owners = std::iter::successors(node.owner.as_ref(), |id| self.node(id)?.owner.as_ref());
        owners.take_while(|id| **id != node.id).take(ActivityKind::all().count())
    }

    /// The nodes that it is linked to in that way.
    pub fn linked<'g>(&'g self, node: &'g Node, edge: Edge) -> impl Iterator<Item = &'g Node<'a>> {
        node.links.iter().filter(move |link| link.edge == edge).filter_map(|link| self.target(link))
    }

    pub fn workloads_in<'g>(&'g self, namespace: &'g str) -> impl Iterator<Item = &'g Node<'a>> {
        // They come first, in the order of their namespaces.
        let first = self.nodes.partition_point(|it| it.family().is_some() && *it.key.namespace < *namespace);
        self.nodes[first..].iter().take_while(move |it| it.family().is_some() && *it.key.namespace == *namespace)
    }

    pub fn target(&self, link: &Link) -> Option<&Node<'a>> {
        if let Target::Found(place) = link.target { self.nodes.get(place) } else { None }
    }
}

fn is_a_resource(object: &Object) -> bool {
    matches!(object.body, Body::Resource(_)) && !matches!(object.status, Status::Unknown)
}

fn plain_id(object: &Object) -> ActivityId {
    ActivityId::of_resource(&object.key.kind, &object.key.namespace, &object.key.name)
}

impl<'a> Node<'a> {
    fn new(id: ActivityId, key: Key, thing: Thing<'a>) -> Self {
        Self { id, key, thing, owner: None, links: Vec::new() }
    }

    /// Its own object, or else that of its first pod or its latest revision.
    pub fn located(&self) -> Option<Located<'a>> {
        match &self.thing {
            Thing::Workload(family, _) => family.object.map(|(it, _)| it).or(family
                .pods
                .iter()
                .chain(&family.gone_pods)
                .next()
                .map(|(it, _)| *it)),
            Thing::HelmRelease(revisions) => revisions.values().next_back().copied(),
            Thing::Object(located) => Some(*located),
        }
    }

    pub fn family(&self) -> Option<&Family<'a>> {
        if let Thing::Workload(family, _) = &self.thing { Some(family) } else { None }
    }

    pub fn rollout(&self) -> Option<&Rollout<'a>> {
        if let Thing::Workload(_, rollout) = &self.thing { rollout.as_ref() } else { None }
    }

    fn marks(&self) -> &'a [Owner] {
        self.located().map_or(&[], |it| &it.object.owners)
    }
}
