//! A run's objects: the latest snapshot of each, and the Events about it.

use std::collections::{HashMap, HashSet};

use crate::object::{Body, Event, Object, Recording, without_hash};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Source;

/// An object, and the file that it is in.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub path: &'a Text,
    pub object: &'a Object,
}

pub type LocatedEvent<'a> = (Located<'a>, &'a Event);

#[derive(Default)]
pub struct Objects<'a> {
    pub all: Vec<Located<'a>>,
    /// What a recording saw being deleted. Helm deletes its hooks, and Events expire, but those stay among the others.
    pub gone: Vec<Located<'a>>,
    /// In time order, by the kind and the name of what they are about.
    events: HashMap<(&'a str, &'a str, &'a str), Vec<LocatedEvent<'a>>>,
    /// The latest stamp in any of them, which is about when they were saved.
    pub last_seen: Instant,
    /// The first disruption budget that allows no eviction, and the first node that is not ready.
    pub spent_budget: Option<Located<'a>>,
    pub dead_node: Option<Located<'a>>,
    /// Each kind that the run has, with each namespace that it has it in. An empty one stands for any.
    kinds: HashSet<(&'a str, &'a str)>,
    recording: Option<&'a Recording>,
    is_collected: bool,
}

impl Located<'_> {
    pub fn source(&self) -> Source {
        Source { path: self.path.clone(), line: self.object.line, node: None }
    }
}

impl<'a> Objects<'a> {
    pub fn of(snapshots: &[Located<'a>], recording: Option<&'a Recording>) -> Self {
        let (mut objects, mut places) = (Self { recording, ..Self::default() }, HashMap::new());
        for &snapshot @ Located { object, .. } in snapshots {
            let (kind, namespace) = (&*object.key.kind, &*object.key.namespace);
            objects.kinds.extend([(kind, namespace), (kind, ""), ("", namespace)]);
            objects.is_collected |= object.listed_at.is_some();
            if object.deleted_at().is_some() && !object.has_ended() && !matches!(object.body, Body::Event(_)) {
                objects.gone.push(snapshot);
                continue;
            }
            let place = *places.entry((snapshot.object.identity, snapshot.object.created)).or_insert(objects.all.len());
            let age = |it: &Located| (it.object.resource_version, it.object.last_seen);
            match objects.all.get_mut(place) {
                Some(known) if age(&snapshot) > age(known) => *known = snapshot,
                Some(_) => {}
                None => objects.all.push(snapshot),
            }
            objects.last_seen = objects.last_seen.max(object.listed_at.unwrap_or(object.last_seen));
        }
        // One that was made again under the same name replaces the one before.
        let mut newest: HashMap<u64, Instant> = HashMap::new();
        for Located { object, .. } in &objects.all {
            newest.entry(object.identity).and_modify(|it| *it = object.created.max(*it)).or_insert(object.created);
        }
        objects.all.retain(|Located { object, .. }| {
            matches!(object.body, Body::Event(_) | Body::Playbook(_)) || newest[&object.identity] == object.created
        });
        for &located in &objects.all {
            let Object { namespace, name, body: Body::Event(event), .. } = located.object else { continue };
            let name = if &*event.about == "replicaset" { without_hash(name) } else { name };
            objects.events.entry((&event.about, namespace, name)).or_default().push((located, event));
        }
        for events in objects.events.values_mut() {
            events.sort_by_key(|(it, _)| it.object.created);
        }
        objects.spent_budget = objects.all.iter().find(|it| matches!(it.object.body, Body::SpentBudget)).copied();
        objects.dead_node =
            objects.all.iter().find(|it| it.object.key.is("node") && !it.object.status.is_ready()).copied();
        objects
    }

    /// Whether the run would have a Service, a pod or a workload of that kind there, if there were one.
    /// `record` and `collect` list all that they may, and anyone else may have saved only some kinds.
    pub fn lists(&self, kind: &str, namespace: &str) -> bool {
        let has = |kind, namespace| self.kinds.contains(&(kind, namespace));
        match self.recording {
            _ if !matches!(kind, "service" | "pod" | "deployment" | "statefulset") => false,
            Some(Recording { scope, forbidden, .. }) => {
                scope.has_namespace(namespace) && forbidden.iter().all(|plural| plural.strip_suffix('s') != Some(kind))
            }
            None => {
                has(kind, namespace)
                    || (self.is_collected && has("", namespace) && (has(kind, "") || kind != "service"))
            }
        }
    }

    /// In time order, with those of its ReplicaSets.
    pub fn events_of_workload(&self, kind: &'a str, namespace: &'a str, name: &'a str) -> Vec<LocatedEvent<'a>> {
        let mut events = match kind {
            "replicaset" => self.events_about(kind, namespace, without_hash(name)).to_vec(),
            "deployment" | "rollout" => {
                [kind, "replicaset"].map(|kind| self.events_about(kind, namespace, name)).concat()
            }
            "statefulset" | "daemonset" | "job" => self.events_about(kind, namespace, name).to_vec(),
            _ => Vec::new(),
        };
        events.sort_by_key(|(it, _)| it.object.created);
        events
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn events_about(&self, kind: &'a str, namespace: &'a str, name: &'a str) -> &[LocatedEvent<'a>] {
        // The Events about what has no namespace are kept in `default`.
        let in_default = || self.events.get(&(kind, "default", name)).filter(|_| namespace.is_empty());
        self.events.get(&(kind, namespace, name)).or_else(in_default).map_or(&[], Vec::as_slice)
    }

    /// Without those of an earlier pod that had the same name, as a StatefulSet's do.
    pub fn events_of_pod(&self, pod: &'a Object) -> &[LocatedEvent<'a>] {
        let events = self.events_about("pod", &pod.namespace, &pod.name);
        &events[events.partition_point(|(it, _)| it.object.created < pod.created)..]
    }
}
